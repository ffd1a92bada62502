package server

import (
	"slices"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
)

var botNames = [bikes.MaxSeats]string{"Axle", "Bolt", "Cog", "Dynamo"}

// running reports whether the room needs ticks.
func (r *room) running() bool {
	return !r.match.Paused && (r.match.Phase.Live() || r.quick && r.match.Phase == wire.MatchOver)
}

func (r *room) enoughRiders() bool { return r.seated()+r.settings.Bots >= bikes.MinSeats }

// stopMatch returns to the waiting room.
func (r *room) stopMatch() {
	r.match = wire.Match{Phase: wire.Waiting, RoundID: r.match.RoundID, Winner: bikes.Nobody}
	r.riders, r.bots = [bikes.MaxSeats]*member{}, [bikes.MaxSeats]*bot.Bot{}
	for _, m := range r.members {
		m.Ready = false
	}
}

func (r *room) startMatch() {
	r.stopMatch()
	r.pauseAsked = false
	r.announceRoom()
	r.startRound()
}

func (r *room) startRound() {
	r.lineUp()
	var playing [bikes.MaxSeats]bool
	for seat, player := range r.match.Players {
		playing[seat] = player.Name != ""
	}
	r.round.Start(r.arena, bikes.StartingGrid(r.arena, playing, r.match.Round))
	r.match.Phase, r.match.Winner, r.eventsSent = wire.Playing, bikes.Nobody, [eagerRepeats]int{}
	r.match.Round++
	r.match.RoundID++
	for _, m := range r.members {
		if m.pilot = (pilot{}); m.conn != nil {
			m.conn.events = 0
		}
	}
	r.announceMatch()
}

// lineUp gives every seated person a bike, and bots what is left. Whoever rode before keeps their score.
func (r *room) lineUp() {
	bots := min(r.settings.Bots, r.settings.Seats-r.seated())
	var empty []bikes.Seat
	for seat := range bikes.Seat(r.settings.Seats) {
		switch m := r.inSeat(seat); {
		case m != nil:
			r.mount(m)
		case r.bots[seat] != nil && bots > 0:
			bots--
		default:
			r.match.Players[seat], r.bots[seat], empty = wire.Player{}, nil, append(empty, seat)
		}
	}
	for _, seat := range empty[:bots] {
		r.mountBot(seat)
	}
}

func (r *room) mount(m *member) {
	if !m.riding() {
		r.riders[m.Seat], r.bots[m.Seat], r.match.Players[m.Seat] = m, nil, wire.Player{Name: m.Name, Member: m.ID}
	}
}

func (r *room) mountBot(seat bikes.Seat) {
	r.bots[seat], r.match.Players[seat] = bot.New(r.settings.Strength, r.server.random.Uint64()), wire.Player{Name: botNames[seat]}
}

// makeWay gets a newcomer to quick play riding: on a bot's bike now, or in the next round soon.
func (r *room) makeWay(m *member) {
	if r.match.Phase == wire.Playing && r.round.Riders[m.Seat].Health > 0 {
		r.mount(m)
	}
	r.wait = min(r.wait, joinPause)
}

// dismount deals with the bike of a member who has left. In quick play a bot rides on.
func (r *room) dismount(m *member) {
	if !m.riding() {
		return
	}
	r.riders[m.Seat] = nil
	switch {
	case r.match.Phase != wire.Playing:
	case r.quick:
		r.mountBot(m.Seat)
	default:
		r.round.Retire(m.Seat)
	}
}

func (r *room) tick() {
	if r.match.Phase.Live() {
		r.play()
	}
	switch {
	case r.match.Phase == wire.Playing && r.round.Over:
		r.endRound()
	case r.match.Phase != wire.Playing:
		if r.wait--; r.wait <= 0 {
			r.moveOn()
		}
	}
}

func (r *room) play() {
	r.round.FillScene(&r.scene)
	r.round.Advance()
	for seat := range bikes.Seat(bikes.MaxSeats) {
		if m := r.riders[seat]; m != nil && m.conn != nil {
			m.pilot.drive(&r.round, seat)
			continue
		}
		var in bikes.Input
		if r.bots[seat] != nil {
			in = r.bots[seat].Input(&r.scene, seat)
		}
		r.round.Clocks[seat], r.round.Riders[seat].Stalled = r.round.Now-1, false
		r.round.Drive(seat, in)
	}
	r.round.Resolve()
	if watch := r.server.config.OnTick; watch != nil {
		watch(r.code, &r.round)
	}
	if r.sendIn--; r.sendIn <= 0 {
		r.sendIn = wire.SendTicks
		r.sendSnapshots()
	}
}

func (r *room) endRound() {
	r.match.Phase, r.match.Winner, r.wait = wire.RoundOver, r.round.Winner, roundPause
	if r.match.Winner != bikes.Nobody {
		r.match.Players[r.match.Winner].Score++
	}
	if r.won() {
		r.wait = finalPause
	}
	r.announceMatch()
}

func (r *room) won() bool {
	return r.match.Winner != bikes.Nobody && r.match.Players[r.match.Winner].Score >= r.settings.Rounds
}

// moveOn ends the pause after a round or a match.
func (r *room) moveOn() {
	switch {
	case r.match.Phase == wire.MatchOver:
		r.nextArena()
		r.startMatch()
	case r.won():
		r.match.Phase, r.wait = wire.MatchOver, resultPause
		if r.find(func(m *member) bool { return m.Seat != bikes.Nobody && !m.riding() }) != nil {
			r.wait = 0 // a newcomer to quick play has waited enough
		}
		r.server.config.Log.Info("match won", "room", r.code, "name", r.match.Players[r.match.Winner].Name)
		r.announceMatch()
	case r.enoughRiders():
		r.startRound()
	default:
		r.stopMatch()
		r.broadcast(wire.Notice{Chat: &wire.ChatLine{Text: "the match is off, as too few players are left"}})
		r.changed()
	}
}

func (r *room) nextArena() {
	arenas := levels.Arenas()
	settings := wire.DefaultSettings()
	settings.Arena = arenas[(slices.Index(arenas, r.arena)+1)%len(arenas)].Name
	if r.configure(wire.Setup{Settings: settings}) == nil { // or else it has too few seats, and this one stays
		r.broadcast(wire.Notice{Arena: (*wire.Arena)(r.arena)})
	}
}
