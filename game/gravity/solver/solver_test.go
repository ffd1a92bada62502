package solver_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/levels"
)

// world reads a map, and before it any lines that define symbols.
func world(t testing.TB, text string) *gravity.World {
	t.Helper()
	if !strings.Contains(text, "map:") {
		text = "map:" + text
	}
	doc, err := levels.Parse("test.txt", []byte("format: 1\ngame: gravity\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	level, err := doc.Level()
	if err != nil {
		t.Fatal(err)
	}
	w, err := gravity.NewWorld(level.Objects)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// In airlock, each player must stand on a plate to hold the door for the other.
const airlock = `
##########################################
#  PP                dd              gg  #
#                    dd              gg  #
#  pp     tttt       dd      tttt    gg  #
##########################################`

// In cellar, Unity must break the glass floor, and Unreal the glass wall.
const cellar = `
##############################################
#  PP           ##############################
#               ##############################
#  pp           ##############################
#########::::::###############################
#                                   !!   gg  #
#                                   !!   gg  #
##############################################`

func TestRoutesAreFound(t *testing.T) {
	for name, text := range map[string]string{
		"plates": airlock,
		"glass":  cellar,
		"a trapdoor": `
########################
#    PP                #
#    pp                #
####~~~~################
#gggggggggg            #
########################`,
		"a start that kills at the first flip": `
#vvvvvvvvvvv############
#  pp               gg #
#                   gg #
#            ####   gg #
########################`,
		"a goal over the void": `
###########
#  PP
#  pp           gggg
###########     gggg`,
		"a lever that only a platform passes": `
= = platform unity travel 12,0 period 4s
map:
##########vvvvvvvvvvvvvvvvvvvvvvvv################
#  PP               ll                     dd gg #
#  pp               ll                     dd gg #
########========                  ################`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result, err := solver.Solve(t.Context(), world(t, text), solver.Options{})
			if err != nil || len(result.Route) == 0 || result.Time == 0 {
				t.Fatalf("%d moves, %v", len(result.Route), err)
			}
			for _, l := range gravity.Launchers {
				if len(result.Paths[l]) < 2 || !result.Reach[l].Arrived {
					t.Errorf("%v: a path of %d cells, arrived %v", l, len(result.Paths[l]), result.Reach[l].Arrived)
				}
			}
		})
	}
}

func TestNoRouteSaysHowFarEachGot(t *testing.T) {
	w := world(t, `
######################vvvvvvvvvv############
#  PP                                   gg #
#                                       gg #
#                                       gg #
#  pp                                   gg #
######################^^^^^^^^^^############`)
	result, err := solver.Solve(t.Context(), w, solver.Options{})
	if !errors.Is(err, solver.ErrNoRoute) || result.Route != nil {
		t.Fatalf("%d moves, %v", len(result.Route), err)
	}
	unity, unreal := result.Reach[gravity.Unity], result.Reach[gravity.Unreal]
	if unity.Arrived || unity.Nearest.X != 11*fixed.One || !unreal.Arrived {
		t.Errorf("at a gap that only Unreal can cross: %v, %v", unity.Nearest, unreal.Nearest)
	}

	w = world(t, cellar)
	blockedAt := map[gravity.Launcher]fixed.Num{gravity.Unity: 18 * fixed.One, gravity.Unreal: 8 * fixed.One}
	for physics, wall := range blockedAt {
		result, err := solver.Solve(t.Context(), w, solver.Options{From: solver.StartWithSamePhysics(w, physics)})
		reach := result.Reach[gravity.Unity]
		if !errors.Is(err, solver.ErrNoRoute) || reach.Arrived || reach.Nearest.X != wall-fixed.One/2 {
			t.Errorf("both with the physics of %v: %v, nearest at %v", physics, err, reach.Nearest.X.Float())
		}
	}
}

func TestAHumanPaceRefusesWhatOnlyAMachineCouldDo(t *testing.T) {
	// The start is a narrow floor between spikes, and the flip must come a metre from it, at a run.
	w := world(t, `
#vvvvvvvvvv^gggggggg#
#                   #
#                   #
#      pp           #
#^^^^^^##^^^^^^^^^^^#`)
	if _, err := solver.Solve(t.Context(), w, solver.Options{}); err != nil {
		t.Errorf("at any pace: %v", err)
	}
	if _, err := solver.Solve(t.Context(), w, solver.Options{Human: true}); !errors.Is(err, solver.ErrNoRoute) {
		t.Errorf("at a human pace: %v", err)
	}
}

func TestGemsAreTakenOnlyWhenAsked(t *testing.T) {
	w := world(t, `
########################
#**#   PP      gg      #
####   pp      gg      #
########################`)
	if _, err := solver.Solve(t.Context(), w, solver.Options{}); err != nil {
		t.Error(err)
	}
	if _, err := solver.Solve(t.Context(), w, solver.Options{Gems: true}); !errors.Is(err, solver.ErrNoRoute) {
		t.Errorf("with a walled-up gem: %v", err)
	}
}

func TestASearchCanBeLimitedWatchedAndCancelled(t *testing.T) {
	w, err := gravity.NewWorld(levels.Campaign()[2].Objects)
	if err != nil {
		t.Fatal(err)
	}
	result, err := solver.Solve(t.Context(), w, solver.Options{Limit: 1000})
	if !errors.Is(err, solver.ErrLimit) || result.States == 0 {
		t.Errorf("with a limit: %v after %d states", err, result.States)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var reports []solver.Progress
	_, err = solver.Solve(ctx, w, solver.Options{Progress: func(p solver.Progress) {
		reports = append(reports, p)
		cancel()
	}})
	if !errors.Is(err, context.Canceled) || len(reports) != 1 {
		t.Fatalf("%v after reports %v", err, reports)
	}
	if reports[0].Steps == 0 || reports[0].Limit != solver.DefaultLimit {
		t.Errorf("reported %+v", reports[0])
	}
}

func TestARouteDoesNotDependOnEarlierSearches(t *testing.T) {
	w := world(t, cellar)
	fresh, err := solver.Solve(t.Context(), w, solver.Options{Human: true})
	if err != nil {
		t.Fatal(err)
	}
	used := solver.New(w)
	if _, err := used.Restarts(t.Context(), solver.Options{}); err != nil {
		t.Fatal(err)
	}
	again, err := used.Solve(t.Context(), solver.Options{Human: true})
	if err != nil || !reflect.DeepEqual(fresh.Route, again.Route) {
		t.Errorf("%v\n%v\n%v", err, fresh.Route, again.Route)
	}
}

func TestRestartsCoverEachSideOfADoor(t *testing.T) {
	w := world(t, `
a = lever unity circuit 2
A = door unity circuit 2
map:
######################################
# aa   PP        dd     cc     AA gg #
# aa   pp   tt   dd     cc     AA gg #
######################################`)
	s := solver.New(w)
	restarts, err := s.Restarts(t.Context(), solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	past := 0
	for _, restart := range restarts {
		checkpoint := restart.Checkpoints[gravity.Unreal]
		body := restart.Restart().Bodies[gravity.Unreal]
		if checkpoint.X > 10*fixed.One && body.Pos.X > 10*fixed.One {
			past++
		}
	}
	if past == 0 || past == len(restarts) {
		t.Errorf("%d of %d restarts are past the door", past, len(restarts))
	}
}
