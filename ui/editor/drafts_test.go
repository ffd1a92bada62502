package editor

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/levels"
	"flipfire/ui/profile"
	"flipfire/ui/term"
	"flipfire/ui/term/termtest"
)

// drawAndFlush presses keys and waits for the draft, which is all that a killed editor leaves.
func (u *user) drawAndFlush(keys string) {
	u.t.Helper()
	u.keys(keys)
	if err := u.drafts.flush(); err != nil {
		u.t.Fatal(err)
	}
}

func TestAnotherEditorsSaveKeepsTheDraft(t *testing.T) {
	killed := edit(t, room)
	saver := openAs(t, killed.file.path, levels.Gravity)
	killed.drawAndFlush("space")
	saver.drawAndFlush("down space s q")
	next := openAs(t, killed.file.path, levels.Gravity)
	next.keys("r")
	next.wantText(string(killed.content))
}

func TestEachDraftIsOfferedInTurn(t *testing.T) {
	first := edit(t, room)
	path := first.file.path
	editors := []*user{first, openAs(t, path, levels.Gravity), openAs(t, path, levels.Gravity)}
	for i, u := range editors {
		u.drawAndFlush(strings.Repeat("down ", i) + "space")
		if err := os.Chtimes(u.drafts.places[0], time.Time{}, time.Unix(int64(9000-i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	u := openAs(t, path, levels.Gravity)
	u.sees("1 of 3")
	u.keys("n d")
	u.sees("2 of 2")
	u.drawAndFlush("r s")
	wantFile(t, path, string(editors[2].content))

	u = openAs(t, path, levels.Gravity)
	u.drawAndFlush("r s")
	wantFile(t, path, string(editors[0].content))
	if left := Unsaved(filepath.Dir(path)); len(left) > 0 {
		t.Errorf("drafts of %v are left", left)
	}
}

func TestADraftThatGrowsWhileItIsOfferedStays(t *testing.T) {
	running := edit(t, room)
	running.drawAndFlush("space")
	other := openAs(t, running.file.path, levels.Gravity)
	running.drawAndFlush("down space")
	other.keys("d")
	next := openAs(t, running.file.path, levels.Gravity)
	next.keys("r")
	next.wantText(string(running.content))
}

func TestAFileThatWasNeverSavedIsListed(t *testing.T) {
	path := filepath.Join(newHome(t), "not yet", `my "new" level.txt`)
	openAs(t, path, levels.Gravity).drawAndFlush("space")
	if got := Unsaved(must(profile.LevelsDir())); !slices.Equal(got, []string{canonical(path)}) {
		t.Errorf("listed %q", got)
	}
}

func TestTheDraftOfADamagedFileIsNamed(t *testing.T) {
	u := edit(t, room)
	u.drawAndFlush("space")
	draft := u.drafts.places[0]
	_, err := open(t.Context(), put(t, u.file.path, "\x00"), levels.Gravity, nil)
	objects := must(levels.LoadLevel(draft)).Objects
	if err == nil || !strings.Contains(err.Error(), draft) || !slices.Equal(objects, u.objects) {
		t.Errorf("got %v", err)
	}
}

func TestDraftsOfFormat1Open(t *testing.T) {
	// The first release wrote this, for a file in a folder that the name does not reveal.
	const oldName = "761ce5dbf201-fresh.txt.draft"
	content := string(must(os.ReadFile("testdata/format1/" + oldName)))
	if name := format1Name("/home/ada/fresh.txt"); name != "4c0c59f6ac9b-fresh.txt.draft" {
		t.Errorf("the first release would not have used the name %s", name)
	}
	elsewhere := canonical(filepath.Join(newHome(t), "level.txt"))
	drafts, own := must(draftsDir()), canonical(must(profile.LevelsDir()))
	if err := errors.Join(os.MkdirAll(drafts, 0o700), os.MkdirAll(own, 0o700)); err != nil {
		t.Fatal(err)
	}
	fresh, long := filepath.Join(own, "fresh.txt"), filepath.Join(own, strings.Repeat("x", 38)+".txt")
	for _, c := range []struct{ place, path string }{
		{filepath.Join(drafts, format1Name(elsewhere)), elsewhere},
		{filepath.Join(drafts, format1Name(fresh)), fresh},
		{filepath.Join(drafts, format1Name(long)), long},
		{filepath.Join(own, ".beside.txt.draft"), filepath.Join(own, "beside.txt")},
		{filepath.Join(drafts, oldName), filepath.Join(own, "761ce5dbf201-fresh.txt")},
	} {
		put(t, c.place, content)
		if listed := Unsaved(own); len(listed) != 1 || listed[0] != c.path && c.path != elsewhere {
			t.Errorf("%s is listed as %q", c.path, listed)
		}
		openAs(t, c.path, levels.Gravity).drawAndFlush("r s")
		wantFile(t, c.path, content)
	}
}

func TestADiscardedDraftCanBeBroughtBack(t *testing.T) {
	killed := edit(t, room)
	killed.drawAndFlush("space")
	next := openAs(t, killed.file.path, levels.Gravity)
	next.keys("d")
	next.wantText(room)
	next.keys("y")
	next.wantText(string(killed.content))
}

func TestAHeldKeyDiscardsOneDraft(t *testing.T) {
	first := edit(t, room)
	path := first.file.path
	second := openAs(t, path, levels.Gravity)
	first.drawAndFlush("space")
	second.drawAndFlush("down space")
	synctest.Test(t, func(t *testing.T) {
		device := termtest.NewDevice(t, 80, 24)
		var running sync.WaitGroup
		t.Cleanup(running.Wait)
		running.Go(func() {
			_ = term.Run(t.Context(), device, nil, func(ctx context.Context, terminal *term.Terminal) error {
				return Run(ctx, terminal, path, levels.Gravity, Playtest{})
			})
		})
		device.Await("1 of 2")
		device.Type("d")
		time.Sleep(500 * time.Millisecond)
		for range 30 {
			device.Type("d")
			time.Sleep(33 * time.Millisecond)
		}
		device.Await("discard them")
	})
	if left := draftsOf(canonical(path)); len(left) != 1 {
		t.Errorf("%d drafts are left", len(left))
	}
}
