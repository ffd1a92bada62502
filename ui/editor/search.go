package editor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// search is a run of the solver in the background, and then its answer.
type search struct {
	cancel context.CancelFunc
	states atomic.Int64
	done   chan struct{} // result and err are set once it is closed
	result solver.Result
	err    error
	shown  bool // the editor has seen it end
}

// solve starts the solver, or stops it.
func (e *editor) solve() {
	if e.search != nil {
		e.stopSearch()
		return
	}
	if len(e.faults) > 0 {
		e.nextFault()
		return
	}
	if !levels.HasGoal(e.objects) {
		e.warn("Draw a goal first, for the solver to aim at.")
		return
	}
	ctx, cancel := context.WithCancel(e.ctx)
	s, objects, wake := &search{cancel: cancel, done: make(chan struct{})}, e.objects, e.wake
	e.search, e.anchor = s, nil
	go func() {
		defer wake()
		defer close(s.done)
		world, err := gravity.NewWorld(objects)
		if s.err = err; err == nil {
			s.result, s.err = solver.Solve(ctx, world, solver.Options{Progress: func(p solver.Progress) {
				s.states.Store(int64(p.States))
				wake()
			}})
		}
	}()
}

func (e *editor) stopSearch() {
	if e.search != nil {
		e.search.cancel()
		<-e.search.done
		e.search = nil
	}
}

// collectSearch notices that the solver has ended.
func (e *editor) collectSearch() {
	if e.search == nil {
		return
	}
	select {
	case <-e.search.done:
		e.search.shown = true
	default:
	}
}

func (s *search) status() notice {
	switch {
	case !s.shown:
		return notice{fmt.Sprintf("Solving: %d positions tried. Esc stops.", s.states.Load()), canvas.Cyan}
	case s.err == nil:
		return notice{fmt.Sprintf("Solved in %s, %.1f s of play. Each player's route is dotted.",
			count(len(s.result.Route), "move"), s.result.Time.Duration().Seconds()), canvas.Green}
	case !errors.Is(s.err, solver.ErrNoRoute) && !errors.Is(s.err, solver.ErrLimit):
		return notice{"Not solved: " + s.err.Error(), canvas.Red}
	}
	parts := []string{"No route."}
	if errors.Is(s.err, solver.ErrLimit) {
		parts[0] = "The solver hit its limit."
	}
	for _, l := range gravity.Launchers {
		if reach := s.result.Reach[l]; reach.Arrived {
			parts = append(parts, l.Title()+" reaches the goal.")
		} else if at := (scene.Camera{Zoom: 1}).Cell(reach.Nearest); len(reach.Positions) > 0 {
			parts = append(parts, fmt.Sprintf("%s gets to %d,%d.", l.Title(), at.X, at.Y))
		}
	}
	return notice{strings.Join(parts, " "), canvas.Yellow}
}

// drawSearch dots each launcher's route, or else all the places where it came to rest.
func (e *editor) drawSearch(c scene.Camera) {
	if e.search == nil || !e.search.shown {
		return
	}
	marks := [2]rune{gravity.Unity: c.Glyph('*', '•'), gravity.Unreal: c.Glyph('o', '∘')}
	result := &e.search.result
	for _, l := range gravity.Launchers {
		places := result.Paths[l]
		if e.search.err != nil {
			places = result.Reach[l].Positions
		}
		for _, place := range places {
			at := c.Cell(place)
			if cell := c.At(at.X, at.Y); cell.IsBackground() {
				c.Set(at.X, at.Y, marks[l], scene.LauncherColour(l).Bold())
			} else if cell.Rune() == marks[l.Other()] {
				c.Set(at.X, at.Y, c.Glyph(':', '◦'), canvas.Plain.Bold())
			}
		}
	}
	for _, l := range gravity.Launchers {
		if reach := result.Reach[l]; e.search.err != nil && !reach.Arrived && len(reach.Positions) > 0 {
			scene.Body(c, l, gravity.Body{Pos: reach.Nearest}, 0)
			c.Pointer(reach.Nearest, l.Title(), scene.LauncherColour(l))
		}
	}
}
