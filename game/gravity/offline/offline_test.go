package offline_test

import (
	"testing"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/offline"
	"flipfire/game/tick"
	"flipfire/levels"
)

const hall = `format: 1
game: gravity
map:
####################################
## PP                           GG##
##                                ##
## pp                           gg##
####################################
`

func TestPauseFinishAndNext(t *testing.T) {
	document, err := levels.Parse("hall.txt", []byte(hall))
	if err != nil {
		t.Fatal(err)
	}
	level, err := document.Level()
	if err != nil {
		t.Fatal(err)
	}
	level.Name = levels.Campaign()[0].Name
	start := levels.CellBox(20, 2, 2, 1).Centre()
	game, err := offline.New(offline.Options{Level: level, Start: &start, After: levels.After})
	if err != nil {
		t.Fatal(err)
	}
	view := game.View()
	runRight := func(ticks tick.Count) {
		for range ticks {
			game.Tick(model.Inputs{{Steer: gravity.GoRight}, {Steer: gravity.GoRight}})
		}
	}

	game.Pause(true)
	runRight(10)
	if view.Time() != 0 || view.Self().Body.Pos != start {
		t.Errorf("paused at %v, after %v", view.Self().Body.Pos, view.Time())
	}
	game.Pause(false)
	runRight(5 * tick.Second)
	if view.Phase != model.Complete {
		t.Fatalf("the game is %v", view.Phase)
	}
	game.Next()
	atStart := view.Phase == model.Playing && *view.State == view.World.Start()
	if !atStart || view.Level.Name != levels.Campaign()[1].Name {
		t.Errorf("next is %+v", view)
	}
}
