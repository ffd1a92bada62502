package headless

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

// GravityFigures are what the peer protocol costs on one level.
type GravityFigures struct {
	Transfer time.Duration // from the first hello until both play
	// Bytes a second from the busier peer, while both run and flip and while both stand still.
	Moving, Still int
	Largest       int // datagram, in bytes
}

// MeasureGravity hosts a level of so many objects at addr, joins it, and measures moving and
// then standing still for span each. The host brings every object, and none is on the grid,
// which is the dearest case. With no span it measures only the transfer.
func MeasureGravity(ctx context.Context, hosts, guests link.Network, addr string, objects int, span time.Duration) (GravityFigures, error) {
	host, guest, err := pairUp(ctx, hosts, guests, addr, corridor(objects))
	if err != nil {
		return GravityFigures{}, err
	}
	defer host.Close()
	defer guest.Close()
	m := meter{ctx: ctx, games: [2]peer.Peer{host, guest}}
	host.SetReady(true)
	guest.SetReady(true)

	var figures GravityFigures
	began := time.Now()
	m.run(standStill, func(tick.Count) bool {
		return host.View().Phase == model.Playing && guest.View().Phase == model.Playing
	})
	figures.Transfer = time.Since(began)
	if ticks := tick.In(span); ticks > 0 {
		figures.Moving = m.rate(runAbout, ticks)
		m.rate(standStill, tick.Second*3/2) // to come to rest
		figures.Still = m.rate(standStill, ticks)
	}
	figures.Largest = max(host.Traffic().Largest, guest.Traffic().Largest)
	return figures, m.err
}

// meter ticks two games until its first error.
type meter struct {
	ctx   context.Context
	games [2]peer.Peer
	err   error
}

func (m *meter) run(input func(tick.Count) gravity.Input, done func(tick.Count) bool) {
	var n tick.Count
	err := tickloop.Run(m.ctx, func(time.Duration) bool {
		for _, game := range m.games {
			game.Tick(model.Inputs{input(n), input(n)})
			m.err = cmp.Or(m.err, game.View().Err)
		}
		n++
		return m.err == nil && !done(n)
	})
	m.err = cmp.Or(m.err, err)
}

func (m *meter) rate(input func(tick.Count) gravity.Input, ticks tick.Count) int {
	before := [2]int64{m.games[0].Traffic().Sent, m.games[1].Traffic().Sent}
	m.run(input, func(n tick.Count) bool { return n == ticks })
	most := max(m.games[0].Traffic().Sent-before[0], m.games[1].Traffic().Sent-before[1])
	return int(most * int64(tick.Second) / int64(ticks))
}

func standStill(tick.Count) gravity.Input { return gravity.Input{} }

// runAbout turns four times a second and flips once.
func runAbout(n tick.Count) gravity.Input {
	turns := n / (tick.Second / 4)
	return gravity.Input{Steer: gravity.Steer(1 - turns%2*2), Flip: n%tick.Second == 0}
}

// corridor returns a closed room with a start, above rows of walls that make up the number.
func corridor(objects int) gravity.Level {
	box := func(kind gravity.Kind, x, y, width, height float64) gravity.Object {
		at := fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)}
		size := fixed.Vec{X: fixed.FromFloat(width), Y: fixed.FromFloat(height)}
		return gravity.Object{Kind: kind, Box: fixed.Box{Min: at, Max: at.Add(size)}}
	}
	level := gravity.Level{Name: "corridor", Title: "Corridor", Objects: []gravity.Object{
		box(gravity.Wall, 0, 0, 60, 1), box(gravity.Wall, 0, 7, 60, 1),
		box(gravity.Wall, 0, 1, 1, 6), box(gravity.Wall, 59, 1, 1, 6), box(gravity.Player, 30, 3, 1, 1),
	}}
	const perRow = 200
	for n := len(level.Objects); n < objects; n++ {
		level.Objects = append(level.Objects, box(gravity.Wall, 2.37*float64(n%perRow), 10+2.37*float64(n/perRow), 1.31, 1.17))
	}
	return level
}
