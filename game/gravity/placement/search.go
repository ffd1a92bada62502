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
	// One search for a route has searchEffort, and all of them together totalEffort: a few seconds.
	searchEffort solver.Steps = 20_000_000
	totalEffort  solver.Steps = 60_000_000
)

// checkedSize bounds the part of a level, around its start, in which free space is followed.
var checkedSize = fixed.Vec{X: 512 * fixed.One, Y: 128 * fixed.One}

// placer is one call of Level. Only the scene and the partner are in the partner's coordinates.
type placer struct {
	Request
	level, scene *gravity.World
	shared       []gravity.Object // what the partner will be sent
	goals        []gravity.Object // that must have a route
	area         fixed.Box        // in which free space is followed
	alone        *region          // around the start for the partner, without the scene
	targets      []gravity.Object // the checkpoints and goals that alone touches
	effort       solver.Steps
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
			p.shared = append(p.shared, gravity.Object{Kind: o.Kind, Part: p.Me, Facing: o.Facing, Box: o.Box})
		}
	}
	var levelErr, sceneErr error
	p.level, levelErr = gravity.NewWorld(slices.Concat(p.shared, p.goals, starts))
	p.scene, sceneErr = gravity.NewWorld(request.Scene)
	return p, errors.Join(levelErr, sceneErr)
}

// start returns the level's own start for a launcher.
func (p *placer) start(l gravity.Launcher) fixed.Vec { return p.level.Start().Bodies[l].Pos }

func (p *placer) search(ctx context.Context) (*Placed, error) {
	p.survey()
	switch err := p.solve(ctx, p.shared, p.start(p.Me), p.start(p.Me.Other())); {
	case errors.Is(err, solver.ErrLimit):
		p.goals = nil
	case errors.Is(err, solver.ErrNoRoute):
		return nil, ErrNoRoute
	case err != nil:
		return nil, err
	}
	for _, offset := range p.offsets() {
		if placed := p.try(ctx, offset); placed != nil {
			return placed, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if p.effort >= totalEffort {
			break
		}
	}
	return nil, ErrBlocked
}

// survey finds what can be reached in the level alone.
func (p *placer) survey() {
	origin := p.start(p.Me.Other())
	near := fixed.BoxAt(origin, checkedSize)
	bounds := p.level.Bounds().Grow(gravity.BodySize.X)
	p.area.Min = fixed.Vec{X: max(near.Min.X, bounds.Min.X), Y: max(near.Min.Y, bounds.Min.Y)}
	p.area.Max = fixed.Vec{X: min(near.Max.X, bounds.Max.X), Y: min(near.Max.Y, bounds.Max.Y)}
	p.alone = flood(origin, p.area, func(at fixed.Vec) bool { return isFree(p.level, at) })
	for _, o := range p.level.Objects() {
		if (o.Kind == gravity.Checkpoint || o.Kind == gravity.Goal) && p.alone.touches(o) {
			p.targets = append(p.targets, o)
		}
	}
}

// offsets returns the moves to try: none, and then those that put the partner nearest to its
// start. They are in whole cells, so that the level is drawn as it was written.
func (p *placer) offsets() []fixed.Vec {
	offsets := []fixed.Vec{{}}
	for place := range p.alone.places() {
		exact := p.Partner.Sub(place)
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

// try returns the level moved by offset, or nil if the two could not play it there.
func (p *placer) try(ctx context.Context, offset fixed.Vec) *Placed {
	partner := p.Partner.Sub(offset)
	placed := &Placed{level: p.level, offset: offset}
	if !p.alone.contains(partner) || placed.Covers(p.Partner) {
		return nil
	}
	placed.open = p.openRegion(offset)
	if placed.open == nil || !p.keepsTargets(placed.open, offset) {
		return nil
	}
	objects := slices.Concat(p.shared, moved(p.Scene, fixed.Vec{}.Sub(offset)))
	world, err := gravity.NewWorld(objects)
	if err != nil { // moved beyond gravity.MaxReach
		return nil
	}
	start, found := p.ownStart(world, placed.open, partner)
	if !found || p.solve(ctx, objects, start, partner) != nil {
		return nil
	}
	checkpoint := gravity.Object{Kind: gravity.Checkpoint, Part: p.Me, Box: fixed.BoxAt(p.Partner, gravity.BodySize)}
	placed.Objects = append([]gravity.Object{checkpoint}, moved(p.shared, offset)...)
	placed.Start = new(start.Add(offset))
	if gravity.CheckObjects(placed.Objects) != nil {
		return nil
	}
	return placed
}

// openRegion returns the region around the partner once the level is moved by offset, or nil if there is none.
func (p *placer) openRegion(offset fixed.Vec) *region {
	free := func(at fixed.Vec) bool { return isFree(p.level, at) && isFree(p.scene, at.Add(offset)) }
	corner := p.alone.cellOf(p.Partner.Sub(offset))
	for _, step := range [...]image.Point{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
		if origin := p.alone.placeOf(corner.Add(step)); free(origin) {
			return flood(origin, p.area, free)
		}
	}
	return nil
}

// keepsTargets reports whether every target can be touched from open, and neither side covers the
// middle of a checkpoint of the other's that can be touched. A player comes back there.
func (p *placer) keepsTargets(open *region, offset fixed.Vec) bool {
	for _, o := range p.targets {
		if !open.touches(o) || o.Kind == gravity.Checkpoint && !isFree(p.scene, o.Box.Centre().Add(offset)) {
			return false
		}
	}
	for _, o := range p.Scene {
		o.Box = o.Box.Move(fixed.Vec{}.Sub(offset))
		if o.Kind == gravity.Checkpoint && open.touches(o) && !isFree(p.level, o.Box.Centre()) {
			return false
		}
	}
	return true
}

// ownStart returns the level's start for our body if it still serves, and else a place beside the partner.
func (p *placer) ownStart(world *gravity.World, open *region, partner fixed.Vec) (fixed.Vec, bool) {
	start := p.start(p.Me)
	if !p.alone.contains(start) { // the level keeps the two apart
		return start, isFree(world, start)
	}
	apart := (start.X - partner.X).Abs() >= besideGap
	if apart && open.contains(start) && isFree(world, start) && landsSafely(world, p.Me, p.Flips, start) {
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
	from.Place(p.Me, me)
	from.Place(p.Me.Other(), partner)
	for _, l := range gravity.Launchers {
		from.Bodies[l].Physics = l.JamPhysics()
		from.Bodies[l].Waiting = false
	}
	result, err := solver.Solve(ctx, world, solver.Options{From: &from, Limit: searchEffort})
	p.effort += result.Steps
	return err
}

func moved(objects []gravity.Object, by fixed.Vec) []gravity.Object {
	objects = slices.Clone(objects)
	for i := range objects {
		objects[i].Box = objects[i].Box.Move(by)
	}
	return objects
}
