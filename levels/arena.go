package levels

import (
	"flipfire/game/bikes"
)

// The symbols of an arena. The spawn point of each further seat is the next digit.
const (
	ArenaWall  = '#'
	FirstSpawn = '1'
)

// Arena returns the Bikes arena that d describes, or its Faults.
func (d *Document) Arena() (*bikes.Arena, error) {
	faults := report{file: d.file}
	if !d.checkHeader(Bikes, &faults) {
		return nil, faults.err()
	}
	d.strangeSymbols(&faults, func(r rune) bool { return r == ArenaWall || isSpawn(r) },
		func(rune) string { return "an arena has # for walls and 1 to 4 for spawn points" })
	arena := &bikes.Arena{Name: d.name, Title: d.Title()}
	arena.Width, arena.Height = d.Size()
	d.fillArena(arena, &faults)
	if err := faults.err(); err != nil {
		return nil, err
	}
	for _, fault := range arena.Check() {
		at := d.mapPlace()
		if fault.At != (bikes.Cell{}) {
			at = place{d.rowLines()[fault.At.Row], fault.At.Column + 1}
		}
		faults.add(at, "%s", fault.Reason)
	}
	if err := faults.err(); err != nil {
		return nil, err
	}
	return arena, nil
}

func isSpawn(symbol rune) bool { return symbol >= FirstSpawn && symbol < FirstSpawn+bikes.MaxSeats }

func (d *Document) fillArena(arena *bikes.Arena, faults *report) {
	var spawns [bikes.MaxSeats]*bikes.Cell
	lines := d.rowLines()
	for y := range min(arena.Height, bikes.MaxHeight) {
		for x := range min(arena.Width, bikes.MaxWidth) {
			switch symbol := d.Cell(x, y); {
			case !isSpawn(symbol):
				arena.Walls[y][x] = symbol == ArenaWall
			case spawns[symbol-FirstSpawn] != nil:
				faults.add(place{lines[y], x + 1}, "there is already a spawn point %c", symbol)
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
