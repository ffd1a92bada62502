package lobby

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
	"flipfire/ui/widget"
)

// action is what choosing a menu item does. Its page waits for it, and then shows its error, if any.
type action func(context.Context) error

// errClosePage, returned by an action, closes the page that it was chosen on.
var errClosePage = errors.New("close the page")

func closePage(context.Context) error { return errClosePage }

// menuItem is one choice on a page.
type menuItem struct {
	key    rune // its shortcut, or 0
	label  string
	help   string // shown under the menu while the item is selected
	action action
}

// page is a menu under the game's title.
type page struct {
	title   string
	heading string // names the columns, if there are any
	// items is called again after every event, so that a page can change while it shows.
	// It must return at least one item.
	items    func() []menuItem
	selected int
	// ignoreEsc leaves it to an action to close the page.
	ignoreEsc bool
	// err is shown in place of the help until the next key.
	err error
}

// headingIndent lines a heading up with the labels below it.
const headingIndent = "     "

// fixedItems returns the items function of a page that never changes.
func fixedItems(items ...menuItem) func() []menuItem {
	return func() []menuItem { return items }
}

// runPage shows a page until the player closes it, which gives nil, or ctx ends.
func (l *Lobby) runPage(ctx context.Context, p page) error {
	menu := widget.NewMenu()
	for {
		items := p.items()
		menu.SetEntries(menuEntries(items))
		menu.Select(p.selected)
		l.Draw(func(c canvas.Canvas) { drawPage(c, p, items, menu) })

		event, err := l.Wait(ctx)
		if err != nil {
			return err
		}
		if event.Key == nil {
			continue
		}
		if event.Is(tcell.KeyEscape) && !p.ignoreEsc {
			return nil
		}
		chosen := menu.Press(event.Shortcut())
		p.selected = menu.Selected()
		p.err = nil
		if chosen {
			l.IgnoreRepeats()
			p.err = items[p.selected].action(ctx)
		}
		if errors.Is(p.err, errClosePage) {
			return nil
		}
		if ctx.Err() != nil {
			return cmp.Or(p.err, context.Cause(ctx))
		}
	}
}

func menuEntries(items []menuItem) []widget.Entry {
	entries := make([]widget.Entry, len(items))
	for i, item := range items {
		entries[i] = widget.Entry{Key: item.key, Label: item.label}
	}
	return entries
}

func drawPage(c canvas.Canvas, p page, items []menuItem, menu *widget.Menu) {
	const (
		minWidth       = 30
		headingMargins = 2
		labelMargins   = 7 // for the cursor, the shortcut and the space around them
	)
	hints := []canvas.Hint{{Key: "Up/Down", Action: "move"}, {Key: "Enter", Action: "choose"}}
	if !p.ignoreEsc {
		hints = append(hints, backHint)
	}
	headingRows := 0
	if p.heading != "" {
		headingRows = 1
	}
	width := max(minWidth, canvas.Width(p.heading)+headingMargins)
	for _, item := range items {
		width = max(width, canvas.Width(item.label)+labelMargins)
	}
	content := drawPageFrame(c, pageFrame{
		title: p.title,
		size:  image.Pt(width, headingRows+len(items)),
		help:  items[menu.Selected()].help,
		err:   p.err,
		hints: hints,
	})
	content.Text(0, 0, p.heading, canvas.Dim.Style())
	menu.Draw(content.Rows(headingRows, content.Height))
}
