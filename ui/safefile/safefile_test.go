//go:build unix

package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"

	"github.com/gofrs/flock"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

// listTree lists the name and mode of everything in the working directory.
func listTree(t *testing.T) (entries []string) {
	check(t, filepath.Walk(".", func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			entries = append(entries, path+" "+info.Mode().String())
		}
		return err
	}))
	return entries
}

func TestOnlyTheContentChanges(t *testing.T) {
	for name, link := range map[string]func() error{
		"symbolic": func() error { return os.Symlink("dotfiles/real", "link") },
		"hard":     func() error { return os.Link("dotfiles/real", "link") },
		"chained": func() error {
			return errors.Join(os.Symlink("dotfiles/deep", "dir"), os.Symlink("dir/../real", "link"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			check(t, os.MkdirAll("dotfiles/deep", 0o700), os.WriteFile("dotfiles/real", []byte("old"), 0o600))
			check(t, os.Chmod("dotfiles/real", 0o664), link())
			before := listTree(t)
			for _, content := range []string{"a longer text", "short"} {
				unlock, err := Lock("link")
				check(t, err, Write("link", []byte(content), 0o600))
				unlock()
				wantContent(t, "dotfiles/real", content)
			}
			if after := listTree(t); !slices.Equal(before, after) {
				t.Errorf("%q became %q", before, after)
			}
		})
	}
}

func TestWritingToADanglingLinkCreatesItsTarget(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Symlink("real", "link"), Write("link", []byte("new"), 0o600))
	wantContent(t, "real", "new")
	entries := listTree(t)
	if len(entries) != 3 || !strings.HasPrefix(entries[1], "link L") || entries[2] != "real -rw-------" {
		t.Errorf("the folder holds %q", entries)
	}
}

func TestAReaderKeepsTheOldContent(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, Write("file", []byte("old"), 0o600))
	reader, err := os.Open("file")
	check(t, err, Write("file", []byte("new"), 0o600))
	defer reader.Close()
	seen := make([]byte, 3)
	if _, err := reader.Read(seen); err != nil || string(seen) != "old" {
		t.Errorf("read %q, %v", seen, err)
	}
}

func TestTheOwnerIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, Write("file", []byte("old"), 0o600))
	if err := os.Chown("file", 1234, 5678); err != nil {
		t.Skip(err)
	}
	check(t, Write("file", []byte("new"), 0o600))
	info, err := os.Stat("file")
	check(t, err)
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("the owner is %d:%d", stat.Uid, stat.Gid)
	}
}

func TestOnlyRegularFilesAreWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Symlink("loop", "loop"), os.Mkdir("folder", 0o700), syscall.Mkfifo("pipe", 0o600))
	before := listTree(t)
	for _, path := range []string{"loop", "folder", "pipe", "missing/file"} {
		if err := Write(path, []byte("new"), 0o600); err == nil || !slices.Equal(before, listTree(t)) {
			t.Errorf("%s: %v, and the folder holds %q", path, err, listTree(t))
		}
	}
}

func TestLockedUpdatesAreAllKept(t *testing.T) {
	const writers = 40
	t.Chdir(t.TempDir())
	check(t, os.Symlink("file", "link"), Write("file", nil, 0o600))
	var running sync.WaitGroup
	for i := range writers {
		running.Go(func() {
			path := []string{"file", "link"}[i%2]
			unlock, err := Lock(path)
			if err != nil {
				t.Error(err)
				return
			}
			defer unlock()
			content, err := os.ReadFile(path)
			if err := errors.Join(err, Write(path, append(content, 'x'), 0o600)); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	wantContent(t, "file", strings.Repeat("x", writers))
}

func TestALockThatIsNeverReleasedTimesOut(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		unlock, err := Lock("file")
		check(t, err)
		defer unlock()
		if _, err := Lock("file"); err == nil || !strings.Contains(err.Error(), "locked") {
			t.Errorf("the second lock gave %v", err)
		}
	})
}

func TestALockOnARemovedFileDoesNotCount(t *testing.T) {
	t.Chdir(t.TempDir())
	lock := flock.New("lock")
	check(t, lock.Lock())
	defer lock.Close()
	before := stillExists(lock)
	check(t, os.Remove("lock"), os.WriteFile("lock", nil, 0o600))
	if after := stillExists(lock); !before || after {
		t.Errorf("it counted %v before it was replaced, and %v after", before, after)
	}
}
