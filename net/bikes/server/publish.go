package server

import (
	"flipfire/game/bikes"
	"flipfire/net/bikes/wire"
)

// broadcast sends a notice to every connected member.
func (r *room) broadcast(notice wire.Notice) {
	message := wire.Encode(notice)
	for _, m := range r.members {
		if m.conn != nil {
			m.conn.send(message)
		}
	}
}

func (r *room) arenaNotice() wire.Notice {
	return wire.Notice{Arena: (*wire.Arena)(r.match.Rules.Arena)}
}

// announceRoom tells everyone the room's settings and members.
func (r *room) announceRoom() {
	rules := r.match.Rules
	state := wire.Room{Code: r.code, Private: r.private, Quick: r.quick}
	state.Settings = wire.Settings{
		Arena:    rules.Arena.Name,
		Seats:    rules.Seats,
		Bots:     rules.Bots,
		Wins:     rules.Wins,
		Strength: r.botStrength,
	}
	if owner := r.owner(); owner != nil {
		state.Owner = wire.MemberID(owner.ID)
	}
	for _, m := range r.members {
		state.Members = append(state.Members, wire.Member{
			ID:    wire.MemberID(m.ID),
			Name:  m.Name,
			Seat:  r.match.SeatOf(m.ID),
			Ready: m.ready,
			Away:  m.conn == nil,
		})
	}
	r.broadcast(wire.Notice{Room: &state})
}

// announceMatch pauses or resumes the match as needed, and tells everyone its state over TCP.
// Every event that they lack goes with it, so that none is lost with the end of a round.
func (r *room) announceMatch() {
	r.server.cachedListing = nil
	r.updatePaused()
	state := wire.Match{
		Phase:   r.match.Phase,
		Paused:  r.paused,
		RoundID: r.roundID(),
		Round:   r.match.RoundNumber,
		Winner:  r.match.Winner,
	}
	for seat, player := range r.match.Players {
		state.Players[seat] = wire.Player{Name: player.Name, Member: wire.MemberID(player.ID), Score: player.Score}
	}
	r.broadcast(wire.Notice{Match: &state})
	for _, m := range r.members {
		if m.conn != nil && r.match.Phase.Live() {
			r.sendSnapshotsByTCP(m)
		}
	}
	if r.running() {
		r.server.startTicking()
	}
}

// updatePaused pauses a match whose only member asked for that, or that has no connected player.
func (r *room) updatePaused() {
	if len(r.members) != 1 {
		r.pauseRequested = false
	}
	playerConnected := r.find(func(m *member) bool { return m.seated() && m.conn != nil }) != nil
	r.paused = r.match.Phase != bikes.Waiting && (r.pauseRequested || !playerConnected)
}

// roundID is what snapshots and inputs call the current round.
func (r *room) roundID() uint8 { return uint8(r.match.RoundsStarted) }
