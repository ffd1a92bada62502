package play_test

import (
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/ui/play"
	"flipfire/ui/profile"
)

// figures returns a change that sets the time and the deaths of the attempt.
func figures(seconds tick.Count, deaths int32) func(*model.View) {
	return func(v *model.View) {
		v.State.Now = seconds * tick.Second
		v.State.Bodies[gravity.Unity].Deaths = deaths
	}
}

func unconfirmed(v *model.View) {
	v.Confirmed = false
	v.PartnerConfirmed = false
}

func withNextLevel(v *model.View) { v.Level.HasNext = true }

// expectRecord leaves a fakeGame, and fails unless the profile has these figures for its level.
func (w *window) expectRecord(wantTime time.Duration, wantDeaths int) {
	w.t.Helper()
	w.leave()
	record := w.store.Records[gravity.DigestOf(corridor("Corridor", 40).Objects)]
	took, _ := record.Time()
	deaths, _ := record.FewestDeaths()
	if took.Round(time.Second) != wantTime || deaths != wantDeaths {
		w.t.Errorf("the record is %v with %d deaths, want %v with %d", took, deaths, wantTime, wantDeaths)
	}
}

func TestAResultIsComparedWithTheRecordsBeforeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openFakeGame(t, model.Joined)
		game.change(figures(75, 2), toResult)
		w.expect("Level complete", "Time +1:15", "Deaths +2", "Gems +0/1")
		w.expectNo("best")
		game.change(toNewAttempt)
		game.change(figures(30, 5), toResult)
		w.expect("Time +0:30 +new best!", "Deaths +5 +best 2", "Gems +0/1 +best 0")
		game.change(toNewAttempt)
		game.change(figures(40, 1), toResult)
		w.expect("Time +0:40 +best 0:30", "Deaths +1 +new best!")
		w.expectRecord(30*time.Second, 1)
	})
}

func TestTheRecordHasTheConfirmedFigures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openFakeGame(t, model.Joined)
		game.change(figures(20, 0), toResult, unconfirmed)
		game.change(figures(21, 1), toResult)
		w.expectRecord(21*time.Second, 1)
	})
}

func TestAnUnconfirmedResultIsSavedWhenItIsLeft(t *testing.T) {
	inVirtualTime(t, "with the game", func(t *testing.T) {
		w, game := openFakeGame(t, model.Joined)
		game.change(figures(20, 3), toResult, unconfirmed)
		w.expectRecord(20*time.Second, 3)
	})
	inVirtualTime(t, "for a new attempt", func(t *testing.T) {
		w, game := openFakeGame(t, model.Joined)
		game.change(figures(20, 3), toResult, unconfirmed)
		game.change(toNewAttempt)
		game.change(figures(50, 9), toResult)
		w.expectRecord(20*time.Second, 3)
	})
}

func TestAHostsChoiceWaitsUntilTheGuestHasTheResult(t *testing.T) {
	for name, release := range map[string]func(*model.View){
		"the guest confirms": toResult,
		"the guest leaves":   func(v *model.View) { v.PartnerLeft = true },
	} {
		inVirtualTime(t, name, func(t *testing.T) {
			w, game := openFakeGame(t, model.Hosting)
			game.change(toResult, unconfirmed, withNextLevel)
			time.Sleep(settleTime)
			w.expect("Enter next level +R again")
			w.press(keyEnter)
			w.expect("Waiting for your partner")
			game.expectCalls(t)
			game.change(release)
			game.expectCalls(t, "Next")
		})
	}
}

func TestAResultSaysWhatThePartnerDoes(t *testing.T) {
	asks := func(request model.GuestRequest) func(*model.View) {
		return func(v *model.View) { v.GuestRequest = request }
	}
	for want, change := range map[string]func(*model.View){
		"bob left":                               func(v *model.View) { v.PartnerLeft = true },
		"No contact with bob":                    func(v *model.View) { v.Partner().Present = false },
		"bob is ready for the next level":        asks(model.RequestNext),
		"bob wants to play this level again":     asks(model.RequestRestart),
		"bob wants to swap launchers: press Tab": asks(model.RequestSwap),
	} {
		inVirtualTime(t, want, func(t *testing.T) {
			w, game := openFakeGame(t, model.Hosting)
			game.change(toResult, change)
			w.expectRow(1, want)
		})
	}
}

func TestTheLastLevelLeadsAHostToTheRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openFakeGame(t, model.Hosting)
		game.change(toResult)
		time.Sleep(settleTime)
		w.expect("Enter done")
		w.press(keyEnter)
		w.expect("Up/Down level")
	})
}

func TestAnOfflineCampaignEndsAfterItsLastLevel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := new(profile.Store)
		game := newOffline(corridor("First", 6), corridor("Second", 8))
		w := openGravity(t, game, play.GravityOptions{Couch: true}, windowOptions{store: store})
		for _, result := range []string{"(?s)First.*Enter next level", "(?s)Second.*Enter done"} {
			w.press("d" + keyRight)
			w.Await(result)
			time.Sleep(settleTime)
			w.press(keyEnter)
		}
		w.expectCleanReturn()
		if len(store.Records) != 2 {
			t.Errorf("the records are %v", store.Records)
		}
	})
}
