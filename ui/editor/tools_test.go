package editor

import (
	"context"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"pgregory.net/rapid"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/term"
)

func TestPaletteDrawsEveryKindForBothParts(t *testing.T) {
	u := edit(t, room)
	for _, part := range gravity.Launchers {
		for kind := range gravity.KindCount {
			u.goTo(8, 2)
			u.clickOn(" " + part.Title() + " ")
			u.keys("1" + strings.Repeat(" tab", int(kind)) + " space")
			if o, _, _ := u.objectAt(u.cursor); o.Kind != kind || o.Part != part {
				t.Errorf("drew %s, want %s %s", levels.FormatObjectSpec(o), kind, part)
			}
			if u.keys("u"); string(u.content) != room {
				t.Fatalf("undo left:\n%s", u.content)
			}
		}
	}
}

func TestKeysChangeTheMap(t *testing.T) {
	for name, c := range map[string]struct {
		x, y int
		keys string
		want []string
	}{
		"fill":                {6, 2, "v right right down space", []string{"##    ###           gg##\n; a note between rows\n##    ###  "}},
		"shift marks a box":   {6, 2, "o shift-right shift-right space", []string{"##    %%%  "}},
		"border":              {6, 1, "v down down right right right right right b", []string{"##PP  ######", "##    ##  ##"}},
		"erase a dab of wall": {6, 0, "x", []string{"######  ################"}},
		"erase an object":     {21, 3, "delete", []string{"##pp                  ##", "##PP                  ##   ; the ceiling"}},
		"eraser":              {0, 5, "shift-tab v right right space", []string{"\n   #####################\n"}},
		"move":                {20, 2, "m left left left space", []string{"##pp             gg   ##"}},
		"copy twice":          {20, 2, "c left left left space left left left space", []string{"##pp          gg gg gg##"}},
		"a player moves":      {8, 4, "4 space", []string{"##      pp          gg##"}},
		"owner":               {20, 2, "a o", []string{"##pp                GG##"}},
		"spikes lean on wall": {8, 1, "2 space down down down space", []string{"##PP    vv", "##pp    ^^"}},
		"turned spikes":       {8, 4, "2 t space", []string{"##pp    >>"}},
		"pick up":             {20, 2, "i left left left space", []string{"##               gg gg##"}},
		"a door stands":       {8, 4, "8 space", []string{"##pp    dd          gg##\n########################"}},
		"the map grows":       {-2, -2, "space", []string{"map:\n##\n\n  ########################\n  ##PP                gg##   ; the ceiling"}},
		"redo":                {8, 2, "space u y", []string{"##      ##  "}},
	} {
		t.Run(name, func(t *testing.T) {
			u := edit(t, room)
			u.goTo(c.x, c.y)
			u.keys(c.keys)
			u.wantText(append(c.want, "; my first level\n", "; a note between rows\n")...)
		})
	}
}

func TestLeversAndDoorsPairUpAndCanBeLinked(t *testing.T) {
	u := edit(t, room)
	for i, key := range []string{"6", "8", "6", "8"} {
		u.goTo(5+3*i, 4)
		u.keys(key + " space")
	}
	u.wantObject(8, 4, "door unity circuit 1")
	u.wantObject(14, 4, "door unity circuit 2")
	u.goTo(5, 4)
	u.keys("l left space")
	u.sees("That is not the door")
	u.keys("tab tab space")
	u.wantObject(14, 4, "door unity circuit 1")
	if strings.Contains(string(u.content), "= door") {
		t.Errorf("a symbol that is no longer used stays:\n%s", u.content)
	}
	u.keys("+ +")
	u.sees("1 fault")
	u.goTo(4, 1)
	if u.keys("f"); u.cursor != image.Pt(14, 2) {
		t.Errorf("the fault led to %v", u.cursor)
	}
	u.sees("circuit 3, which has no lever")
}

func TestMotion(t *testing.T) {
	u := edit(t, room)
	u.goTo(4, 2)
	u.keys("0 space l right right right right right right space")
	u.wantObject(4, 2, "platform unity travel 3,0 period 2s")
	u.sees("========~~~~~~")
	u.keys("+ e")
	u.sees("travel 3,0 period 2.5s")
	u.enter("platform nobody")
	u.sees("say whose part")
	u.enter("hazard unreal travel 0,1 period 3s phase 1s")
	u.wantObject(11, 2, "hazard unreal travel 0,1 period 3s phase 1s")
}

func TestObjectsOffTheGrid(t *testing.T) {
	u := edit(t, strings.Replace(room, "map:", "object: gem unity at -3.125,2.25 ; far out\nmap:", 1))
	u.goTo(-6, 2)
	u.keys("m up space a o")
	u.wantText("object: gem unreal at -3.125,1.25 size 1,1", "; far out")
	u.keys("esc up up space")
	u.wantText("at -0.125,2.25 size")
	u.keys("down down x")
	if len(u.loose) > 0 {
		t.Errorf("not erased: %v", u.loose)
	}
}

