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

// Folder lists the level and arena files in dir by name, including those with problems.
// A folder that does not exist is empty.
func Folder(dir string) ([]Entry, error) { return listFolder(dir, checkedEntry) }

// FolderHeaders is Folder for a menu. It reads only the start of each file, so it is quick whatever
// their sizes. It never sets Entry.Err.
func FolderHeaders(dir string) ([]Entry, error) { return listFolder(dir, headerEntry) }

func listFolder(dir string, entryOf func(path string) Entry) ([]Entry, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	for _, file := range files {
		ext := strings.ToLower(filepath.Ext(file.Name()))
		isLevel := ext == Extension || ext == ".json"
		isHidden := strings.HasPrefix(file.Name(), ".")
		if !isLevel || isHidden {
			continue
		}
		path := filepath.Join(dir, file.Name())
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			entries = append(entries, entryOf(path))
		}
	}
	return entries, nil
}

// checkedEntry reads and checks a whole file.
func checkedEntry(path string) Entry {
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

// headerEntry takes the game and title from the start of a file.
func headerEntry(path string) Entry {
	doc := &Document{name: baseName(path)}
	content := newlineNormaliser.Replace(readStart(path))
	if strings.HasPrefix(strings.TrimSpace(content), "{") {
		var file struct {
			Title string `json:"title"`
		}
		// The JSON may be cut short, but the fields before the error are still set.
		_ = json.Unmarshal([]byte(content), &file, lenient.Options())
		doc.header = []string{"title: " + file.Title}
		content = ""
	}
	for line := range strings.SplitSeq(content, "\n") {
		if isMapLine(line) {
			break
		}
		doc.header = append(doc.header, line)
	}
	return Entry{Name: path, Game: doc.Game(), Title: doc.Title()}
}

// readStart returns enough of a file to hold its header, or "" if it cannot be read.
func readStart(path string) string {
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
