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

// solverRun is a search in the background, and afterwards its result.
type solverRun struct {
	cancel context.CancelFunc
	states atomic.Int64 // tried so far

	done   chan struct{} // closed after result and err are set
	result solver.Result
	err    error
	// finished is set by pollSolver once done is closed, so that it cannot change during a frame.
	finished bool
}

// toggleSolver starts the solver, or stops it and hides its result.
func (e *editor) toggleSolver() {
	switch {
	case e.solverRun != nil:
		e.stopSolver()
	case len(e.diagnostics) > 0:
		e.nextProblem()
	case !levels.HasGoal(e.objects):
		e.warn("Draw a goal first, for the solver to aim at.")
	default:
		e.anchor = nil
		e.solverRun = startSolver(e.ctx, e.objects, e.wake)
	}
}

// startSolver searches on a new goroutine, which calls wake on progress and when it is done.
func startSolver(ctx context.Context, objects []gravity.Object, wake func()) *solverRun {
	ctx, cancel := context.WithCancel(ctx)
	run := &solverRun{cancel: cancel, done: make(chan struct{})}
	onProgress := func(p solver.Progress) {
		run.states.Store(int64(p.States))
		wake()
	}
	go func() {
		defer wake()
		defer close(run.done)
		world, err := gravity.NewWorld(objects)
		if err != nil {
			run.err = err
			return
		}
		run.result, run.err = solver.Solve(ctx, world, solver.Options{Progress: onProgress})
	}()
	return run
}

// stopSolver cancels any run, waits for its goroutine, and discards its result.
func (e *editor) stopSolver() {
	if e.solverRun != nil {
		e.solverRun.cancel()
		<-e.solverRun.done
		e.solverRun = nil
	}
}

// pollSolver checks, without blocking, whether the run has finished.
func (e *editor) pollSolver() {
	if e.solverRun == nil {
		return
	}
	select {
	case <-e.solverRun.done:
		e.solverRun.finished = true
	default:
	}
}

func (r *solverRun) status() message {
	switch {
	case !r.finished:
		return message{fmt.Sprintf("Solving: %d positions tried. Esc stops.", r.states.Load()), canvas.Cyan}
	case r.err == nil:
		moves := pluralise(len(r.result.Route), "move")
		seconds := r.result.Time.Duration().Seconds()
		text := fmt.Sprintf("Solved in %s, %.1f s of play. Each player's route is dotted.", moves, seconds)
		return message{text, canvas.Green}
	case errors.Is(r.err, solver.ErrLimit):
		return r.reachStatus("The solver hit its limit.")
	case errors.Is(r.err, solver.ErrNoRoute):
		return r.reachStatus("No route.")
	default:
		return message{"Not solved: " + r.err.Error(), canvas.Red}
	}
}

// reachStatus returns outcome, followed by how close each launcher got to the goal.
func (r *solverRun) reachStatus(outcome string) message {
	sentences := []string{outcome}
	for _, l := range gravity.Launchers {
		reach := r.result.Reach[l]
		if reach.Arrived {
			sentences = append(sentences, l.Title()+" reaches the goal.")
		} else if len(reach.Positions) > 0 {
			cell := scene.Camera{Zoom: 1}.Cell(reach.Nearest)
			sentences = append(sentences, fmt.Sprintf("%s gets to %d,%d.", l.Title(), cell.X, cell.Y))
		}
	}
	return message{strings.Join(sentences, " "), canvas.Yellow}
}

// drawSolverResult draws each launcher's route in dots. If there is no route, it marks every position
// at which the launcher could stand, and draws its body at the one nearest to the goal.
func (e *editor) drawSolverResult(c scene.Camera) {
	run := e.solverRun
	if run == nil || !run.finished {
		return
	}
	dots := [...]rune{gravity.Unity: c.Glyph('*', '•'), gravity.Unreal: c.Glyph('o', '∘')}
	bothDot := c.Glyph(':', '◦')
	for _, l := range gravity.Launchers {
		positions := run.result.Paths[l]
		if run.err != nil {
			positions = run.result.Reach[l].Positions
		}
		for _, position := range positions {
			at := c.Cell(position)
			if cell := c.At(at.X, at.Y); cell.IsBackground() {
				c.Set(at.X, at.Y, dots[l], scene.LauncherColour(l).Bold())
			} else if cell.Rune() == dots[l.Other()] {
				c.Set(at.X, at.Y, bothDot, canvas.Plain.Bold())
			}
		}
	}
	if run.err == nil {
		return
	}
	for _, l := range gravity.Launchers {
		if reach := run.result.Reach[l]; !reach.Arrived && len(reach.Positions) > 0 {
			scene.Body(c, l, gravity.Body{Pos: reach.Nearest}, 0)
			c.Pointer(reach.Nearest, l.Title(), scene.LauncherColour(l))
		}
	}
}
