package play

import (
	"slices"
	"strconv"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/levels"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
)

// roomSetting is a setting that a room's owner changes with the arrows. It steps only through
// values that the server accepts, so that presses add up before any answer has come.
type roomSetting struct {
	label string
	value func(v *client.View) string
	step  func(s *wire.Setup, r *bikesRoom, by int)
}

var roomSettings = [...]roomSetting{
	{
		label: "Arena",
		value: func(v *client.View) string { return v.Arena.Title },
		step:  stepArena,
	},
	{
		label: "Wins needed",
		value: func(v *client.View) string { return strconv.Itoa(v.Room.Settings.Wins) },
		step:  func(s *wire.Setup, _ *bikesRoom, by int) { s.Wins = max(1, min(s.Wins+by, wire.MaxWins)) },
	},
	{
		label: "Seats",
		value: func(v *client.View) string { return strconv.Itoa(v.Room.Settings.Seats) },
		step: func(s *wire.Setup, r *bikesRoom, by int) {
			s.Seats = cycle(s.Seats+by, max(bikes.MinSeats, r.view.Room.Seated()), len(r.arenaOf(*s).Spawns))
		},
	},
	{
		label: "Bots, up to",
		value: func(v *client.View) string { return strconv.Itoa(v.Room.Settings.Bots) },
		step:  func(s *wire.Setup, _ *bikesRoom, by int) { s.Bots = cycle(s.Bots+by, 0, s.Seats-1) },
	},
	{
		label: "Bot strength",
		value: func(v *client.View) string { return v.Room.Settings.Strength.String() },
		step: func(s *wire.Setup, _ *bikesRoom, by int) {
			s.Strength = cycle(s.Strength+bot.Strength(by), bot.Easy, bot.Hard)
		},
	},
}

func (r *bikesRoom) changeSetting(setting roomSetting, by int) {
	setup := r.session.Setup()
	setting.step(&setup, r, by)
	setup.Settings = setup.Fit(r.arenaOf(setup))
	r.session.Configure(setup)
}

// stepArena steps through the server's arenas and then the player's own, skipping any with too few seats.
func stepArena(s *wire.Setup, r *bikesRoom, by int) {
	names := slices.Clone(r.view.Arenas)
	for _, own := range r.Arenas {
		if !slices.Contains(names, own.Name) {
			names = append(names, own.Name)
		}
	}
	at := slices.Index(names, r.arenaOf(*s).Name)
	for range names {
		at = cycle(at+by, 0, len(names)-1)
		next := wire.Setup{Settings: s.Settings}
		next.Arena = names[at]
		if i := slices.IndexFunc(r.Arenas, func(own *bikes.Arena) bool { return own.Name == next.Arena }); i >= 0 {
			next.Arena = ""
			next.Custom = (*wire.Arena)(r.Arenas[i])
		}
		if len(r.arenaOf(next).Spawns) >= r.view.Room.Seated() {
			*s = next
			return
		}
	}
}

// arenaOf returns the arena that setup asks for. One that only the server has is taken to have every seat.
func (r *bikesRoom) arenaOf(setup wire.Setup) *bikes.Arena {
	switch {
	case setup.Custom != nil:
		return (*bikes.Arena)(setup.Custom)
	case setup.Arena == "":
		return r.view.Arena
	}
	if shipped, err := levels.ShippedArena(setup.Arena); err == nil {
		return shipped
	}
	return &bikes.Arena{Name: setup.Arena, Spawns: make([]bikes.Cell, bikes.MaxSeats)}
}

// cycle wraps a value that is past one end of a range to the other end.
func cycle[T ~int | ~int8](value, low, high T) T {
	switch {
	case value < low:
		return high
	case value > high:
		return low
	}
	return value
}
