package integration

import (
	"net/netip"
	"sync"
	"sync/atomic"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

type shotID struct {
	round   int
	shooter bikes.Seat
	fired   tick.Count
}

// serverRecord is what has happened on the server.
type serverRecord struct {
	mu      sync.Mutex
	round   int
	bikes   [bikes.MaxSeats]bikes.BikeState
	events  int // how many of this round's have been recorded
	shots   map[shotID]bool
	victims map[shotID]bikes.Seat
}

func (r *serverRecord) onTick(_ string, round *bikes.Round) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if round.Now == 1 {
		r.round++
		r.events = 0
	}
	for _, event := range round.Events[r.events:] {
		id := shotID{r.round, event.Seat, event.Fired}
		if event.Hit {
			r.victims[id] = event.Victim
		} else {
			r.shots[id] = true
		}
	}
	r.bikes = round.Bikes
	r.events = len(round.Events)
}

// snapshotTap is a network that keeps the newest snapshot to arrive on it by UDP.
type snapshotTap struct {
	link.Network
	newest atomic.Pointer[wire.Snapshot]
}

type tappedSocket struct {
	link.PacketConn
	tap *snapshotTap
}

func (t *snapshotTap) ListenPacket(addr string) (link.PacketConn, error) {
	socket, err := t.Network.ListenPacket(addr)
	return tappedSocket{socket, t}, err
}

func (s tappedSocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	size, from, err := s.PacketConn.ReadFromUDPAddrPort(b)
	next := new(wire.Snapshot)
	if next.Decode(b[:size]) != nil {
		return size, from, err
	}
	if old := s.tap.newest.Load(); old == nil || next.RoundID != old.RoundID || next.Tick > old.Tick {
		s.tap.newest.Store(next)
	}
	return size, from, err
}

// observer is a player who records what their screen showed.
type observer struct {
	botPlayer
	tap     *snapshotTap
	shown   map[shotID]bool
	touches map[shotID]bikes.Seat // the bike that each own shot was seen to hit
	drawn   [bikes.MaxSeats]fixed.Vec
	// chased is where the original game's method would draw each bike: driving at top
	// speed towards its last known position, and needing no time to turn.
	chased [bikes.MaxSeats]fixed.Vec
}

func (o *observer) recordShots() {
	v := o.session.View()
	for _, shot := range v.Shots {
		o.shown[shotID{v.Round, shot.Seat, shot.Fired}] = true
	}
	for _, impact := range v.Impacts {
		if impact.Kind == client.Touch && impact.Shooter == v.Seat {
			o.touches[shotID{v.Round, v.Seat, impact.Fired}] = impact.Victim
		}
	}
}

// sampleErrors adds to f how far the other bikes are drawn from where the server has them.
func (o *observer) sampleErrors(server *serverRecord, f *figures) {
	server.mu.Lock()
	defer server.mu.Unlock()
	v := o.session.View()
	known := o.tap.newest.Load()
	inSameRound := v.Phase == bikes.Playing && v.Round == server.round
	for seat, bike := range v.Bikes {
		if v.Now <= bikes.Countdown {
			o.chased[seat] = bike.Pos
		} else if inSameRound && bikes.Seat(seat) != v.Seat && bike.Health > 0 {
			actual := server.bikes[seat].Pos
			if known != nil {
				gap := known.Bikes[seat].Pos.Sub(o.chased[seat])
				o.chased[seat] = o.chased[seat].Add(gap.Scale(bikes.TopSpeed.Div(max(gap.Len(), bikes.TopSpeed))))
				f.chaseError += o.chased[seat].Sub(actual).Len().Float()
			}
			f.samples++
			f.drawnError += bike.Pos.Sub(actual).Len().Float()
			f.longestStep = max(f.longestStep, bike.Pos.Sub(o.drawn[seat]).Len())
		}
		o.drawn[seat] = bike.Pos
	}
}

// tally adds the counts of a finished match to f. first is the view whose scores all must share.
func (o *observer) tally(server *serverRecord, first *client.View, f *figures) {
	v := o.session.View()
	f.corrections += v.Corrections
	if v.Players != first.Players || v.Winner != first.Winner {
		f.disagreements++
	}
	for id := range server.shots {
		f.shots++
		if !o.shown[id] {
			f.missing++
		}
	}
	for id, seen := range o.touches {
		f.touches++
		if victim, hit := server.victims[id]; hit && victim == seen {
			f.confirmed++
		}
	}
}
