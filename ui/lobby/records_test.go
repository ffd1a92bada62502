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
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/offline"
	"flipfire/levels"
	"flipfire/net/gravity/peer"
	"flipfire/ui/play"
	"flipfire/ui/profile"
	"flipfire/ui/safefile"
	"flipfire/ui/term"
	"flipfire/ui/term/termtest"
)

// corridorText returns a level that both players finish by running right for some cells.
func corridorText(title string, cells int) string {
	row := func(player string) string { return "##" + player + strings.Repeat(" ", cells) + "gg##\n" }
	wall := strings.Repeat("#", cells+8) + "\n"
	return "format: 1\ngame: gravity\ntitle: " + title + "\nmap:\n" + wall + row("PP") + row("pp") + wall
}

func (n *lan) parseLevel(file, content string) gravity.Level {
	doc, err := levels.Parse(file, []byte(content))
	if err != nil {
		n.t.Fatal(err)
	}
	level, err := doc.Extra()
	if err != nil {
		n.t.Fatal(err)
	}
	return level
}

// command runs one way to play on the next machine, as the command line does.
// The channel is closed when it returns.
func (n *lan) command(store *profile.Store, run func(context.Context, *Local) error) (*termtest.Device, chan struct{}) {
	n.machines++
	network := n.memory.Host(netip.MustParseAddr(fmt.Sprint("192.0.2.", n.machines)))
	device := termtest.NewDevice(n.t, 80, 24)
	done := make(chan struct{})
	n.t.Cleanup(func() { <-done })
	go func() {
		defer close(done)
		_ = term.Run(n.t.Context(), device, nil, func(ctx context.Context, t *term.Terminal) error {
			return run(ctx, &Local{Lobby: New(play.Console{Terminal: t, Store: store}, "", "ada", ""), Network: network})
		})
	}()
	return device, done
}

func (n *lan) ownStore() *profile.Store {
	store, err := profile.OpenOwn()
	if err != nil {
		n.t.Fatal(err)
	}
	return store
}

func onCouch(level gravity.Level) func(context.Context, *Local) error {
	return func(ctx context.Context, l *Local) error {
		return l.GravityAlone(ctx, offline.Options{Level: level}, play.GravityOptions{Couch: true})
	}
}

// runRight finishes a corridor on a couch, and returns the screen with the result.
func runRight(couch *termtest.Device) string {
	couch.Await("Unity v")
	couch.Type("d\x1b[C")
	couch.Await("Level complete")
	time.Sleep(time.Second)
	return couch.String()
}

func TestARecordBelongsToTheContent(t *testing.T) {
	onLAN(t, func(n *lan) {
		for _, c := range []struct {
			file    string
			cells   int
			hasBest bool
		}{
			{"a/level.txt", 4, false}, {"b/level.txt", 8, false}, {"sawmill", 12, false}, {"renamed.txt", 4, true},
		} {
			couch, _ := n.command(n.ownStore(), onCouch(n.parseLevel(c.file, corridorText(c.file, c.cells))))
			if result := runRight(couch); strings.Contains(result, "best") != c.hasBest {
				t.Errorf("%s:\n%s", c.file, result)
			}
		}
		n.write("levels/copy.txt", corridorText("Copy", 8))
		n.write("levels/level.txt", corridorText("Edited", 9))
		menu := n.open("ada")
		menu.Type("gs")
		menu.Await(`Sawmill +- +-`)
		menu.Await(`Copy +0:0\d +0(?s:.*)Edited +- +-`)
	})
}

