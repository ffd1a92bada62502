package peer

import (
	"log/slog"
	"net/netip"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/net/gravity/transport"
)

// session is what a host and a guest have in common. Four groups of its state have shorter lives:
//
//	pairing   from a handshake until a goodbye, or expireAfter of silence
//	epoch     from one decision of the host (a new guest, level, restart or swap) until the next
//	transfer  for as many epochs of one pairing as have the same objects
//	attempt   from the start of play until an epoch that does not resume it, or a different world
//
// So an attempt can outlive its pairing, which is how play goes on after a disconnection.
type session struct {
	view   model.View
	clock  tick.Count // ticks so far, whatever the phase
	socket *socket
	sender sender
	log    *slog.Logger

	everPaired bool
	everPlayed bool
	// These two outlast a pairing, so that a host can call its last guest and a guest can rejoin.
	partnerAddr    netip.AddrPort
	lastReceivedAt tick.Count

	pairing  pairing
	epoch    epoch
	transfer transfer
	attempt  *attempt // nil outside a level
}

// pairing is the connection to one partner. The zero value is none.
type pairing struct {
	token          string // every packet in either direction has it
	newestPacketID int64  // from the partner
	rtt            rttEstimator
}

// epoch is one decision of the host about what to play. Packets of another epoch only show
// that the partner is alive.
type epoch struct {
	number  uint32 // from 1; a guest has 0 until the first setup of a pairing arrives
	setup   epochSetup
	request model.GuestRequest // what a guest asks for in every report

	// These are from the partner's newest report. The stage is empty until there is one.
	partnerReportID int64
	partnerStage    stage
}

func (s *session) init(socket *socket, role model.Role, options Options) {
	s.socket = socket
	s.log = options.Log
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	s.view.Role = role
	s.view.Me = options.Launcher
	*s.view.Self() = model.Player{Name: text.Name(options.Name), Present: true, Local: true}
}

func (s *session) paired() bool { return s.pairing.token != "" }

// silence returns the time since the last new packet of a pairing.
func (s *session) silence() tick.Count { return s.clock - s.lastReceivedAt }

// complete reports whether there is an attempt in which both have reached the goal.
func (s *session) complete() bool { return s.attempt != nil && s.attempt.state.Complete() }

// midLevel reports whether there is an attempt that is not complete.
func (s *session) midLevel() bool { return s.attempt != nil && !s.complete() }

// partnerReported reports whether a report of this epoch has arrived.
func (s *session) partnerReported() bool { return s.epoch.partnerStage != "" }

// startPairing replaces any pairing with a new one.
func (s *session) startPairing(token string, addr netip.AddrPort) {
	s.endPairing()
	s.pairing = pairing{token: token, newestPacketID: -1}
	s.everPaired = true
	s.partnerAddr = addr
	s.lastReceivedAt = s.clock
	s.view.Partner().Present = true
	s.view.PartnerLeft = false
	s.socket.token.Store(&token)
}

// endPairing removes the partner and the objects that it brought. An attempt is paused and kept.
func (s *session) endPairing() {
	if s.attempt != nil {
		s.attempt.partnerLost = true
	}
	if s.midLevel() && s.transfer.world != nil {
		s.view.World, _ = gravity.NewWorld(s.transfer.out.objects) // part of a valid world is valid
	}
	s.pairing = pairing{}
	s.epoch.partnerStage = ""
	s.transfer.reset()
	s.view.Ping = 0
	s.view.PartnerOnResult = false
	partner := s.view.Partner()
	partner.Present = false
	partner.Ready = false
	partner.Mark = model.Mark{}
	partner.Signal = false
}

// checkToken reports whether a packet belongs to the pairing, and counts it as dropped if not.
// A packet that does, and is the newest so far, ends the silence.
func (s *session) checkToken(r *received) bool {
	if !s.paired() || r.Token != s.pairing.token {
		s.socket.CountDropped(1)
		return false
	}
	if r.PacketID > s.pairing.newestPacketID {
		s.pairing.newestPacketID = r.PacketID
		s.lastReceivedAt = s.clock
	}
	return true
}

// startEpoch applies a setup, and ends the transfer and the attempt unless the setup keeps them.
func (s *session) startEpoch(number uint32, next epochSetup) {
	if next.Transfer != s.epoch.setup.Transfer {
		s.transfer.reset()
	}
	if s.attempt != nil && !next.Resume {
		s.endAttempt()
		s.view.Self().Ready = !next.Wait
		s.view.Partner().Ready = !next.Wait && s.paired()
	}
	s.epoch = epoch{number: number, setup: next, partnerReportID: -1}
	s.updatePhase()
}

// setLauncher moves this player to a launcher, and the partner to the other.
func (s *session) setLauncher(l gravity.Launcher) {
	if l != s.view.Me {
		*s.view.Self(), *s.view.Partner() = *s.view.Partner(), *s.view.Self()
		s.view.Me = l
	}
}

// finishTick follows the handling of a tick's packets. It plays, sends what is due and updates the view.
func (s *session) finishTick(input gravity.Input) {
	if err := s.socket.Err(); err != nil {
		s.end(err)
	}
	if s.view.Phase == model.Ended {
		return
	}
	bothLoaded := s.transfer.world != nil && s.epoch.partnerStage == stageLoaded
	bothReady := s.view.Self().Ready && s.view.Partner().Ready
	if s.attempt == nil && bothLoaded && bothReady {
		s.startAttempt()
	}
	if s.attempt != nil {
		s.stepAttempt(input)
	}
	// A guest that pairs again while it shows a result joins no epoch, but must report to keep its seat.
	if s.paired() && (s.epoch.number > 0 || s.complete()) {
		s.sendDue()
	}
	s.updatePhase()
}

func (s *session) updatePhase() {
	if s.view.Phase == model.Ended {
		return
	}
	s.view.Phase = s.phase()
	if s.view.Phase == model.Receiving {
		s.view.Percent = s.transfer.percent()
	}
}

// phase returns the phase of a game that has not ended.
func (s *session) phase() model.Phase {
	paused := s.attempt != nil && s.attempt.paused()
	partnerSilent := s.paired() && s.silence() >= lostAfter
	rejoining := !s.paired() && s.everPaired && s.view.Role == model.Joined
	partnerLoading := !s.partnerReported() || s.epoch.partnerStage == stageReceiving
	switch {
	case s.complete():
		return model.Complete
	case paused || partnerSilent || rejoining:
		return model.Lost
	case !s.paired():
		return model.Waiting
	case s.attempt != nil:
		return model.Playing
	case s.transfer.world == nil || partnerLoading:
		return model.Receiving
	default:
		return model.Waiting
	}
}

// end stops the game for good, and says goodbye to the partner. Only the first reason is kept.
func (s *session) end(reason error) {
	if s.view.Phase == model.Ended {
		return
	}
	if s.paired() {
		s.sendBye()
	}
	s.view.Phase = model.Ended
	s.view.Err = reason
}

// SetReady implements Peer. A player in a level is always ready.
func (s *session) SetReady(ready bool) { s.view.Self().Ready = ready || s.attempt != nil }

// Close implements Peer.
func (s *session) Close() error {
	s.end(transport.ErrLeft)
	return s.socket.Close()
}

// View implements model.Game.
func (s *session) View() *model.View { return &s.view }

// Traffic implements Peer.
func (s *session) Traffic() Traffic { return s.socket.Traffic() }
