package headless

import (
	"flag"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

var netcodeSeed = flag.Int("netcode", 0, "print the Bikes netcode figures, from this seed on")

var (
	perfectLink = link.Conditions{}
	fairLink    = link.Conditions{RTT: 100 * time.Millisecond, Loss: 0.01}
	badLink     = link.Conditions{RTT: 300 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05}
)

func withoutUDP(c link.Conditions) link.Conditions {
	c.BlockUDP = true
	return c
}

// figures are sums over any number of matches.
type figures struct {
	corrections, disagreements int
	shots, missing             int // a shot counts once for each client
	touches, confirmed         int
	samples                    int
	drawnError, chaseError     float64 // metres
	longestStep                fixed.Num
	bytes                      int64
	seconds                    float64
	peakRate                   float64 // bytes a second to one client over one match
	firstSeatWins              int
}

type shotID struct {
	round   int
	shooter bikes.Seat
	fired   tick.Count
}

// truth is what the server has done.
type truth struct {
	mu          sync.Mutex
	round       int
	riders      [bikes.MaxSeats]bikes.BikeState
	events      int
	shots, hits map[shotID]bikes.Seat // a hit's victim
}

func (t *truth) watch(_ string, round *bikes.Round) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if round.Now == 1 {
		t.round, t.events = t.round+1, 0
	}
	for _, event := range round.Events[t.events:] {
		if id := (shotID{t.round, event.Seat, event.Fired}); event.Hit {
			t.hits[id] = event.Victim
		} else {
			t.shots[id] = bikes.Nobody
		}
	}
	t.riders, t.events = round.Bikes, len(round.Events)
}

// tap is a network that keeps the newest snapshot to arrive on it by UDP.
type tap struct {
	link.Network
	newest atomic.Pointer[wire.Snapshot]
}

type tappedSocket struct {
	link.PacketConn
	tap *tap
}

func (t *tap) ListenPacket(addr string) (link.PacketConn, error) {
	socket, err := t.Network.ListenPacket(addr)
	return tappedSocket{socket, t}, err
}

func (s tappedSocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	size, from, err := s.PacketConn.ReadFromUDPAddrPort(b)
	if next, old := new(wire.Snapshot), s.tap.newest.Load(); next.Decode(b[:size]) == nil &&
		(old == nil || next.RoundID != old.RoundID || next.Tick > old.Tick) {
		s.tap.newest.Store(next)
	}
	return size, from, err
}

// observer is a player who notes what their screen showed.
type observer struct {
	*bikesRider
	tap     *tap
	shown   map[shotID]bool
	touches map[shotID]bikes.Seat
	// chased is where the original game's method would draw each bike: driving at top
	// speed for its last known position. It is spared the time to turn.
	chased, drawn [bikes.MaxSeats]fixed.Vec
}

func (o *observer) observe(server *truth, f *figures) {
	v := o.session.View()
	for _, shot := range v.Shots {
		o.shown[shotID{v.Round, shot.Seat, shot.Fired}] = true
	}
	for _, impact := range v.Impacts {
		if impact.Kind == client.Touch && impact.Shooter == v.Seat {
			o.touches[shotID{v.Round, v.Seat, impact.Fired}] = impact.Victim
		}
	}
	server.mu.Lock()
	defer server.mu.Unlock()
	known := o.tap.newest.Load()
	for seat, bike := range v.Bikes {
		if v.Now <= bikes.Countdown {
			o.chased[seat] = bike.Pos
		} else if bikes.Seat(seat) != v.Seat && bike.Health > 0 && v.Phase == bikes.Playing && v.Round == server.round {
			if known != nil {
				gap := known.Bikes[seat].Pos.Sub(o.chased[seat])
				o.chased[seat] = o.chased[seat].Add(gap.Scale(bikes.TopSpeed.Div(max(gap.Len(), bikes.TopSpeed))))
				f.chaseError += o.chased[seat].Sub(server.riders[seat].Pos).Len().Float()
			}
			f.samples++
			f.drawnError += bike.Pos.Sub(server.riders[seat].Pos).Len().Float()
			f.longestStep = max(f.longestStep, bike.Pos.Sub(o.drawn[seat]).Len())
		}
		o.drawn[seat] = bike.Pos
	}
}

func (o *observer) tally(server *truth, first *client.View, f *figures) {
	v := o.session.View()
	f.corrections += v.Corrections
	if v.Players != first.Players || v.Winner != first.Winner {
		f.disagreements++
	}
	for id := range server.shots {
		if f.shots++; !o.shown[id] {
			f.missing++
		}
	}
	for id, victim := range o.touches {
		f.touches++
		if hit, confirmed := server.hits[id]; confirmed && hit == victim {
			f.confirmed++
		}
	}
}

// measure adds to f a match in virtual time, with a bot behind each link.
func (f *figures) measure(t *testing.T, seed, rounds int, strength bot.Strength, links ...link.Conditions) {
	synctest.Test(t, func(t *testing.T) {
		memory, actual := link.NewMemory(), &truth{shots: map[shotID]bikes.Seat{}, hits: map[shotID]bikes.Seat{}}
		arena := levels.Arenas()[seed%len(levels.Arenas())]
		setup := wire.Setup{Settings: wire.Settings{Arena: arena.Name, Seats: len(links), Rounds: rounds}}
		host, err := server.New(server.Config{Main: &setup, OnTick: actual.watch})
		if err != nil {
			t.Fatal(err)
		}
		defer host.Close()
		addr, err := host.Listen(memory.Host(netip.MustParseAddr("10.0.0.1")), ":0")
		if err != nil {
			t.Fatal(err)
		}
		observers := make([]*observer, len(links))
		for i, conditions := range links {
			conditions.Seed = uint64(seed*bikes.MaxSeats + i)
			network := &tap{Network: link.Impair(memory.Host(netip.MustParseAddr("10.0.0.2")), conditions)}
			session, err := client.Dial(t.Context(), client.Config{Network: network, Addr: addr.String()})
			if err != nil {
				t.Fatal(err)
			}
			defer session.Leave()
			observers[i] = &observer{
				bikesRider: newBikesRider(session, strength, conditions.Seed), tap: network,
				shown: map[shotID]bool{}, touches: map[shotID]bikes.Seat{},
			}
		}
		f.play(t, host, actual, observers)
	})
}