func TestAGuestsObjectsSetNoRecordForTheOriginal(t *testing.T) {
	onLAN(t, func(n *lan) {
		goal := n.parseLevel("goal.txt", "format: 1\ngame: gravity\nobject: goal unity at 0,0 size 40,22\n")
		hosts, guests := new(profile.Store), new(profile.Store)
		host, hostDone := n.command(hosts, func(ctx context.Context, l *Local) error {
			return l.GravityHost(ctx, "", peer.Options{})
		})
		host.Await("Opposites")
		guest, guestDone := n.command(guests, func(ctx context.Context, l *Local) error {
			return l.GravityJoin(ctx, "192.0.2.1", peer.Options{Level: goal})
		})
		guest.Await("Opposites")
		for _, step := range []func(*termtest.Device){
			func(d *termtest.Device) { d.Type("\r") },
			func(d *termtest.Device) { d.Await("Level complete") },
			func(d *termtest.Device) { d.Type("\x03") },
		} {
			time.Sleep(time.Second)
			step(host)
			step(guest)
		}
		<-hostDone
		<-guestDone
		want := gravity.DigestOf(append(goal.Objects, levels.Campaign()[0].Objects...))
		for _, store := range []*profile.Store{hosts, guests} {
			if _, found := store.Records[want]; !found || play.FirstUnfinished(play.Campaign(), &store.Profile) != 0 {
				t.Errorf("saved %v", store.Records)
			}
		}
	})
}

func TestOldRecordsAreShownAndTheCampaignGoesOn(t *testing.T) {
	onLAN(t, func(n *lan) {
		n.write("settings.json", `{"colour": "red", "progress": {
			"opposites": {"deaths": 3}, "look-up": {"milliseconds": 61000},
			"mine.txt": {"milliseconds": 9000, "deaths": 1}}}`)
		n.write("levels/mine.txt", corridorText("Mine", 4))
		menu := n.open("ada")
		menu.Await(`"colour"`)
		menu.Type("gs")
		menu.Await(`Opposites +- +3(?s:.*)Look Up +1:01 +-(?s:.*)Mine +0:09 +1`)
		menu.Type("\r")
		menu.Await("Unity v.*After You")
	})
}

func TestAnEditedFileLeavesItsOldRecordBehind(t *testing.T) {
	onLAN(t, func(n *lan) {
		n.write("settings.json", `{"progress": {"level.txt": {"milliseconds": 9000}}}`)
		n.write("elsewhere/level.txt", corridorText("Old", 8))
		dir, _ := profile.Dir()
		maker, done := n.command(n.ownStore(), func(ctx context.Context, l *Local) error {
			return l.Edit(ctx, filepath.Join(dir, "elsewhere", "level.txt"), levels.Gravity)
		})
		maker.Await("level.txt")
		maker.Type(" sq")
		<-done
		couch, _ := n.command(n.ownStore(), onCouch(n.parseLevel("level.txt", corridorText("New", 4))))
		if result := runRight(couch); strings.Contains(result, "best") {
			t.Errorf("another content has the record:\n%s", result)
		}
		couch, _ = n.command(n.ownStore(), onCouch(n.parseLevel("level.txt", corridorText("Old", 8))))
		if result := runRight(couch); !strings.Contains(result, "new best") {
			t.Errorf("the old content has lost the record:\n%s", result)
		}
	})
}

func TestAPlaytestSetsNoRecord(t *testing.T) {
	onLAN(t, func(n *lan) {
		couch, _ := n.command(n.ownStore(), func(ctx context.Context, l *Local) error {
			l.Playtest = true
			return onCouch(n.parseLevel("level.txt", corridorText("Test", 4)))(ctx, l)
		})
		runRight(couch)
		if records := n.ownStore().Records; len(records) > 0 {
			t.Errorf("saved %v", records)
		}
	})
}

func TestASlowSaveStopsNoTickAndOutlivesTheGame(t *testing.T) {
	onLAN(t, func(n *lan) {
		n.write("settings.json", "{}")
		dir, _ := profile.Dir()
		unlock, err := safefile.Lock(filepath.Join(dir, "settings.json"))
		if err != nil {
			t.Fatal(err)
		}
		couch, done := n.command(n.ownStore(), onCouch(n.parseLevel("level.txt", corridorText("Slow", 4))))
		runRight(couch)
		couch.Type("r")
		couch.Until("a new attempt", func() bool { return !strings.Contains(couch.String(), "Level complete") })
		couch.Type("\x03")
		time.AfterFunc(time.Second, unlock)
		<-done
		if records := n.ownStore().Records; len(records) != 1 {
			t.Errorf("saved %v", records)
		}
	})
}

