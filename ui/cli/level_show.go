package cli

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"os"

	xterm "github.com/charmbracelet/x/term"
	"github.com/urfave/cli/v2"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

func showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "draw a level or arena as it looks in play",
		ArgsUsage: "NAME|FILE",
		Action:    showLevel,
		Flags: []cli.Flag{&cli.UintFlag{
			Name:        "width",
			Usage:       "cut the picture into strips of `N` columns; 0 for one piece",
			DefaultText: "the terminal's",
		}},
	}
}

// picture is a level or arena, ready to be drawn.
type picture struct {
	cells image.Rectangle
	draw  func(scene.Camera)
	notes []string // lines to print below it
}

func showLevel(c *cli.Context) error {
	doc, err := levels.Open(c.Args().First())
	if err != nil {
		return err
	}
	var p picture
	if doc.Game() == levels.Bikes {
		p, err = arenaPicture(doc)
	} else {
		p, err = levelPicture(doc)
	}
	if err != nil {
		return err
	}
	width := int(min(c.Uint("width"), levels.MaxColumns))
	if file, isFile := c.App.Writer.(*os.File); isFile && !c.IsSet("width") {
		width, _, _ = xterm.GetSize(file.Fd()) // 0 unless it is a terminal
	}
	out := bufio.NewWriter(c.App.Writer)
	fmt.Fprintf(out, "%s (%s, %d columns by %d rows)\n", doc.Title(), doc.Game(), p.cells.Dx(), p.cells.Dy())
	p.print(out, width)
	return out.Flush()
}

func arenaPicture(doc *levels.Document) (picture, error) {
	arena, err := doc.Arena()
	if err != nil {
		return picture{}, err
	}
	return picture{
		cells: image.Rect(0, 0, arena.Width, arena.Height),
		notes: []string{fmt.Sprintf("#  wall\n1 to %d  spawn points", len(arena.Spawns))},
		draw: func(c scene.Camera) {
			scene.Arena(c, arena, arena.Bounds())
			scene.Spawns(c, arena)
		},
	}, nil
}

// levelPicture also accepts objects to add to another level, which have no player or goal.
func levelPicture(doc *levels.Document) (picture, error) {
	level, err := doc.Extra()
	if err != nil {
		return picture{}, err
	}
	p := picture{draw: func(c scene.Camera) { scene.LevelLayout(c, level.Objects) }}
	var counts [gravity.KindCount][len(gravity.Launchers)]int
	for _, o := range level.Objects {
		p.cells = p.cells.Union(scene.Camera{Zoom: 1}.Cells(o.Extent()))
		counts[o.Kind][o.Part]++
	}
	p.notes = []string{fmt.Sprintf("%-12s %-9s %s", "", gravity.Unity.Title(), gravity.Unreal.Title())}
	for kind := range gravity.KindCount {
		if n := counts[kind]; n[gravity.Unity]+n[gravity.Unreal] > 0 {
			p.notes = append(p.notes, fmt.Sprintf("%-12s %s %-6d %s %d", kind,
				swatch(kind, gravity.Unity), n[gravity.Unity], swatch(kind, gravity.Unreal), n[gravity.Unreal]))
		}
	}
	if level.Hint != "" {
		p.notes = append(p.notes, "", level.Hint)
	}
	return p, nil
}

// swatch returns the two characters that stand for a kind.
func swatch(kind gravity.Kind, part gravity.Launcher) string {
	c := scene.Camera{Canvas: canvas.New(2, 1), Zoom: 1}
	scene.Object(c, gravity.ObjectView{Object: gravity.Object{Kind: kind, Part: part, Box: levels.CellBox(0, 0, 2, 1)}})
	return string([]rune{c.At(0, 0).Rune(), c.At(1, 0).Rune()})
}

// print draws p in strips of a width, or in one piece if that is 0. Off-grid objects can be very
// far apart, so it draws at most the size of the largest map.
func (p picture) print(out io.Writer, width int) {
	shown := p.cells.Intersect(image.Rect(0, 0, levels.MaxColumns, levels.MaxRows).Add(p.cells.Min))
	if shown != p.cells {
		fmt.Fprintf(out, "Only the top left %d by %d is drawn.\n", shown.Dx(), shown.Dy())
	}
	whole := canvas.New(shown.Dx(), shown.Dy())
	p.draw(scene.Camera{Canvas: whole, Origin: shown.Min, Zoom: 1, Solid: true})
	if width == 0 || width > whole.Width {
		width = whole.Width
	}
	for x := 0; x < whole.Width; x += width {
		fmt.Fprintln(out)
		if width < whole.Width {
			fmt.Fprintf(out, "From column %d:\n", shown.Min.X+x)
		}
		fmt.Fprint(out, whole.Sub(image.Rect(x, 0, x+width, whole.Height)))
	}
	fmt.Fprintln(out)
	for _, note := range p.notes {
		fmt.Fprintln(out, note)
	}
}
