package placement

import (
	"context"
	"errors"
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

// The reasons for which a level is refused.
var (
	ErrCoversPartner = errors.New("it has no start to be moved by, and where it lies it covers the partner's player")
	ErrNoRoute       = errors.New("the solver finds no route to its goal with the original clients' physics " +
		"and only walls, spikes and checkpoints")
	ErrBlocked = errors.New("wherever it is put, the partner's own level blocks the way through it")
)

// Request is a level, and the game that it is to be put into.
type Request struct {
	Level   []gravity.Object // ours, in its own coordinates
	Me      gravity.Launcher
	Flips   uint32           // the game's count so far
	Scene   []gravity.Object // the partner's own level
	Partner fixed.Vec        // where the partner's player is
}

// Placed is a level in the partner's coordinates.
type Placed struct {
	// Objects are those that the original clients know, without the starts. A level with a
	// start gains a checkpoint where the partner is, whose own start may now be inside a wall.
	Objects []gravity.Object
	// Start is where our body begins, or nil if the level has no start.
	Start *fixed.Vec

	level     *gravity.World // in its own coordinates
	offset    fixed.Vec      // from those to the partner's
	reachable *region        // from the partner, in the level's coordinates; nil if the level has no start
}

// LocksOut reports whether a player who has jumped from one position to another, as when its client
// restarts, can no longer reach the level. It is always false for a level without a start.
func (p *Placed) LocksOut(from, to fixed.Vec) bool {
	if p.reachable == nil || Touching(from, to) || p.reachable.contains(to.Sub(p.offset)) {
		return false
	}
	return p.reachable.contains(from.Sub(p.offset)) || p.Covers(to)
}

// Covers reports whether a player at a position is inside one of the level's walls or spikes.
func (p *Placed) Covers(at fixed.Vec) bool {
	const sink = fixed.One / 16 // an engine lets its player sink a little into a floor
	body := fixed.BoxAt(at.Sub(p.offset), gravity.BodySize)
	return !isEmpty(p.level, body.Grow(-sink))
}

// Level moves a level so that the partner is in free space near its start, with a way to each
// checkpoint that the level alone has a way to. If it has a goal, the solver must also find a
// route there for both players, unless the level is too large to be solved in a few seconds.
//
// A level that already meets those conditions is not moved, and neither is one without a start.
// The error is the reason for which the level is refused, or that of ctx.
func Level(ctx context.Context, request Request) (*Placed, error) {
	p, err := newPlacer(request)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(request.Level, isStart) {
		placed := &Placed{Objects: p.classic, level: p.level}
		if placed.Covers(request.Partner) {
			return nil, ErrCoversPartner
		}
		return placed, nil
	}
	return p.search(ctx)
}

func isStart(o gravity.Object) bool { return o.Kind == gravity.Player }
