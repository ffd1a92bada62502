package peer

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/netip"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/levels"
)

// Options are the choices of one player. The zero value is usable.
type Options struct {
	Name string
	// Launcher is the one to steer. A guest gets the one that its host leaves.
	Launcher gravity.Launcher
	// Level is what to play. With none, a host or a local pair starts the campaign, though a
	// host takes up the level that a guest was cut off from. A guest's is added to the host's.
	Level gravity.Level
	// Start, for a local pair, is where both bodies begin in place of the level's own starts.
	Start *fixed.Vec
	// Trusted, for a host, reports whether a guest at an address may join without the player being asked.
	// It is not called on a tick, so it may be slow. With nil, every address is trusted.
	Trusted func(netip.Addr) bool
	Log     *slog.Logger
}

func (o Options) logger() *slog.Logger { return cmp.Or(o.Log, slog.New(slog.DiscardHandler)) }

func (o Options) levelOrFirst() gravity.Level {
	if len(o.Level.Objects) == 0 {
		return levels.Campaign()[0]
	}
	return o.Level
}

func headingOf(level gravity.Level) Heading {
	_, hasNext := levels.After(level.Name)
	return Heading{Name: level.Name, Title: level.Title, Hint: level.Hint, HasNext: hasNext}
}

// base is what every Game has: the view, with its marks, signals and notice. It also gives
// the actions that do nothing, for a game to override.
type base struct {
	view       View
	clock      tick.Count // ticks so far, whatever the phase
	noticeEnds tick.Count
	signals    [2]struct {
		ends  tick.Count
		flips uint32
	}
}

func (b *base) View() *View              { return &b.view }
func (b *base) SetReady(bool)            {}
func (b *base) Swap()                    {}
func (b *base) Pick(gravity.Level) error { return nil }
func (b *base) Restart()                 {}
func (b *base) Next()                    {}
func (b *base) Answer(RequestID, bool)   {}
func (b *base) Pause(bool)               {}
func (b *base) Close() error             { return nil }

func (b *base) Mark(by gravity.Launcher, at fixed.Vec) {
	if p := &b.view.Players[by]; p.Local && b.view.Phase == Playing {
		p.Mark = Mark{At: at, Shown: true}
	}
}

func (b *base) Signal(by gravity.Launcher) {
	if p := &b.view.Players[by]; p.Local && b.view.Phase == Playing {
		p.Signal = !p.Signal
		b.signals[by].ends, b.signals[by].flips = b.clock+signalLife, b.view.State.Flips
	}
}

func (b *base) me() *Player      { return &b.view.Players[b.view.Me] }
func (b *base) partner() *Player { return &b.view.Players[b.view.Me.Other()] }

func (b *base) notify(format string, args ...any) {
	b.view.Notice, b.noticeEnds = fmt.Sprintf(format, args...), b.clock+noticeLife
}

// age starts a tick, and ends what has had its time.
func (b *base) age() {
	if b.clock++; b.clock == b.noticeEnds {
		b.view.Notice = ""
	}
	for l := range b.view.Players {
		p := &b.view.Players[l]
		if p.Mark.Shown {
			p.Mark.Age++
			p.Mark.Shown = !p.Local || p.Mark.Age < markLife
		}
		if p.Local && p.Signal {
			p.Signal = b.clock < b.signals[l].ends && b.view.State.Flips == b.signals[l].flips
		}
	}
}

// show begins an attempt, or with nil ends one.
func (b *base) show(world *gravity.World, state *gravity.State) {
	b.view.World, b.view.State = world, state
	b.view.Confirmed = false
	b.view.PartnerConfirmed = false
	b.view.PartnerWish = ""
	for l := range b.view.Players {
		p := &b.view.Players[l]
		p.Mark, p.Signal = Mark{}, false
		if state != nil {
			p.Body = state.Bodies[l]
		}
	}
	if state != nil {
		b.view.Attempt++
	}
}
