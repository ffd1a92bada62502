package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// usageError is a mistake in the command line.
type usageError struct{ error }

// usagef returns a usageError that points to the help of the running command.
func usagef(c *cli.Context, format string, args ...any) error {
	return usageError{fmt.Errorf("%w; see '%s --help'", fmt.Errorf(format, args...), c.Command.HelpName)}
}

// isUsageError reports whether err is a usageError, or the library's own error for an unknown help topic.
func isUsageError(err error) bool {
	return errors.As(err, new(usageError)) || errors.As(err, new(cli.ExitCoder))
}

func onUsageError(c *cli.Context, err error, _ bool) error { return usagef(c, "%w", err) }

// makeStrict makes commands refuse what the library would let pass. A command takes exactly
// as many arguments as its ArgsUsage has words, or more if that ends in "...".
func makeStrict(commands []*cli.Command) {
	for _, command := range commands {
		command.OnUsageError = onUsageError
		if len(command.Subcommands) > 0 {
			command.Action = refuseCommand
			makeStrict(command.Subcommands)
			continue
		}
		command.HideHelpCommand = true // or a host called "h" would print help
		command.Before = checkArguments
	}
}

// refuseCommand is the action of a command that needs a subcommand, and got none that exists.
func refuseCommand(c *cli.Context) error {
	if c.Args().Present() {
		return usagef(c, "there is no command %q", c.Args().First())
	}
	var names []string
	for _, command := range c.Command.VisibleCommands() {
		if command.Name != "help" {
			names = append(names, command.Name)
		}
	}
	return usagef(c, "a subcommand is needed: %s", strings.Join(names, ", "))
}

func checkArguments(c *cli.Context) error {
	wanted := strings.Fields(c.Command.ArgsUsage)
	switch {
	case c.NArg() < len(wanted):
		return usagef(c, "%s is missing", strings.TrimSuffix(wanted[c.NArg()], "..."))
	case c.NArg() > len(wanted) && !strings.HasSuffix(c.Command.ArgsUsage, "..."):
		return usagef(c, "%q is one argument too many", c.Args().Get(len(wanted)))
	}
	return nil
}
