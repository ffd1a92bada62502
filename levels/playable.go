package levels

import (
	"slices"
	"sort"

	"flipfire/game/gravity"
)

// HasGoal reports whether any of the objects is a goal. A level without one cannot be finished.
func HasGoal(objects []gravity.Object) bool {
	return slices.ContainsFunc(objects, func(o gravity.Object) bool { return o.Kind.Spec().Effect == gravity.Finishes })
}

// checkLimits reports the first object that exceeds a limit of gravity.CheckObjects.
func (p *parsedObjects) checkLimits(report *reporter) {
	err := gravity.CheckObjects(p.objects)
	if err == nil {
		return
	}
	first := sort.Search(len(p.objects), func(i int) bool { return gravity.CheckObjects(p.objects[:i+1]) != nil })
	report.add(p.positions[first], "%v", err)
}

// checkPlayable reports missing, duplicate and blocked players, circuits without a lever or plate,
// and a missing goal. Problems of the level as a whole are reported at levelPosition.
func (p *parsedObjects) checkPlayable(levelPosition position, needsGoal bool, report *reporter) {
	var hasPlayer [len(gravity.Launchers)]bool
	var hasSwitch [gravity.MaxCircuits]bool
	for i, o := range p.objects {
		switch o.Kind.Spec().Effect {
		case gravity.Starts:
			if hasPlayer[o.Part] {
				report.add(p.positions[i], "%s already has a player", o.Part.Title())
			} else {
				p.checkPlayerStart(i, report)
			}
			hasPlayer[o.Part] = true
		case gravity.Latches, gravity.Presses:
			hasSwitch[o.Circuit] = true
		}
	}
	for i, o := range p.objects {
		if o.Kind.Spec().HasCircuit && !hasSwitch[o.Circuit] {
			report.add(p.positions[i], "this %s is on circuit %d, which has no lever or plate", o.Kind, o.Circuit+1)
		}
	}
	if !hasPlayer[gravity.Unity] && !hasPlayer[gravity.Unreal] {
		report.add(levelPosition, "the level has no player; a map has pp for Unity's and PP for Unreal's")
	}
	if needsGoal && !HasGoal(p.objects) {
		report.add(levelPosition, `the level has no goal; draw gg, or put "goal: none" in the header`)
	}
}

// checkPlayerStart reports the player at an index if its middle is inside something solid or deadly.
// An overlap of up to a quarter of its width is allowed.
func (p *parsedObjects) checkPlayerStart(player int, report *reporter) {
	middle := p.objects[player].Box.Grow(-gravity.BodySize.X / 4)
	for _, o := range p.objects {
		effect := o.Kind.Spec().Effect
		if effect != gravity.Blocks && effect != gravity.Kills {
			continue
		}
		if o.Box.Move(o.Motion.Offset(0)).Overlaps(middle) {
			report.add(p.positions[player], "the player starts inside a %s; a player is two columns wide", o.Kind)
			return
		}
	}
}
