package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	// warmUp covers the countdown of the first round.
	warmUp = 2 * time.Second
	// fightKeys keep a bike circling and firing, one key every keyInterval.
	fightKeys   = "w d d "
	keyInterval = 100 * time.Millisecond
	// frameGap is the silence after which output counts as a new frame.
	frameGap = 4 * time.Millisecond
)

// tally counts what some terminals are sent.
type tally struct{ frames, bytes atomic.Int64 }

// terminal is an SSH player's screen, which only counts.
type terminal struct {
	*tally
	keyboard io.Writer
	last     time.Time
	output   chan time.Time // has the start of a frame, unless it is full
}

func (t *terminal) Write(b []byte) (int, error) {
	now := time.Now()
	if now.Sub(t.last) >= frameGap {
		t.frames.Add(1)
		select {
		case t.output <- now:
		default:
		}
	}
	t.last = now
	t.bytes.Add(int64(len(b)))
	return len(b), nil
}

// connect runs command in an 80x24 terminal until the server stops.
func (s *server) connect(command string, counts *tally) (*terminal, error) {
	client, err := ssh.Dial("tcp", s.ssh, &ssh.ClientConfig{
		Auth:            []ssh.AuthMethod{ssh.KeyboardInteractive(nil)},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), // our own child, on loopback
	})
	if err != nil {
		return nil, err
	}
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	t := &terminal{tally: counts, output: make(chan time.Time, 1)}
	session.Stdout = t
	t.keyboard, err = session.StdinPipe()
	return t, cmp.Or(err, session.RequestPty("xterm-256color", 24, 80, nil), session.Start(command))
}

// press types a key after about interval. The spread keeps keys from locking on to the frames.
func (t *terminal) press(key string, interval time.Duration) (at time.Time, err error) {
	time.Sleep(interval*3/4 + rand.N(interval/2))
	select {
	case <-t.output:
	default:
	}
	at = time.Now()
	_, err = io.WriteString(t.keyboard, key)
	return at, err
}

func (t *terminal) fight() {
	for keys := strings.Split(fightKeys, ""); ; keys = append(keys[1:], keys[0]) {
		if _, err := t.press(keys[0], keyInterval); err != nil {
			return
		}
	}
}

// keyDelays swaps between Gravity's two bodies for span. The scene is otherwise still,
// but for the clock once a second, so the next frame is the key's.
func (t *terminal) keyDelays(ctx context.Context, span time.Duration) (delays []time.Duration, err error) {
	for start := time.Now(); time.Since(start) < span; {
		pressed, err := t.press("z\t", keyInterval/2) // the unused key keeps Tab from looking held
		if err != nil {
			return nil, err
		}
		select {
		case shown := <-t.output:
			delays = append(delays, shown.Sub(pressed))
		case <-time.After(5 * time.Second):
			return nil, errors.New("the server did not answer a key")
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	slices.Sort(delays)
	return delays, nil
}

func overSSH(ctx context.Context, o Options) ([]Figure, error) {
	s, err := startServer(ctx, o.Program)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	idle, err := s.usage()
	if err != nil {
		return nil, err
	}
	var fighters tally
	for range o.SSHPlayers {
		fighter, err := s.connect("bikes", &fighters)
		if err != nil {
			return nil, err
		}
		go fighter.fight()
	}
	probe, err := s.connect("gravity solo", new(tally))
	if err != nil {
		return nil, err
	}
	time.Sleep(warmUp)

	before, beforeErr := s.usage()
	start, frames, bytes := time.Now(), -fighters.frames.Load(), -fighters.bytes.Load()
	delays, err := probe.keyDelays(ctx, o.Span)
	playerSeconds := time.Since(start).Seconds() * float64(o.SSHPlayers)
	frames, bytes = frames+fighters.frames.Load(), bytes+fighters.bytes.Load()
	after, afterErr := s.usage()
	if err := cmp.Or(err, beforeErr, afterErr); err != nil {
		return nil, err
	}
	who := fmt.Sprintf("SSH, %d players: ", o.SSHPlayers)
	return []Figure{
		{"ssh_frames", who + "frames with a change", float64(frames) / playerSeconds, "a second"},
		{"ssh_key_p95", who + "Tab to screen, 95th percentile", milliseconds(delays[(len(delays)-1)*95/100]), "ms"},
		{"ssh_bytes", who + "screen bytes to each", float64(bytes) / playerSeconds, "B/s"},
		{"ssh_cpu", who + "server CPU a frame", (after.cpuSeconds - before.cpuSeconds) * 1e6 / float64(max(1, frames)), "us"},
		{"ssh_memory", who + "server memory for each", (after.residentBytes - idle.residentBytes) / 1024 / float64(o.SSHPlayers+1), "KiB"},
		{"ssh_ticks_on_time", who + "ticks on time", 100 - 100*(after.lateTicks-before.lateTicks)/max(1, after.ticks-before.ticks), "%"},
	}, nil
}
