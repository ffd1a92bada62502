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
	asJSON := &cli.BoolFlag{Name: "json", Usage: "print the result as JSON"}
	game := &cli.StringFlag{Name: "game", Value: string(levels.Gravity), Usage: "the `GAME` of a new file: gravity or bikes"}
	return &cli.Command{
		Name:  "level",
		Usage: "make, check and solve levels and arenas",
		Subcommands: []*cli.Command{
			{Name: "list", Usage: "list the shipped levels and arenas, and your own", Flags: []cli.Flag{asJSON}, Action: listLevels},
			showCommand(),
			{
				Name: "check", Usage: "give the file, line and column of each fault", ArgsUsage: "NAME|FILE...",
				Flags: []cli.Flag{asJSON}, Action: checkLevels,
			},
			solveCommand(asJSON),
			{
				Name: "export", Usage: "print a level as text or as a packet", ArgsUsage: "NAME|FILE", Action: exportLevel,
				Flags: []cli.Flag{&cli.StringFlag{Name: "format", Value: string(levels.Text), Usage: "`FORMAT`: text, unity or unreal"}},
			},
			{Name: "new", Usage: "write a small level or arena to start from", ArgsUsage: "FILE", Flags: []cli.Flag{game}, Action: newLevel},
			{Name: "edit", Usage: "open a file in the editor, or start one", ArgsUsage: "FILE", Flags: append(lookFlags(), game), Action: editFile},
		},
	}
}

// oneOf returns the value of a flag that has a few, in any case.
func oneOf[T ~string](c *cli.Context, flag string, values ...T) (T, error) {
	var names []string
	for _, value := range values {
		if strings.EqualFold(c.String(flag), string(value)) {
			return value, nil
		}
		names = append(names, string(value))
	}
	return "", usagef(c, "--%s is %q; choose from %s", flag, c.String(flag), strings.Join(names, ", "))
}

func gameOf(c *cli.Context) (levels.Game, error) {
	return oneOf(c, "game", levels.Gravity, levels.Bikes)
}

// printable returns a path or a title as one line of text.
func printable(s string) string {
	const longest = 4096
	return text.Clean(s, longest)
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
			entry.Title += " (has faults)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", printable(entry.Name), entry.Game, entry.Title)
	}
	if err == nil && len(own) == 0 {
		fmt.Fprintf(table, "\nFiles in %s are listed here and in the lobby.\n", printable(dir))
	}
	return table.Flush()
}

// verdict is what check says of one file.
type verdict struct {
	File   string             `json:"file"`
	OK     bool               `json:"ok"`
	Faults levels.Diagnostics `json:"faults,omitempty"`
	Error  string             `json:"error,omitempty"` // why it could not be read
}

func checkLevels(c *cli.Context) (failed error) {
	var verdicts []verdict
	for _, name := range c.Args().Slice() {
		doc, err := levels.Open(name)
		if err == nil {
			err = doc.Check()
		}
		v := verdict{File: name, OK: err == nil}
		if err != nil && !errors.As(err, &v.Faults) {
			v.Error = err.Error()
		}
		if verdicts = append(verdicts, v); !v.OK {
			failed = errReported
		}
		switch {
		case c.Bool("json"):
		case v.OK:
			fmt.Fprintf(c.App.Writer, "%s: ok\n", printable(name))
		case v.Error != "":
			printError(c.App.ErrWriter, "flipfire: ", err)
		default:
			printError(c.App.ErrWriter, "", err)
		}
	}
	if c.Bool("json") {
		return errors.Join(printJSON(c, verdicts), failed)
	}
	return failed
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
	if err == nil {
		_, err = c.App.Writer.Write(data)
	}
	return err
}

func newLevel(c *cli.Context) error {
	path := c.Args().First()
	game, err := gameOf(c)
	if err != nil {
		return err
	}
	if err := refuseShipped(path); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name, or open it with `flipfire level edit`", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(levels.Template(game, path).Bytes())
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	fmt.Fprintf(c.App.Writer, "Wrote %s. Open it with `flipfire level edit` or any text editor.\n", printable(path))
	return nil
}

// refuseShipped refuses to make a file that every other command would pass over.
func refuseShipped(path string) error {
	for _, entry := range levels.Shipped() {
		if _, err := os.Stat(path); err != nil && strings.EqualFold(entry.Name, path) {
			return fmt.Errorf("%[1]s is built in; to change a copy, first run `flipfire level export %[1]s > my-%[1]s.txt`", entry.Name)
		}
	}
	return nil
}

func editFile(c *cli.Context) error {
	game, err := gameOf(c)
	if err == nil {
		err = refuseShipped(c.Args().First())
	}
	if err != nil {
		return err
	}
	return withLobby(c, func(ctx context.Context, l *lobby.Local) error { return l.Edit(ctx, c.Args().First(), game) })
}
