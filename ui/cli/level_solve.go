package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/levels"
)

// limitUnit is the unit of --limit.
const limitUnit solver.Steps = 1_000_000

func solveCommand(jsonFlag cli.Flag) *cli.Command {
	return &cli.Command{
		Name:      "solve",
		Usage:     "find a route through a Gravity level",
		ArgsUsage: "NAME|FILE",
		Action:    solveLevel,
		Flags: []cli.Flag{
			jsonFlag,
			&cli.BoolFlag{Name: "human", Usage: "use only moves that a person can time"},
			&cli.BoolFlag{Name: "gems", Usage: "take every gem"},
			&cli.StringFlag{Name: "physics", Usage: "give both bodies the physics of one `LAUNCHER`: unity or unreal"},
			&cli.UintFlag{
				Name: "limit", Value: uint(solver.DefaultLimit / limitUnit), Usage: "give up after `N` million steps",
			},
		},
	}
}

// solveReport is the output of `level solve`.
type solveReport struct {
	OK      bool                     `json:"ok"`
	Error   string                   `json:"error,omitempty"`
	Level   string                   `json:"level"`
	Limited bool                     `json:"limited"` // a limit was hit, so a route may still exist
	States  int                      `json:"states"`
	Seconds float64                  `json:"seconds,omitempty"` // of play, one body at a time
	Route   []solvedMove             `json:"route,omitempty"`
	Reach   map[string]launcherReach `json:"reach,omitempty"` // by launcher, if there is no route
}

// mapCell is counted from 0 at the top left of the map, as in the editor.
type mapCell struct {
	Column int `json:"column"`
	Row    int `json:"row"`
}

func mapCellAt(p fixed.Vec) mapCell { return mapCell{p.X.Floor(fixed.Column), p.Y.Floor(fixed.Row)} }

func (c mapCell) String() string { return fmt.Sprintf("%d,%d", c.Column, c.Row) }

type solvedMove struct {
	Launcher string   `json:"launcher"`
	From     mapCell  `json:"from"`
	Inputs   []string `json:"inputs"` // such as "right 0.5s" and "flip"
}

// launcherReach is how far one launcher reach in a failed search.
type launcherReach struct {
	Arrived bool    `json:"arrived"`
	Nearest mapCell `json:"nearest"` // to the goal
}

func solveLevel(c *cli.Context) error {
	result, err := runSolver(c)
	if isUsageError(err) {
		return err
	}
	s := newSolveReport(c.Args().First(), result, err)
	if c.Bool("json") {
		return errors.Join(err, printJSON(c, s))
	}
	s.print(c.App.Writer)
	if s.Limited && !errors.Is(err, solver.ErrMemory) {
		return fmt.Errorf("%w; try a higher --limit", err)
	}
	return err
}

func runSolver(c *cli.Context) (solver.Result, error) {
	options := solver.Options{
		Human:    c.Bool("human"),
		Gems:     c.Bool("gems"),
		Progress: newProgressPrinter(c.App.ErrWriter),
		Limit:    solver.Steps(min(c.Uint("limit"), math.MaxInt32)) * limitUnit,
	}
	if options.Limit == 0 {
		return solver.Result{}, usagef(c, "--limit is at least 1")
	}
	physics, err := launcherOf(c, "physics")
	if err != nil && c.IsSet("physics") {
		return solver.Result{}, err
	}
	level, err := levels.LoadLevel(c.Args().First())
	if err != nil {
		return solver.Result{}, err
	}
	if !levels.HasGoal(level.Objects) {
		return solver.Result{}, errors.New("the level has no goal, so there is no route to find")
	}
	world, err := gravity.NewWorld(level.Objects)
	if err != nil {
		return solver.Result{}, err
	}
	if c.IsSet("physics") {
		options.From = solver.StartWithSamePhysics(world, physics)
	}
	result, err := solver.Solve(c.Context, world, options)
	if err != nil && c.Err() != nil {
		err = errors.New("the search was interrupted")
	}
	return result, err
}

// newProgressPrinter returns a callback that writes at most one line a second, and none in the first.
func newProgressPrinter(w io.Writer) func(solver.Progress) {
	last := time.Now()
	return func(p solver.Progress) {
		if time.Since(last) >= time.Second {
			last = time.Now()
			fmt.Fprintf(w, "solving: %d positions, %d%% of the limit\n", p.States, 100*p.Steps/p.Limit)
		}
	}
}

func newSolveReport(name string, result solver.Result, err error) solveReport {
	s := solveReport{OK: err == nil, Level: name, Limited: errors.Is(err, solver.ErrLimit), States: result.States}
	if err != nil {
		s.Error = err.Error()
		s.Reach = map[string]launcherReach{}
		for _, l := range gravity.Launchers {
			if reach := result.Reach[l]; reach.Arrived || len(reach.Positions) > 0 {
				s.Reach[l.String()] = launcherReach{Arrived: reach.Arrived, Nearest: mapCellAt(reach.Nearest)}
			}
		}
		return s
	}
	s.Seconds = result.Time.Duration().Round(time.Millisecond).Seconds()
	for _, move := range result.Route {
		s.Route = append(s.Route, solvedMove{
			Launcher: move.Launcher.String(),
			From:     mapCellAt(move.From.Positions[move.Launcher].Pos),
			Inputs:   describeInputs(move),
		})
	}
	return s
}

// describeInputs lists what a player does in a move, apart from a final wait. It never returns nil.
func describeInputs(move solver.Move) []string {
	steerNames := map[gravity.Steer]string{gravity.GoLeft: "left", gravity.Coast: "wait", gravity.GoRight: "right"}
	inputs := []string{}
	for i, change := range move.Changes {
		if change.Respawn {
			inputs = append(inputs, "respawn")
		}
		if change.Flip {
			inputs = append(inputs, "flip")
		}
		until := move.Ticks
		if i+1 < len(move.Changes) {
			until = move.Changes[i+1].At
		} else if change.Steer == gravity.Coast {
			break
		}
		held := (until - change.At).Duration()
		inputs = append(inputs, fmt.Sprintf("%s %.2fs", steerNames[change.Steer], held.Seconds()))
	}
	return inputs
}

func (s solveReport) print(w io.Writer) {
	for i, move := range s.Route {
		inputs := cmp.Or(strings.Join(move.Inputs, ", "), "wait")
		fmt.Fprintf(w, "%3d  %-6s  at %-8s %s\n", i+1, move.Launcher, move.From, inputs)
	}
	if s.OK {
		fmt.Fprintf(w, "%s: solved in %d moves, %.1f s of play\n", printable(s.Level), len(s.Route), s.Seconds)
	}
	for _, l := range gravity.Launchers {
		reach, known := s.Reach[l.String()]
		if reach.Arrived {
			fmt.Fprintf(w, "%s reaches the goal.\n", l.Title())
		} else if known {
			fmt.Fprintf(w, "%s gets nearest to the goal at column %d, row %d.\n",
				l.Title(), reach.Nearest.Column, reach.Nearest.Row)
		}
	}
}
