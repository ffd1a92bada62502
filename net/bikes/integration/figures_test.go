package integration

import (
	"fmt"
	"net/netip"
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

// figures are sums over any number of matches.
type figures struct {
	corrections, disagreements int
	shots, missing             int // a shot counts once for each client
	touches, confirmed         int // hits that the shooter saw, and those of them that the server counted
	samples                    int
	drawnError, chaseError     float64 // metres
	longestStep                fixed.Num
	bytes                      int64
	seconds                    float64
	peakRate                   float64 // bytes a second to one client over one match
	firstSeatWins              int
}

func (f *figures) mean(sum float64) float64 { return sum / float64(f.samples) }

func (f *figures) String() string {
	chasing := ""
	if f.chaseError > 0 {
		chasing = fmt.Sprintf(" (chasing %.3f m)", f.mean(f.chaseError))
	}
	return fmt.Sprintf("corrections %d, shots missing %d of %d, scores that differ %d, error %.3f m%s, "+
		"hits confirmed %.1f%% of %d, %.0f B/s (worst match %.0f), longest step %.2f m",
		f.corrections, f.missing, f.shots, f.disagreements, f.mean(f.drawnError), chasing,
		100*float64(f.confirmed)/float64(f.touches), f.touches,
		float64(f.bytes)/f.seconds, f.peakRate, f.longestStep.Float())
}

// measure adds to f a match in virtual time, with a bot behind each link.
func (f *figures) measure(t *testing.T, seed, rounds int, strength bot.Strength, links ...link.Conditions) {
	synctest.Test(t, func(t *testing.T) {
		memory := link.NewMemory()
		record := &serverRecord{shots: map[shotID]bool{}, victims: map[shotID]bikes.Seat{}}
		arena := levels.Arenas()[seed%len(levels.Arenas())]
		setup := wire.Setup{Settings: wire.Settings{Arena: arena.Name, Seats: len(links), Wins: rounds}}
		host, err := server.New(server.Config{Main: &setup, OnTick: record.onTick})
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
			network := &snapshotTap{Network: link.Impair(memory.Host(netip.MustParseAddr("10.0.0.2")), conditions)}
			session, err := client.Dial(t.Context(), client.Config{Network: network, Addr: addr.String()})
			if err != nil {
				t.Fatal(err)
			}
			defer session.Leave()
			observers[i] = &observer{
				botPlayer: botPlayer{session, bot.New(strength, conditions.Seed)},
				tap:       network,
				shown:     map[shotID]bool{},
				touches:   map[shotID]bikes.Seat{},
			}
		}
		f.play(t, host, record, observers)
	})
}

func (f *figures) play(t *testing.T, host *server.Server, record *serverRecord, observers []*observer) {
	var start time.Time
	var bytesAtStart uint64
	for playing := true; playing; {
		playing = false
		for i, o := range observers {
			// Each client ticks at its own moment within a tick.
			time.Sleep((tick.Interval + time.Duration(i)) / time.Duration(len(observers)))
			o.tick()
			o.recordShots()
			o.sampleErrors(record, f)
			view := o.session.View()
			if view.Err != nil {
				t.Fatal(view.Err)
			}
			o.readyWhenFull()
			if start.IsZero() && view.Phase == bikes.Playing {
				start = time.Now()
				bytesAtStart = host.Stats().BytesSent
			}
			playing = playing || view.Phase != bikes.MatchOver
		}
	}
	first := observers[0].session.View()
	for _, o := range observers {
		o.tally(record, first, f)
	}
	if first.Winner == first.Seat {
		f.firstSeatWins++
	}
	bytes := int64(host.Stats().BytesSent - bytesAtStart)
	seconds := time.Since(start).Seconds() * float64(len(observers))
	f.bytes += bytes
	f.seconds += seconds
	f.peakRate = max(f.peakRate, float64(bytes)/seconds)
}
