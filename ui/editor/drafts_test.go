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

// pressAndFlush presses keys and waits for the draft, which is all that a killed editor leaves.
func (h *harness) pressAndFlush(keys string) {
	h.t.Helper()
	h.press(keys)
	if err := h.drafts.flush(); err != nil {
		h.t.Fatal(err)
	}
}

func TestAnotherEditorsSaveKeepsTheDraft(t *testing.T) {
	killed := edit(t, room)
	saver := openAs(t, killed.file.path, levels.Gravity)
	killed.pressAndFlush("space")
	saver.pressAndFlush("down space s q")
	next := openAs(t, killed.file.path, levels.Gravity)
	next.press("r")
	next.wantText(string(killed.content))
}

func TestEachDraftIsOfferedInTurn(t *testing.T) {
	first := edit(t, room)
	path := first.file.path
	editors := []*harness{first, openAs(t, path, levels.Gravity), openAs(t, path, levels.Gravity)}
	for i, h := range editors {
		h.pressAndFlush(strings.Repeat("down ", i) + "space")
		if err := os.Chtimes(h.drafts.paths[0], time.Time{}, time.Unix(int64(9000-i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	h := openAs(t, path, levels.Gravity)
	h.wantOnScreen("1 of 3")
	h.press("n d")
	h.wantOnScreen("2 of 2")
	h.pressAndFlush("r s")
	wantFile(t, path, string(editors[2].content))

	h = openAs(t, path, levels.Gravity)
	h.pressAndFlush("r s")
	wantFile(t, path, string(editors[0].content))
	if remaining := Unsaved(filepath.Dir(path)); len(remaining) > 0 {
		t.Errorf("drafts of %v are left", remaining)
	}
}

func TestADraftThatChangesWhileItIsOfferedIsKept(t *testing.T) {
	running := edit(t, room)
	running.pressAndFlush("space")
	other := openAs(t, running.file.path, levels.Gravity)
	running.pressAndFlush("down space")
	other.press("d")
	next := openAs(t, running.file.path, levels.Gravity)
	next.press("r")
	next.wantText(string(running.content))
}

func TestAFileThatWasNeverSavedIsListed(t *testing.T) {
	path := filepath.Join(newHome(t), "not yet", `my "new" level.txt`)
	openAs(t, path, levels.Gravity).pressAndFlush("space")
	if got := Unsaved(must(profile.LevelsDir())); !slices.Equal(got, []string{canonicalPath(path)}) {
		t.Errorf("listed %q", got)
	}
}

func TestOpeningADamagedFileNamesItsDraft(t *testing.T) {
	h := edit(t, room)
	h.pressAndFlush("space")
	draft := h.drafts.paths[0]
	_, err := open(t.Context(), createFile(t, h.file.path, "\x00"), levels.Gravity, nil)
	objects := must(levels.LoadLevel(draft)).Objects
	if err == nil || !strings.Contains(err.Error(), draft) || !slices.Equal(objects, h.objects) {
		t.Errorf("got %v", err)
	}
}

func TestDraftsOfFormat1Open(t *testing.T) {
	// The first release wrote this, for a file in a folder that the name does not reveal.
	const oldName = "761ce5dbf201-fresh.txt.draft"
	content := string(must(os.ReadFile("testdata/format1/" + oldName)))
	if name := format1DraftName("/home/ada/fresh.txt"); name != "4c0c59f6ac9b-fresh.txt.draft" {
		t.Errorf("the first release would not have used the name %s", name)
	}
	elsewhere := canonicalPath(filepath.Join(newHome(t), "level.txt"))
	drafts := must(draftsDir())
	levelsDir := canonicalPath(must(profile.LevelsDir()))
	if err := errors.Join(os.MkdirAll(drafts, 0o700), os.MkdirAll(levelsDir, 0o700)); err != nil {
		t.Fatal(err)
	}
	fresh := filepath.Join(levelsDir, "fresh.txt")
	long := filepath.Join(levelsDir, strings.Repeat("x", 38)+".txt")
	for _, c := range []struct{ draftPath, levelPath string }{
		{filepath.Join(drafts, format1DraftName(elsewhere)), elsewhere},
		{filepath.Join(drafts, format1DraftName(fresh)), fresh},
		{filepath.Join(drafts, format1DraftName(long)), long},
		{filepath.Join(levelsDir, ".beside.txt.draft"), filepath.Join(levelsDir, "beside.txt")},
		{filepath.Join(drafts, oldName), filepath.Join(levelsDir, "761ce5dbf201-fresh.txt")},
	} {
		createFile(t, c.draftPath, content)
		listed := Unsaved(levelsDir)
		pathIsKnown := c.levelPath != elsewhere // the lobby cannot derive this one from the draft's name
		if len(listed) != 1 || (pathIsKnown && listed[0] != c.levelPath) {
			t.Errorf("%s is listed as %q", c.levelPath, listed)
		}
		openAs(t, c.levelPath, levels.Gravity).pressAndFlush("r s")
		wantFile(t, c.levelPath, content)
	}
}

func TestADiscardedDraftCanBeBroughtBack(t *testing.T) {
	killed := edit(t, room)
	killed.pressAndFlush("space")
	next := openAs(t, killed.file.path, levels.Gravity)
	next.press("d")
	next.wantText(room)
	next.press("y")
	next.wantText(string(killed.content))
}

func TestAHeldKeyDiscardsOneDraft(t *testing.T) {
	first := edit(t, room)
	path := first.file.path
	second := openAs(t, path, levels.Gravity)
	first.pressAndFlush("space")
	second.pressAndFlush("down space")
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
	if remaining := draftsOf(canonicalPath(path)); len(remaining) != 1 {
		t.Errorf("%d drafts are left", len(remaining))
	}
}