func TestAFailedSaveIsShownOnTheResult(t *testing.T) {
	onLAN(t, func(n *lan) {
		couch, _ := n.command(n.ownStore(), onCouch(n.parseLevel("level.txt", corridorText("Test", 4))))
		n.write("settings.json", "{oops")
		if result := runRight(couch); !strings.Contains(result, "not saved") {
			t.Errorf("the result is:\n%s", result)
		}
	})
}

func TestSlowFilesStopNeitherListOfLevels(t *testing.T) {
	onLAN(t, func(n *lan) {
		disk := make(chan struct{})
		wakeDisk := sync.OnceFunc(func() { close(disk) })
		defer wakeDisk()
		choices := play.Campaign()[:1]
		for _, title := range []string{"First", "Second"} {
			level := n.parseLevel(title, corridorText(title, len(title)))
			level.Objects = append(level.Objects, gravity.Object{Kind: gravity.Gem, Box: levels.CellBox(6, 1, 2, 1)})
			open := func() (gravity.Level, error) {
				<-disk
				return level, nil
			}
			choices = append(choices, play.LevelChoice{Name: title, Title: title, OnDisk: true, Open: open})
		}
		host, _ := n.command(new(profile.Store), func(ctx context.Context, l *Local) error {
			game, _, err := peer.Listen(l.Network, "", peer.Options{Name: "host"})
			if err != nil {
				return err
			}
			defer game.Close()
			return l.Gravity(ctx, game, play.GravityOptions{Levels: choices})
		})
		solo, _ := n.command(new(profile.Store), func(ctx context.Context, l *Local) error {
			return l.levelPage(ctx, choices, gravity.Unity, false)
		})
		solo.Await("Second")
		host.Await("Second")
		host.Type("\r\x1b[B\x1b[B")
		guest := n.open("bob")
		guest.Type("gja192.0.2.1\r")
		guest.Await("Opposites")
		time.Sleep(time.Second)
		guest.Type("\r")
		host.Await("bob +READY") // and the level that is no longer selected does not start
		time.Sleep(time.Second)
		wakeDisk()
		guest.Await("Unity v.*Second")
		solo.Await("Second +- +- +0/1")

		time.Sleep(time.Second)
		host.Type("\x1b")
		host.Await("Choose a level")
		host.Type("\x1b[A\x1b[A\r")
		guest.Await("Second(?s:.*)both of you are ready")
	})
}

func TestALevelFromTheCommandLineHidesNoOtherOfItsName(t *testing.T) {
	onLAN(t, func(n *lan) {
		n.write("levels/level.txt", corridorText("Own", 4))
		listed := len(levelChoices())
		for cells, added := range map[int]int{4: 0, 8: 1} {
			given := n.parseLevel("b/level.txt", corridorText("Given", cells))
			if choices := including(levelChoices(), given); len(choices) != listed+added {
				t.Errorf("%d cells: %d choices became %d", cells, listed, len(choices))
			}
		}
	})
}

func TestANewLevelThatWasNeverSavedIsOffered(t *testing.T) {
	onLAN(t, func(n *lan) {
		maker := n.open("ada")
		maker.Type("eafresh\r")
		maker.Await("fresh.txt")
		maker.Type("\x1b[B\x1b[B \x03")
		time.Sleep(time.Second)
		later := n.open("ada")
		later.Type("e")
		later.Await("fresh.txt +unsaved work")
		later.Type("\x1b[F\r")
		later.Await("recover them")
		later.Type("rsq")
		later.Await("fresh +bikes")
		dir, _ := profile.Dir()
		if drafts, err := os.ReadDir(filepath.Join(dir, "drafts")); err != nil || len(drafts) > 0 {
			t.Errorf("the drafts are %v, %v", drafts, err)
		}
	})
}
