package editor

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"flipfire/ui/canvas"
)

// crowded returns a playable level with an object every few cells.
func crowded(size image.Point) string {
	rows := []string{"pp PP gg"}
	for y := 1; y < size.Y; y++ {
		tile := []string{"######  %%%%%%%%    ", "  ^^^^     cc       ", "     xx       ~~~~  ", "                    "}[y%4]
		rows = append(rows, strings.Repeat(tile, size.X/len(tile)))
	}
	return header + strings.Join(rows, "\n") + "\n"
}

// BenchmarkKey times a key and the frame after it, in a 300 by 80 window.
func BenchmarkKey(b *testing.B) {
	for _, size := range []image.Point{{280, 22}, {2800, 22}, {1000, 200}} {
		for _, keys := range [][2]string{{"right", "left"}, {"space", "u"}} {
			b.Run(fmt.Sprintf("%dx%d/%s", size.X, size.Y, keys[0]), func(b *testing.B) {
				u := edit(b, crowded(size))
				u.screen = canvas.New(300, 80)
				u.goTo(10, 3)
				for i := 0; b.Loop(); i++ {
					u.keys(keys[i%2])
				}
			})
		}
	}
}
