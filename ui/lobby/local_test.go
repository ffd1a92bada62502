package lobby

import (
	"context"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/levels"
	"flipfire/net/link"
	"flipfire/ui/play"
	"flipfire/ui/profile"
	"flipfire/ui/term"
	"flipfire/ui/term/termtest"
)

// lan is machines on a bad in-memory network, in virtual time. They share one config folder.
type lan struct {
	t        *testing.T
	memory   *link.Memory
	machines int
}

func onLAN(t *testing.T, test func(*lan)) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	synctest.Test(t, func(t *testing.T) { test(&lan{t: t, memory: link.NewMemory()}) })
}

// open starts the lobby on the next machine, whose address is 192.0.2.N, and gets to its first page.
func (n *lan) open(name string) *termtest.Device {
	n.machines++
	network := link.Impair(n.memory.Host(netip.MustParseAddr(fmt.Sprint("192.0.2.", n.machines))),
		link.Conditions{RTT: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02, Seed: uint64(n.machines)})
	device := termtest.NewDevice(n.t, 80, 24)
	store, fault := profile.OpenOwn()
	var running sync.WaitGroup
	n.t.Cleanup(running.Wait)
	running.Go(func() {
		_ = term.Run(n.t.Context(), device, nil, func(ctx context.Context, t *term.Terminal) error {
			local := Local{Lobby: New(play.Console{Terminal: t, Store: store}, "", name, ""), Network: network, Seed: 1}
			local.Err = fault
			return local.Run(ctx)
		})
	})
	device.Await("Quit")
	return device
}

func (n *lan) write(name, content string) {
	dir, _ := profile.Dir()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		n.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		n.t.Fatal(err)
	}
}

const leaveByMenu = "\x1b\x1b[A\r"

func TestBikesFromTheLobbyAndBack(t *testing.T) {
	onLAN(t, func(n *lan) {
		n.write("levels/mine.txt", string(levels.Template(levels.Bikes, "mine.txt").Bytes()))
		host, guest := n.open("ada"), n.open("bob")
		guest.Type("bja192.0.2.1\r")
		guest.Await("No Bikes server answers")
		host.Type("bh")
		host.Await(`flipfire bikes join 192\.0\.2\.1:7337`)
		host.Type("\x1b[D")
		host.Await("< mine >")
		host.Type("\x1b[B")
		for _, wins := range []string{"2", "1"} {
			host.Type("\x1b[D")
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
		host, guest := n.open("ada"), n.open("bob")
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
		finishFirstLevel(host, func() { host.Type("d"); guest.Type("d") })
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
		finishFirstLevel(couch, func() { couch.Type("d\x1b[C") })
	})
}

func TestAStillSceneIsNearlySilentAndEscNeverQuits(t *testing.T) {
	onLAN(t, func(n *lan) {
		solo := n.open("ada")
		solo.Type("\x1b\x1bgs\r")
		time.Sleep(15 * time.Second)
		before := len(solo.Received())
		time.Sleep(10 * time.Second)
		if rate := (len(solo.Received()) - before) / 10; rate == 0 || rate >= 200 {
			t.Errorf("a still scene with its clock took %d B/s", rate)
		}
		solo.Type("\x1b")
		solo.Await("Resume(?s:.*)Help(?s:.*)Restart(?s:.*)Leave")
		solo.Type("wasdqzx[A \x1b")
		solo.Until("the menu to close", func() bool { return !strings.Contains(solo.String(), "Resume") })
		solo.Await("Unity v")
	})
}

func TestSettingsAreKeptAndUsed(t *testing.T) {
	onLAN(t, func(n *lan) {
		first := n.open("guess")
		first.Type("snZoë\rlk2\x1b[B\x1b[B\x1b[B\rp")
		first.Await("left +P")
		second := n.open("")
		second.Type("bs")
		second.Await("│ 1 Zoë")
		second.Type("\r")
		second.Await("Tap Z go .* P/D turn")
	})
}

func TestFaultsAreShownWithTheWayOut(t *testing.T) {
	onLAN(t, func(n *lan) {
		n.write("settings.json", "{oops")
		n.write("levels/broken.txt", "format: 1\ngame: gravity\nmap:\n\t#\n")
		if _, err := n.memory.Host(netip.MustParseAddr("192.0.2.1")).ListenPacket(":1337"); err != nil {
			t.Fatal(err)
		}
		host := n.open("ada")
		host.Await(`is\s+left\s+as\s+it\s+is`)
		host.Type("gs\x1b[F\r")
		host.Await(`tab`)
		host.Type("\x1bh")
		host.Await("Cannot listen on :1337")
		host.Type("\r")
		host.Await(`gravity join 192\.0\.2\.1:1338`)
	})
}

func TestTheEditorPlaytestsAndComesBack(t *testing.T) {
	onLAN(t, func(n *lan) {
		maker := n.open("ada")
		maker.Type("enmine\r")
		maker.Await("mine.txt")
		maker.Type("g")
		maker.Await("Esc edit")
		maker.Type("\x1bsq")
		maker.Await("mine +gravity")
		maker.Type("\x1bgs\x1b[F")
		maker.Await(`\+ mine`)
	})
}
