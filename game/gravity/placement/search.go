package placement

import (
	"context"
	"errors"
	"image"
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
)

const (
	// maxOffsets is how many positions of a level are tried.
	maxOffsets = 200
	// The solver's limits for one position and for all of them together, which is a few seconds.
	stepsPerSearch solver.Steps = 20_000_000
	maxTotalSteps  solver.Steps = 60_000_000
)

// checkedSize bounds the part of a level, around its start, that is flood-filled.
var checkedSize = fixed.Vec{X: 512 * fixed.One, Y: 128 * fixed.One}

// placer is one call of Level. Only the scene and the partner are in the partner's coordinates.
type placer struct {
	Request
	level, scene *gravity.World
	classic      []gravity.Object // the objects that the original clients know, which the partner will be sent
	goals        []gravity.Object // that must have a route
	area         fixed.Box        // that is flood-filled
	levelRegion  *region          // reachable from the level's start for the partner, without the scene
	targets      []gravity.Object // the checkpoints and goals that levelRegion touches
	steps        solver.Steps     // that the solver has used
}

func newPlacer(request Request) (*placer, error) {
	p := &placer{Request: request}
	var starts []gravity.Object
	for _, o := range request.Level {
		switch {
		case isStart(o):
			starts = append(starts, o)
		case o.Kind == gravity.Goal:
			p.goals = append(p.goals, o)
		case o.Kind.Spec().Classic:
			p.classic = append(p.classic, gravity.Object{Kind: o.Kind, Part: p.Me, Facing: o.Facing, Box: o.Box})
		}
	}
	var levelErr, sceneErr error
	p.level, levelErr = gravity.NewWorld(slices.Concat(p.classic, p.goals, starts))
	p.scene, sceneErr = gravity.NewWorld(request.Scene)
	return p, errors.Join(levelErr, sceneErr)
}

// start returns the level's own start for a launcher.
func (p *placer) start(l gravity.Launcher) fixed.Vec { return p.level.Start().Bodies[l].Pos }

