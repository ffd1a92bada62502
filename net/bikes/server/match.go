package server

import (
	"slices"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
)

// step is the only way in which the server changes a match. It keeps a bot for each bike that needs one.
func (r *room) step(command bikes.Command) {
	r.match.Step(command)
	for seat, player := range r.match.Players {
		if !player.IsBot() {
			r.bots[seat] = nil
		} else if r.bots[seat] == nil {
			r.bots[seat] = bot.New(r.botStrength, r.server.random.Uint64())
		}
	}
}

// running reports whether the room needs ticks.
func (r *room) running() bool {
	awaitsNextMatch := r.quick && r.match.Phase == bikes.MatchOver
	return !r.paused && (r.match.Phase.Live() || awaitsNextMatch)
}

// tick steps the match by one tick and publishes the outcome.
func (r *room) tick() {
	before := r.match.Phase
	if before.Live() {
		r.collectControls()
	}
	r.step(&r.controls)
	if before.Live() {
		r.publishTick()
	}
	switch {
	case r.match.Phase != before:
		r.announceMatch()
	case r.match.PauseOver():
		r.endPause()
	}
}

// collectControls fills r.controls from the bots and the input buffers. The bike of a
// disconnected player gets no keys, and so rolls to a stop.
func (r *room) collectControls() {
	round := &r.match.Round
	round.FillScene(&r.scene)
	for seat := range bikes.Seat(bikes.MaxSeats) {
		var in bikes.Input
		if r.bots[seat] != nil {
			in = r.bots[seat].Input(&r.scene, seat)
		}
		r.controls[seat] = bikes.Immediate(in)
	}
	for _, m := range r.members {
		if seat := m.bike(); seat != bikes.Nobody && m.conn != nil {
			r.controls[seat] = m.inputs.next(round.BikeTicks[seat], round.Now+1)
		}
	}
}

// endPause moves on after a round or, in quick play, after a match.
func (r *room) endPause() {
	if r.match.Phase == bikes.MatchOver {
		r.rotateArena()
		r.startMatch()
		return
	}
	r.step(bikes.EndPause{})
	switch r.match.Phase {
	case bikes.Playing:
		r.announceNewRound()
	case bikes.MatchOver:
		r.server.config.Log.Info("match won", "room", r.code, "name", r.match.Players[r.match.Winner].Name)
		r.announceMatch()
	case bikes.Waiting:
		r.clearReady()
		r.broadcast(wire.Notice{Chat: &wire.ChatLine{Text: "the match is off, as too few players are left"}})
		r.update()
	}
}

// stopMatch returns everyone to the waiting room.
func (r *room) stopMatch() {
	r.step(bikes.Stop{})
	r.clearReady()
}

func (r *room) startMatch() {
	r.stopMatch()
	r.pauseRequested = false
	r.announceRoom()
	r.step(bikes.Start{})
	r.announceNewRound()
}

// announceNewRound discards the inputs and acknowledgements of the last round, and announces the match.
func (r *room) announceNewRound() {
	r.eventsSent = [eventRepeats]int{}
	for _, m := range r.members {
		m.inputs = inputBuffer{}
		if m.conn != nil {
			m.conn.eventsAcked = 0
		}
	}
	r.announceMatch()
}

// rotateArena changes to the next shipped arena, unless that has too few seats.
func (r *room) rotateArena() {
	arenas := levels.Arenas()
	next := (slices.Index(arenas, r.match.Rules.Arena) + 1) % len(arenas)
	settings := wire.DefaultSettings()
	settings.Arena = arenas[next].Name
	if err := r.configure(wire.Setup{Settings: settings}); err == nil {
		r.broadcast(r.arenaNotice())
	}
}
