package term

import (
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
)

// palette is a column of the table of colours.
type palette uint8

const (
	vivid    palette = iota // 256 colours, on a background known to be dark
	balanced                // 256 colours that read on black and on white
	basic                   // 16 colours
	monochrome
)

// own is the terminal's own colour.
const own = -1

// colours holds palette indices. Truecolour terminals get them too: they take half the bytes.
var colours = [canvas.ColourCount][monochrome]int{
	canvas.Plain:     {own, own, own},
	canvas.Dim:       {246, 244, own},
	canvas.Faint:     {238, 246, 8},
	canvas.Blue:      {39, 33, 12},
	canvas.Orange:    {208, 202, 9},
	canvas.Green:     {77, 34, 2},
	canvas.Pink:      {213, 170, 5},
	canvas.Yellow:    {220, 136, 3},
	canvas.Red:       {203, 196, 1},
	canvas.Cyan:      {44, 31, 6},
	canvas.Steel:     {68, 68, 4},
	canvas.Sand:      {137, 137, own},
	canvas.Contrast:  {16, 231, 0},
	canvas.GreyShade: {236, 237, own},
	canvas.RedShade:  {52, 88, own},
}

func paletteFor(env []string) palette {
	profile := colorprofile.Env(append([]string{"TERM=ansi"}, env...)) // for a client that sends none
	switch {
	case profile < colorprofile.ANSI, slices.ContainsFunc(env, refusesColour):
		return monochrome
	case profile == colorprofile.ANSI:
		return basic
	}
	return balanced
}

// refusesColour follows no-color.org, where any value counts; colorprofile wants a boolean.
func refusesColour(variable string) bool {
	value, found := strings.CutPrefix(variable, "NO_COLOR=")
	return found && value != ""
}

// character returns a cell's character. Without shades, the inside of a wall is stippled, or it would look like open space.
func (p palette) character(cell canvas.Cell) rune {
	if _, paper, _ := cell.Style().Parts(); p >= basic && paper == canvas.GreyShade && cell.Rune() == ' ' {
		return ':'
	}
	return cell.Rune()
}

func (p palette) style(s canvas.Style) tcell.Style {
	ink, paper, bold := s.Parts()
	style := tcell.StyleDefault.Bold(bold)
	if p == monochrome {
		return style.Reverse(ink == canvas.Contrast)
	}
	if index := colours[ink][p]; index != own {
		style = style.Foreground(tcell.PaletteColor(index))
	}
	if index := colours[paper][p]; index != own {
		style = style.Background(tcell.PaletteColor(index))
	}
	return style
}
