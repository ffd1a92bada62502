package widget

// Each test here checks one behaviour of tview that this package needs and that tview does not
// document. If one fails after an upgrade, its message names the code to change.

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
)

// draw returns a Unicode canvas of the given size with a Host or a Menu drawn on it.
func draw(widget interface{ Draw(canvas.Canvas) }, width, height int) canvas.Canvas {
	c := canvas.New(width, height)
	c.Unicode = true
	widget.Draw(c)
	return c
}

func key(k tcell.Key) *tcell.EventKey { return tcell.NewEventKey(k, 0, tcell.ModNone) }

func TestTviewWidgetsRunWithoutAnApplication(t *testing.T) {
	host := NewHost(NewField("> ", "", 9))
	host.Press(tcell.NewEventKey(tcell.KeyRune, 'a', tcell.ModNone))
	if got := draw(host, 9, 1).String(); got != "> a\n" {
		t.Errorf("Host needs a field to take keys and draw without tview.Application, but it drew %q", got)
	}
	menu := NewMenu(Entry{Label: "one"}, Entry{Label: "two"})
	menu.Press(key(tcell.KeyDown))
	if got := menu.Selected(); got != 1 {
		t.Errorf("Menu needs a list to take keys without tview.Application, but Down selected entry %d", got)
	}
}

func TestTviewPassesColourNumbersThrough(t *testing.T) {
	for colour := range canvas.ColourCount {
		want := colour.On(canvas.ColourCount - 1 - colour).Bold()
		field := NewField("", "a", 9).SetFieldStyle(Style(want))
		list := NewList().SetSelectedStyle(Style(want)).AddItem("a", "", 0, nil)
		for name, host := range map[string]*Host{"field": NewHost(field), "list": NewHost(list)} {
			if got := draw(host, 9, 1).At(0, 0).Style(); got != want {
				t.Fatalf("Style needs tview to keep invalid tcell.Color values, but a %s drew %#x as %#x",
					name, want, got)
			}
		}
	}
}

func TestTviewTakesItsColoursFromTheEmptyTheme(t *testing.T) {
	field := NewField("", "", 9)
	if got := field.GetBackgroundColor(); got != tcell.ColorDefault {
		t.Errorf("init needs an empty tview.Styles to give widgets default colours, but a field has %v", got)
	}
}

func TestTviewShowsTheEscapedBracketAsOneColumnOfText(t *testing.T) {
	const tags = `[red]a["r"][:::http://b]c[]`
	if got := draw(NewMenu(Entry{Label: tags}), 40, 1).String(); got != " "+tags+"\n" {
		t.Errorf("Literal needs tview to treat U+E000 as plain text, but a list drew %q", got)
	}
	if got := draw(NewHost(NewField(tags, "d", 9)), 40, 1).String(); got != tags+"d\n" {
		t.Errorf("Literal needs tview to treat U+E000 as plain text, but a label drew %q", got)
	}
}

func TestTviewIgnoresTagsInAFieldsValue(t *testing.T) {
	if got := draw(NewHost(NewField("", "[red]a", 9)), 9, 1).String(); got != "[red]a\n" {
		t.Errorf("NewField does not escape its value, so tview must not look for tags in it, but it drew %q", got)
	}
}

func TestTviewDrawsAWideCharacterAfterItsPadding(t *testing.T) {
	for name, c := range map[string]canvas.Canvas{
		"list":  draw(NewMenu(Entry{Label: "玩a"}), 9, 1),
		"field": draw(NewHost(NewField(" ", "玩a", 9)), 9, 1),
	} {
		if got := c.String(); got != " 玩a\n" {
			t.Errorf("SetContent needs tview to leave a wide character's right half alone, but a %s drew %q", name, got)
		}
	}
}

func TestTviewShowsTheCursorAfterDrawingTheText(t *testing.T) {
	host := NewHost(NewField("", "ab", 9))
	draw(host, 9, 1)
	host.Press(key(tcell.KeyHome))
	if cell := draw(host, 9, 1).At(0, 0); cell.Rune() != 'a' || cell.Style() != canvas.Selected {
		t.Errorf("ShowCursor needs to be called after the text is drawn, but the cell is %q in style %#x",
			cell.Rune(), cell.Style())
	}
}

func TestTviewTakesOrRefusesAWholePasteAtOnce(t *testing.T) {
	field := NewField("", "", 4)
	host := NewHost(field)
	host.Paste("abc")
	if got := field.GetText(); got != "abc" || host.pasteRefused {
		t.Errorf("Paste needs the text to change before PasteHandler returns, but it is %q", got)
	}
	host.Paste("de")
	if got := field.GetText(); got != "abc" || !host.pasteRefused {
		t.Errorf("Paste needs a field to refuse all of a paste that is too long, but it has %q", got)
	}
}

func TestTviewScrollsAListWhileDrawingIt(t *testing.T) {
	menu := NewMenu(Entry{Label: "a"}, Entry{Label: "b"}, Entry{Label: "c"}, Entry{Label: "d"})
	menu.Select(2)
	if got := draw(menu, 4, 2).String(); got != " b ▲\n c ▼\n" {
		t.Errorf("Menu.Draw needs GetOffset to match what the list has just drawn, but it drew %q", got)
	}
}