func (f *figures) play(t *testing.T, host *server.Server, actual *truth, observers []*observer) {
	var start time.Time
	var before uint64
	for playing := true; playing; {
		playing = false
		for i, o := range observers {
			// Each screen has its own moment within a tick.
			time.Sleep((tick.Interval + time.Duration(i)) / time.Duration(len(observers)))
			o.tick()
			o.observe(actual, f)
			view := o.session.View()
			if view.Err != nil {
				t.Fatal(view.Err)
			}
			if view.Phase == bikes.Waiting {
				o.readyUp()
			}
			if start.IsZero() && view.Phase == bikes.Playing {
				start, before = time.Now(), host.Stats().BytesSent
			}
			playing = playing || view.Phase != bikes.MatchOver
		}
	}
	first := observers[0].session.View()
	for _, o := range observers {
		o.tally(actual, first, f)
	}
	if first.Winner == first.Seat {
		f.firstSeatWins++
	}
	bytes, seconds := int64(host.Stats().BytesSent-before), time.Since(start).Seconds()*float64(len(observers))
	f.bytes, f.seconds, f.peakRate = f.bytes+bytes, f.seconds+seconds, max(f.peakRate, float64(bytes)/seconds)
}

func (f *figures) String() string {
	mean := func(sum float64) float64 { return sum / float64(f.samples) }
	chasing := ""
	if f.chaseError > 0 {
		chasing = fmt.Sprintf(" (chasing %.3f m)", mean(f.chaseError))
	}
	return fmt.Sprintf("corrections %d, shots missing %d of %d, scores that differ %d, error %.3f m%s, "+
		"hits confirmed %.1f%% of %d, %.0f B/s (worst match %.0f), longest step %.2f m",
		f.corrections, f.missing, f.shots, f.disagreements, mean(f.drawnError), chasing,
		100*float64(f.confirmed)/float64(f.touches), f.touches, float64(f.bytes)/f.seconds, f.peakRate, f.longestStep.Float())
}

var netcodeLinks = []struct {
	name string
	link.Conditions
	confirmed int // the least share of hits seen that the server confirms, in percent
}{
	{"0 ms", perfectLink, 95}, {"100 ms", fairLink, 95}, {"300 ms", badLink, 85},
	{"0 ms, no UDP", withoutUDP(perfectLink), 0}, {"100 ms, no UDP", withoutUDP(fairLink), 0}, {"300 ms, no UDP", withoutUDP(badLink), 0},
}

// holds reports whether f meets the targets for a link, of which this percentage of hits is confirmed.
func (f *figures) holds(c link.Conditions, confirmed int) bool {
	exact := f.corrections == 0 && f.missing == 0 && f.disagreements == 0 && f.shots > 0 && f.touches > 0
	near := c.BlockUDP || f.drawnError <= f.chaseError/2
	return exact && near && 100*f.confirmed >= confirmed*f.touches && f.peakRate <= 1500 && f.longestStep <= fixed.One/2
}

func TestBikesNetcodeHolds(t *testing.T) {
	for _, l := range netcodeLinks {
		t.Run(l.name, func(t *testing.T) {
			var f figures
			for seed := range 2 {
				f.measure(t, seed, 1, bot.Hard, l.Conditions, l.Conditions, l.Conditions, l.Conditions)
			}
			const chance = 15 // percentage points, as two matches have few hits
			if !f.holds(l.Conditions, l.confirmed-chance) {
				t.Error(&f)
			}
		})
	}
}

// TestBikesNetcodeFigures holds many matches to the targets. It is not a benchmark because only a test
// can run in virtual time.
func TestBikesNetcodeFigures(t *testing.T) {
	if *netcodeSeed == 0 {
		t.Skip("run with -netcode SEED")
	}
	// The share of 200 duels that one side wins varies by 3.5 points from run to run, and of 2,000 by 1.1.
	const matches, duels = 21, 2000
	for _, l := range netcodeLinks {
		var f figures
		for i := range matches {
			f.measure(t, *netcodeSeed+i, 2, bot.Easy+bot.Strength(i%3), l.Conditions, l.Conditions, l.Conditions, l.Conditions)
		}
		if t.Logf("%s: %v", l.name, &f); !f.holds(l.Conditions, l.confirmed) {
			t.Errorf("%s misses a target", l.name)
		}
	}
	for strength := bot.Easy; strength <= bot.Hard; strength++ {
		t.Run(strength.String(), func(t *testing.T) {
			t.Parallel()
			var f figures
			for i := range duels {
				f.measure(t, *netcodeSeed+i, 1, strength, badLink, perfectLink)
			}
			t.Logf("%v bots: the one at 300 ms wins %d of %d duels against the one at 0 ms", strength, f.firstSeatWins, duels)
			if f.firstSeatWins < duels*40/100 {
				t.Errorf("lag costs %v bots too much", strength)
			}
		})
	}
}
