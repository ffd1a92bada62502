package lobby

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"flipfire/net/link"
	"flipfire/net/link/linktest"
	"flipfire/ui/profile"
	"flipfire/ui/term"
	"flipfire/ui/term/termtest"
)

var interruptionSeeds = flag.Uint64("seeds", 8, "how many seeds each property test of interruptions plays")

const (
	shortestInterruption = 500 * time.Millisecond
	longestInterruption  = 40 * time.Second
)

// flakyLAN is a lan whose machines can be interrupted, and have a settings file each.
type flakyLAN struct {
	*lan
	random *rand.Rand
}

// forEachSeed runs test as a subtest for each of the -seeds.
func forEachSeed(t *testing.T, test func(*flakyLAN)) {
	for seed := range *interruptionSeeds {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { onFlakyLAN(t, seed, test) })
	}
}

func onFlakyLAN(t *testing.T, seed uint64, test func(*flakyLAN)) {
	onLAN(t, func(n *lan) {
		n.t.Cleanup(func() { time.Sleep(2 * longestInterruption) }) // lets the last interruption end
		test(&flakyLAN{lan: n, random: rand.New(rand.NewPCG(seed, 0))})
	})
}

// player is a lobby on a machine of its own, with its own settings file.
type player struct {
	*termtest.Device
	name     string
	machine  *linktest.Machine
	settings string
	// stalledUntil is when the process runs again. Keys typed before then would block the test.
	stalledUntil time.Time
}

// Size implements term.Device. Every frame asks for it, so this is where a stall stops the screen's loop.
func (p *player) Size() (width, height int) {
	p.machine.AwaitRunning()
	return p.Device.Size()
}

func (p *player) shows(text string) bool { return strings.Contains(p.String(), text) }

// open starts the lobby on the next machine, over a link with the given conditions, and gets to its first page.
// Configure, if given, changes the lobby before it runs.
func (n *flakyLAN) open(name string, conditions link.Conditions, configure ...func(*Local)) *player {
	p := &player{
		Device:   termtest.NewDevice(n.t, 80, 24),
		name:     name,
		machine:  linktest.NewMachine(n.memory, n.nextAddress()),
		settings: filepath.Join(n.t.TempDir(), "settings.json"),
	}
	conditions.Seed = n.random.Uint64()
	botSeed := n.random.Uint64() | 1
	store, err := profile.Open(p.settings, 0)
	if err != nil {
		n.t.Fatal(err)
	}
	var running sync.WaitGroup
	n.t.Cleanup(running.Wait)
	running.Go(func() {
		_ = term.Run(n.t.Context(), p, nil, func(ctx context.Context, t *term.Terminal) error {
			local := newLocal(t, store, name, link.Impair(p.machine, conditions))
			local.Seed = botSeed
			for _, change := range configure {
				change(local)
			}
			return local.Run(ctx)
		})
	})
	p.Await("Quit")
	return p
}

// randomLink returns conditions from a good LAN to a round trip of 300 ms with 10% loss.
func (n *flakyLAN) randomLink() link.Conditions {
	links := []link.Conditions{
		{RTT: 2 * time.Millisecond},
		{RTT: 80 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02},
		{RTT: 300 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.1, Duplicate: 0.02},
	}
	return links[n.random.IntN(len(links))]
}

// between returns a random time in a range. Short ones are the likelier.
func (n *flakyLAN) between(shortest, longest time.Duration) time.Duration {
	share := n.random.Float64()
	return shortest + time.Duration(share*share*float64(longest-shortest))
}

// interrupt starts an outage or a stall of p's machine. If mayMove, it may instead change the machine's
// address, with or without an outage. It returns how long the interruption lasts.
func (n *flakyLAN) interrupt(p *player, mayMove bool) time.Duration {
	const (
		outage = iota
		stall
		move
		outageAndMove
	)
	kind := n.random.IntN(stall + 1)
	if mayMove {
		kind = n.random.IntN(outageAndMove + 1)
	}
	length := n.between(shortestInterruption, longestInterruption)
	switch kind {
	case outage, outageAndMove:
		n.t.Logf("%s's link is cut for %v", p.name, length)
		p.machine.StartOutage(length)
	case stall:
		n.t.Logf("%s's process stalls for %v", p.name, length)
		p.machine.Stall(length)
		p.stalledUntil = time.Now().Add(length)
	case move:
		length = 0
	}
	if kind == move || kind == outageAndMove {
		n.move(p)
	}
	return length
}

func (n *flakyLAN) move(p *player) {
	address := n.nextAddress()
	n.t.Logf("%s moves to %v", p.name, address)
	if err := p.machine.Move(address); err != nil {
		n.t.Fatal(err)
	}
}

// typeRandomKeys has each player type about five of keys a second, for a time. It calls check after each key.
func (n *flakyLAN) typeRandomKeys(length time.Duration, keys []string, check func(), players ...*player) {
	for end := time.Now().Add(length); time.Now().Before(end); {
		p := players[n.random.IntN(len(players))]
		key := keys[n.random.IntN(len(keys))]
		if time.Now().After(p.stalledUntil) {
			p.Type(key)
		}
		time.Sleep(n.between(10*time.Millisecond, 600*time.Millisecond) / time.Duration(len(players)))
		check()
	}
}
