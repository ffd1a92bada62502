package wire

import (
	"bytes"
	"encoding/json"
	"errors"

	"flipfire/game/bikes"
	"flipfire/game/text"
)

// Arena is a bikes.Arena that travels as JSON. One that decodes is playable, and safe to show.
type Arena bikes.Arena

type arenaJSON struct {
	Name   string   `json:"name"`
	Title  string   `json:"title"`
	Rows   []string `json:"rows"`
	Spawns [][2]int `json:"spawns"` // column and row
}

// The characters of a row.
const (
	wall  = '#'
	floor = '.'
)

// MarshalJSON implements json.Marshaler.
func (a *Arena) MarshalJSON() ([]byte, error) {
	out := arenaJSON{Name: text.Clean(a.Name, MaxTitle), Title: text.Clean(a.Title, MaxTitle)}
	for _, walls := range a.Walls[:a.Height] {
		row := bytes.Repeat([]byte{floor}, a.Width)
		for column := range row {
			if walls[column] {
				row[column] = wall
			}
		}
		out.Rows = append(out.Rows, string(row))
	}
	for _, spawn := range a.Spawns {
		out.Spawns = append(out.Spawns, [2]int{spawn.Column, spawn.Row})
	}
	return json.Marshal(out)
}

// UnmarshalJSON implements json.Unmarshaler.
func (a *Arena) UnmarshalJSON(data []byte) error {
	var in arenaJSON
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	*a = Arena{Name: text.Clean(in.Name, MaxTitle), Title: text.Clean(in.Title, MaxTitle), Height: len(in.Rows)}
	for y, row := range in.Rows[:min(len(in.Rows), bikes.MaxHeight)] {
		a.Width = len(in.Rows[0])
		if len(row) != a.Width {
			return errors.New("the arena's rows differ in length")
		}
		for x := range min(len(row), bikes.MaxWidth) {
			a.Walls[y][x] = row[x] == wall
		}
	}
	for _, spawn := range in.Spawns {
		a.Spawns = append(a.Spawns, bikes.Cell{Column: spawn[0], Row: spawn[1]})
	}
	return a.check()
}

func (a *Arena) check() error {
	if errs := (*bikes.Arena)(a).Check(); len(errs) > 0 {
		return errs[0]
	}
	return nil
}
