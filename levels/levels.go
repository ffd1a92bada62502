// Package levels reads, checks and writes Gravity levels and Bikes arenas, and holds the
// shipped ones. docs/level-format.md describes the files.
package levels

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"flipfire/game/bikes"
	"flipfire/game/gravity"
)

// Limits on a file. The number of objects is limited by gravity.MaxObjects.
const (
	MaxBytes       = 32 << 20
	MaxLines       = 200_000 // of a text level
	MaxColumns     = 4000
	MaxRows        = 2000
	MaxTitle       = 60  // characters
	MaxHint        = 160 // characters
	MaxDiagnostics = 100 // per check
)

// Version is the newest format that this program reads, and the one that it writes.
const Version = 1

// Extension is the file extension of levels and arenas in the text format.
const Extension = ".txt"

// Game is the game that a file is for.
type Game string

// The games, as files spell them.
const (
	Gravity Game = "gravity"
	Bikes   Game = "bikes"
)

// Entry describes a level or arena in a list.
type Entry struct {
	Name  string `json:"name"` // what Open takes: a shipped name, or the path of a file
	Game  Game   `json:"game"`
	Title string `json:"title"`
	Err   string `json:"fault,omitempty"` // the first reason that it cannot be played
}

// Open returns the shipped level or arena with that name or campaign number, or else the file at that
// path. The document has not been checked. For a missing file the error matches fs.ErrNotExist.
func Open(nameOrFile string) (*Document, error) {
	if doc, ok := openShipped(nameOrFile); ok {
		return doc, nil
	}
	return OpenFile(nameOrFile)
}

// OpenFile is Open for a path, even one that is also a shipped name.
func OpenFile(path string) (*Document, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notFoundError(path)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// LoadLevel opens a name or file and returns its Gravity level.
func LoadLevel(nameOrFile string) (gravity.Level, error) { return load(nameOrFile, (*Document).Level) }

// LoadExtra opens a name or file and returns its objects, to be added to another level.
func LoadExtra(nameOrFile string) (gravity.Level, error) { return load(nameOrFile, (*Document).Extra) }

// LoadArena opens a name or file and returns its Bikes arena.
func LoadArena(nameOrFile string) (*bikes.Arena, error) { return load(nameOrFile, (*Document).Arena) }

func load[T any](nameOrFile string, convert func(*Document) (T, error)) (T, error) {
	doc, err := Open(nameOrFile)
	if err != nil {
		var zero T
		return zero, err
	}
	return convert(doc)
}

// notFoundError holds a name that is neither a shipped level nor a file.
type notFoundError string

func (e notFoundError) Error() string {
	return fmt.Sprintf("there is no level or file called %q; `flipfire level list` shows the names", string(e))
}

func (notFoundError) Unwrap() error { return fs.ErrNotExist }
