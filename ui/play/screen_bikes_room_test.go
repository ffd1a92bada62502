package play_test

import (
	"slices"
	"testing"
	"testing/synctest"

	"flipfire/net/bikes/wire"
)

func TestTheBikesRoomListsEverySeatAndSpectator(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startBikesServer(t, wire.Settings{Arena: "pillars", Seats: 4, Bots: 1, Wins: 3})
		ada := s.join("ada")
		bob := s.join("bob")
		cy := s.joinWith("cy", standardSize, wire.Join{Spectate: true})
		bob.press(keyEnter)
		code := ada.Await(`Bikes room (\w+)`)
		ada.expect("Join with the code "+code, "Enter ready")
		ada.expect(`1 ada \(you\) +not ready`, "2 bob +READY", "3 a bot", "4 free", "cy +watching")
		bob.expect(`2 bob \(you\)`, "Enter not ready")
		cy.expectNo("Enter")
	})
}

func TestOnlyTheOwnerChangesTheRules(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startBikesServer(t, duel)
		ada := s.join("ada")
		bob := s.join("bob")
		bob.press(keyDown, keyRight)
		bob.expect("Wins needed +1")
		bob.expectNo("change the rules")
		ada.press(keyDown, keyRight)
		ada.expect("Wins needed +< 2 >", "change the rules")
		bob.expect("Wins needed +2")

		ada.leave()
		bob.expect("change the rules")
	})
}

func TestTheOwnerRemovesAPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const keyDelete = "\x1b[3~"
		s := startBikesServer(t, duel)
		ada := s.join("ada")
		bob := s.join("bob")
		ada.press(keyDelete)
		bob.expectRunning()
		ada.press(keyUp, keyDelete)
		ada.expect("2 free")
		if bob.awaitReturn() == nil {
			t.Error("bob was given no reason")
		}
	})
}

func TestChatIsSentByEnterAndCancelledByEsc(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startBikesServer(t, duel)
		ada := s.join("ada")
		bob := s.join("bob")
		ada.press("twhat? wasd")
		ada.expect(`Say: what\? wasd`, "Enter send +Esc cancel")
		ada.press(keyEnter)
		bob.expect(`ada: what\? wasd`, "ada +not ready")

		ada.press("tnever mind", keyEscape)
		ada.expectNo("Say:|Resume")
		bob.expectNo("never mind")
	})
}

func TestOnlyTheOwnersMenuRestartsAMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startBikesServer(t, duel)
		ada := s.join("ada")
		bob := s.join("bob")
		expectPlainMenu := func(w *window) {
			t.Helper()
			w.press(keyEscape)
			if entries := w.menuEntries(); !slices.Equal(entries, []string{"Resume", "Help", "Leave"}) {
				t.Fatalf("the menu has %q", entries)
			}
			w.press(keyEscape)
		}
		expectPlainMenu(ada)
		startMatch(ada, bob)
		expectPlainMenu(bob)
		ada.choose("Restart from round 1")
		bob.expect("Round 1")
	})
}

func TestHostileTextStaysTextInBikes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startBikesServer(t, duel)
		ada := s.join("ada")
		eve := s.join(hostileName)
		eve.press("t[red]hi[-]" + keyEnter)
		ada.expect("2 "+hostileNameShown+".* not ready", hostileNameShown+`.*: \[red\]hi\[-\]`)
		startMatch(ada, eve)
		ada.expectRow(0, hostileNameShown+`.* \*\*\* 0/1`)
		ada.loseRound(hostileNameShown + ".* wins the match")
		ada.expectNoInjection()
		eve.expectNoInjection()
	})
}
