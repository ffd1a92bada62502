package play_test

import (
	"errors"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity/model"
	"flipfire/net/gravity/peer"
	"flipfire/ui/play"
)

func TestTheMenuAndHelpPauseAnOfflineGame(t *testing.T) {
	for name, keys := range map[string]struct{ open, title, close string }{
		"the menu, closed by Esc":    {keyEscape, "Menu", keyEscape},
		"the menu, closed by Resume": {keyEscape, "Menu", keyEnter},
		"help by ?, closed by Enter": {"?", "Help", keyEnter},
		"help by F1, closed by ?":    {keyF1, "Help", "?"},
	} {
		inVirtualTime(t, name, func(t *testing.T) {
			w := openGravity(t, newOffline(corridor("Corridor", 40)), play.GravityOptions{}, windowOptions{})
			time.Sleep(settleTime / 2)
			w.press(keys.open)
			time.Sleep(5 * time.Second)
			w.expect(keys.title)
			w.expectRow(0, "0:01")
			w.press(keys.close)
			w.expectNo(keys.title)
			w.expectRow(0, "Unity v .* 0:02")
		})
	}
}

func TestAnOnlineGameGoesOnBehindTheMenuWithoutItsKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openFakeGame(t, model.Joined)
		w.press("d")
		game.expectSteering(t, true)
		w.press(keyEscape)
		game.expectSteering(t, false)
		w.press("a", " ", keyUp, keyDown, "q")
		game.expectSteering(t, false)
		w.press(keyEnter)
		w.expectNo("Menu")
		game.expectFlips(t, 0)
	})
}

func TestEscNeverLeavesAGravityScreen(t *testing.T) {
	for name, toScreen := range map[string]func(*model.View){"room": toRoom, "play": toPlay, "result": toResult} {
		inVirtualTime(t, name, func(t *testing.T) {
			w, game := openFakeGame(t, model.Hosting)
			game.change(toScreen)
			for range 3 {
				w.press(keyEscape)
				w.expect("Resume")
				w.press(keyEscape)
				w.expectNo("Resume")
			}
			w.expectRunning()
			w.leave()
		})
	}
}

func TestEscClosesHelpAndThenEndsAPlaytest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := openGravity(t, newOffline(corridor("Corridor", 40)), play.GravityOptions{}, windowOptions{playtest: true})
		w.expect("Esc edit")
		w.press("?", keyEscape)
		w.expectRunning()
		w.press(keyEscape)
		w.expectCleanReturn()
	})
}

func TestAGameThatEndsBehindTheMenuReturnsItsError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openFakeGame(t, model.Joined)
		w.press(keyEscape)
		game.change(func(v *model.View) {
			v.Phase = model.Ended
			v.Err = peer.ErrHostLeft
		})
		if err := w.awaitReturn(); !errors.Is(err, peer.ErrHostLeft) {
			t.Errorf("the game returned %v", err)
		}
	})
}

func TestTheMenuOffersWhatApplies(t *testing.T) {
	for name, tc := range map[string]struct {
		role     model.Role
		couch    bool
		toScreen func(*model.View)
		want     []string
	}{
		"solo":             {model.Alone, false, toPlay, []string{"Restart the level"}},
		"couch":            {model.Alone, true, toPlay, []string{"Restart the level", "Swap launchers"}},
		"host":             {model.Hosting, false, toPlay, []string{"Restart the level", "Choose a level"}},
		"host in the room": {model.Hosting, false, toRoom, nil},
		"guest":            {model.Joined, false, toPlay, []string{"Restart the level"}},
		"classic":          {model.Classic, false, toPlay, nil},
	} {
		inVirtualTime(t, name, func(t *testing.T) {
			game := newFakeGame(tc.role)
			w := openGravity(t, game, play.GravityOptions{Couch: tc.couch, Levels: play.Campaign()}, windowOptions{})
			game.change(tc.toScreen)
			w.press(keyEscape)
			want := slices.Concat([]string{"Resume", "Help"}, tc.want, []string{"Leave"})
			if entries := w.menuEntries(); !slices.Equal(entries, want) {
				t.Errorf("the menu has %q, want %q", entries, want)
			}
		})
	}
}

func TestAStaleMenuEntryDoesNothing(t *testing.T) {
	for entry, call := range map[string]string{"Restart the level": "Restart", "Choose a level": "Pick Opposites"} {
		inVirtualTime(t, entry, func(t *testing.T) {
			w, game := openFakeGame(t, model.Hosting)
			for _, moveOn := range []func(*model.View){toNewAttempt, toRoom} {
				w.selectEntry(entry)
				game.change(moveOn)
				w.press(keyEnter)
				game.expectCalls(t)
			}
			game.change(toNewAttempt)
			w.choose(entry)
			game.expectCalls(t, call)
		})
	}
}

func TestAnAnswerGoesToTheJoinRequestThatTheMenuNamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openFakeGame(t, model.Hosting)
		ask := func(id peer.RequestID, name string) {
			game.do(func() { game.joinRequest = &peer.JoinRequest{ID: id, Name: name, Addr: netip.IPv6Loopback()} })
			time.Sleep(frameTime)
		}
		ask(1, "cy")
		w.expect(`cy \(::1\) wants to join and take your partner's place\. Answer in`)
		w.selectEntry("Let cy in")
		ask(2, "eve")
		w.press(keyEnter)
		w.choose("Refuse eve")
		game.expectCalls(t, "Answer 1 true", "Answer 2 false")
	})
}

func TestHelpListsTheKeysOfThisWayToPlay(t *testing.T) {
	for name, tc := range map[string]struct {
		role         model.Role
		couch        bool
		want, absent string
	}{
		"solo":    {model.Alone, false, "Tab +steer the other body", "mark the spot|Two players"},
		"couch":   {model.Alone, true, "Two players", "mark the spot|steer the other"},
		"online":  {model.Joined, false, "mark the spot", "Two players|steer the other"},
		"classic": {model.Classic, false, "flip gravity", "mark the spot|Two players|steer the other"},
	} {
		inVirtualTime(t, name, func(t *testing.T) {
			w := openGravity(t, newFakeGame(tc.role), play.GravityOptions{Couch: tc.couch}, windowOptions{})
			w.choose("Help")
			w.expect(tc.want, "hides key releases", `This\W+level:\W+Run\W+right\.`, "Esc back to the game")
			w.expectNo(tc.absent)
		})
	}
}
