package scene

import (
	"image"
	"strings"

	"flipfire/ui/canvas"
)

// A banner letter is three by five pixels of two columns each, followed by a gap of one column.
const (
	BannerHeight = 5
	letterWidth  = 7
)

// bannerFont lists the rows of each letter from the top.
var bannerFont = map[rune]string{
	'F': "### #.. ##. #.. #..",
	'L': "#.. #.. #.. #.. ###",
	'I': "### .#. .#. .#. ###",
	'P': "### #.# ### #.. #..",
	'R': "### #.# ##. #.# #.#",
	'E': "### #.. ##. #.. ###",
	'1': ".#. ##. .#. .#. ###",
	'2': "### ..# ### #.. ###",
	'3': "### ..# .## ..# ###",
}

// BannerWidth returns how many columns Banner takes for text.
func BannerWidth(text string) int { return len(text)*letterWidth - 1 }

// Banner draws the game's name or a countdown in large letters.
func Banner(c canvas.Canvas, at image.Point, text string, colour canvas.Colour) {
	for i, letter := range text {
		for y, row := range strings.Fields(bannerFont[letter]) {
			for x, pixel := range row {
				if pixel == '#' {
					corner := at.Add(image.Pt(i*letterWidth+2*x, y))
					c.Fill(image.Rect(0, 0, 2, 1).Add(corner), c.Glyph('#', '█'), colour.On(colour))
				}
			}
		}
	}
}
