package play_test

import (
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity/model"
)

func TestAKeyOfTheRoomDoesNotFlipAsTheLevelStarts(t *testing.T) {
	for name, tc := range map[string]struct {
		role       model.Role
		key        string
		earlyFlips int
	}{
		"Enter makes ready":             {model.Joined, keyEnter, 0},
		"a host's Up picks a level":     {model.Hosting, keyUp, 0},
		"a guest's Up has no other use": {model.Joined, keyUp, 1},
		"Space has no other use":        {model.Hosting, " ", 1},
	} {
		inVirtualTime(t, name, func(t *testing.T) {
			w, game := openFakeGame(t, tc.role)
			game.change(toRoom)
			game.change(toNewAttempt)
			w.press(tc.key)
			game.expectFlips(t, tc.earlyFlips)
			w.press(tc.key)
			game.expectFlips(t, 1)
		})
	}
}

func TestAKeyOfPlayDoesNotDismissAResult(t *testing.T) {
	for key, call := range map[string]string{keyEnter: "Next", keyTab: "Swap", "r": "Restart"} {
		inVirtualTime(t, call, func(t *testing.T) {
			w, game := openFakeGame(t, model.Joined)
			game.change(toResult)
			w.press(key)
			game.expectCalls(t)
			w.press(key)
			game.expectCalls(t, call)
		})
	}
}

func TestTheGuardLastsWhileKeysKeepComing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openFakeGame(t, model.Joined)
		game.change(toResult)
		for range 20 { // two keys in turn, which the terminal's filter of repeats lets through
			w.Type("r" + keyTab)
			time.Sleep(100 * time.Millisecond)
		}
		game.expectCalls(t)
	})
}

func TestATapStopsSteering(t *testing.T) {
	for name, change := range map[string]func(*model.View){
		"in a new attempt": toNewAttempt,
		"on a result":      toResult,
		"at a death":       func(v *model.View) { v.Self().Body.RespawnTicks = 1 },
	} {
		inVirtualTime(t, name, func(t *testing.T) {
			w, game := openFakeGame(t, model.Joined)
			w.press("d")
			game.expectSteering(t, true)
			game.change(change)
			game.expectSteering(t, false)
		})
	}
}

func TestATapOutlastsOnlyAShortPause(t *testing.T) {
	for pause, steers := range map[time.Duration]bool{time.Second: true, 3 * time.Second: false} {
		inVirtualTime(t, pause.String(), func(t *testing.T) {
			w, game := openFakeGame(t, model.Joined)
			w.press("d")
			game.change(toPause)
			time.Sleep(pause)
			game.change(toPlay)
			game.expectSteering(t, steers)
		})
	}
}

func TestTabInPlaySwapsBodiesOnlyForASoloPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		solo, game := openFakeGame(t, model.Alone)
		solo.press("d", keyTab)
		game.expectCalls(t, "Swap")
		game.expectSteering(t, false)

		host, game := openFakeGame(t, model.Hosting)
		host.press("d", keyTab)
		game.expectCalls(t)
		game.expectSteering(t, true)
	})
}
