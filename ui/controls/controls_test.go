package controls

import (
	"maps"
	"strings"
	"testing"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/ui/term"
)

// runScript feeds a pad one character of script a tick: a key's name, its capital
// for a release, '_' for Space or '.' for nothing. It returns one character of output a tick.
func runScript(pad Pad, script string, output func(*Pad) byte) string {
	var outputs []byte
	for _, r := range script {
		if r != '.' {
			name := term.KeyName(strings.ToLower(string(r)))
			if r == '_' {
				name = "space"
			}
			stroke := term.Stroke{Name: name, USKey: name, Release: r >= 'A' && r <= 'Z'}
			action, _ := Presets[0].Bindings.Find(stroke)
			pad.Stroke(stroke, action)
		}
		outputs = append(outputs, output(&pad))
	}
	return string(outputs)
}

func run(p *Pad) byte   { return "<.>"[p.Gravity().Steer+1] }
func drive(p *Pad) byte { return "v.^"[p.Bikes().Drive+1] }
func turn(p *Pad) byte  { return "<.>"[p.Bikes().Turn+1] }

func flip(p *Pad) byte {
	if p.Gravity().Flip {
		return '!'
	}
	return '.'
}

func TestSchemes(t *testing.T) {
	times := strings.Repeat
	for name, tc := range map[string]struct {
		releases     bool
		output       func(*Pad) byte
		script, want string
	}{
		"short repeat delay":      {false, run, "d" + times(".", 14) + times("d.", 30), times(">", 75)},
		"long repeat delay":       {false, run, "d" + times(".", 39) + times("d.", 30), times(">", 100)},
		"slow repeats":            {false, run, "d" + times(".", 29) + times("d.....", 10), times(">", 90)},
		"repeats end":             {false, run, "d.d.d.d..........", ">>>>>>>>>>>>>>..."},
		"flip keeps the run":      {false, run, "d.d.d.d._" + times(".", 60), times(">", 69)},
		"shot keeps the drive":    {false, drive, "w.w.w.w._" + times(".", 60), times("^", 69)},
		"opposite and stop":       {false, run, "d..a..s..", ">>><<<..."},
		"nudge":                   {false, run, "d.q.....", ">><<<<.."},
		"brake, then reverse":     {false, drive, "w.s.........s.x", "^^..........vv."},
		"steering press":          {false, turn, "a........", "<<<<<<..."},
		"fine steering":           {false, turn, "e....", ">>>.."},
		"steering repeats":        {false, turn, "d.d.d.d.d.d.....", ">>>>>>>>>>>>>..."},
		"held flip":               {false, flip, "_._._._._", "!.!......"},
		"hold and release":        {true, run, "d..d.D..", ">>>>>..."},
		"the later key wins":      {true, run, "d.a.A.D", ">><<>>."},
		"steering keeps driving":  {true, drive, "wa_A.W", "^^^^^."},
		"a repeat is not a flip":  {true, flip, "w.w.Ww", "!....!"},
		"a release of nothing":    {true, run, "Dd", ".>"},
		"steering stops with key": {true, turn, "a.A..", "<<..."},
	} {
		if got := runScript(Pad{Releases: tc.releases}, tc.script, tc.output); got != tc.want {
			t.Errorf("%s:\nkeys %s\n got %s\nwant %s", name, tc.script, got, tc.want)
		}
	}
}

func TestAllStrokesOfATickCount(t *testing.T) {
	pad := Pad{Releases: true}
	pad.Stroke(term.Stroke{USKey: "w"}, Up)
	pad.Stroke(term.Stroke{USKey: "w", Release: true}, Up)
	pad.Stroke(term.Stroke{USKey: "d"}, Right)
	pad.Stroke(term.Stroke{USKey: "space"}, Fire)
	want := bikes.Input{Turn: bikes.Right, Drive: bikes.Forward, Fire: true}
	if got := pad.Bikes(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestANudgeIsOneColumn(t *testing.T) {
	box := func(y, width fixed.Num) fixed.Box {
		return fixed.BoxAt(fixed.Vec{Y: y * fixed.One}, fixed.Vec{X: width * fixed.One, Y: fixed.One})
	}
	world, err := gravity.NewWorld([]gravity.Object{
		{Kind: gravity.Wall, Box: box(1, 20)}, {Kind: gravity.Wall, Box: box(-1, 20)},
		{Kind: gravity.Player, Box: box(0, 1)}, {Kind: gravity.Player, Part: gravity.Unreal, Box: box(0, 1)},
	})
	if err != nil {
		t.Fatal(err)
	}
	var pad Pad
	state := world.Start()
	for now := range 2 * tick.Second {
		if now == tick.Second {
			pad.Stroke(term.Stroke{}, NudgeRight)
		}
		in := pad.Gravity()
		world.Advance(&state, [2]gravity.Input{in, in})
	}
	for l, body := range state.Bodies {
		if body.Pos.X != fixed.Column {
			t.Errorf("%v moved %v m", gravity.Launcher(l), body.Pos.X.Float())
		}
	}
}

func TestNonLatinKeysAreFoundByPosition(t *testing.T) {
	hebrewQ := term.Stroke{Name: "/", USKey: "q", NonLatin: true}
	if action, _ := Presets[0].Bindings.Find(hebrewQ); action != NudgeLeft {
		t.Errorf("the Hebrew key in Q's position is %q", action)
	}
	saved := FromSaved(map[string]string{"fire": "м"})
	action, _ := saved.Find(term.Stroke{Name: "м", USKey: "v", NonLatin: true})
	if label := saved.Label(Fire); action != Fire || label != "V" {
		t.Errorf("a saved Cyrillic key is %q, labelled %q", action, label)
	}
}

func TestBindings(t *testing.T) {
	for _, preset := range Presets {
		if saved := FromSaved(preset.Bindings.ToSave()); !maps.Equal(saved, preset.Bindings) {
			t.Errorf("%s came back as %v", preset.Name, saved)
		}
	}
	if swapped := FromSaved(map[string]string{"left": "D"}); swapped[Left] != "d" || swapped[Right] != "a" {
		t.Errorf("taking a key that is in use gave %v", swapped)
	}
	for _, tc := range []struct {
		preset int
		stroke term.Stroke
	}{
		{0, term.Stroke{Name: "ф", USKey: "a"}},
		{1, term.Stroke{Name: "q", USKey: "q"}},
		{1, term.Stroke{Name: "q", USKey: "a"}},
		{2, term.Stroke{Name: "left"}},
	} {
		if action, _ := Presets[tc.preset].Bindings.Find(tc.stroke); action != Left {
			t.Errorf("%+v is %q", tc, action)
		}
	}
}
