package play

import (
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/ui/widget"
)

// levelPicker is the list of levels in a host's waiting room. Moving its cursor picks the level to play.
type levelPicker struct {
	menu     *widget.Menu // nil until needed; it can be made again from the other fields
	levels   *LevelList   // nil until needed
	selected int
	err      error // why the selected level cannot be played

	// A level on disk is picked only once it has been read, and until then the host is not ready.
	loading        chan loadedLevel // nil unless a file is being read
	readyAfterLoad bool
	lastLoaded     gravity.Level
}

// loadedLevel is the outcome of reading the file of the choice at an index.
type loadedLevel struct {
	index  int
	choice LevelChoice
	level  gravity.Level
	err    error
}

func (p *levelPicker) selectedChoice() LevelChoice { return p.levels.Choices[p.selected] }

// awaitsFile reports whether the selected level is still to be read.
func (p *levelPicker) awaitsFile() bool { return p.loading != nil && p.selectedChoice().OnDisk }

// selectByName selects the level with a name, or else the first. Of several with that name
// it takes the last, since a level from the command line is listed after the user's own.
func (p *levelPicker) selectByName(name string) {
	p.selected = 0
	for i, choice := range p.levels.Choices {
		if choice.Name == name {
			p.selected = i
		}
	}
}

// levelMenu returns the picker's menu. A new one has its cursor on the session's level, which may have changed
// without it, as when the campaign goes on. But the cursor stays on a level that is loading or has an error.
func (g *gravityGame) levelMenu() *widget.Menu {
	p := &g.picker
	if p.menu != nil {
		return p.menu
	}
	if p.levels == nil {
		p.levels = NewLevelList(g.Console, g.Levels)
		p.selectByName(g.view.Level.Name)
	}
	keepCursor := p.awaitsFile() || p.err != nil || p.selectedChoice().Name == g.view.Level.Name
	if !keepCursor {
		p.selectByName(g.view.Level.Name)
	}
	p.menu = widget.NewMenu(p.levels.Entries()...)
	p.menu.Select(p.selected)
	return p.menu
}

// pickSelectedLevel makes the level under the cursor the one to play, which leads to the waiting room.
func (g *gravityGame) pickSelectedLevel() {
	p := &g.picker
	p.selected = g.levelMenu().Selected()
	p.err = nil
	if choice := p.selectedChoice(); !choice.OnDisk {
		g.pickLevel(choice.Open())
		return
	}
	if g.screen() != gravityRoomScreen {
		// The copy from before leads to the room at once. The file is read again, as it may have been edited.
		g.pickLevel(p.lastLoaded, nil)
	}
	if g.view.Self().Ready {
		p.readyAfterLoad = true
	}
	g.peer.SetReady(false)
	if p.loading == nil {
		g.loadSelectedLevel()
	}
}

// pickLevel gives the session a level that has been opened, or shows why that failed.
func (g *gravityGame) pickLevel(level gravity.Level, err error) {
	if err == nil {
		err = g.host.Pick(level)
	}
	if err == nil && g.picker.readyAfterLoad {
		g.peer.SetReady(true)
	}
	g.picker.err = err
	g.picker.readyAfterLoad = false
}

// loadSelectedLevel starts to read the selected level's file. pollLevelFiles receives the outcome.
func (g *gravityGame) loadSelectedLevel() {
	loaded := loadedLevel{index: g.picker.selected, choice: g.picker.selectedChoice()}
	done := make(chan loadedLevel, 1)
	g.picker.loading = done
	g.Go(func() {
		loaded.level, loaded.err = loaded.choice.load()
		done <- loaded
		g.Wake()
	})
}

// pollLevelFiles applies whatever has been read from a host's files, without blocking.
func (g *gravityGame) pollLevelFiles() {
	if g.view.Role != model.Hosting {
		return
	}
	p := &g.picker
	menu := g.levelMenu()
	changed := p.levels.Poll()
	select {
	case loaded := <-p.loading:
		g.finishLoading(loaded)
		changed = true
	default:
	}
	if changed {
		menu.SetEntries(p.levels.Entries())
	}
}

// finishLoading picks a level that has been read. If the cursor has moved to another file, it reads that instead.
func (g *gravityGame) finishLoading(loaded loadedLevel) {
	p := &g.picker
	p.loading = nil
	p.levels.Choices[loaded.index] = loaded.choice
	if loaded.index == p.selected {
		p.lastLoaded = loaded.level
		g.pickLevel(loaded.level, loaded.err)
	} else if p.selectedChoice().OnDisk {
		g.loadSelectedLevel()
	}
}