func TestMouse(t *testing.T) {
	u := edit(t, room)
	u.clickOn("glass")
	u.clickOn("Unreal")
	u.dragCells(tcell.ButtonPrimary, image.Pt(8, 3), image.Pt(9, 3), image.Pt(6, 2))
	u.wantText("##    !!!           gg##\n; a note between rows\n##    !!!  ")
	u.dragCells(tcell.ButtonSecondary, image.Pt(7, 3))
	u.dragCells(tcell.ButtonPrimary, image.Pt(7, 3), image.Pt(12, 4))
	u.wantText("##pp       !!!      gg##")
	u.dragCells(tcell.ButtonSecondary, image.Pt(10, 2), image.Pt(14, 4))
	u.clickOn("x erase")
	if string(u.content) != room {
		t.Fatalf("erasing left:\n%s", u.content)
	}
	u.clickOn("? help")
	u.clickOn("undo")
	u.clickOn("q leave")
	u.clickOn("save and leave")
	if wantFile(t, u.file.path, string(u.content)); !u.left || !strings.Contains(string(u.content), "!!!") {
		t.Errorf("left is %v, with:\n%s", u.left, u.content)
	}
}

func TestScrolling(t *testing.T) {
	u := edit(t, crowded(image.Pt(200, 60)))
	u.keys("end end end end end pgdn pgdn pgdn pgdn")
	if !u.cursor.In(u.view.cells()) || u.cursor.X < 190 || u.cursor.Y < 55 {
		t.Fatalf("the cursor is at %v, and the view at %v", u.cursor, u.view.cells())
	}
	before := u.view.corner
	if u.mouse(image.Pt(40, 10), tcell.WheelUp); u.view.corner.Y >= before.Y {
		t.Error("the wheel does not scroll")
	}
	if u.mouse(image.Pt(u.view.frame.Min.X, u.view.frame.Max.Y), tcell.ButtonPrimary); u.view.corner.X > 0 {
		t.Errorf("the bar scrolled to %v", u.view.corner)
	}
}

func TestArena(t *testing.T) {
	u := openAs(t, filepath.Join(newHome(t), "new", "arena.txt"), levels.Bikes)
	var played *bikes.Arena
	u.playtest.Arena = func(_ context.Context, arena *bikes.Arena) error { played = arena; return nil }
	u.goTo(1, 1)
	u.keys("2 space p")
	u.sees("spawn point 2 needs a free cell")
	u.keys("right space 5 down space p s")
	saved, err := levels.LoadArena(u.file.path)
	if err != nil || played == nil || saved.Walls != played.Walls || !saved.Walls[2][2] || saved.Spawns[1] != (bikes.Cell{Column: 2, Row: 1}) {
		t.Fatalf("played %v, saved %v, %v", played, saved, err)
	}
}

func TestPlaytestStartsAtTheCursor(t *testing.T) {
	u := edit(t, strings.ReplaceAll(room, "gg", "  "))
	var starts []*fixed.Vec
	u.playtest.Level = func(_ context.Context, _ gravity.Level, at *fixed.Vec) error {
		starts = append(starts, at)
		return nil
	}
	u.goTo(8, 0)
	u.keys("p")
	u.sees("Move the cursor to an empty place")
	u.goTo(21, 2)
	if u.keys("p g"); len(starts) != 2 || *starts[0] != levels.CellBox(20, 2, 2, 1).Centre() || starts[1] != nil {
		t.Errorf("started at %v", starts)
	}
}

func TestSolver(t *testing.T) {
	u := edit(t, room)
	solve := func() {
		u.keys("r")
		<-u.search.done
		u.do(term.Event{})
	}
	solve()
	u.sees("Solved in")
	u.sees("* * * *")
	u.goTo(10, 1)
	u.keys("v down down down space")
	solve()
	u.sees("No route. Unity gets to 9,")
	if u.keys("esc r esc"); u.search != nil || u.left {
		t.Error("Esc does not stop just the solver")
	}
}

func TestHelpFitsTheSmallestWindow(t *testing.T) {
	u := edit(t, room)
	u.screen = canvas.New(term.MinWidth, term.MinHeight)
	u.keys("shift-tab")
	u.sees("wall")
	u.sees("eraser")
	u.keys("?")
	for _, command := range u.commands() {
		u.sees(command.key + " " + command.does)
	}
}

// Whatever is pressed, the screen shows what the saved file would mean, and undo leads back.
func TestAnyInputCanBeUndone(t *testing.T) {
	folder := newHome(t)
	keys := strings.Fields("left right up down shift-left shift-down home end pgup pgdn space space tab v b a x m c i u y o l t + - e f z 2 4 6 8 0 ?")
	files := []string{room, strings.Replace(room, "map:", "object: door unity at -3.125,2.25\nmap:", 1), string(levels.Template(levels.Bikes, "a").Bytes())}
	buttons := []tcell.ButtonMask{tcell.ButtonNone, tcell.ButtonPrimary, tcell.ButtonSecondary, tcell.WheelDown}
	rapid.Check(t, func(r *rapid.T) {
		content := rapid.SampledFrom(files).Draw(r, "file")
		u := openAs(t, put(t, filepath.Join(folder, "level.txt"), content), levels.Gravity)
		u.drafts.places = nil
		for range 25 {
			if rapid.Bool().Draw(r, "key") {
				u.keys(rapid.SampledFrom(keys).Draw(r, "name"))
			} else if !u.helping {
				at := image.Pt(rapid.IntRange(0, 79).Draw(r, "x"), rapid.IntRange(0, 21).Draw(r, "y"))
				u.mouse(at, rapid.SampledFrom(buttons).Draw(r, "buttons"))
			}
		}
		doc, err := parse("saved", u.content)
		if err != nil || !slices.Equal(newSheet(doc).objects, u.objects) {
			r.Fatalf("%v, or other objects, from:\n%s", err, u.content)
		}
		for len(u.history.past) > 0 {
			u.undo()
		}
		if string(u.content) != content {
			r.Fatalf("undo left:\n%s", u.content)
		}
	})
}
