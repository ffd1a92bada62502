package bench

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	// bikesKeys keep a bike circling and firing, one key every keyInterval.
	bikesKeys   = "w d d "
	keyInterval = 100 * time.Millisecond
	// frameGap is the silence after which output counts as a new frame.
	frameGap = 4 * time.Millisecond
	// frameTimeout is the longest that a key may take to show.
	frameTimeout = 5 * time.Second
)

// outputCounters adds up what any number of players are sent.
type outputCounters struct{ frames, bytes atomic.Int64 }

// sshPlayer is a scripted player over SSH. As an io.Writer it is that player's screen, which only counts.
type sshPlayer struct {
	counters    *outputCounters
	keyboard    io.Writer
	lastOutput  time.Time
	frameStarts chan time.Time // holds the start of the first frame since it was last emptied
}

// connect runs command in an 80x24 terminal until the server stops.
func (s *server) connect(command string, counters *outputCounters) (*sshPlayer, error) {
	client, err := ssh.Dial("tcp", s.sshAddr, &ssh.ClientConfig{
		Auth:            []ssh.AuthMethod{ssh.KeyboardInteractive(nil)},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), // our own child process, on loopback
	})
	if err != nil {
		return nil, err
	}
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	keyboard, err := session.StdinPipe()
	if err != nil {
		return nil, err
	}
	p := &sshPlayer{counters: counters, keyboard: keyboard, frameStarts: make(chan time.Time, 1)}
	session.Stdout = p
	if err := session.RequestPty("xterm-256color", 24, 80, nil); err != nil {
		return nil, err
	}
	return p, session.Start(command)
}

func (p *sshPlayer) Write(b []byte) (int, error) {
	now := time.Now()
	if now.Sub(p.lastOutput) >= frameGap {
		p.counters.frames.Add(1)
		select {
		case p.frameStarts <- now:
		default:
		}
	}
	p.lastOutput = now
	p.counters.bytes.Add(int64(len(b)))
	return len(b), nil
}

// press empties frameStarts and types keys, after about interval. The jitter keeps them out of phase with the frames.
func (p *sshPlayer) press(keys string, interval time.Duration) (at time.Time, err error) {
	time.Sleep(interval*3/4 + rand.N(interval/2))
	select {
	case <-p.frameStarts:
	default:
	}
	at = time.Now()
	_, err = io.WriteString(p.keyboard, keys)
	return at, err
}

// playBikes types bikesKeys over and over, until the connection closes.
func (p *sshPlayer) playBikes() {
	for {
		for _, key := range bikesKeys {
			if _, err := p.press(string(key), keyInterval); err != nil {
				return
			}
		}
	}
}

// measureKeyDelays swaps between Gravity's two bodies for span, and returns how long each swap took to show, sorted.
// The scene is otherwise still, but for the clock once a second, so the next frame is the key's.
func (p *sshPlayer) measureKeyDelays(ctx context.Context, span time.Duration) (delays []time.Duration, err error) {
	for start := time.Now(); time.Since(start) < span; {
		pressed, err := p.press("z\t", keyInterval/2) // the unbound z keeps Tab from looking held
		if err != nil {
			return nil, err
		}
		select {
		case shown := <-p.frameStarts:
			delays = append(delays, shown.Sub(pressed))
		case <-time.After(frameTimeout):
			return nil, errors.New("the server did not answer a key")
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	slices.Sort(delays)
	return delays, nil
}
