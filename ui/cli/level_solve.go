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

// effortUnit is what --limit counts in.
const effortUnit solver.Steps = 1_000_000

func solveCommand(asJSON cli.Flag) *cli.Command {
	return &cli.Command{
		Name: "solve", Usage: "find a route through a Gravity level", ArgsUsage: "NAME|FILE", Action: solveLevel,
		Flags: []cli.Flag{
			asJSON,
			&cli.BoolFlag{Name: "human", Usage: "use only moves that a person can time"},
			&cli.BoolFlag{Name: "gems", Usage: "take every gem"},
			&cli.StringFlag{Name: "physics", Usage: "give both bodies the physics of one `LAUNCHER`: unity or unreal"},
			&cli.UintFlag{Name: "limit", Value: uint(solver.DefaultLimit / effortUnit), Usage: "give up after `N` million steps"},
		},
	}
}

// solution is what solve reports.
type solution struct {
	OK      bool             `json:"ok"`
	Error   string           `json:"error,omitempty"`
	Level   string           `json:"level"`
	Limited bool             `json:"limited"` // it gave up, so there may still be a route
	States  int              `json:"states"`
	Seconds float64          `json:"seconds,omitempty"` // of play, one body at a time
	Route   []solvedMove     `json:"route,omitempty"`
	Reach   map[string]reach `json:"reach,omitempty"` // by launcher, if there is no route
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

type reach struct {
	Arrived bool    `json:"arrived"`
	Nearest mapCell `json:"nearest"` // to the goal
}

func solveLevel(c *cli.Context) error {
	result, err := searchLevel(c)
	if isUsageError(err) {
		return err
	}
	s := solutionOf(c.Args().First(), result, err)
	if c.Bool("json") {
		return errors.Join(err, printJSON(c, s))
	}
	s.print(c.App.Writer)
	if s.Limited && !errors.Is(err, solver.ErrMemory) {
		return fmt.Errorf("%w; try a higher --limit", err)
	}
	return err
}

func searchLevel(c *cli.Context) (solver.Result, error) {
	options := solver.Options{
		Human: c.Bool("human"), Gems: c.Bool("gems"), Progress: progressTo(c.App.ErrWriter),
		Limit: solver.Steps(min(c.Uint("limit"), math.MaxInt32)) * effortUnit,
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

// progressTo returns a reporter that writes a line each second, and so nothing for quick work.
func progressTo(w io.Writer) func(solver.Progress) {
	last := time.Now()
	return func(p solver.Progress) {
		if time.Since(last) >= time.Second {
			last = time.Now()
			fmt.Fprintf(w, "solving: %d positions, %d%% of the limit\n", p.States, 100*p.Steps/p.Limit)
		}
	}
}

func solutionOf(name string, result solver.Result, err error) solution {
	s := solution{OK: err == nil, Level: name, Limited: errors.Is(err, solver.ErrLimit), States: result.States}
	if err != nil {
		s.Error, s.Reach = err.Error(), map[string]reach{}
		for _, l := range gravity.Launchers {
			if got := result.Reach[l]; got.Arrived || len(got.Positions) > 0 {
				s.Reach[l.String()] = reach{got.Arrived, mapCellAt(got.Nearest)}
			}
		}
		return s
	}
	s.Seconds = result.Time.Duration().Round(time.Millisecond).Seconds()
	for _, move := range result.Route {
		s.Route = append(s.Route, solvedMove{move.Launcher.String(), mapCellAt(move.From.Positions[move.Launcher].Pos), inputsOf(move)})
	}
	return s
}

// inputsOf spells out what a player does in a move.
func inputsOf(move solver.Move) []string {
	steers := map[gravity.Steer]string{gravity.GoLeft: "left", gravity.Coast: "wait", gravity.GoRight: "right"}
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
		inputs = append(inputs, fmt.Sprintf("%s %.2fs", steers[change.Steer], (until-change.At).Duration().Seconds()))
	}
	return inputs
}

func (s solution) print(w io.Writer) {
	for i, move := range s.Route {
		fmt.Fprintf(w, "%3d  %-6s  at %-8s %s\n", i+1, move.Launcher, move.From, cmp.Or(strings.Join(move.Inputs, ", "), "wait"))
	}
	if s.OK {
		fmt.Fprintf(w, "%s: solved in %d moves, %.1f s of play\n", printable(s.Level), len(s.Route), s.Seconds)
	}
	for _, l := range gravity.Launchers {
		if got, known := s.Reach[l.String()]; got.Arrived {
			fmt.Fprintf(w, "%s reaches the goal.\n", l.Title())
		} else if known {
			fmt.Fprintf(w, "%s gets nearest to the goal at column %d, row %d.\n", l.Title(), got.Nearest.Column, got.Nearest.Row)
		}
	}
}
