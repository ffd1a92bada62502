package levels

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"

	"flipfire/levels/lenient"
)

// Folder lists the level and arena files in dir by name, faulty ones included.
// A folder that does not exist is empty.
func Folder(dir string) ([]Entry, error) { return listFolder(dir, describe) }

// FolderHeaders is Folder for a menu. It reads only the start of each file, so it is quick whatever
// their sizes. It reports no faults.
func FolderHeaders(dir string) ([]Entry, error) { return listFolder(dir, skim) }

func listFolder(dir string, entryOf func(path string) Entry) ([]Entry, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	for _, file := range files {
		ext := strings.ToLower(filepath.Ext(file.Name()))
		if ext != Extension && ext != ".json" || strings.HasPrefix(file.Name(), ".") {
			continue
		}
		path := filepath.Join(dir, file.Name())
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			entries = append(entries, entryOf(path))
		}
	}
	return entries, nil
}

func describe(path string) Entry {
	entry := Entry{Name: path, Game: Gravity, Title: baseName(path)}
	doc, err := OpenFile(path)
	if err == nil {
		entry.Game = doc.Game()
		entry.Title = doc.Title()
		err = doc.Check()
	}
	if err != nil {
		entry.Err, _, _ = strings.Cut(err.Error(), "\n")
	}
	return entry
}

func skim(path string) Entry {
	doc := &Document{name: baseName(path)}
	content := newlines.Replace(startOf(path))
	if strings.HasPrefix(strings.TrimSpace(content), "{") {
		var file struct {
			Title string `json:"title"`
		}
		_ = json.Unmarshal([]byte(content), &file, lenient.Options()) // it keeps what came before the cut
		doc.head = []string{"title: " + file.Title}
		content = ""
	}
	for line := range strings.SplitSeq(content, "\n") {
		if isMapLine(line) {
			break
		}
		doc.head = append(doc.head, line)
	}
	return Entry{Name: path, Game: doc.Game(), Title: doc.Title()}
}

// startOf returns enough of a file to hold its header, or "" if it cannot be read.
func startOf(path string) string {
	const headerBytes = 64 << 10
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, headerBytes))
	content, _ := decodeText(data)
	return content
}
