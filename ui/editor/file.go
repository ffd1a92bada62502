package editor

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"flipfire/levels"
	"flipfire/ui/safefile"
)

// file is where the work is saved, and what is known to be there.
type file struct {
	path   string
	exists bool
	stored []byte // what was last read or written
	clean  []byte // content that leaves nothing to save: stored, its text form, or an untouched template
	packet bool   // stored is JSON, which saving would replace with text
}

// openFile reads the file at path. One that is missing or empty gives the template of game.
func openFile(path string, game levels.Game) (*levels.Document, file, error) {
	stored, err := readFile(path)
	f := file{path: path, exists: err == nil, stored: stored}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, f, err
	}
	doc := levels.Template(game, path)
	if len(bytes.TrimSpace(stored)) > 0 {
		if doc, err = parse(path, stored); err != nil {
			return nil, f, err
		}
	}
	if f.packet = doc.FromPacket(); f.packet {
		if doc, err = parse(path, []byte(doc.Text())); err != nil {
			return nil, f, err
		}
	}
	f.clean = doc.Bytes()
	return doc, f, nil
}

func parse(path string, content []byte) (*levels.Document, error) {
	doc, err := levels.Parse(path, content)
	if err != nil {
		return nil, err
	}
	return doc, doc.CheckEditable()
}

// readFile reads enough of a regular file to tell whether it is too large.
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

// changedOnDisk reports whether writing would destroy something that the editor has not seen.
func (f file) changedOnDisk() bool {
	now, err := readFile(f.path)
	return err == nil && !bytes.Equal(now, f.stored)
}

// writeFile saves content at path, and makes its folder if need be.
func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Write(path, content, 0o666)
}
