package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"flipfire/ui/canvas"
)

func init() {
	// The theme is shared by all terminals. An empty one leaves each with its default colours.
	tview.Styles = tview.Theme{}
}

// escapedBracket is a private-use character that replaces '[' in text given to tview, where '['
// could start a style tag. It is drawn as '['. tview.Escape is not enough, as it misses URL tags.
const escapedBracket = '\uE000'

// Literal returns text in a form that a Host's widgets show unchanged.
func Literal(text string) string { return strings.ReplaceAll(text, "[", string(escapedBracket)) }

// Style returns s in the form that a Host's widgets take. Its tcell.Color values are only the
// numbers of canvas colours, so it is of no use on a real tcell.Screen.
func Style(s canvas.Style) tcell.Style {
	foreground, background, bold := s.Parts()
	return tcell.StyleDefault.Foreground(tcell.Color(foreground)).Background(tcell.Color(background)).Bold(bold)
}

// canvasStyle is the inverse of Style.
func canvasStyle(style tcell.Style) canvas.Style {
	foreground, background, attributes := style.Decompose()
	s := canvasColour(foreground).On(canvasColour(background))
	if attributes&tcell.AttrBold != 0 {
		return s.Bold()
	}
	return s
}

// canvasColour returns Plain for a colour that did not come from Style.
func canvasColour(colour tcell.Color) canvas.Colour {
	if colour >= tcell.Color(canvas.ColourCount) {
		return canvas.Plain
	}
	return canvas.Colour(colour)
}
