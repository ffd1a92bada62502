package scene

import (
	"image"
	"strings"

	"flipfire/ui/canvas"
)

// A banner letter is three by five pixels of two columns each, and a gap.
const (
	BannerHeight = 5
	letterWidth  = 7
)

var bannerFont = map[rune]string{
	'F': "### #.. ##. #.. #..", 'L': "#.. #.. #.. #.. ###", 'I': "### .#. .#. .#. ###", 'P': "### #.# ### #.. #..",
	'R': "### #.# ##. #.# #.#", 'E': "### #.. ##. #.. ###",
	'1': ".#. ##. .#. .#. ###", '2': "### ..# ### #.. ###", '3': "### ..# .## ..# ###",
}

// BannerWidth returns how many columns Banner takes for text.
func BannerWidth(text string) int { return len(text)*letterWidth - 1 }

// Banner draws the game's name or a countdown in large letters.
func Banner(c canvas.Canvas, at image.Point, text string, ink canvas.Colour) {
	for i, letter := range text {
		for y, row := range strings.Fields(bannerFont[letter]) {
			for x, pixel := range row {
				if pixel == '#' {
					c.Fill(image.Rect(0, 0, 2, 1).Add(at).Add(image.Pt(i*letterWidth+2*x, y)), c.Glyph('#', '█'), ink.On(ink))
				}
			}
		}
	}
}
