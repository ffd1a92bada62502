package play

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
	"flipfire/ui/profile"
	"flipfire/ui/term"
	"flipfire/ui/term/termtest"
)

// keyCounter is a game that counts what its keys do, and ends when it is told to.
type keyCounter struct {
	Console
	pad controls.Pad

	mu                     sync.Mutex
	flips, swaps, runTicks int
	flippedAt              time.Time
	err                    error
	nextScreenKeys         string // those that arrived after the game had ended
}

func (g *keyCounter) press(event term.Event) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	action, _ := g.Keys().Find(event.Stroke)
	if event.LostKeys {
		g.pad.Clear()
	} else if event.Stroke.Name != "" {
		g.pad.Releases = g.ReportsReleases()
		g.pad.Stroke(event.Stroke, action)
	}
	if action == controls.Swap && !event.Stroke.Release {
		g.swaps++
	}
	return false
}

func (g *keyCounter) tick() (bool, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	in := g.pad.Gravity()
	if in.Flip {
		g.flips++
		g.flippedAt = time.Now()
	}
	if in.Steer != gravity.Steer(0) {
		g.runTicks++
	}
	return true, g.err
}

func (g *keyCounter) draw(c canvas.Canvas) {
	scheme := "Tap"
	if g.ReportsReleases() {
		scheme = "Hold"
	}
	c.Text(0, 0, scheme, 0)
}

func (*keyCounter) steering() bool       { return true }
func (*keyCounter) pause(bool)           {}
func (*keyCounter) choices() []menuEntry { return nil }
func (*keyCounter) help() helpPage       { return helpPage{} }

// locked runs use while the game is between ticks.
func (g *keyCounter) locked(use func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	use()
}

// queryDevice is a device that also answers the queries that match a pattern, as a terminal with a key protocol does.
type queryDevice struct {
	*termtest.Device
	query, answer string
}

// Write delays the first queries, as a link's round trip would.
func (d queryDevice) Write(b []byte) (int, error) {
	codes := string(b)
	if strings.Contains(codes, "\x1b[?1049h") {
		time.AfterFunc(100*time.Millisecond, func() { d.receive(codes) })
	} else {
		d.receive(codes)
	}
	return len(b), nil
}

func (d queryDevice) receive(codes string) {
	if d.query != "" {
		query := regexp.MustCompile(d.query)
		for _, match := range query.FindAllString(codes, -1) {
			d.Type(query.ReplaceAllString(match, d.answer))
		}
	}
	_, _ = d.Device.Write([]byte(codes))
}

var (
	plainTerminal = queryDevice{}
	kittyTerminal = queryDevice{query: `\x1b\[[>=](\d+)u\x1b\[\?u`, answer: "\x1b[?${1}u"}
	win32Terminal = queryDevice{query: `\x1b\[\?9001\$p`, answer: "\x1b[?9001;2$$y"}
)

// withKeyCounter runs test against a keyCounter in the real loop, in virtual time.
func withKeyCounter(t *testing.T, device queryDevice, test func(*keyCounter, *termtest.Device)) {
	synctest.Test(t, func(t *testing.T) {
		device.Device = termtest.NewDevice(t, 80, 24)
		g := new(keyCounter)
		var running sync.WaitGroup
		running.Go(func() {
			_ = term.Run(t.Context(), device, nil, func(ctx context.Context, terminal *term.Terminal) error {
				g.Console = Console{Terminal: terminal, Store: new(profile.Store)}
				_ = g.run(ctx, g)
				for ctx.Err() == nil {
					if event, _ := terminal.Wait(ctx); event.Key != nil {
						g.locked(func() { g.nextScreenKeys += string(event.Stroke.Name) })
					}
				}
				return nil
			})
		})
		device.Await("Hold|Tap")
		time.Sleep(time.Second)
		test(g, device.Device)
		device.Type("\x03")
		running.Wait()
		time.Sleep(2 * time.Second)
	})
}

// hold sends a key, and after delay a second of its repeats.
func hold(d *termtest.Device, key string, delay time.Duration) {
	d.Type(key)
	time.Sleep(delay)
	for range 30 {
		d.Type(key)
		time.Sleep(time.Second / 30)
	}
}

