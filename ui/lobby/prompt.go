package lobby

import (
	"context"
	"image"
	"strings"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
	"flipfire/ui/widget"
)

// prompt asks for one line of text.
type prompt struct {
	title, help string
	// suggestion is in the field at first, and is replaced by the first text that is typed or pasted.
	suggestion string
	maxLength  int
}

// runPrompt has the player type a line, and calls submit with it, trimmed and never empty. If submit
// fails, its error is shown and the player may try again. Going back gives nil.
func (l *Lobby) runPrompt(ctx context.Context, p prompt, submit func(answer string) error) error {
	field := widget.NewField("> ", p.suggestion, p.maxLength)
	fieldHost := widget.NewHost(field)
	edited := false
	frame := pageFrame{
		title: p.title,
		size:  image.Pt(40, 3),
		help:  p.help,
		hints: []canvas.Hint{{Key: "Enter", Action: "continue"}, backHint},
	}
	for {
		l.Draw(func(c canvas.Canvas) { fieldHost.Draw(drawPageFrame(c, frame).Rows(1, 2)) })
		event, err := l.Wait(ctx)
		if err != nil || event.Is(tcell.KeyEscape) {
			return err
		}
		switch {
		case event.Paste != "":
			if !edited {
				field.SetText("")
			}
			fieldHost.Paste(event.Paste)
			if !edited && field.GetText() == "" {
				field.SetText(p.suggestion) // the paste was refused
			} else {
				edited = true
			}
		case event.Is(tcell.KeyEnter):
			answer := strings.TrimSpace(field.GetText())
			if answer == "" {
				continue
			}
			frame.err = submit(answer)
			if frame.err == nil || ctx.Err() != nil {
				return frame.err
			}
		case event.Key != nil:
			if !edited && event.Key.Key() == tcell.KeyRune {
				field.SetText("")
			}
			fieldHost.Press(event.Key)
			edited = true
		}
	}
}
