package lobby

import (
	"cmp"
	"context"
	"errors"
	"image"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
	"flipfire/ui/term"
	"flipfire/ui/widget"
)

// item is one choice on a page. An error from do is shown on the page.
type item struct {
	key          rune
	label, about string
	do           func(context.Context) error
}

// page is a menu under the title.
type page struct {
	title   string
	heading string // names the columns, if there are any
	// items is asked again after every event, so that a page can be live.
	items    func() []item
	selected int
	// top is the first page, which Esc does not leave.
	top   bool
	fault error
}

// errBack, from an item, closes its page.
var errBack = errors.New("back")

func fixedItems(items ...item) func() []item { return func() []item { return items } }

// show runs a page until the player goes back, which gives nil, or ctx ends.
func (l *Lobby) show(ctx context.Context, p page) error {
	menu := widget.NewMenu()
	for {
		items := p.items()
		entries := make([]widget.Entry, len(items))
		for i, it := range items {
			entries[i] = widget.Entry{Key: it.key, Label: it.label}
		}
		menu.SetEntries(entries)
		menu.Select(p.selected)
		l.Draw(func(c canvas.Canvas) { drawPage(c, p, items, menu) })
		event, err := l.Wait(ctx)
		switch {
		case err != nil:
			return err
		case event.Key == nil:
			continue
		case event.Is(tcell.KeyEscape) && !p.top:
			return nil
		}
		chosen := menu.Press(event.Shortcut())
		if p.selected, p.fault = menu.Selected(), nil; chosen {
			l.IgnoreRepeats()
			p.fault = items[p.selected].do(ctx)
		}
		switch {
		case errors.Is(p.fault, errBack):
			return nil
		case ctx.Err() != nil:
			return cmp.Or(p.fault, context.Cause(ctx))
		}
	}
}

func drawPage(c canvas.Canvas, p page, items []item, menu *widget.Menu) {
	hints := []canvas.Hint{{Key: "Up/Down", Action: "move"}, {Key: "Enter", Action: "choose"}}
	if !p.top {
		hints = append(hints, backHint)
	}
	width, top := max(30, canvas.Width(p.heading)+2), 0
	if p.heading != "" {
		top = 1
	}
	for _, it := range items {
		width = max(width, canvas.Width(it.label)+7)
	}
	inside := drawStage(c, p.title, image.Pt(width, top+len(items)), items[menu.Selected()].about, p.fault, hints)
	inside.Text(0, 0, p.heading, canvas.Dim.Style())
	menu.Draw(inside.Rows(top, inside.Height))
}

var backHint = canvas.Hint{Key: "Esc", Action: "back"}

// question is a line of text to ask for.
type question struct {
	title, about, answer string
	limit                int
}

// ask has the player type a line, and calls use with it until use succeeds or the player goes back.
// An answer that is there from the start is replaced by the first text typed or pasted.
func (l *Lobby) ask(ctx context.Context, q question, use func(answer string) error) error {
	field := widget.NewField("> ", q.answer, q.limit)
	host, untouched := widget.NewHost(field), true
	var fault error
	for {
		l.Draw(func(c canvas.Canvas) {
			hints := []canvas.Hint{{Key: "Enter", Action: "go on"}, backHint}
			host.Draw(drawStage(c, q.title, image.Pt(40, 3), q.about, fault, hints).Rows(1, 2))
		})
		event, err := l.Wait(ctx)
		switch {
		case err != nil || event.Is(tcell.KeyEscape):
			return err
		case event.Paste != "":
			if untouched {
				field.SetText("")
			}
			host.Paste(event.Paste)
			if untouched && field.GetText() == "" {
				field.SetText(q.answer) // the paste was refused
			} else {
				untouched = false
			}
		case event.Key == nil:
		case event.Key.Key() != tcell.KeyEnter:
			if untouched && event.Key.Key() == tcell.KeyRune {
				field.SetText("")
			}
			host.Press(event.Key)
			untouched = false
		case strings.TrimSpace(field.GetText()) != "":
			if fault = use(strings.TrimSpace(field.GetText())); fault == nil || ctx.Err() != nil {
				return fault
			}
		}
	}
}

// errCancelled is work that the player gave up on.
var errCancelled = errors.New("you cancelled joining")

// joining shows that a game is being joined while work runs. Esc cancels it.
func (l *Lobby) joining(ctx context.Context, work func(context.Context) error) error {
	working, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	err, done := term.ErrCrashed, make(chan struct{}) // unless work returns
	l.Go(func() {
		defer stop(nil)
		defer close(done)
		err = work(working)
	})
	// Most joins are over before a notice could be read.
	select {
	case <-working.Done():
	case <-time.After(100 * time.Millisecond):
	}
	pressing := false
	for working.Err() == nil {
		l.Draw(func(c canvas.Canvas) {
			drawStage(c, "", image.Pt(30, 3), "", nil, []canvas.Hint{{Key: "Esc", Action: "cancel"}}).Centre(1, "Joining...", canvas.Plain.Style())
		})
		event, _ := l.Wait(working)
		if event.Is(tcell.KeyEscape) {
			stop(errCancelled)
		} else if event.Key != nil {
			pressing = true
		}
	}
	if pressing && !errors.Is(context.Cause(working), errCancelled) {
		l.IgnoreKeys()
	}
	<-done
	if cause := context.Cause(working); err != nil && !errors.Is(cause, context.Canceled) {
		return cause
	}
	return err
}
