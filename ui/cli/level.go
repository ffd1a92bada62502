package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"flipfire/game/text"
	"flipfire/levels"
	"flipfire/ui/lobby"
	"flipfire/ui/profile"
)

func levelCommand() *cli.Command {
	jsonFlag := &cli.BoolFlag{Name: "json", Usage: "print the result as JSON"}
	gameFlag := &cli.StringFlag{
		Name: "game", Value: string(levels.Gravity), Usage: "the `GAME` of a new file: gravity or bikes",
	}
	formatFlag := &cli.StringFlag{Name: "format", Value: string(levels.Text), Usage: "`FORMAT`: text, unity or unreal"}
	return &cli.Command{
		Name:  "level",
		Usage: "make, check and solve levels and arenas",
		Subcommands: []*cli.Command{
			{
				Name:   "list",
				Usage:  "list the shipped levels and arenas, and your own",
				Flags:  []cli.Flag{jsonFlag},
				Action: listLevels,
			},
			showCommand(),
			{
				Name:      "check",
				Usage:     "give the file, line and column of each problem",
				ArgsUsage: "NAME|FILE...",
				Flags:     []cli.Flag{jsonFlag},
				Action:    checkLevels,
			},
			solveCommand(jsonFlag),
			{
				Name:      "export",
				Usage:     "print a level as text or as a packet",
				ArgsUsage: "NAME|FILE",
				Flags:     []cli.Flag{formatFlag},
				Action:    exportLevel,
			},
			{
				Name:      "new",
				Usage:     "write a small level or arena to start from",
				ArgsUsage: "FILE",
				Flags:     []cli.Flag{gameFlag},
				Action:    newLevel,
			},
			{
				Name:      "edit",
				Usage:     "open a file in the editor, or start one",
				ArgsUsage: "FILE",
				Flags:     append(lookFlags(), gameFlag),
				Action:    editLevel,
			},
		},
	}
}

func gameOf(c *cli.Context) (levels.Game, error) {
	return oneOf(c, "game", levels.Gravity, levels.Bikes)
}

// printable returns a path or a title as one line of text.
func printable(s string) string {
	const maxLength = 4096
	return text.Clean(s, maxLength)
}

func listLevels(c *cli.Context) error {
	dir, err := profile.LevelsDir()
	var own []levels.Entry
	if err == nil {
		own, err = levels.Folder(dir)
	}
	if err != nil {
		printError(c.App.ErrWriter, "flipfire: your own levels are not listed: ", err)
	}
	entries := append(levels.Shipped(), own...)
	if c.Bool("json") {
		return printJSON(c, entries)
	}
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tGAME\tTITLE")
	for i, entry := range entries {
		if i == len(entries)-len(own) {
			fmt.Fprintln(table) // so that long paths do not widen the rows above
		}
		if entry.Err != "" {
			entry.Title += " (has problems)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", printable(entry.Name), entry.Game, entry.Title)
	}
	if err == nil && len(own) == 0 {
		fmt.Fprintf(table, "\nFiles in %s are listed here and in the lobby.\n", printable(dir))
	}
	return table.Flush()
}

// checkResult is the JSON output of `level check` for one file.
type checkResult struct {
	File        string             `json:"file"`
	OK          bool               `json:"ok"`
	Diagnostics levels.Diagnostics `json:"faults,omitempty"`
	Error       string             `json:"error,omitempty"` // why it could not be read
}

func checkLevels(c *cli.Context) error {
	var results []checkResult
	var status error
	for _, name := range c.Args().Slice() {
		doc, err := levels.Open(name)
		if err == nil {
			err = doc.Check()
		}
		result := checkResult{File: name, OK: err == nil}
		if err != nil {
			status = errReported
			if !errors.As(err, &result.Diagnostics) {
				result.Error = err.Error()
			}
		}
		results = append(results, result)
		if !c.Bool("json") {
			result.print(c)
		}
	}
	if c.Bool("json") {
		return errors.Join(printJSON(c, results), status)
	}
	return status
}

func (r checkResult) print(c *cli.Context) {
	switch {
	case r.OK:
		fmt.Fprintf(c.App.Writer, "%s: ok\n", printable(r.File))
	case r.Error != "":
		printError(c.App.ErrWriter, "flipfire: ", errors.New(r.Error))
	default:
		printError(c.App.ErrWriter, "", r.Diagnostics)
	}
}

func exportLevel(c *cli.Context) error {
	format, err := oneOf(c, "format", levels.Text, levels.Unity, levels.Unreal)
	if err != nil {
		return err
	}
	doc, err := levels.Open(c.Args().First())
	if err != nil {
		return err
	}
	data, err := doc.Export(format)
	if err != nil {
		return err
	}
	_, err = c.App.Writer.Write(data)
	return err
}

func newLevel(c *cli.Context) error {
	path := c.Args().First()
	game, err := gameOf(c)
	if err != nil {
		return err
	}
	if err := checkNotShippedName(path); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name, or open it with `flipfire level edit`", path)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(levels.Template(game, path).Bytes())
	err = errors.Join(err, file.Close())
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	fmt.Fprintf(c.App.Writer, "Wrote %s. Open it with `flipfire level edit` or any text editor.\n", printable(path))
	return nil
}

// checkNotShippedName fails for a new file with the name of a shipped level, since every other
// command would open the shipped level instead.
func checkNotShippedName(path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	for _, entry := range levels.Shipped() {
		if strings.EqualFold(entry.Name, path) {
			export := fmt.Sprintf("flipfire level export %[1]s > my-%[1]s.txt", entry.Name)
			return fmt.Errorf("%s is built in; to change a copy, first run `%s`", entry.Name, export)
		}
	}
	return nil
}

func editLevel(c *cli.Context) error {
	path := c.Args().First()
	game, err := gameOf(c)
	if err != nil {
		return err
	}
	if err := checkNotShippedName(path); err != nil {
		return err
	}
	return withLobby(c, func(ctx context.Context, l *lobby.Local) error { return l.Edit(ctx, path, game) })
}
