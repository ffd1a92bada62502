package editor

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/term"
)

func TestAPasteIsNeverACommand(t *testing.T) {
	h := edit(t, room)
	h.send(term.Event{Paste: "a box is safe"})
	h.wantOnScreen("Pasted text is not drawn")
	if h.modified() {
		t.Errorf("the level changed to:\n%s", h.content)
	}
	h.press("n ctrl-u")
	h.send(term.Event{Paste: "a box\ris safe\n"})
	h.press("enter")
	h.wantText("title: a box is safe\n")
	h.press("q")
	h.send(term.Event{Paste: "s\r"})
	wantFile(t, h.file.path, room)
}

func TestCommandsUseKeyPositionsOnANonLatinLayout(t *testing.T) {
	h := edit(t, room)
	greekQ := term.Stroke{Name: ";", USKey: "q", NonLatin: true}
	h.send(term.Event{Key: tcell.NewEventKey(tcell.KeyRune, ';', tcell.ModNone), Stroke: greekQ})
	if !h.done {
		t.Error("the key in Q's position did not quit")
	}
}
