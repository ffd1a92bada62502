package levels

import (
	"flipfire/game/bikes"
)

// The symbols of an arena. The spawn point of each further seat is the next digit.
const (
	ArenaWall  = '#'
	FirstSpawn = '1'
)

// Arena returns the Bikes arena that d describes, or its Diagnostics.
func (d *Document) Arena() (*bikes.Arena, error) {
	report := reporter{file: d.file}
	if !d.checkHeader(Bikes, &report) {
		return nil, report.err()
	}
	known := func(symbol rune) bool { return symbol == ArenaWall || IsSpawn(symbol) }
	advice := func(rune) string { return "an arena has # for walls and 1 to 4 for spawn points" }
	d.checkSymbols(&report, known, advice)
	arena := &bikes.Arena{Name: d.name, Title: d.Title()}
	arena.Width, arena.Height = d.Size()
	d.fillArena(arena, &report)
	if err := report.err(); err != nil {
		return nil, err
	}
	for _, problem := range arena.Check() {
		at := d.mapPosition()
		if problem.At != (bikes.Cell{}) {
			at = position{d.rowLineNumbers()[problem.At.Row], problem.At.Column + 1}
		}
		report.add(at, "%s", problem.Reason)
	}
	if err := report.err(); err != nil {
		return nil, err
	}
	return arena, nil
}

// UncheckedArena returns the walls and spawn points of an arena even if it has problems, for an
// editor to draw. Cells beyond the largest allowed size are left out.
func (d *Document) UncheckedArena() *bikes.Arena {
	columns, rows := d.Size()
	arena := &bikes.Arena{Width: min(columns, bikes.MaxWidth), Height: min(rows, bikes.MaxHeight)}
	d.fillArena(arena, &reporter{})
	return arena
}

// IsSpawn reports whether symbol is a spawn point in an arena.
func IsSpawn(symbol rune) bool { return symbol >= FirstSpawn && symbol < FirstSpawn+bikes.MaxSeats }

// fillArena sets the walls and spawn points of an arena whose size is already set.
func (d *Document) fillArena(arena *bikes.Arena, report *reporter) {
	var spawns [bikes.MaxSeats]*bikes.Cell
	lineNumbers := d.rowLineNumbers()
	for y := range min(arena.Height, bikes.MaxHeight) {
		for x := range min(arena.Width, bikes.MaxWidth) {
			symbol := d.Cell(x, y)
			switch {
			case !IsSpawn(symbol):
				arena.Walls[y][x] = symbol == ArenaWall
			case spawns[symbol-FirstSpawn] != nil:
				report.add(position{lineNumbers[y], x + 1}, "there is already a spawn point %c", symbol)
			default:
				spawns[symbol-FirstSpawn] = &bikes.Cell{Column: x, Row: y}
			}
		}
	}
	for _, spawn := range spawns {
		if spawn != nil {
			arena.Spawns = append(arena.Spawns, *spawn)
		}
	}
}
