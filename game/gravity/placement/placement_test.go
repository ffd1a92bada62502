package placement_test

import (
	"errors"
	"slices"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/placement"
	"flipfire/game/gravity/solver"
	"flipfire/levels"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func objectsOf(text string) []gravity.Object {
	return must(must(levels.Parse("test.txt", []byte("format: 1\ngame: gravity\nmap:"+text))).Extra()).Objects
}

// sceneOf returns a map without its one start, and that start.
func sceneOf(text string) (scene []gravity.Object, partner fixed.Vec) {
	for _, o := range objectsOf(text) {
		if o.Kind == gravity.Player {
			partner = o.Box.Centre()
		} else {
			scene = append(scene, o)
		}
	}
	return scene, partner
}

func TestBeside(t *testing.T) {
	for name, c := range map[string]struct {
		scene string
		want  fixed.Vec // from the partner; zero if there is no room
	}{
		"in the open": {`
#    pp    #
############`, fixed.Vec{X: 3 * fixed.Column}},
		"not behind a wall": {`
############
#    pp#   #
############`, fixed.Vec{X: -3 * fixed.Column}},
		"not over spikes": {`
############
#    pp    #
#######^^^^#`, fixed.Vec{X: -3 * fixed.Column}},
		"not over the void": {`
############
#    pp    #
#######    #`, fixed.Vec{X: -3 * fixed.Column}},
		"in a shaft": {`
####
#  #
#pp#
####`, fixed.Vec{Y: -fixed.Row}},
		"no room": {`
####
#pp#
####`, fixed.Vec{}},
	} {
		scene, partner := sceneOf(c.scene)
		at, found := placement.Beside(must(gravity.NewWorld(scene)), gravity.Unity, 0, partner)
		if found != (c.want != fixed.Vec{}) || found && at.Sub(partner) != c.want {
			t.Errorf("%s: %v from the partner, found %v", name, at.Sub(partner), found)
		}
	}
}

const room = `
##############################
#  PP                     gg #
#              cc         gg #
#  pp          cc         gg #
##############################`

func TestLevelIsRefusedWithTheReason(t *testing.T) {
	for name, c := range map[string]struct {
		level, scene string
		want         error
	}{
		"a partner who is shut in": {room, `
##########
#   pp   #
##########`, placement.ErrBlocked},
		"a level that needs its bridge": {`
######vvvvvvvvvvvvvvvvvvvvvvvvvvvvvv####
# ll pp                              gg#
######bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb####`, "\npp", placement.ErrNoRoute},
		"a part that covers the partner": {"\n######", "\n  pp", placement.ErrCoversPartner},
	} {
		scene, partner := sceneOf(c.scene)
		request := placement.Request{Level: objectsOf(c.level), Scene: scene, Partner: partner}
		if _, err := placement.Level(t.Context(), request); !errors.Is(err, c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLevelThatFitsIsNotMoved(t *testing.T) {
	for _, text := range []string{room, "\n##########"} {
		level := objectsOf(text)
		request := placement.Request{Level: level, Partner: levels.CellBox(8, 3, 2, 1).Centre()}
		placed := must(placement.Level(t.Context(), request))
		for _, o := range level {
			if o.Kind == gravity.Wall && !slices.Contains(placed.Objects, o) {
				t.Errorf("the wall at %v has moved", o.Box)
			}
		}
	}
}

func TestLevelIsMovedOffSpikesThatCouldOnlyBeFlownBetween(t *testing.T) {
	level := objectsOf(`
################################################
#  PP                                       gg #
#                                           gg #
#  pp                                       gg #
################################################`)
	scene, partner := sceneOf(`
.
        vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv
   pp
        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^`)
	placed := must(placement.Level(t.Context(), placement.Request{Level: level, Scene: scene, Partner: partner}))
	if wall := firstOfKind(level, gravity.Wall); slices.Contains(placed.Objects, wall) {
		t.Errorf("the wall at %v has not moved", wall.Box)
	}
}

func TestBothCanFinishAPlacedLevel(t *testing.T) {
	// The partner's own floor and ceiling cut through the level.
	scene, partner := sceneOf(`
################################################
.
.
.
.
        pp
################################################`)
	for _, level := range levels.Campaign()[:2] {
		for _, me := range gravity.Launchers {
			request := placement.Request{Level: level.Objects, Me: me, Flips: 1, Scene: scene, Partner: partner}
			placed, err := placement.Level(t.Context(), request)
			if err != nil {
				t.Fatalf("%s as %v: %v", level.Name, me, err)
			}
			if added := placed.Objects[0]; added.Kind != gravity.Checkpoint || added.Box.Centre() != partner {
				t.Errorf("%s as %v: the partner has no checkpoint", level.Name, me)
			}
			if placement.Touching(*placed.Start, partner) {
				t.Errorf("%s as %v: it starts inside the partner", level.Name, me)
			}

			offset := placed.Objects[1].Box.Min.Sub(firstOfKind(level.Objects, gravity.Wall).Box.Min)
			goal := firstOfKind(level.Objects, gravity.Goal)
			goal.Box = goal.Box.Move(offset)
			world := must(gravity.NewWorld(slices.Concat(scene, placed.Objects, []gravity.Object{goal})))
			from := gravity.State{Shared: gravity.Shared{Flips: 1}}
			from.Place(me, *placed.Start)
			from.Place(me.Other(), partner)
			for _, l := range gravity.Launchers {
				from.Bodies[l].Physics = l.JamPhysics()
			}
			if _, err := solver.Solve(t.Context(), world, solver.Options{From: &from}); err != nil {
				t.Errorf("%s as %v: %v", level.Name, me, err)
			}
		}
	}
}

func firstOfKind(objects []gravity.Object, kind gravity.Kind) gravity.Object {
	return objects[slices.IndexFunc(objects, func(o gravity.Object) bool { return o.Kind == kind })]
}
