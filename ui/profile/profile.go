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

// currentVersion is the format that this program writes, and the newest that it reads.
const currentVersion = 2

// Glyphs is a choice of characters to draw with. Empty means ASCII.
type Glyphs string

// The choices.
const (
	ASCII   Glyphs = "ascii"
	Unicode Glyphs = "unicode"
)

// UnmarshalText accepts a choice in any letter case.
func (g *Glyphs) UnmarshalText(text []byte) error {
	*g = Glyphs(strings.ToLower(string(text)))
	if *g != "" && *g != ASCII && *g != Unicode {
		return valueError(fmt.Sprintf("%q or %q, not %.40q", ASCII, Unicode, text))
	}
	return nil
}

// Profile is the settings and records of one player. The zero value has the defaults.
type Profile struct {
	Version       int               `json:"version"`
	Name          string            `json:"name,omitempty"`
	Glyphs        Glyphs            `json:"glyphs,omitempty"`
	ReducedMotion bool              `json:"reducedMotion,omitzero"`
	Keys          map[string]string `json:"keys,omitempty"` // by action

	Records map[gravity.Digest]Record `json:"records,omitempty"`
	// ByName holds, by file name, the records of format 1 that have not been migrated to Records yet.
	ByName map[string]Record `json:"progress,omitempty"`

	Unknown        unknownMembers `json:",embed"`
	unknownActions unknownMembers // under "keys"
}

// unknownMembers are the members of a JSON object that this program does not know. They are saved
// exactly as they were read.
type unknownMembers = map[string]jsontext.Value

const levelsFolder = "levels"

// Dir returns the user's flipfire configuration folder, which may not exist yet.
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
