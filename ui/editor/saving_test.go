package editor

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/term"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOpenThenSaveChangesNothing(t *testing.T) {
	untidy := strings.ReplaceAll(room, "\n", "  \r\n") + "\r\n"
	packet := must(must(levels.Parse("room", []byte(room))).Export(levels.Unreal))
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(untidy))
	for _, content := range []string{room, untidy, utf16, string(packet)} {
		h := edit(t, content)
		h.press("s space u s q")
		wantFile(t, h.file.path, content)
		if !h.done {
			t.Errorf("it asks before leaving:\n%s", h.screen)
		}
	}
}

func TestSaveKeepsLinkModeAndNewlines(t *testing.T) {
	folder := newHome(t)
	target := createFile(t, filepath.Join(folder, "real.txt"), strings.ReplaceAll(room, "\n", "\r\n"))
	link := filepath.Join(folder, "link.txt")
	if err := errors.Join(os.Chmod(target, 0o640), os.Symlink("real.txt", link)); err != nil {
		t.Skip(err)
	}
	h := openAs(t, link, levels.Gravity)
	h.press("space s")
	wantFile(t, target, strings.ReplaceAll(strings.Replace(room, "##PP    ", "##PP  ##", 1), "\n", "\r\n"))
	mode := must(os.Stat(target)).Mode()
	files := must(os.ReadDir(folder))
	if mode != 0o640 || len(files) != 2 {
		t.Errorf("the mode is %v, and the folder holds %v", mode, files)
	}
}

func TestSaveKeepsAHardLink(t *testing.T) {
	h := edit(t, room)
	other := h.file.path + ".other"
	if err := os.Link(h.file.path, other); err != nil {
		t.Skip(err)
	}
	h.press("space s")
	wantFile(t, other, strings.Replace(room, "##PP    ", "##PP  ##", 1))
}

func TestQuitAsksAboutUnsavedChanges(t *testing.T) {
	h := edit(t, room)
	h.press("space q esc")
	if h.done {
		t.Fatal("it quit")
	}
	h.press("esc d")
	if err := h.close(); err != nil || !h.done {
		t.Fatalf("done is %v: %v", h.done, err)
	}
	wantFile(t, h.file.path, room)
	if again := openAs(t, h.file.path, levels.Gravity); again.dialog != nil {
		t.Error("discarded work is offered")
	}
}

func TestSaveAsksBeforeOverwriting(t *testing.T) {
	h := edit(t, room)
	path := createFile(t, h.file.path, room+"; theirs\n")
	h.press("space s")
	h.wantOnScreen("changed by something else")
	h.press("enter enter")
	h.wantOnScreen("level.txt already exists")
	h.press("enter")
	h.submitText("mine")
	wantFile(t, path, room+"; theirs\n")
	wantFile(t, filepath.Join(filepath.Dir(path), "mine.txt"), string(h.content))
}

func TestAPacketIsSavedAsAnotherFile(t *testing.T) {
	packet := string(must(must(levels.Parse("room", []byte(room))).Export(levels.Unity)))
	path := createFile(t, filepath.Join(newHome(t), "room.json"), packet)
	h := openAs(t, path, levels.Gravity)
	h.press("space s enter")
	wantFile(t, path, packet)
	if level := must(levels.LoadLevel(strings.TrimSuffix(path, "json") + "txt")); len(level.Objects) != len(h.objects) {
		t.Errorf("saved %v", level)
	}
}

func TestWorkSurvivesAFailedSaveAndAKill(t *testing.T) {
	folder := filepath.Join(newHome(t), "folder")
	path := filepath.Join(folder, "new.txt")
	h := openAs(t, path, levels.Bikes)
	createFile(t, folder, "a file, in the way of the folder")
	h.press("space q s")
	h.wantOnScreen("could not be written")
	if err := errors.Join(h.drafts.flush(), os.Remove(folder)); err != nil || h.done {
		t.Fatalf("done is %v: %v", h.done, err)
	}
	openAs(t, path, levels.Gravity).press("esc")
	again := openAs(t, path, levels.Gravity)
	again.press("r s")
	wantFile(t, path, string(h.content))
	_ = again.close()
	if openAs(t, path, levels.Gravity).dialog != nil {
		t.Error("saved work is offered")
	}
}

func TestDraftGoesBesideTheFileIfThereIsNoHome(t *testing.T) {
	path := createFile(t, filepath.Join(newHome(t), "level.txt"), room)
	createFile(t, filepath.Join(must(os.UserConfigDir()), "flipfire"), "not a folder")
	h := openAs(t, path, levels.Gravity)
	h.press("space")
	_ = h.close()
	openAs(t, path, levels.Gravity).wantOnScreen("Unsaved work")
}

func TestOtherFilesAreRefused(t *testing.T) {
	folder := newHome(t)
	for _, path := range []string{folder, createFile(t, filepath.Join(folder, "notes.txt"), "Buy milk.\n")} {
		if _, err := open(t.Context(), path, levels.Gravity, nil); err == nil {
			t.Errorf("%s was opened", path)
		}
	}
}

// fakeDevice is a terminal that reads its input from Reader and discards its output.
type fakeDevice struct{ io.Reader }

func (fakeDevice) Write(p []byte) (int, error) { return len(p), nil }
func (fakeDevice) Size() (int, int)            { return 80, 24 }
func (fakeDevice) NotifyResize(func())         {}

func TestRunKeepsWorkHoweverItEnds(t *testing.T) {
	for want, end := range map[error]func(keyboard *io.PipeWriter){
		term.ErrInterrupted: func(keyboard *io.PipeWriter) { _, _ = keyboard.Write([]byte("\x03")) },
		term.ErrHungUp:      func(keyboard *io.PipeWriter) { _ = keyboard.Close() },
		term.ErrCrashed:     func(*io.PipeWriter) { panic("in a playtest") },
	} {
		path := createFile(t, filepath.Join(newHome(t), "level.txt"), room)
		typed, keyboard := io.Pipe()
		playtest := Playtest{Level: func(ctx context.Context, _ gravity.Level, _ *fixed.Vec) error {
			end(keyboard)
			<-ctx.Done()
			return context.Cause(ctx)
		}}
		input := io.MultiReader(strings.NewReader(" \x1b[Bp"), typed) // draw, move down, playtest
		err := term.Run(t.Context(), fakeDevice{input}, nil, func(ctx context.Context, t *term.Terminal) error {
			return Run(ctx, t, path, levels.Gravity, playtest)
		})
		_ = keyboard.Close()
		if !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
		wantFile(t, path, room)
		h := openAs(t, path, levels.Gravity)
		h.press("enter")
		h.wantText("##PP  ##")
	}
}
