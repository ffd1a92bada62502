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
	for _, content := range []string{room, untidy, must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(untidy)), string(packet)} {
		u := edit(t, content)
		u.keys("s space u s q")
		if wantFile(t, u.file.path, content); !u.left {
			t.Errorf("it asks before leaving:\n%s", u.screen)
		}
	}
}

func TestSaveKeepsLinkModeAndNewlines(t *testing.T) {
	folder := newHome(t)
	target, link := put(t, filepath.Join(folder, "real.txt"), strings.ReplaceAll(room, "\n", "\r\n")), filepath.Join(folder, "link.txt")
	if err := errors.Join(os.Chmod(target, 0o640), os.Symlink("real.txt", link)); err != nil {
		t.Skip(err)
	}
	u := openAs(t, link, levels.Gravity)
	u.keys("space s")
	wantFile(t, target, strings.ReplaceAll(strings.Replace(room, "##PP    ", "##PP  ##", 1), "\n", "\r\n"))
	if mode, files := must(os.Stat(target)).Mode(), must(os.ReadDir(folder)); mode != 0o640 || len(files) != 2 {
		t.Errorf("the mode is %v, and the folder holds %v", mode, files)
	}
}

func TestSaveKeepsAHardLink(t *testing.T) {
	u := edit(t, room)
	other := u.file.path + ".other"
	if err := os.Link(u.file.path, other); err != nil {
		t.Skip(err)
	}
	u.keys("space s")
	wantFile(t, other, strings.Replace(room, "##PP    ", "##PP  ##", 1))
}

func TestLeavingAsks(t *testing.T) {
	u := edit(t, room)
	if u.keys("space q esc"); u.left {
		t.Fatal("it left")
	}
	u.keys("esc d")
	if err := u.close(); err != nil || !u.left {
		t.Fatalf("left is %v: %v", u.left, err)
	}
	wantFile(t, u.file.path, room)
	if again := openAs(t, u.file.path, levels.Gravity); again.dialog != nil {
		t.Error("discarded work is offered")
	}
}

func TestNothingIsOverwrittenUnasked(t *testing.T) {
	u := edit(t, room)
	path := put(t, u.file.path, room+"; theirs\n")
	u.keys("space s")
	u.sees("changed by something else")
	u.keys("enter enter")
	u.sees("level.txt already exists")
	u.keys("enter")
	u.enter("mine")
	wantFile(t, path, room+"; theirs\n")
	wantFile(t, filepath.Join(filepath.Dir(path), "mine.txt"), string(u.content))
}

func TestAPacketIsSavedAsAnotherFile(t *testing.T) {
	packet := string(must(must(levels.Parse("room", []byte(room))).Export(levels.Unity)))
	path := put(t, filepath.Join(newHome(t), "room.json"), packet)
	u := openAs(t, path, levels.Gravity)
	u.keys("space s enter")
	wantFile(t, path, packet)
	if level := must(levels.LoadLevel(strings.TrimSuffix(path, "json") + "txt")); len(level.Objects) != len(u.objects) {
		t.Errorf("saved %v", level)
	}
}

func TestWorkOutlivesAFailedSaveAndAKill(t *testing.T) {
	folder := filepath.Join(newHome(t), "folder")
	path := filepath.Join(folder, "new.txt")
	u := openAs(t, path, levels.Bikes)
	put(t, folder, "a file, in the way of the folder")
	u.keys("space q s")
	u.sees("could not be written")
	if err := errors.Join(u.drafts.flush(), os.Remove(folder)); err != nil || u.left {
		t.Fatalf("left is %v: %v", u.left, err)
	}
	openAs(t, path, levels.Gravity).keys("esc")
	again := openAs(t, path, levels.Gravity)
	again.keys("r s")
	wantFile(t, path, string(u.content))
	if _ = again.close(); openAs(t, path, levels.Gravity).dialog != nil {
		t.Error("saved work is offered")
	}
}

func TestDraftGoesBesideTheFileIfThereIsNoHome(t *testing.T) {
	path := put(t, filepath.Join(newHome(t), "level.txt"), room)
	put(t, filepath.Join(must(os.UserConfigDir()), "flipfire"), "not a folder")
	u := openAs(t, path, levels.Gravity)
	u.keys("space")
	_ = u.close()
	openAs(t, path, levels.Gravity).sees("Unsaved work")
}

func TestOtherFilesAreRefused(t *testing.T) {
	folder := newHome(t)
	for _, path := range []string{folder, put(t, filepath.Join(folder, "notes.txt"), "Buy milk.\n")} {
		if _, err := open(t.Context(), path, levels.Gravity, nil); err == nil {
			t.Errorf("%s was opened", path)
		}
	}
}

// device is a terminal that types what is written to it and shows nothing.
type device struct{ io.Reader }

func (device) Write(p []byte) (int, error) { return len(p), nil }
func (device) Size() (int, int)            { return 80, 24 }
func (device) NotifyResize(func())         {}

func TestRunKeepsWorkHoweverItEnds(t *testing.T) {
	for want, end := range map[error]func(keyboard *io.PipeWriter){
		term.ErrInterrupted: func(keyboard *io.PipeWriter) { _, _ = keyboard.Write([]byte("\x03")) },
		term.ErrHungUp:      func(keyboard *io.PipeWriter) { _ = keyboard.Close() },
		term.ErrCrashed:     func(*io.PipeWriter) { panic("in a playtest") },
	} {
		path := put(t, filepath.Join(newHome(t), "level.txt"), room)
		typed, keyboard := io.Pipe()
		playtest := Playtest{Level: func(ctx context.Context, _ gravity.Level, _ *fixed.Vec) error {
			end(keyboard)
			<-ctx.Done()
			return context.Cause(ctx)
		}}
		err := term.Run(t.Context(), device{io.MultiReader(strings.NewReader(" \x1b[Bp"), typed)}, nil, func(ctx context.Context, t *term.Terminal) error {
			return Run(ctx, t, path, levels.Gravity, playtest)
		})
		if _ = keyboard.Close(); !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
		wantFile(t, path, room)
		u := openAs(t, path, levels.Gravity)
		u.keys("enter")
		u.wantText("##PP  ##")
	}
}
