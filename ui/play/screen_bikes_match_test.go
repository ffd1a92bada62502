package play_test

import (
	"image"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/net/bikes/wire"
)

func TestBikesHUDAndHintsFitTheWindow(t *testing.T) {
	for size, name := range map[image.Point]string{
		smallSize:    "Ba",
		standardSize: "Barthol",
		largeSize:    "Bartholomew-John",
	} {
		inVirtualTime(t, size.String(), func(t *testing.T) {
			s := startBikesServer(t, wire.Settings{Arena: "pillars", Seats: 4, Bots: 3, Wins: 3})
			w := s.joinWith("Bartholomew-John", size, wire.Join{Ready: true})
			w.expect("Round 1")
			w.expectRow(0, `^1 `+name+` \*\*\* 0/3 +2 .+ \*\*\* 0/3 +3 .+ \*\*\* 0/3 +4 .+ \*\*\* 0/3 +\d+ms$`)
			w.expectRow(size.Y-1, `^ *Tap W go  S stop, reverse  A/D turn  .*Esc menu *$`)
		})
	}
}

func TestTheMenuPausesBikesOnlyForALonePlayer(t *testing.T) {
	inVirtualTime(t, "alone", func(t *testing.T) {
		s := startBikesServer(t, wire.Settings{Arena: "pit", Seats: 2, Bots: 1, Wins: 1})
		w := s.joinWith("ada", standardSize, wire.Join{Ready: true})
		w.press("?")
		time.Sleep(10 * time.Second)
		w.expect("drive forwards")
		w.Type(keyEscape)
		time.Sleep(frameTime)
		w.expect("Round 1")
	})
	inVirtualTime(t, "with another", func(t *testing.T) {
		s := startBikesServer(t, duel)
		ada := s.joinWith("ada", standardSize, wire.Join{Ready: true})
		bob := s.joinWith("bob", standardSize, wire.Join{Ready: true})
		ada.Type(keyEscape)
		bob.expect("Round 1")
		time.Sleep(3 * time.Second)
		ada.expect("Resume")
		bob.expectNo("Round 1")
	})
}

func TestABikesMatchFromItsRoundsToARematch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startBikesServer(t, wire.Settings{Arena: "pit", Seats: 2, Wins: 2})
		ada := s.join("ada")
		bob := s.join("bob")
		startMatch(ada, bob)
		ada.Type("s")
		ada.Await("The arena is closing in")
		ada.Await("bob wins the round")
		ada.expectRow(0, `ada \.\.\. 0/2 .* bob [*.]{3} 1/2`)
		ada.Await("Round 2")
		time.Sleep(3 * time.Second)
		ada.loseRound("bob wins the match")
		bob.expect("You win the match!", `(?s)Result.*2 bob +2 \*\*.*1 ada +0`, "Enter rematch")

		bob.press(keyEnter)
		ada.expect(`bob +2 \*\* +ready`)
		bob.press("tagain?" + keyEnter)
		ada.expect(`bob: again\?`, "Result")
		ada.press(keyEnter)
		bob.expect("Round 1")
		bob.expectRow(0, `ada \*\*\* 0/2 .* bob \*\*\* 0/2`)
	})
}

func TestASpectatorIsToldNoDrivingKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startBikesServer(t, wire.Settings{Arena: "pit", Seats: 2, Bots: 1, Wins: 1})
		s.joinWith("ada", standardSize, wire.Join{Ready: true})
		cy := s.joinWith("cy", standardSize, wire.Join{Spectate: true})
		cy.expectRow(0, `1 ada \*\*\*`)
		cy.expectRow(23, `^ *You are watching  Esc menu *$`)
	})
}
