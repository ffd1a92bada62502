package scene

import (
	"image"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
)

// TitleHeight is how many rows Title takes.
const TitleHeight = BannerHeight + 6

// Title draws the game's name in a corridor, with objects from Gravity and two bikes around it.
func Title(c canvas.Canvas) {
	const (
		name  = "FLIPFIRE"
		width = 80 // the objects are placed for this many columns, and centred
		floor = TitleHeight - 1
	)
	camera := Camera{Canvas: c, Origin: image.Pt((width-c.Width)/2, 0), Zoom: 1}
	box := func(column, row, columns int) fixed.Box { return levels.CellBox(column, row, columns, 1) }
	camera.drawStars()
	for _, object := range []gravity.Object{
		{Kind: gravity.Wall, Part: gravity.Unity, Box: box(camera.Origin.X, floor, c.Width)},
		{Kind: gravity.Wall, Part: gravity.Unreal, Box: box(camera.Origin.X, 0, c.Width)},
		{Kind: gravity.Player, Part: gravity.Unity, Box: box(14, floor-1, 2)},
		{Kind: gravity.Player, Part: gravity.Unreal, Box: box(20, 1, 2)},
		{Kind: gravity.Spike, Facing: gravity.Up, Box: box(22, floor-1, 8)},
		{Kind: gravity.Spike, Facing: gravity.Down, Box: box(30, 1, 6)},
		{Kind: gravity.Gem, Box: box(44, 1, 2)},
		{Kind: gravity.Checkpoint, Box: box(8, floor-1, 2)},
	} {
		Object(camera, gravity.ObjectView{Object: object})
	}
	Bike(camera, 2, bikes.Bike{Pos: box(46, floor-1, 2).Centre()}, SeatColour(2))
	for _, column := range []int{53, 60} {
		Shot(camera, bikes.ShotView{Shot: bikes.Shot{Seat: 2}, Pos: box(column, floor-1, 1).Centre()})
	}
	target := bikes.Bike{Pos: box(67, floor-1, 2).Centre(), Heading: bikes.Heading(bikes.FullTurn / 2)}
	Bike(camera, 3, target, SeatColour(3))

	at := image.Pt((c.Width-BannerWidth(name))/2, 3)
	c.Sub(image.Rect(-1, 0, BannerWidth(name)+1, BannerHeight).Add(at)).Clear()
	Banner(c, at, name[:4], canvas.Blue)
	Banner(c, at.Add(image.Pt(4*letterWidth, 0)), name[4:], canvas.Orange)
}
