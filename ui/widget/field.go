package widget

import (
	"github.com/rivo/tview"

	"flipfire/game/text"
	"flipfire/ui/canvas"
)

// NewField returns a one-line text field that takes up to limit characters.
func NewField(label, value string, limit int) *tview.InputField {
	return tview.NewInputField().
		SetLabel(Literal(label)).
		SetText(value).
		SetLabelStyle(Style(canvas.Dim.Style())).
		SetFieldStyle(Style(canvas.Plain.Bold())).
		SetPlaceholderStyle(Style(canvas.Dim.Style())).
		SetAcceptanceFunc(func(line string, _ rune) bool { return text.Fits(line, limit) })
}
