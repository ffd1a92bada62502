// Package profile keeps a player's settings and progress. docs/settings.md describes the file.
package profile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"flipfire/game/gravity"
)

// version is the format that this program writes, and the newest that it reads.
const version = 2

// Glyphs is a choice of characters to draw with. Empty means ASCII.
type Glyphs string

// The choices.
const (
	ASCII   Glyphs = "ascii"
	Unicode Glyphs = "unicode"
)

// UnmarshalText takes a choice in any letter case.
func (g *Glyphs) UnmarshalText(text []byte) error {
	*g = Glyphs(strings.ToLower(string(text)))
	if *g != "" && *g != ASCII && *g != Unicode {
		return valueError(fmt.Sprintf("%q or %q, not %.40q", ASCII, Unicode, text))
	}
	return nil
}

// Profile is all that is remembered about one player. The zero value is a new one.
type Profile struct {
	Version       int               `json:"version"`
	Name          string            `json:"name,omitempty"`
	Glyphs        Glyphs            `json:"glyphs,omitempty"`
	ReducedMotion bool              `json:"reducedMotion,omitzero"`
	Keys          map[string]string `json:"keys,omitempty"` // by action

	Records map[gravity.Digest]Record `json:"records,omitempty"`
	// ByName holds the records of format 1 whose level has not been seen since, by file name.
	ByName map[string]Record `json:"progress,omitempty"`

	Unknown        members `json:",embed"`
	unknownActions members // under "keys"
}

// members are the parts of a JSON object that this program does not know. They are saved as they were read.
type members = map[string]jsontext.Value

const levelsFolder = "levels"

// Dir returns the user's own folder, which may not exist yet.
func Dir() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for settings: %w", err)
	}
	return filepath.Join(config, "flipfire"), nil
}

// LevelsDir returns the folder of the user's own levels, which may not exist yet.
func LevelsDir() (string, error) {
	dir, err := Dir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, levelsFolder), nil
}
