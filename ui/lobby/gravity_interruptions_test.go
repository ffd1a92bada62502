package lobby

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"flipfire/net/link"
)

// longHall is too long to cross by chance. Players who run on past its goal keep dying and
// taking gems, so that its result changes right up to the finish.
func longHall() string {
	const length = 300
	wall := strings.Repeat("#", length+40)
	gap := strings.Repeat(" ", length)
	return strings.Join([]string{
		"format: 1", "game: gravity", "title: Long Hall", "map:",
		wall,
		"##vv     PP   " + gap + "CC    GG   **  ** vv    ##",
		"##            " + gap + "CC    GG                ##",
		"##^^     pp   " + gap + "cc    gg  **   ** ^^    ##",
		wall, "",
	}, "\n")
}

// startGravity brings a host and a guest into the first level of the campaign, or else into the host's own.
func (n *flakyLAN) startGravity(conditions link.Conditions, ownLevel string) (host, guest *player) {
	if ownLevel != "" {
		n.write("levels/own.txt", ownLevel)
	}
	host = n.open("ada", link.Conditions{})
	guest = n.open("bob", conditions)
	host.Type("gh")
	host.Await("Waiting for a partner")
	if ownLevel != "" {
		host.Type(keyEnd)
	}
	guest.Type("gja192.0.2.1\r")
	guest.Await("both of you are ready")
	host.Type("\r")
	guest.Type("\r")
	host.Await("Unity v")
	guest.Await("Unity v")
	return host, guest
}

var longHallHUD = regexp.MustCompile(`Long Hall +xx \d+ .*?(\d+):(\d\d)`)

// levelClock returns the time on p's screen, and fails unless that shows the long hall.
func (n *flakyLAN) levelClock(p *player) time.Duration {
	screen := p.String()
	match := longHallHUD.FindStringSubmatch(screen)
	if match == nil {
		n.t.Fatalf("%s is no longer in the level:\n%s", p.name, screen)
	}
	shown, _ := time.ParseDuration(match[1] + "m" + match[2] + "s")
	return shown
}

// savedSettings waits until p has saved a result, and returns the file.
func savedSettings(p *player) (content string) {
	p.Until("the result to be saved", func() bool {
		data, _ := os.ReadFile(p.settings)
		content = string(data)
		return strings.Contains(content, "milliseconds")
	})
	return content
}

func TestGravityOutlastsAnyInterruptions(t *testing.T) {
	anyKey := []string{"a", "d", "s", "w", " ", "q", "e", "r", "f", "g", "\t", "\r", keyUp, keyDown, keyLeft, keyRight}
	towardsTheGoal := []string{"d", "d", "d", " "}
	forEachSeed(t, func(n *flakyLAN) {
		host, guest := n.startGravity(n.randomLink(), longHall())
		players := []*player{host, guest}
		mover := players[n.random.IntN(2)] // if both moved at once, neither could find the other
		interruptEither := func() time.Duration {
			p := players[n.random.IntN(2)]
			if time.Now().Before(p.stalledUntil) {
				return 0
			}
			return n.interrupt(p, p == mover)
		}
		clocks := map[*player]time.Duration{}
		stillTheSameLevel := func() {
			for _, p := range players {
				now := n.levelClock(p)
				if now < clocks[p] {
					n.t.Fatalf("%s's level started again:\n%s", p.name, p)
				}
				clocks[p] = now
			}
		}
		runUntil := func(text string) {
			for start := time.Now(); !host.shows(text) && !guest.shows(text); {
				if time.Since(start) > 3*time.Minute {
					n.t.Fatalf("neither screen came to %q:\n%s\n%s", text, host, guest)
				}
				n.typeRandomKeys(time.Second/4, towardsTheGoal, stillTheSameLevel, host, guest)
			}
		}

		for range 4 {
			n.typeRandomKeys(n.between(0, 6*time.Second), anyKey, stillTheSameLevel, host, guest)
			n.typeRandomKeys(interruptEither(), anyKey, stillTheSameLevel, host, guest)
		}
		runUntil("reach the goal too")
		n.typeRandomKeys(n.between(0, 8*time.Second), towardsTheGoal, stillTheSameLevel, host, guest)
		interruptEither()
		runUntil("Level complete")

		hostSaved := savedSettings(host)
		guestSaved := savedSettings(guest)
		if hostSaved != guestSaved {
			n.t.Errorf("the host saved\n%s\nand the guest\n%s", hostSaved, guestSaved)
		}
		stillTheSameLevel()
	})
}

func TestEachPlayerDismissesTheirOwnResult(t *testing.T) {
	for _, hostFirst := range []bool{false, true} {
		onFlakyLAN(t, 0, func(n *flakyLAN) {
			host, guest := n.startGravity(link.Conditions{RTT: 20 * time.Millisecond}, "")
			finishFirstLevel(host.Device, func() {
				host.Type("d")
				guest.Type("d")
			})
			first, second := guest, host
			if hostFirst {
				first, second = host, guest
			}
			time.Sleep(time.Second)
			first.Type("\r")
			time.Sleep(3 * time.Second)
			second.Await("Level complete")
			first.Await("Waiting for your partner|bob is still looking at the result")
			for range 40 { // held down, into the next level
				second.Type("\r")
				time.Sleep(33 * time.Millisecond)
			}
			time.Sleep(time.Second)
			host.Await("Unity v .* Look Up")
			guest.Await("Unity v .* Look Up")
		})
	}
}

func TestTheGravityHostIsAskedAboutAStranger(t *testing.T) {
	onFlakyLAN(t, 0, func(n *flakyLAN) {
		host := n.open("ada", link.Conditions{}, trustNobody)
		stranger := n.open("eve", link.Conditions{})
		host.Type("gh")
		stranger.Type("gja192.0.2.1\r")
		host.Await(`eve \(192\.0\.2\.2\) wants to join from outside your network`)
		host.Type("\ry ")
		stranger.Await("Waiting for the host to let you in")
		if stranger.shows("ada") {
			n.t.Errorf("the stranger sees:\n%s", stranger)
		}
		host.Type(keyEscape)
		host.Await("Let eve in")
		host.Type(keyDown + keyDown + "\r")
		stranger.Await("Unity .* ada")
	})
}

func TestAGuestLeavesAResultWhoseHostHasGone(t *testing.T) {
	onFlakyLAN(t, 0, func(n *flakyLAN) {
		host, guest := n.startGravity(link.Conditions{}, "")
		finishFirstLevel(host.Device, func() {
			host.Type("d")
			guest.Type("d")
		})
		time.Sleep(time.Second)
		host.Type(keyCtrlC)
		guest.Await("ada left(?s:.*)Enter leave")
		guest.Type("\r")
		guest.Await("Type an address")
	})
}
