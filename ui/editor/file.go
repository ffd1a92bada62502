package editor

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"flipfire/levels"
	"flipfire/ui/safefile"
)

// file is the edited file, as the editor last read or wrote it.
type file struct {
	path     string
	exists   bool
	onDisk   []byte
	isPacket bool // onDisk is JSON, which saving would replace with text
	// baseline is the content that counts as unmodified: onDisk, or a packet's text form, or for a
	// new file the template.
	baseline []byte
}

// openFile reads the file at path. If that is missing or empty, the document is the template of game.
func openFile(path string, game levels.Game) (*levels.Document, file, error) {
	content, err := readFile(path)
	f := file{path: path, exists: err == nil, onDisk: content}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, f, err
	}
	doc := levels.Template(game, path)
	if len(bytes.TrimSpace(content)) > 0 {
		doc, err = parseEditable(path, content)
		if err != nil {
			return nil, f, err
		}
	}
	f.isPacket = doc.FromPacket()
	if f.isPacket { // edit its text form, so that diagnostics point at cells of the map
		doc, err = parseEditable(path, []byte(doc.Text()))
		if err != nil {
			return nil, f, err
		}
	}
	f.baseline = doc.Bytes()
	return doc, f, nil
}

// parseEditable is levels.Parse, but also fails for a document that the editor cannot work on.
func parseEditable(path string, content []byte) (*levels.Document, error) {
	doc, err := levels.Parse(path, content)
	if err != nil {
		return nil, err
	}
	return doc, doc.CheckEditable()
}

// readFile reads a regular file, up to one byte past the size that levels.Parse accepts.
func readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file that can be edited", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, levels.MaxBytes+1))
}

// changedExternally reports whether the file now has content that the editor has not seen.
func (f file) changedExternally() bool {
	current, err := readFile(f.path)
	return err == nil && !bytes.Equal(current, f.onDisk)
}

// writeFile saves content at path, and creates its folder if needed.
func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Write(path, content, 0o666)
}

// withLevelExtension replaces the extension of name with that of the text format.
func withLevelExtension(name string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + levels.Extension
}
