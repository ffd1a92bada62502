// Package profile keeps a player's settings and progress. docs/settings.md describes the file.
package profile

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// version is the format that this program writes, and the newest that it reads.
const version = 1

// Glyphs is a choice of characters to draw with. Empty means ASCII.
type Glyphs string

// The choices.
const (
	ASCII   Glyphs = "ascii"
	Unicode Glyphs = "unicode"
)

// Profile is all that is remembered about one player. The zero value is a new one.
type Profile struct {
	Version       int               `json:"version"`
	Name          string            `json:"name,omitempty"`
	Glyphs        Glyphs            `json:"glyphs,omitempty"`
	ReducedMotion bool              `json:"reducedMotion,omitempty"`
	Keys          map[string]string `json:"keys,omitempty"`     // by action
	Progress      map[string]Record `json:"progress,omitempty"` // by level
}

// Record is the best of each kind over the times that a level was finished.
type Record struct {
	Milliseconds int64 `json:"milliseconds"`
	Deaths       int   `json:"deaths"`
	Gems         int   `json:"gems"`
}

// Time returns the quickest finish.
func (r Record) Time() time.Duration { return time.Duration(r.Milliseconds) * time.Millisecond }

// Finish records a finished level.
func (p *Profile) Finish(level string, took time.Duration, deaths, gems int) {
	record := Record{took.Milliseconds(), deaths, gems}
	if best, played := p.Progress[level]; played {
		record = Record{min(record.Milliseconds, best.Milliseconds), min(deaths, best.Deaths), max(gems, best.Gems)}
	}
	if p.Progress == nil {
		p.Progress = map[string]Record{}
	}
	p.Progress[level] = record
}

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
	return filepath.Join(dir, "levels"), nil
}