// search returns the level at the first offset where both players can play it.
func (p *placer) search(ctx context.Context) (*Placed, error) {
	p.findTargets()
	err := p.solve(ctx, p.classic, p.start(p.Me), p.start(p.Me.Other()))
	switch {
	case errors.Is(err, solver.ErrLimit):
		p.goals = nil // the level is too large to solve, so only the flood fill is checked
	case errors.Is(err, solver.ErrNoRoute):
		return nil, ErrNoRoute
	case err != nil:
		return nil, err
	}
	for _, offset := range p.candidateOffsets() {
		if placed := p.tryOffset(ctx, offset); placed != nil {
			return placed, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if p.steps >= maxTotalSteps {
			break
		}
	}
	return nil, ErrBlocked
}

// findTargets finds what can be reached in the level alone.
func (p *placer) findTargets() {
	origin := p.start(p.Me.Other())
	near := fixed.BoxAt(origin, checkedSize)
	bounds := p.level.Bounds().Grow(gravity.BodySize.X)
	p.area.Min = fixed.Vec{X: max(near.Min.X, bounds.Min.X), Y: max(near.Min.Y, bounds.Min.Y)}
	p.area.Max = fixed.Vec{X: min(near.Max.X, bounds.Max.X), Y: min(near.Max.Y, bounds.Max.Y)}
	p.levelRegion = floodFill(origin, p.area, func(at fixed.Vec) bool { return isFree(p.level, at) })
	for _, o := range p.level.Objects() {
		if (o.Kind == gravity.Checkpoint || o.Kind == gravity.Goal) && p.levelRegion.touches(o) {
			p.targets = append(p.targets, o)
		}
	}
}

// candidateOffsets returns the offsets to try: zero, and then those that put the partner nearest to its
// start. They are in whole cells, so that the level is drawn as it was written.
func (p *placer) candidateOffsets() []fixed.Vec {
	offsets := []fixed.Vec{{}}
	for position := range p.levelRegion.positions() {
		exact := p.Partner.Sub(position)
		offset := fixed.Vec{X: round(exact.X, fixed.Column), Y: round(exact.Y, fixed.Row)}
		if !slices.Contains(offsets, offset) {
			offsets = append(offsets, offset)
		}
		if len(offsets) == maxOffsets {
			break
		}
	}
	return offsets
}

func round(n, unit fixed.Num) fixed.Num { return fixed.Num((n + unit/2).Floor(unit)) * unit }

// tryOffset returns the level moved by offset, or nil if the two could not play it there.
func (p *placer) tryOffset(ctx context.Context, offset fixed.Vec) *Placed {
	partner := p.Partner.Sub(offset)
	placed := &Placed{level: p.level, offset: offset}
	if !p.levelRegion.contains(partner) || placed.Covers(p.Partner) {
		return nil
	}
	placed.reachable = p.reachableRegion(offset)
	if placed.reachable == nil || !p.keepsTargets(placed.reachable, offset) {
		return nil
	}
	objects := slices.Concat(p.classic, moved(p.Scene, fixed.Vec{}.Sub(offset)))
	world, err := gravity.NewWorld(objects)
	if err != nil { // moved beyond gravity.MaxCoordinate
		return nil
	}
	start, found := p.ownStart(world, placed.reachable, partner)
	if !found || p.solve(ctx, objects, start, partner) != nil {
		return nil
	}
	checkpoint := gravity.Object{Kind: gravity.Checkpoint, Part: p.Me, Box: fixed.BoxAt(p.Partner, gravity.BodySize)}
	placed.Objects = append([]gravity.Object{checkpoint}, moved(p.classic, offset)...)
	placed.Start = new(start.Add(offset))
	if gravity.CheckObjects(placed.Objects) != nil {
		return nil
	}
	return placed
}

// reachableRegion returns the region around the partner once the level is moved by offset, or nil if there is none.
func (p *placer) reachableRegion(offset fixed.Vec) *region {
	free := func(at fixed.Vec) bool { return isFree(p.level, at) && isFree(p.scene, at.Add(offset)) }
	corner := p.levelRegion.cellOf(p.Partner.Sub(offset))
	for _, step := range [...]image.Point{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
		if origin := p.levelRegion.positionOf(corner.Add(step)); free(origin) {
			return floodFill(origin, p.area, free)
		}
	}
	return nil
}

// keepsTargets reports whether every target can be touched from the reachable region, and whether
// the level and the scene leave the centres of each other's reachable checkpoints free. Players respawn there.
func (p *placer) keepsTargets(reachable *region, offset fixed.Vec) bool {
	for _, o := range p.targets {
		if !reachable.touches(o) {
			return false
		}
		if o.Kind == gravity.Checkpoint && !isFree(p.scene, o.Box.Centre().Add(offset)) {
			return false
		}
	}
	for _, o := range p.Scene {
		o.Box = o.Box.Move(fixed.Vec{}.Sub(offset))
		if o.Kind == gravity.Checkpoint && reachable.touches(o) && !isFree(p.level, o.Box.Centre()) {
			return false
		}
	}
	return true
}

// ownStart returns the level's start for our body if it is still usable, and else a position beside the partner.
func (p *placer) ownStart(world *gravity.World, reachable *region, partner fixed.Vec) (fixed.Vec, bool) {
	start := p.start(p.Me)
	if !p.levelRegion.contains(start) { // the level keeps the two apart
		return start, isFree(world, start)
	}
	apart := (start.X - partner.X).Abs() >= besideGap
	if apart && reachable.contains(start) && isFree(world, start) && landsSafely(world, p.Me, p.Flips, start) {
		return start, true
	}
	return Beside(world, p.Me, p.Flips, partner)
}

// solve returns why the solver finds no route among objects to the goals, if there are any.
func (p *placer) solve(ctx context.Context, objects []gravity.Object, me, partner fixed.Vec) error {
	if len(p.goals) == 0 {
		return nil
	}
	world, err := gravity.NewWorld(slices.Concat(objects, p.goals))
	if err != nil {
		return err
	}
	var from gravity.State
	from.Flips = p.Flips
	dropJamBody(&from, p.Me, me)
	dropJamBody(&from, p.Me.Other(), partner)
	result, err := solver.Solve(ctx, world, solver.Options{From: &from, Limit: stepsPerSearch})
	p.steps += result.Steps
	return err
}

func moved(objects []gravity.Object, by fixed.Vec) []gravity.Object {
	objects = slices.Clone(objects)
	for i := range objects {
		objects[i].Box = objects[i].Box.Move(by)
	}
	return objects
}
