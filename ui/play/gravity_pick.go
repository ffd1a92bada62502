package play

import (
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/ui/widget"
)

// gravityRoom is the state of the waiting room. All of it is the host's.
type gravityRoom struct {
	menu     *widget.Menu // nil until needed; it can be made again from the other fields
	levels   *LevelList   // nil until needed
	selected int
	fault    error // why the selected level cannot be played

	// A level on disk is picked only once it has been read, and until then the host is not ready.
	opening     chan openedLevel // nil unless a file is being read
	readyOnOpen bool
	lastOpened  gravity.Level
}

// openedLevel is the outcome of opening the choice at an index.
type openedLevel struct {
	index  int
	choice LevelChoice
	level  gravity.Level
	err    error
}

func (r *gravityRoom) choice() LevelChoice { return r.levels.Choices[r.selected] }

// awaitsFile reports whether the selected level is still to be read.
func (r *gravityRoom) awaitsFile() bool { return r.opening != nil && r.choice().OnDisk }

func (g *gravityGame) levelMenu() *widget.Menu {
	room := &g.room
	if room.menu != nil {
		return room.menu
	}
	if room.levels == nil {
		room.levels = NewLevelList(g.Console, g.Levels)
		room.selected = -1
	}
	// The level also changes without the menu, as when the campaign goes on.
	unpicked := room.awaitsFile() || room.fault != nil
	if room.selected < 0 || !unpicked && room.choice().Name != g.view.Level.Name {
		room.selected = 0
		for i, choice := range room.levels.Choices {
			if choice.Name == g.view.Level.Name {
				room.selected = i // the last, since a level from the command line follows the user's own
			}
		}
	}
	room.menu = widget.NewMenu(room.levels.Entries()...)
	room.menu.Select(room.selected)
	return room.menu
}

// pickLevel makes the selected level the one to play, which leads to the waiting room.
func (g *gravityGame) pickLevel() {
	room := &g.room
	room.selected = g.levelMenu().Selected()
	room.fault = nil
	choice := room.choice()
	if !choice.OnDisk {
		g.pick(choice.Open())
		return
	}
	if !g.inRoom() {
		g.pick(room.lastOpened, nil) // to leave play at once; the file may have been edited since
	}
	view := g.session.View()
	room.readyOnOpen = room.readyOnOpen || view.Self().Ready
	g.peer.SetReady(false)
	if room.opening == nil {
		g.openSelected()
	}
}

func (g *gravityGame) pick(level gravity.Level, err error) {
	if err == nil {
		err = g.host.Pick(level)
	}
	if err == nil && g.room.readyOnOpen {
		g.peer.SetReady(true)
	}
	g.room.fault = err
	g.room.readyOnOpen = false
}

// openSelected starts to read the selected level, for pollRoom to take up.
func (g *gravityGame) openSelected() {
	opened := openedLevel{index: g.room.selected, choice: g.room.choice()}
	done := make(chan openedLevel, 1)
	g.room.opening = done
	g.Go(func() {
		opened.level, opened.err = opened.choice.read()
		done <- opened
		g.Wake()
	})
}

// pollRoom takes up whatever has been read from the host's files, without blocking.
func (g *gravityGame) pollRoom() {
	room := &g.room
	if g.view.Role != model.Hosting {
		return
	}
	menu := g.levelMenu()
	changed := room.levels.Poll()
	select {
	case opened := <-room.opening:
		room.opening = nil
		room.levels.Choices[opened.index] = opened.choice
		changed = true
		if opened.index == room.selected {
			room.lastOpened = opened.level
			g.pick(opened.level, opened.err)
			g.view = g.session.View()
		} else if room.choice().OnDisk {
			g.openSelected()
		}
	default:
	}
	if changed {
		menu.SetEntries(room.levels.Entries())
	}
}
