// Package measure takes the traffic figures of Gravity's peer protocol.
package measure

import (
	"cmp"
	"context"
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/gravity/peer"
	"flipfire/net/link"
	"flipfire/net/tickloop"
)

// settleTicks is enough for a running body to come to rest.
const settleTicks = tick.Second * 3 / 2

// Figures are what the peer protocol costs on one level.
type Figures struct {
	Transfer time.Duration // from the first hello until both play
	// Bytes a second from the busier peer, while both run and flip and while both stand still.
	Moving, Still int
	Largest       int // datagram, in bytes
}

// Traffic hosts a level of so many objects at addr on one network, joins it from the other, and measures
// moving and then standing still for span each. The host brings every object and none is on the grid,
// which costs the most. With a span of 0 it measures only the transfer.
func Traffic(
	ctx context.Context, hostNetwork, guestNetwork link.Network, addr string, objects int, span time.Duration,
) (Figures, error) {
	host, bound, err := peer.Listen(hostNetwork, addr, peer.Options{Name: "host", Level: corridor(objects)})
	if err != nil {
		return Figures{}, err
	}
	defer host.Close()
	guest, err := peer.Join(ctx, guestNetwork, bound.String(), peer.Options{Name: "guest"})
	if err != nil {
		return Figures{}, err
	}
	defer guest.Close()
	host.SetReady(true)
	guest.SetReady(true)

	var figures Figures
	peers := pair{host: host, guest: guest}
	start := time.Now()
	peers.runUntil(ctx, standStill, func(tick.Count) bool {
		return host.View().Phase == model.Playing && guest.View().Phase == model.Playing
	})
	figures.Transfer = time.Since(start)
	if ticks := tick.In(span); ticks > 0 {
		figures.Moving = peers.bytesPerSecond(ctx, runAndFlip, ticks)
		peers.runFor(ctx, standStill, settleTicks)
		figures.Still = peers.bytesPerSecond(ctx, standStill, ticks)
	}
	figures.Largest = max(host.Traffic().Largest, guest.Traffic().Largest)
	return figures, peers.err
}

// script gives both players' input for a tick, counted from the start of a run.
type script func(tick.Count) gravity.Input

func standStill(tick.Count) gravity.Input { return gravity.Input{} }

// runAndFlip turns four times a second, and flips once a second.
func runAndFlip(n tick.Count) gravity.Input {
	turns := n / (tick.Second / 4)
	return gravity.Input{Steer: gravity.Steer(1 - turns%2*2), Flip: n%tick.Second == 0}
}

// pair ticks a host and its guest together. After the first error, each run stops at once.
type pair struct {
	host, guest peer.Peer
	err         error
}

func (p *pair) runUntil(ctx context.Context, input script, done func(elapsed tick.Count) bool) {
	var elapsed tick.Count
	err := tickloop.Run(ctx, func(time.Duration) bool {
		inputs := model.Inputs{input(elapsed), input(elapsed)}
		p.host.Tick(inputs)
		p.guest.Tick(inputs)
		p.err = cmp.Or(p.err, p.host.View().Err, p.guest.View().Err)
		elapsed++
		return p.err == nil && !done(elapsed)
	})
	p.err = cmp.Or(p.err, err)
}

func (p *pair) runFor(ctx context.Context, input script, ticks tick.Count) {
	p.runUntil(ctx, input, func(elapsed tick.Count) bool { return elapsed == ticks })
}

// bytesPerSecond runs for some ticks, and returns the rate of the peer that sent more.
func (p *pair) bytesPerSecond(ctx context.Context, input script, ticks tick.Count) int {
	hostBefore := p.host.Traffic().Sent
	guestBefore := p.guest.Traffic().Sent
	p.runFor(ctx, input, ticks)
	sent := max(p.host.Traffic().Sent-hostBefore, p.guest.Traffic().Sent-guestBefore)
	return int(sent * int64(tick.Second) / int64(ticks))
}

// corridor returns a level of so many objects: a closed room with a start, and rows of small walls outside it.
func corridor(objects int) gravity.Level {
	object := func(kind gravity.Kind, x, y, width, height float64) gravity.Object {
		at := fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)}
		size := fixed.Vec{X: fixed.FromFloat(width), Y: fixed.FromFloat(height)}
		return gravity.Object{Kind: kind, Box: fixed.Box{Min: at, Max: at.Add(size)}}
	}
	level := gravity.Level{Name: "corridor", Title: "Corridor", Objects: []gravity.Object{
		object(gravity.Wall, 0, 0, 60, 1),
		object(gravity.Wall, 0, 7, 60, 1),
		object(gravity.Wall, 0, 1, 1, 6),
		object(gravity.Wall, 59, 1, 1, 6),
		object(gravity.Player, 30, 3, 1, 1),
	}}
	const (
		wallsPerRow = 200
		spacing     = 2.37 // metres, which keeps the walls off the grid
	)
	for n := len(level.Objects); n < objects; n++ {
		x, y := spacing*float64(n%wallsPerRow), 10+spacing*float64(n/wallsPerRow)
		level.Objects = append(level.Objects, object(gravity.Wall, x, y, 1.31, 1.17))
	}
	return level
}
