package editor

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/term"
)

func TestAPasteIsNeverACommand(t *testing.T) {
	u := edit(t, room)
	u.do(term.Event{Paste: "a box is safe"})
	u.sees("Pasted text is not drawn")
	if u.unsaved() {
		t.Errorf("the level changed to:\n%s", u.content)
	}
	u.keys("n ctrl-u")
	u.do(term.Event{Paste: "a box\ris safe\n"})
	u.keys("enter")
	u.wantText("title: a box is safe\n")
	u.keys("q")
	u.do(term.Event{Paste: "s\r"})
	wantFile(t, u.file.path, room)
}

func TestCommandsGoByPlaceOnANonLatinLayout(t *testing.T) {
	u := edit(t, room)
	greekQ := term.Stroke{Name: ";", Place: "q", NonLatin: true}
	u.do(term.Event{Key: tcell.NewEventKey(tcell.KeyRune, ';', tcell.ModNone), Stroke: greekQ})
	if !u.left {
		t.Error("the key in Q's place did not leave")
	}
}
