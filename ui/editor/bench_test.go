package editor

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"flipfire/ui/canvas"
)

// crowdedLevel returns a playable level with an object every few cells.
func crowdedLevel(size image.Point) string {
	tiles := []string{"######  %%%%%%%%    ", "  ^^^^     cc       ", "     xx       ~~~~  ", "                    "}
	rows := []string{"pp PP gg"}
	for y := 1; y < size.Y; y++ {
		tile := tiles[y%len(tiles)]
		rows = append(rows, strings.Repeat(tile, size.X/len(tile)))
	}
	return header + strings.Join(rows, "\n") + "\n"
}

// offGridLevel returns a level made of object lines, like a packet imported from an engine.
func offGridLevel(objects int) string {
	var lines strings.Builder
	for i := range objects {
		fmt.Fprintf(&lines, "object: wall unity at %d.3,%d.1 size 2.2,1.3\n", i/10*3, 8+i%10*3)
	}
	return strings.Replace(room, "map:", lines.String()+"map:", 1)
}

// BenchmarkKey times a key and the frame after it, in a 300 by 80 window.
func BenchmarkKey(b *testing.B) {
	for _, level := range []struct{ name, content string }{
		{"280x22", crowdedLevel(image.Pt(280, 22))},
		{"2800x22", crowdedLevel(image.Pt(2800, 22))},
		{"1000x200", crowdedLevel(image.Pt(1000, 200))},
		{"2220 off the grid", offGridLevel(2220)},
	} {
		for _, keys := range [][2]string{{"right", "left"}, {"space", "u"}} {
			b.Run(level.name+"/"+keys[0], func(b *testing.B) {
				h := edit(b, level.content)
				h.screen = canvas.New(300, 80)
				h.goTo(10, 3)
				for i := 0; b.Loop(); i++ {
					h.press(keys[i%2])
				}
			})
		}
	}
}
