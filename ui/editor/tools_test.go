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
	h := edit(t, room)
	for _, part := range gravity.Launchers {
		for kind := range gravity.KindCount {
			h.goTo(8, 2)
			h.clickOn(" " + part.Title() + " ")
			h.press("1" + strings.Repeat(" tab", int(kind)) + " space")
			if o, _, _ := h.objectAt(h.cursor); o.Kind != kind || o.Part != part {
				t.Errorf("drew %s, want %s %s", levels.FormatObjectSpec(o), kind, part)
			}
			h.press("u")
			if string(h.content) != room {
				t.Fatalf("undo left:\n%s", h.content)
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
		"fill": {6, 2, "v right right down space", []string{
			"##    ###           gg##\n; a note between rows\n##    ###  ",
		}},
		"shift marks a box": {6, 2, "o shift-right shift-right space", []string{"##    %%%  "}},
		"border": {6, 1, "v down down right right right right right b", []string{
			"##PP  ######", "##    ##  ##",
		}},
		"erase part of a wall": {6, 0, "x", []string{"######  ################"}},
		"erase an object": {21, 3, "delete", []string{
			"##pp                  ##", "##PP                  ##   ; the ceiling",
		}},
		"eraser": {0, 5, "shift-tab v right right space", []string{"\n   #####################\n"}},
		"move":   {20, 2, "m left left left space", []string{"##pp             gg   ##"}},
		"copy twice": {20, 2, "c left left left space left left left space", []string{
			"##pp          gg gg gg##",
		}},
		"a player moves":       {8, 4, "4 space", []string{"##      pp          gg##"}},
		"owner":                {20, 2, "a o", []string{"##pp                GG##"}},
		"spikes face outwards": {8, 1, "2 space down down down space", []string{"##PP    vv", "##pp    ^^"}},
		"turned spikes":        {8, 4, "2 t space", []string{"##pp    >>"}},
		"eyedropper":           {20, 2, "i left left left space", []string{"##               gg gg##"}},
		"a door on the floor":  {8, 4, "8 space", []string{"##pp    dd          gg##\n########################"}},
		"the map grows": {-2, -2, "space", []string{
			"map:\n##\n\n  ########################\n  ##PP                gg##   ; the ceiling",
		}},
		"redo": {8, 2, "space u y", []string{"##      ##  "}},
	} {
		t.Run(name, func(t *testing.T) {
			h := edit(t, room)
			h.goTo(c.x, c.y)
			h.press(c.keys)
			h.wantText(append(c.want, "; my first level\n", "; a note between rows\n")...)
		})
	}
}

func TestLeversAndDoorsPairUpAndCanBeLinked(t *testing.T) {
	h := edit(t, room)
	for i, key := range []string{"6", "8", "6", "8"} {
		h.goTo(5+3*i, 4)
		h.press(key + " space")
	}
	h.wantObject(8, 4, "door unity circuit 1")
	h.wantObject(14, 4, "door unity circuit 2")
	h.goTo(5, 4)
	h.press("l left space")
	h.wantOnScreen("That is not the door")
	h.press("tab tab space")
	h.wantObject(14, 4, "door unity circuit 1")
	if strings.Contains(string(h.content), "= door") {
		t.Errorf("a symbol that is no longer used stays:\n%s", h.content)
	}
	h.press("+ +")
	h.wantOnScreen("1 problem")
	h.goTo(4, 1)
	h.press("f")
	if h.cursor != image.Pt(14, 2) {
		t.Errorf("the problem led to %v", h.cursor)
	}
	h.wantOnScreen("circuit 3, which has no lever")
}

func TestMotion(t *testing.T) {
	h := edit(t, room)
	h.goTo(4, 2)
	h.press("0 space l right right right right right right space")
	h.wantObject(4, 2, "platform unity travel 3,0 period 2s")
	h.wantOnScreen("========~~~~~~")
	h.press("+ e")
	h.wantOnScreen("travel 3,0 period 2.5s")
	h.submitText("platform nobody")
	h.wantOnScreen("say whose part")
	h.submitText("hazard unreal travel 0,1 period 3s phase 1s")
	h.wantObject(11, 2, "hazard unreal travel 0,1 period 3s phase 1s")
}

func TestObjectsOffTheGrid(t *testing.T) {
	h := edit(t, strings.Replace(room, "map:", "object: gem unity at -3.125,2.25 ; far out\nmap:", 1))
	h.goTo(-6, 2)
	h.press("m up space a o")
	h.wantText("object: gem unreal at -3.125,1.25 size 1,1", "; far out")
	h.press("esc up up space")
	h.wantText("at -0.125,2.25 size")
	h.press("down down x")
	if len(h.offGrid) > 0 {
		t.Errorf("not erased: %v", h.offGrid)
	}
}

func TestMouse(t *testing.T) {
	h := edit(t, room)
	h.clickOn("glass")
	h.clickOn("Unreal")
	h.dragCells(tcell.ButtonPrimary, image.Pt(8, 3), image.Pt(9, 3), image.Pt(6, 2))
	h.wantText("##    !!!           gg##\n; a note between rows\n##    !!!  ")
	h.dragCells(tcell.ButtonSecondary, image.Pt(7, 3))
	h.dragCells(tcell.ButtonPrimary, image.Pt(7, 3), image.Pt(12, 4))
	h.wantText("##pp       !!!      gg##")
	h.dragCells(tcell.ButtonSecondary, image.Pt(10, 2), image.Pt(14, 4))
	h.clickOn("x erase")
	if string(h.content) != room {
		t.Fatalf("erasing left:\n%s", h.content)
	}
	h.clickOn("? help")
	h.clickOn("undo")
	h.clickOn("q leave")
	h.clickOn("save and leave")
	wantFile(t, h.file.path, string(h.content))
	if !h.done || !strings.Contains(string(h.content), "!!!") {
		t.Errorf("done is %v, with:\n%s", h.done, h.content)
	}
}

func TestScrolling(t *testing.T) {
	h := edit(t, crowdedLevel(image.Pt(200, 60)))
	h.press("end end end end end pgdn pgdn pgdn pgdn")
	if !h.cursor.In(h.view.visibleCells()) || h.cursor.X < 190 || h.cursor.Y < 55 {
		t.Fatalf("the cursor is at %v, and the view at %v", h.cursor, h.view.visibleCells())
	}
	before := h.view.origin
	h.mouse(image.Pt(40, 10), tcell.WheelUp)
	if h.view.origin.Y >= before.Y {
		t.Error("the wheel does not scroll")
	}
	h.mouse(image.Pt(h.view.frame.Min.X, h.view.frame.Max.Y), tcell.ButtonPrimary)
	if h.view.origin.X > 0 {
		t.Errorf("the bar scrolled to %v", h.view.origin)
	}
}

func TestArena(t *testing.T) {
	h := openAs(t, filepath.Join(newHome(t), "new", "arena.txt"), levels.Bikes)
	var played *bikes.Arena
	h.playtest.Arena = func(_ context.Context, arena *bikes.Arena) error {
		played = arena
		return nil
	}
	h.goTo(1, 1)
	h.press("2 space p")
	h.wantOnScreen("spawn point 2 needs a free cell")
	h.press("right space 5 down space p s")
	saved, err := levels.LoadArena(h.file.path)
	if err != nil || played == nil {
		t.Fatalf("played %v, and loading gave %v", played, err)
	}
	if saved.Walls != played.Walls || !saved.Walls[2][2] || saved.Spawns[1] != (bikes.Cell{Column: 2, Row: 1}) {
		t.Fatalf("played %v, saved %v", played, saved)
	}
}

func TestPlaytestStartsAtTheCursor(t *testing.T) {
	h := edit(t, strings.ReplaceAll(room, "gg", "  "))
	var starts []*fixed.Vec
	h.playtest.Level = func(_ context.Context, _ gravity.Level, at *fixed.Vec) error {
		starts = append(starts, at)
		return nil
	}
	h.goTo(8, 0)
	h.press("p")
	h.wantOnScreen("Move the cursor to an empty place")
	h.goTo(21, 2)
	h.press("p g")
	if len(starts) != 2 || *starts[0] != levels.CellBox(20, 2, 2, 1).Centre() || starts[1] != nil {
		t.Errorf("started at %v", starts)
	}
}

func TestSolver(t *testing.T) {
	h := edit(t, room)
	solve := func() {
		h.press("r")
		<-h.solverRun.done
		h.send(term.Event{})
	}
	solve()
	h.wantOnScreen("Solved in")
	h.wantOnScreen("* * * *")
	h.goTo(10, 1)
	h.press("v down down down space")
	solve()
	h.wantOnScreen("No route. Unity gets to 9,")
	h.press("esc r esc")
	if h.solverRun != nil || h.done {
		t.Error("Esc does not stop just the solver")
	}
}

func TestHelpFitsTheSmallestWindow(t *testing.T) {
	h := edit(t, room)
	h.screen = canvas.New(term.MinWidth, term.MinHeight)
	h.press("shift-tab")
	h.wantOnScreen("wall")
	h.wantOnScreen("eraser")
	h.press("?")
	for _, command := range h.commands() {
		h.wantOnScreen(command.key + " " + command.label)
	}
}

// After any input, the editor has the objects that the saved file would give, and undoing
// everything restores the original.
func TestAnyInputCanBeUndone(t *testing.T) {
	folder := newHome(t)
	keys := strings.Fields("left right up down shift-left shift-down home end pgup pgdn space space tab " +
		"v b a x m c i u y o l t + - e f z 2 4 6 8 0 ?")
	files := []string{
		room,
		strings.Replace(room, "map:", "object: door unity at -3.125,2.25\nmap:", 1),
		string(levels.Template(levels.Bikes, "a").Bytes()),
	}
	buttons := []tcell.ButtonMask{tcell.ButtonNone, tcell.ButtonPrimary, tcell.ButtonSecondary, tcell.WheelDown}
	rapid.Check(t, func(r *rapid.T) {
		content := rapid.SampledFrom(files).Draw(r, "file")
		h := openAs(t, createFile(t, filepath.Join(folder, "level.txt"), content), levels.Gravity)
		h.drafts.paths = nil
		for range 25 {
			if rapid.Bool().Draw(r, "key") {
				h.press(rapid.SampledFrom(keys).Draw(r, "name"))
			} else if !h.showingHelp {
				at := image.Pt(rapid.IntRange(0, 79).Draw(r, "x"), rapid.IntRange(0, 21).Draw(r, "y"))
				h.mouse(at, rapid.SampledFrom(buttons).Draw(r, "buttons"))
			}
		}
		doc, err := parseEditable("saved", h.content)
		if err != nil || !slices.Equal(newSnapshot(doc).objects, h.objects) {
			r.Fatalf("%v, or other objects, from:\n%s", err, h.content)
		}
		for len(h.history.undo) > 0 {
			h.undo()
		}
		if string(h.content) != content {
			r.Fatalf("undo left:\n%s", h.content)
		}
	})
}
