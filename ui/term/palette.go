package term

import (
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
)

// palette is the set of colours that a terminal gets.
type palette uint8

const (
	vivid    palette = iota // 256 colours, on a background known to be dark
	balanced                // 256 colours that read on black and on white
	basic                   // 16 colours
	monochrome
)

// unset selects the terminal's default colour.
const unset = -1

// colourIndices gives the xterm index of each colour in each palette but monochrome.
// True-colour terminals get indices too, since they take half the bytes of RGB values.
var colourIndices = [canvas.ColourCount][monochrome]int{
	canvas.Plain:     {unset, unset, unset},
	canvas.Dim:       {246, 244, unset},
	canvas.Faint:     {238, 246, 8},
	canvas.Blue:      {39, 33, 12},
	canvas.Orange:    {208, 202, 9},
	canvas.Green:     {77, 34, 2},
	canvas.Pink:      {213, 170, 5},
	canvas.Yellow:    {220, 136, 3},
	canvas.Red:       {203, 196, 1},
	canvas.Cyan:      {44, 31, 6},
	canvas.Steel:     {68, 68, 4},
	canvas.Sand:      {137, 137, unset},
	canvas.Contrast:  {16, 231, 0},
	canvas.GreyShade: {236, 237, unset},
	canvas.RedShade:  {52, 88, unset},
}

// paletteFor returns the palette for a terminal whose environment is env. It is never vivid,
// since only the terminal itself can report its background.
func paletteFor(env []string) palette {
	profile := colorprofile.Env(append([]string{"TERM=ansi"}, env...)) // for a client that sends no TERM
	switch {
	case profile < colorprofile.ANSI, slices.ContainsFunc(env, isNoColor):
		return monochrome
	case profile == colorprofile.ANSI:
		return basic
	}
	return balanced
}

// isNoColor follows no-color.org, where any value counts. colorprofile accepts only a boolean.
func isNoColor(variable string) bool {
	value, found := strings.CutPrefix(variable, "NO_COLOR=")
	return found && value != ""
}

// character returns the character to draw for a cell. In a palette without shades the inside
// of a wall is stippled, or it would look like open space.
func (p palette) character(cell canvas.Cell) rune {
	_, background, _ := cell.Style().Parts()
	hasShades := p == vivid || p == balanced
	if !hasShades && background == canvas.GreyShade && cell.Rune() == ' ' {
		return ':'
	}
	return cell.Rune()
}

func (p palette) style(s canvas.Style) tcell.Style {
	foreground, background, bold := s.Parts()
	style := tcell.StyleDefault.Bold(bold)
	if p == monochrome {
		return style.Reverse(foreground == canvas.Contrast)
	}
	if index := colourIndices[foreground][p]; index != unset {
		style = style.Foreground(tcell.PaletteColor(index))
	}
	if index := colourIndices[background][p]; index != unset {
		style = style.Background(tcell.PaletteColor(index))
	}
	return style
}
