package peer

import (
	"errors"
	"log/slog"
	"net/netip"
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/text"
	"flipfire/game/tick"
)

// session is all that a host and a guest do alike. Its state nests: a pairing holds epochs,
// and an epoch holds a transfer of objects and then a run. Only a run outlives its pairing,
// to be taken up again if the next one makes the same world.
type session struct {
	view   model.View
	clock  tick.Count // ticks so far, whatever the phase
	sock   *socket
	log    *slog.Logger
	draft  draft
	pacing pacing
	met    bool // there has been a pairing
	played bool // there has been a run

	token   string // empty while there is no partner
	to      netip.AddrPort
	heardAt tick.Count
	newest  int64 // the highest packetId from the partner
	trips   roundTrips

	epoch  uint32
	room   room
	ask    model.GuestRequest
	theirs struct { // the partner's newest report in this epoch
		id    int64
		stage stage
	}

	brings bool
	out    *outbound      // nil until it is known what this side brings
	in     *inbound       // nil until the partner has said how much it brings
	world  *gravity.World // nil until both parts are here

	run *run
}

var errLeft = errors.New("you left the game")

func (s *session) open(sock *socket, role model.Role, o Options) {
	s.sock, s.log = sock, o.logger()
	s.view.Role, s.view.Me = role, o.Launcher
	*s.view.Self() = model.Player{Name: text.Name(o.Name), Present: true, Local: true}
}

func (s *session) paired() bool        { return s.token != "" }
func (s *session) silence() tick.Count { return s.clock - s.heardAt }
func (s *session) complete() bool      { return s.run != nil && s.run.state.Complete() }

func (s *session) pair(token string, to netip.AddrPort) {
	s.unpair()
	s.token, s.to, s.heardAt, s.newest, s.met = token, to, s.clock, -1, true
	s.view.Partner().Present = true
	s.view.PartnerLeft = false
	s.sock.token.Store(&token)
}

// unpair removes the partner and the objects that it brought.
func (s *session) unpair() {
	if s.run != nil {
		s.run.interrupted = true
		if s.world != nil && !s.complete() {
			s.view.World, _ = gravity.NewWorld(s.out.objects) // part of a world is a world
		}
	}
	s.token, s.trips, s.view.Ping = "", roundTrips{}, 0
	s.out, s.in, s.world, s.theirs.stage = nil, nil, nil, ""
	s.view.PartnerOnResult = false
	p := s.view.Partner()
	p.Present, p.Ready, p.Mark, p.Signal = false, false, model.Mark{}, false
}

// take moves this player to a launcher, and the partner to the other.
func (s *session) take(l gravity.Launcher) {
	if l != s.view.Me {
		*s.view.Self(), *s.view.Partner() = *s.view.Partner(), *s.view.Self()
		s.view.Me = l
	}
}

// enter begins an epoch.
func (s *session) enter(epoch uint32, next room) {
	if next.Transfer != s.room.Transfer {
		s.out, s.in, s.world = nil, nil, nil
	}
	if s.run != nil && !next.Resume {
		s.run, s.view.Self().Ready, s.view.Partner().Ready = nil, !next.Wait, !next.Wait && s.paired()
		s.view.EndAttempt()
	}
	s.epoch, s.room, s.ask = epoch, next, ""
	s.theirs.id, s.theirs.stage, s.pacing.roomAt = -1, "", 0
	s.describe()
}

// admits reports whether r belongs to the pairing, and counts it if not.
func (s *session) admits(r *received) bool {
	if !s.paired() || r.Token != s.token {
		s.sock.dropped.Add(1)
		return false
	}
	if r.PacketID > s.newest {
		s.newest, s.heardAt = r.PacketID, s.clock
	}
	return true
}

// absorb takes in the objects and the report of r. It reports whether r was a new report.
func (s *session) absorb(r *received) bool {
	if r.Epoch != s.epoch || s.epoch == 0 {
		return false
	}
	if s.in == nil && r.IDs > 0 {
		s.in = &inbound{total: r.IDs - playerNumber}
	}
	player, ok := s.in.take(r.things, s.view.Me.Other())
	if !ok {
		s.sock.dropped.Add(1)
		return false
	}
	if r.Stage == "" || r.PacketID <= s.theirs.id {
		return false
	}
	s.theirs.id, s.theirs.stage, s.view.Partner().Ready = r.PacketID, r.Stage, r.Ready
	s.view.PartnerOnResult = false
	s.view.Ping = s.trips.hear(r)
	s.out.acknowledge(r.Have, r.Got)
	if r.Stage == stagePlaying && s.world != nil {
		s.join(r, player)
	}
	return true
}

// assemble makes the world once both parts are here.
func (s *session) assemble() (err error) {
	if s.world != nil || s.out == nil || s.in == nil || s.in.unusable || s.in.have < s.in.total {
		return nil
	}
	hosts, guests := s.out.objects, s.in.objects
	if s.view.Role == model.Joined {
		hosts, guests = guests, hosts
	}
	if s.world, err = gravity.NewWorld(union(hosts, withoutStarts(guests, hosts))); err != nil {
		s.in.unusable = true
		return err
	}
	if s.run != nil && slices.Equal(s.run.world.Objects(), s.world.Objects()) {
		s.view.World = s.run.world
	} else if s.run != nil {
		s.run = nil
		s.view.EndAttempt()
	}
	return nil
}

// step is the end of a tick: it plays, tells the partner, and brings the view up to date.
func (s *session) step(in gravity.Input) {
	if fault := s.sock.fault.Load(); fault != nil {
		s.end(*fault)
	}
	if s.view.Phase == model.Ended {
		return
	}
	if s.run == nil && s.world != nil && s.theirs.stage == stageLoaded && s.view.Self().Ready && s.view.Partner().Ready {
		s.begin()
	}
	if s.run != nil {
		s.play(in)
	}
	if s.paired() && (s.epoch > 0 || s.complete()) { // a guest that keeps its result must keep its seat too
		s.speak()
	}
	s.describe()
}

func (s *session) describe() {
	v := &s.view
	switch {
	case v.Phase == model.Ended:
	case s.complete():
		v.Phase = model.Complete
	case s.run != nil && s.run.paused():
		v.Phase = model.Lost
	case s.paired() && s.silence() >= lostAfter, !s.paired() && s.met && v.Role == model.Joined:
		v.Phase = model.Lost
	case !s.paired():
		v.Phase = model.Waiting
	case s.run != nil:
		v.Phase = model.Playing
	case s.world == nil || s.theirs.stage == "" || s.theirs.stage == stageReceiving:
		v.Phase, v.Percent = model.Receiving, percent(s.in, s.out)
	default:
		v.Phase = model.Waiting
	}
}

func (s *session) SetReady(ready bool) { s.view.Self().Ready = ready || s.run != nil }

// end stops the game for good, and tells the partner.
func (s *session) end(why error) {
	if s.view.Phase == model.Ended {
		return
	}
	if s.paired() {
		for range byeCopies {
			s.sendReport(true)
		}
	}
	s.view.Phase, s.view.Err = model.Ended, why
}

func (s *session) Close() error {
	s.end(errLeft)
	return s.sock.close()
}

// View implements model.Game.
func (s *session) View() *model.View { return &s.view }

// Traffic returns what has been sent and received so far.
func (s *session) Traffic() Traffic { return s.sock.traffic() }
