package widget

import (
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"flipfire/ui/canvas"
)

// Entry is one line of a Menu. Key is its shortcut, or 0 for none.
type Entry struct {
	Key   rune
	Label string
}

// Menu is a list to choose from with the arrows and Enter, or with an entry's key.
type Menu struct {
	list    *tview.List
	host    *Host
	entries []Entry
}

// NewList returns a list with one line for each item.
func NewList() *tview.List {
	return tview.NewList().
		ShowSecondaryText(false).
		SetHighlightFullLine(true).
		SetMainTextStyle(Style(canvas.Plain.Style())).
		SetSelectedStyle(Style(canvas.Selected.Bold()))
}

// NewMenu returns a menu with its first entry selected.
func NewMenu(entries ...Entry) *Menu {
	m := &Menu{list: NewList().SetShortcutStyle(Style(canvas.Cyan.Bold()))}
	m.host = NewHost(m.list)
	m.SetEntries(entries)
	return m
}

// SetEntries replaces the entries and keeps the same row selected.
func (m *Menu) SetEntries(entries []Entry) {
	selected := m.Selected()
	m.entries = entries
	m.list.Clear()
	for _, entry := range entries {
		m.list.AddItem(" "+Literal(entry.Label), "", entry.Key, nil)
	}
	m.Select(selected)
}

// Selected returns the index of the entry under the cursor.
func (m *Menu) Selected() int { return m.list.GetCurrentItem() }

// Select moves the cursor to an entry.
func (m *Menu) Select(index int) { m.list.SetCurrentItem(index) }

// Press takes a key, and reports whether it chose the entry that is now selected.
func (m *Menu) Press(key *tcell.EventKey) bool {
	switch key.Key() {
	case tcell.KeyEnter:
		return len(m.entries) > 0
	case tcell.KeyRune:
		for i, entry := range m.entries {
			if entry.Key == unicode.ToLower(key.Rune()) {
				m.Select(i)
				return true
			}
		}
	case tcell.KeyLeft, tcell.KeyRight: // ignored, or the list would scroll sideways
	default:
		m.host.Press(key)
	}
	return false
}

// Draw shows as much of the menu as fits on c, and marks where there is more.
func (m *Menu) Draw(c canvas.Canvas) {
	if len(m.entries) <= c.Height {
		m.list.SetOffset(0, 0)
	}
	m.host.Draw(c)
	scrolledRows, _ := m.list.GetOffset()
	if scrolledRows > 0 {
		c.Set(c.Width-1, 0, c.Glyph('^', '▲'), canvas.Dim.Style())
	}
	if scrolledRows+c.Height < len(m.entries) {
		c.Set(c.Width-1, c.Height-1, c.Glyph('v', '▼'), canvas.Dim.Style())
	}
}
