package lobby

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/play"
	"flipfire/ui/profile"
	"flipfire/ui/safefile"
	"flipfire/ui/session"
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

func onCouch(level gravity.Level) func(context.Context, *Local) error {
	return func(ctx context.Context, l *Local) error {
		return l.PlayGravity(ctx, session.GravityOffline{Level: level, Couch: true})
	}
}

// runRight finishes a corridor on a couch, and returns the screen with the result.
func runRight(couch *termtest.Device) string {
	couch.Await("Unity v")
	couch.Type("d" + keyRight)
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
			{file: "a/level.txt", cells: 4},
			{file: "b/level.txt", cells: 8},
			{file: "sawmill", cells: 12},
			{file: "renamed.txt", cells: 4, hasBest: true},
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
		hostStore := new(profile.Store)
		guestStore := new(profile.Store)
		host, hostDone := n.command(hostStore, func(ctx context.Context, l *Local) error {
			return l.PlayGravity(ctx, session.GravityHost{})
		})
		host.Await("Opposites")
		guest, guestDone := n.command(guestStore, func(ctx context.Context, l *Local) error {
			return l.PlayGravity(ctx, session.GravityJoin{Addr: "192.0.2.1", Extra: goal})
		})
		guest.Await("Opposites")
		for _, step := range []func(*termtest.Device){
			func(d *termtest.Device) { d.Type("\r") },
			func(d *termtest.Device) { d.Await("Level complete") },
			func(d *termtest.Device) { d.Type(keyCtrlC) },
		} {
			time.Sleep(time.Second)
			step(host)
			step(guest)
		}
		<-hostDone
		<-guestDone
		want := gravity.DigestOf(append(goal.Objects, levels.Campaign()[0].Objects...))
		for _, store := range []*profile.Store{hostStore, guestStore} {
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
		author, done := n.command(n.ownStore(), func(ctx context.Context, l *Local) error {
			return l.Edit(ctx, filepath.Join(dir, "elsewhere", "level.txt"), levels.Gravity)
		})
		author.Await("level.txt")
		author.Type(" sq")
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

func TestASlowSaveBlocksNoTickAndFinishesAfterTheGame(t *testing.T) {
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
		couch.Type(keyCtrlC)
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

func TestSlowFilesBlockNeitherListOfLevels(t *testing.T) {
	onLAN(t, func(n *lan) {
		disk := make(chan struct{})
		unblockDisk := sync.OnceFunc(func() { close(disk) })
		defer unblockDisk()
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
			game, err := session.GravityHost{}.Open(ctx, session.Player{Name: "host", Network: l.Network})
			if err != nil {
				return err
			}
			defer game.Close()
			return l.Gravity(ctx, game.Game, play.GravityOptions{Levels: choices})
		})
		solo, _ := n.command(new(profile.Store), func(ctx context.Context, l *Local) error {
			return l.levelPage(ctx, choices, func(context.Context, gravity.Level) error { return nil })
		})
		solo.Await("Second")
		host.Await("Second")
		host.Type("\r" + keyDown + keyDown)
		guest := n.open("bob")
		guest.Type("gja192.0.2.1\r")
		guest.Await("Opposites")
		time.Sleep(time.Second)
		guest.Type("\r")
		host.Await("bob +READY") // and the level that is no longer selected does not start
		time.Sleep(time.Second)
		unblockDisk()
		guest.Await("Unity v.*Second")
		solo.Await("Second +- +- +0/1")

		time.Sleep(time.Second)
		host.Type(keyEscape)
		host.Await("Choose a level")
		host.Type(keyUp + keyUp + "\r")
		guest.Await("Second(?s:.*)both of you are ready")
	})
}

func TestALevelFromTheCommandLineHidesNoOtherOfItsName(t *testing.T) {
	onLAN(t, func(n *lan) {
		n.write("levels/level.txt", corridorText("Own", 4))
		listed := len(levelChoices())
		for cells, added := range map[int]int{4: 0, 8: 1} {
			given := n.parseLevel("b/level.txt", corridorText("Given", cells))
			if choices := withLevel(levelChoices(), given); len(choices) != listed+added {
				t.Errorf("%d cells: %d choices became %d", cells, listed, len(choices))
			}
		}
	})
}

func TestANewLevelThatWasNeverSavedIsOffered(t *testing.T) {
	onLAN(t, func(n *lan) {
		author := n.open("ada")
		author.Type("eafresh\r")
		author.Await("fresh.txt")
		author.Type(keyDown + keyDown + " " + keyCtrlC)
		time.Sleep(time.Second)
		later := n.open("ada")
		later.Type("e")
		later.Await("fresh.txt +unsaved work")
		later.Type(keyEnd + "\r")
		later.Await("recover them")
		later.Type("rsq")
		later.Await("fresh +bikes")
		dir, _ := profile.Dir()
		if drafts, err := os.ReadDir(filepath.Join(dir, "drafts")); err != nil || len(drafts) > 0 {
			t.Errorf("the drafts are %v, %v", drafts, err)
		}
	})
}
