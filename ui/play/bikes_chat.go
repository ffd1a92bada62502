package play

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/ui/canvas"
	"flipfire/ui/term"
	"flipfire/ui/widget"
)

// chatInput is a line of chat being typed. It stays open when a match starts, so that its keys never steer.
type chatInput struct {
	field *tview.InputField
	host  *widget.Host
}

var chatHints = []canvas.Hint{{Key: "Enter", Action: "send"}, {Key: "Esc", Action: "cancel"}}

func newChatInput() *chatInput {
	field := widget.NewField("Say: ", "", wire.MaxChat)
	return &chatInput{field, widget.NewHost(field)}
}

func isChatKey(event term.Event) bool {
	return event.Key != nil && (event.Stroke.Name == "t" || event.Stroke.USKey == "t")
}

// press takes an event, and reports whether the line has been sent or cancelled.
func (in *chatInput) press(event term.Event, session *client.Client) (closed bool) {
	switch {
	case event.Is(tcell.KeyEscape):
		return true
	case event.Is(tcell.KeyEnter):
		if session.View().Reconnecting {
			return false // the line would be lost
		}
		if line := in.field.GetText(); line != "" {
			session.Say(line)
		}
		return true
	case event.Key != nil:
		in.host.Press(event.Key)
	case event.Paste != "":
		in.host.Paste(event.Paste)
	}
	return false
}

func (in *chatInput) draw(row canvas.Canvas) {
	row.Clear()
	in.host.Draw(row)
}

func drawChatLine(c canvas.Canvas, y int, line wire.ChatLine) {
	if line.From == "" {
		c.Text(0, y, "* "+line.Text, canvas.Dim.Style())
	} else {
		x := c.Text(0, y, line.From+": ", canvas.Cyan.Bold())
		c.Text(x, y, line.Text, canvas.Plain.Style())
	}
}
