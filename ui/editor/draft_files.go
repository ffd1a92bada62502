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

	"flipfire/ui/profile"
	"flipfire/ui/safefile"
)

// A draft is an automatic copy of unsaved work. In format 2 it has a random name, and starts with
// draftHeader: a comment that gives the path of the level. In format 1 it has no header, and its
// name is derived from that path.
const (
	draftExtension = ".draft"
	draftHeader    = "; flipfire draft 2 of %q\n"
)

// draftFile is a draft on disk, written by any editor process.
type draftFile struct {
	path      string // of the draft itself
	levelPath string // of the file that was being edited
	modTime   time.Time
}

func draftsDir() (string, error) {
	dir, err := profile.Dir()
	return filepath.Join(dir, "drafts"), err
}

// canonicalPath returns the absolute path of a file, without symbolic links. Neither the file nor
// its folder need exist.
func canonicalPath(path string) string {
	if resolved, err := safefile.Resolve(path); err == nil {
		return resolved
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if parent := filepath.Dir(path); parent != path { // resolve as much of the path as exists
		return filepath.Join(canonicalPath(parent), filepath.Base(path))
	}
	return path
}

func newDraftName(levelPath string) string {
	return fmt.Sprintf("%.40s.%.10s%s", filepath.Base(levelPath), rand.Text(), draftExtension)
}

func format1DraftName(levelPath string) string {
	hash := sha256.Sum256([]byte(levelPath))
	return fmt.Sprintf("%x-%.40s%s", hash[:6], filepath.Base(levelPath), draftExtension)
}

func encodeDraft(levelPath string, content []byte) []byte {
	return append(fmt.Appendf(nil, draftHeader, levelPath), content...)
}

// parseDraftHeader returns the path in the first line of a draft, if the draft is in format 2.
func parseDraftHeader(line string) (levelPath string, found bool) {
	_, err := fmt.Sscanf(line, draftHeader, &levelPath)
	return levelPath, err == nil
}

// Unsaved returns the paths of the files, in any folder, for which Run would offer a draft.
// Some may not exist yet. Dir is the user's level folder, which is also searched for hidden drafts.
func Unsaved(dir string) []string {
	var paths []string
	for _, draft := range findDrafts(canonicalPath(dir), "") {
		if !slices.Contains(paths, draft.levelPath) {
			paths = append(paths, draft.levelPath)
		}
	}
	return paths
}

// draftsOf returns the drafts of the file at a canonical path, newest first.
func draftsOf(levelPath string) []draftFile {
	drafts := findDrafts(filepath.Dir(levelPath), levelPath)
	return slices.DeleteFunc(drafts, func(d draftFile) bool { return d.levelPath != levelPath })
}

// findDrafts returns the drafts in draftsDir and the hidden ones in levelDir, newest first.
// OpenedPath is the file that is being opened, if any. Both paths must be canonical.
func findDrafts(levelDir, openedPath string) []draftFile {
	var drafts []draftFile
	if dir, err := draftsDir(); err == nil {
		for _, draft := range listDrafts(dir) {
			if draft.levelPath == "" {
				draft.levelPath = format1LevelPath(filepath.Base(draft.path), openedPath)
			}
			drafts = append(drafts, draft)
		}
	}
	for _, draft := range listDrafts(levelDir) {
		name, hidden := strings.CutPrefix(filepath.Base(draft.path), ".")
		if !hidden {
			continue
		}
		name = strings.TrimSuffix(name, draftExtension)
		if draft.levelPath != "" {
			name = filepath.Base(draft.levelPath) // only the name counts, since the folder may have moved
		}
		draft.levelPath = filepath.Join(levelDir, name)
		drafts = append(drafts, draft)
	}
	slices.SortStableFunc(drafts, func(a, b draftFile) int { return b.modTime.Compare(a.modTime) })
	return drafts
}

// format1LevelPath returns the file that a draft in format 1 is for. The draft's name holds only a
// hash of the path, so this tries openedPath and the user's level folder. If neither matches, it
// invents a new file in that folder, so that the lobby can still offer the draft.
func format1LevelPath(draftName, openedPath string) string {
	dir, _ := profile.LevelsDir() // it fails only when draftsDir does
	dir = canonicalPath(dir)
	stem := strings.TrimSuffix(draftName, draftExtension)
	_, name, _ := strings.Cut(stem, "-")
	candidates := []string{
		openedPath,
		filepath.Join(dir, name),
		filepath.Join(dir, withLevelExtension(name)), // a long name is cut short in the draft's
	}
	for _, path := range candidates {
		if format1DraftName(path) == draftName {
			return path
		}
	}
	return filepath.Join(dir, withLevelExtension(stem))
}

// listDrafts returns the drafts in a folder. Those in format 1 have an empty levelPath.
func listDrafts(dir string) []draftFile {
	entries, _ := os.ReadDir(dir) // an unreadable folder has no drafts to offer
	var drafts []draftFile
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != draftExtension || !entry.Type().IsRegular() {
			continue
		}
		info, err := entry.Info()
		if err != nil {
			continue
		}
		draft := draftFile{path: filepath.Join(dir, entry.Name()), modTime: info.ModTime()}
		draft.levelPath, _ = parseDraftHeader(readFirstLine(draft.path))
		drafts = append(drafts, draft)
	}
	return drafts
}

// readFirstLine returns "" if the file cannot be read.
func readFirstLine(path string) string {
	const maxBytes = 32 << 10
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	line, _ := bufio.NewReader(io.LimitReader(file, maxBytes)).ReadString('\n')
	return line
}

// read returns the content of the draft, without its header.
func (d draftFile) read() ([]byte, error) {
	content, err := os.ReadFile(d.path)
	line, rest, _ := bytes.Cut(content, []byte("\n"))
	if _, found := parseDraftHeader(string(line)); found {
		return rest, err
	}
	return content, err
}

// removeIfUnchanged deletes the draft if it still holds content. The editor that wrote it may still
// be running, and may have updated it since it was read.
func (d draftFile) removeIfUnchanged(content []byte) {
	if current, err := d.read(); err == nil && bytes.Equal(current, content) {
		_ = os.Remove(d.path) // at worst it is offered again
	}
}
