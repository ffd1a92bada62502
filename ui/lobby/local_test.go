package lobby

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"flipfire/levels"
	"flipfire/ui/term/termtest"
)

func TestBikesFromTheLobbyAndBack(t *testing.T) {
	onLAN(t, func(n *lan) {
		n.write("levels/mine.txt", string(levels.Template(levels.Bikes, "mine.txt").Bytes()))
		host := n.open("ada")
		guest := n.open("bob")
		guest.Type("bja192.0.2.1\r")
		guest.Await("No Bikes server answers")
		host.Type("bh")
		host.Await(`flipfire bikes join 192\.0\.2\.1:7337`)
		host.Type(keyLeft)
		host.Await("< mine >")
		host.Type(keyDown)
		for _, wins := range []string{"2", "1"} {
			host.Type(keyLeft)
			host.Await("< " + wins + " >")
		}
		guest.Type("\r")
		guest.Await("mine(?s:.*)ada")
		guest.Type("\r")
		host.Await("bob +READY")
		host.Type("\r")
		if winner := host.Await(`(\w+) wins? the match`); winner != "You" && winner != "bob" {
			guest.Await(winner + " wins the match")
		}
		guest.Await("rematch")
		guest.Type("\r\r\r") // still firing
		host.Type("tagain?\r")
		guest.Await(`ada: again\?`)
		time.Sleep(time.Second)
		host.Await("bob +not ready")
		guest.Type("\r")
		host.Type("\r")
		guest.Await("Round 1")
		host.Type(leaveByMenu)
		host.Await("Host a server")
		guest.Await("The server has stopped")
	})
}

// finishFirstLevel plays as a person would: both run right, and one flips twice.
func finishFirstLevel(flipper *termtest.Device, run func()) {
	flipper.Await("Unity v")
	time.Sleep(time.Second)
	run()
	for _, wait := range []time.Duration{500 * time.Millisecond, 1200 * time.Millisecond} {
		time.Sleep(wait)
		flipper.Type(" ")
	}
	flipper.Await("Level complete")
}

func TestGravityFromTheLobbySavesProgress(t *testing.T) {
	onLAN(t, func(n *lan) {
		host := n.open("ada")
		guest := n.open("bob")
		host.Type("glh")
		host.Await(`Unreal .* ada`)
		guest.Type("gja192.0.2.1\r")
		guest.Await(`Unity .* bob`)
		third := n.open("cy")
		third.Type("gja192.0.2.1\r")
		third.Await("already has two players")
		guest.Type("\t")
		host.Await(`Unity .* ada`)
		host.Type("\r")
		guest.Await("READY")
		guest.Type("\r")
		guest.Await("Unity v")
		guest.Type("f")
		host.Await("bob is ready to flip")
		finishFirstLevel(host, func() {
			host.Type("d")
			guest.Type("d")
		})
		time.Sleep(time.Second)
		guest.Type("\r")
		host.Await("bob is ready for the next level")
		host.Type("\r")
		guest.Await("Look Up")

		later := n.open("ada")
		later.Type("gs")
		later.Await(`Opposites +0:0\d +0 +0/1`)
	})
}

func TestACouchSharesOneKeyboard(t *testing.T) {
	onLAN(t, func(n *lan) {
		couch := n.open("ada")
		couch.Type("gc\r")
		finishFirstLevel(couch, func() { couch.Type("d" + keyRight) })
	})
}

func TestAStillSceneSendsFewBytesAndEscNeverQuits(t *testing.T) {
	onLAN(t, func(n *lan) {
		solo := n.open("ada")
		solo.Type(keyEscape + keyEscape + "gs\r")
		time.Sleep(15 * time.Second)
		before := len(solo.Received())
		time.Sleep(10 * time.Second)
		if rate := (len(solo.Received()) - before) / 10; rate == 0 || rate >= 200 {
			t.Errorf("a still scene with its clock took %d B/s", rate)
		}
		solo.Type(keyEscape)
		solo.Await("Resume(?s:.*)Help(?s:.*)Restart(?s:.*)Leave")
		solo.Type("wasdqzx[A " + keyEscape)
		solo.Until("the menu to close", func() bool { return !strings.Contains(solo.String(), "Resume") })
		solo.Await("Unity v")
	})
}

func TestSettingsAreKeptAndUsed(t *testing.T) {
	onLAN(t, func(n *lan) {
		first := n.open("guess")
		first.Type("snZoë\rlk2" + keyDown + keyDown + keyDown + "\rp")
		first.Await("left +P")
		second := n.open("")
		second.Type("bs")
		second.Await("│ 1 Zoë")
		second.Type("\r")
		second.Await("Tap Z go .* P/D turn")
	})
}

func TestErrorsAreShownWithWhatToDo(t *testing.T) {
	onLAN(t, func(n *lan) {
		n.write("settings.json", "{oops")
		n.write("levels/broken.txt", "format: 1\ngame: gravity\nmap:\n\t#\n")
		if _, err := n.memory.Host(netip.MustParseAddr("192.0.2.1")).ListenPacket(":1337"); err != nil {
			t.Fatal(err)
		}
		host := n.open("ada")
		host.Await(`is\s+left\s+as\s+it\s+is`)
		host.Type("gs" + keyEnd + "\r")
		host.Await(`tab`)
		host.Type(keyEscape + "h")
		host.Await("Cannot listen on :1337")
		host.Type("\r")
		host.Await(`gravity join 192\.0\.2\.1:1338`)
	})
}

func TestTheEditorPlaytestsAndComesBack(t *testing.T) {
	onLAN(t, func(n *lan) {
		author := n.open("ada")
		author.Type("enmine\r")
		author.Await("mine.txt")
		author.Type("g")
		author.Await("Esc edit")
		author.Type(keyEscape + "sq")
		author.Await("mine +gravity")
		author.Type(keyEscape + "gs" + keyEnd)
		author.Await(`\+ mine`)
	})
}
