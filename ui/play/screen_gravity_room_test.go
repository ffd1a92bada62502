package play_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/ui/play"
)

// openRoom returns a waiting room whose levels are Corridor, which is picked, and then others.
func openRoom(t *testing.T, role model.Role, others ...play.LevelChoice) (*window, *fakeGame) {
	game := newFakeGame(role)
	toRoom(&game.view)
	options := play.GravityOptions{
		Invitation: func() []string { return []string{"Join at 192.0.2.1"} },
		Levels:     append([]play.LevelChoice{play.NewLevelChoice(corridor("Corridor", 40))}, others...),
	}
	return openGravity(t, game, options, windowOptions{}), game
}

// slowFile returns a level on disk that takes a time to read.
func slowFile(title string, delay time.Duration) play.LevelChoice {
	open := func() (gravity.Level, error) {
		time.Sleep(delay)
		return corridor(title, 10), nil
	}
	return play.LevelChoice{Name: title, Title: title, Open: open, OnDisk: true}
}

func TestTheRoomSaysWhatItWaitsFor(t *testing.T) {
	absent := func(v *model.View) { v.Partner().Present = false }
	receiving := func(v *model.View) {
		v.Phase = model.Receiving
		v.Percent = 42
	}
	for want, tc := range map[string]struct {
		role   model.Role
		change func(*model.View)
	}{
		"starts when both of you are ready":  {model.Hosting, toRoom},
		"Waiting for a partner":              {model.Hosting, absent},
		"Connecting to the host":             {model.Joined, absent},
		"Transferring the level: 42%":        {model.Joined, receiving},
		"No contact with bob":                {model.Joined, toPause},
		"Waiting for the partner's level":    {model.Classic, toRoom},
		"the host to let you in":             {model.Joined, func(v *model.View) { v.AwaitingPermission = true }},
		"bob is still looking at the result": {model.Hosting, func(v *model.View) { v.PartnerOnResult = true }},
		"cy left":                            {model.Hosting, func(v *model.View) { v.Notice = "cy left" }},
	} {
		inVirtualTime(t, want, func(t *testing.T) {
			w, game := openRoom(t, tc.role)
			game.change(tc.change)
			w.expect(want)
		})
	}
}

func TestAGuestReadiesAndSwapsButPicksNoLevel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openRoom(t, model.Joined, play.NewLevelChoice(corridor("Second", 10)))
		w.expect(`Unity +stops dead.* ada \(you\) +not ready`, "Unreal +slides.* bob +not ready")
		w.expect(`Corridor\W+Run right`)
		w.expectNo("Second|Up/Down")
		w.press(keyEnter)
		w.expect(`\(you\) +READY`)
		w.press(keyEnter, keyDown, keyTab)
		w.expect(`\(you\) +not ready`)
		game.expectCalls(t, "Swap")
	})
}

func TestAGuestWhoAwaitsPermissionHasNoKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openRoom(t, model.Joined)
		game.change(func(v *model.View) { v.AwaitingPermission = true })
		w.press(keyEnter, keyTab)
		w.expectNo("READY|Enter ready")
		game.expectCalls(t)
	})
}

func TestAHostCannotBeReadyForALevelThatFailsToOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken := play.LevelChoice{Name: "broken", Title: "Broken", Open: func() (gravity.Level, error) {
			return gravity.Level{}, errors.New("line 3: no goal")
		}}
		w, game := openRoom(t, model.Hosting, broken, play.NewLevelChoice(corridor("Third", 10)))
		w.expect("Join at 192.0.2.1", "Up/Down level")
		w.press(keyDown, keyEnter)
		w.expect("line 3: no goal", `\(you\) +not ready`)
		game.expectCalls(t)
		w.press(keyDown, keyEnter)
		w.expectNo("no goal")
		w.expect(`\(you\) +READY`)
		game.expectCalls(t, "Pick Third")
	})
}

func TestAHostIsReadyOnlyOnceTheFileHasBeenRead(t *testing.T) {
	for name, keys := range map[string][]string{
		"ready before picking": {keyEnter, keyDown},
		"ready while reading":  {keyDown, keyEnter},
	} {
		inVirtualTime(t, name, func(t *testing.T) {
			w, game := openRoom(t, model.Hosting, slowFile("Slow", 5*time.Second))
			w.press(keys...)
			w.expect(`\(you\) +not ready`)
			game.expectCalls(t)
			time.Sleep(5 * time.Second)
			w.expect(`\(you\) +READY`, `Slow +- +- +0/1`)
			game.expectCalls(t, "Pick Slow")
		})
	}
}

func TestAFileThatTheCursorHasLeftIsNotPicked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openRoom(t, model.Hosting, slowFile("Passed", 3*time.Second), slowFile("Wanted", time.Second))
		w.press(keyDown, keyDown)
		time.Sleep(5 * time.Second)
		game.expectCalls(t, "Pick Wanted")
	})
}

func TestTheCursorFollowsALevelThatChangedWithoutIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		second := corridor("Second", 10)
		w, game := openRoom(t, model.Hosting, play.NewLevelChoice(second), play.NewLevelChoice(corridor("Third", 10)))
		game.change(toNewAttempt)
		game.change(toRoom, func(v *model.View) { v.Level = model.InfoOf(second, false) })
		time.Sleep(settleTime)
		w.press(keyDown)
		game.expectCalls(t, "Pick Third")
	})
}
