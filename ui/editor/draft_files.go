package editor

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"flipfire/levels"
	"flipfire/ui/profile"
	"flipfire/ui/safefile"
)

// A draft of format 2 has a name of its own, and starts with draftHeader: a comment that says which
// file it is for. One of format 1 is the bare content, under a name made from the file's path.
const (
	draftExtension = ".draft"
	draftHeader    = "; flipfire draft 2 of %q\n"
)

// draftFile is a draft that some run of the editor wrote.
type draftFile struct {
	place   string // where it is
	path    string // the file that it is for
	written time.Time
}

func draftsDir() (string, error) {
	dir, err := profile.Dir()
	return filepath.Join(dir, "drafts"), err
}

// canonical returns one path for all the ways to name a file, which need not exist.
func canonical(path string) string {
	if resolved, err := safefile.Resolve(path); err == nil {
		return resolved
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if parent := filepath.Dir(path); parent != path { // which may be made later
		return filepath.Join(canonical(parent), filepath.Base(path))
	}
	return path
}

func newDraftName(path string) string {
	return fmt.Sprintf("%.40s.%.10s%s", filepath.Base(path), rand.Text(), draftExtension)
}

func format1Name(path string) string {
	id := sha256.Sum256([]byte(path))
	return fmt.Sprintf("%x-%.40s%s", id[:6], filepath.Base(path), draftExtension)
}

func encodeDraft(path string, content []byte) []byte {
	return append(fmt.Appendf(nil, draftHeader, path), content...)
}

// pathInHeader returns the path that a draft's first line gives, if it is of format 2.
func pathInHeader(line string) (path string, found bool) {
	_, err := fmt.Sscanf(line, draftHeader, &path)
	return path, err == nil
}

// Unsaved returns the paths of the files, wherever they are, for which Run would offer a draft.
// Some may not exist yet. Dir is the user's folder of levels.
func Unsaved(dir string) []string {
	var paths []string
	for _, draft := range findDrafts(canonical(dir), "") {
		if !slices.Contains(paths, draft.path) {
			paths = append(paths, draft.path)
		}
	}
	return paths
}

// draftsOf returns the drafts of the file at a canonical path, newest first.
func draftsOf(path string) []draftFile {
	return slices.DeleteFunc(findDrafts(filepath.Dir(path), path), func(d draftFile) bool { return d.path != path })
}

// findDrafts returns the drafts in the user's own folder and the hidden ones in folder, newest first.
// Edited is the file that is being opened, if any. Both paths are canonical.
func findDrafts(folder, edited string) []draftFile {
	var found []draftFile
	if dir, err := draftsDir(); err == nil {
		for _, draft := range draftsIn(dir) {
			if draft.path == "" {
				draft.path = format1Path(filepath.Base(draft.place), edited)
			}
			found = append(found, draft)
		}
	}
	for _, draft := range draftsIn(folder) {
		name, hidden := strings.CutPrefix(filepath.Base(draft.place), ".")
		if !hidden {
			continue
		}
		name = strings.TrimSuffix(name, draftExtension)
		if draft.path != "" {
			name = filepath.Base(draft.path) // the folder may have moved
		}
		draft.path = filepath.Join(folder, name)
		found = append(found, draft)
	}
	slices.SortStableFunc(found, func(a, b draftFile) int { return b.written.Compare(a.written) })
	return found
}

// format1Path returns the file that a draft of format 1 is for. Its name holds only a hash of the
// path, so this tries edited and the user's folder of levels. Failing those it makes up a new file
// in that folder, so that the lobby can offer the draft.
func format1Path(draftName, edited string) string {
	dir, _ := profile.LevelsDir() // it is beside the drafts
	dir = canonical(dir)
	stem := strings.TrimSuffix(draftName, draftExtension)
	_, name, _ := strings.Cut(stem, "-")
	withExtension := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) + levels.Extension }
	for _, path := range []string{edited, filepath.Join(dir, name), filepath.Join(dir, withExtension(name))} {
		if format1Name(path) == draftName {
			return path
		}
	}
	return filepath.Join(dir, withExtension(stem))
}

// draftsIn lists the drafts in a folder. Those of format 1 have no path.
func draftsIn(dir string) []draftFile {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has none to offer
	var found []draftFile
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != draftExtension || !entry.Type().IsRegular() {
			continue
		}
		if info, err := entry.Info(); err == nil {
			draft := draftFile{place: filepath.Join(dir, entry.Name()), written: info.ModTime()}
			draft.path, _ = pathInHeader(firstLine(draft.place))
			found = append(found, draft)
		}
	}
	return found
}

func firstLine(path string) string {
	const longest = 32 << 10
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	line, _ := bufio.NewReader(io.LimitReader(file, longest)).ReadString('\n')
	return line
}

// read returns the unsaved work.
func (d draftFile) read() ([]byte, error) {
	content, err := os.ReadFile(d.place)
	line, rest, _ := bytes.Cut(content, []byte("\n"))
	if _, found := pathInHeader(string(line)); found {
		return rest, err
	}
	return content, err
}

// remove deletes the draft if it still holds content. Its editor may be running, and have written more.
func (d draftFile) remove(content []byte) {
	if now, err := d.read(); err == nil && bytes.Equal(now, content) {
		_ = os.Remove(d.place) // at worst it is offered again
	}
}
