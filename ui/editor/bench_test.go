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

// offGrid returns a level of object lines, such as a packet from an engine becomes.
func offGrid(objects int) string {
	var lines strings.Builder
	for i := range objects {
		fmt.Fprintf(&lines, "object: wall unity at %d.3,%d.1 size 2.2,1.3\n", i/10*3, 8+i%10*3)
	}
	return strings.Replace(room, "map:", lines.String()+"map:", 1)
}

// BenchmarkKey times a key and the frame after it, in a 300 by 80 window.
func BenchmarkKey(b *testing.B) {
	for _, level := range []struct{ name, content string }{
		{"280x22", crowded(image.Pt(280, 22))},
		{"2800x22", crowded(image.Pt(2800, 22))},
		{"1000x200", crowded(image.Pt(1000, 200))},
		{"2220 off the grid", offGrid(2220)},
	} {
		for _, keys := range [][2]string{{"right", "left"}, {"space", "u"}} {
			b.Run(level.name+"/"+keys[0], func(b *testing.B) {
				u := edit(b, level.content)
				u.screen = canvas.New(300, 80)
				u.goTo(10, 3)
				for i := 0; b.Loop(); i++ {
					u.keys(keys[i%2])
				}
			})
		}
	}
}