func TestAHeldKeyActsOnce(t *testing.T) {
	for name, tc := range map[string]struct {
		device queryDevice
		keys   []string
	}{
		"plain": {plainTerminal, []string{" ", "\r", "\t", "\x1b"}},
		"kitty": {kittyTerminal, []string{"\x1b[32u", "\x1b[13u", "\x1b[9u", "\x1b[27u"}},
	} {
		for _, delay := range []time.Duration{250 * time.Millisecond, 500 * time.Millisecond, 660 * time.Millisecond} {
			withKeyCounter(t, tc.device, func(g *keyCounter, d *termtest.Device) {
				for _, key := range tc.keys {
					hold(d, key, delay)
					time.Sleep(time.Second)
				}
				g.locked(func() {
					if g.flips != 2 || g.swaps != 1 || !strings.Contains(d.String(), "Resume") {
						t.Errorf("%s, after %v: %d flips and %d swaps, on:\n%s", name, delay, g.flips, g.swaps, d)
					}
				})
			})
		}
	}
}

func TestEveryTapFlipsSoon(t *testing.T) {
	withKeyCounter(t, plainTerminal, func(g *keyCounter, d *termtest.Device) {
		for tap := range 5 {
			pressed := time.Now()
			d.Type(" ")
			time.Sleep(400 * time.Millisecond)
			g.locked(func() {
				if took := g.flippedAt.Sub(pressed); g.flips != tap+1 || took > 67*time.Millisecond {
					t.Errorf("tap %d made flip %d after %v", tap+1, g.flips, took)
				}
			})
		}
	})
}

func TestSyntheticReleasesGiveTheTapScheme(t *testing.T) {
	withKeyCounter(t, win32Terminal, func(g *keyCounter, d *termtest.Device) {
		d.Await("Hold")
		d.Type("\x1b[68;32;100;1;0;1_\x1b[68;32;100;0;0;1_")
		d.Await("Tap")
		hold(d, "\x1b[32;57;32;1;0;1_\x1b[32;57;32;0;0;1_", 500*time.Millisecond)
		g.locked(func() {
			if g.runTicks < 90 || g.flips != 1 {
				t.Errorf("ran for %d ticks, with %d flips", g.runTicks, g.flips)
			}
		})
	})
}

func TestInputModesAreOnOnlyDuringPlay(t *testing.T) {
	withKeyCounter(t, kittyTerminal, func(_ *keyCounter, d *termtest.Device) {
		if strings.Contains(d.Received(), "Tap") {
			t.Error("a frame was drawn before the terminal had answered")
		}
		for _, step := range []struct{ keys, flags, mouse string }{
			{"\x1b[100u", "15", "h"}, {"\x1b[27u", "0", "l"}, {"\r", "15", "h"}, {"\x1b[47:63;2u", "0", "l"},
		} {
			d.Type(step.keys)
			time.Sleep(time.Second)
			flags := regexp.MustCompile(`(?s).*\x1b\[=(\d+)u`).FindStringSubmatch(d.Received())[1]
			mouse := regexp.MustCompile(`(?s).*\x1b\[\?1002(.)`).FindStringSubmatch(d.Received())[1]
			if flags != step.flags || mouse != step.mouse {
				t.Errorf("after %q the flags are %s and the mouse %s, want %+v", step.keys, flags, mouse, step)
			}
		}
	})
}

func TestTheWheelAndPastesDoNothingInPlay(t *testing.T) {
	withKeyCounter(t, plainTerminal, func(g *keyCounter, d *termtest.Device) {
		d.Type("\x1b[<64;5;5M\x1b[200~d \x1b\x03\t\x1b[201~")
		time.Sleep(time.Second)
		g.locked(func() {
			if g.flips+g.swaps+g.runTicks > 0 || strings.TrimSpace(d.String()) != "Tap" {
				t.Errorf("%d flips, %d swaps and %d ticks of running, on:\n%s", g.flips, g.swaps, g.runTicks, d)
			}
		})
	})
}

func TestSteeringKeysDoNotReachTheNextScreen(t *testing.T) {
	withKeyCounter(t, plainTerminal, func(g *keyCounter, d *termtest.Device) {
		g.locked(func() { g.err = errors.New("the host left") })
		for key := range strings.SplitSeq("sq\rsdsq", "") {
			time.Sleep(200 * time.Millisecond)
			d.Type(key)
		}
		hold(d, "s", 660*time.Millisecond)
		time.Sleep(time.Second)
		d.Type("gss")
		synctest.Wait()
		g.locked(func() {
			if g.nextScreenKeys != "gss" {
				t.Errorf("the next screen got %q", g.nextScreenKeys)
			}
		})
	})
}
