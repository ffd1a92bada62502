package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// usageError is a command line that makes no sense.
type usageError struct{ error }

// usagef returns a usageError that points to the help of the running command.
func usagef(c *cli.Context, format string, args ...any) error {
	return usageError{fmt.Errorf("%w; see '%s --help'", fmt.Errorf(format, args...), c.Command.HelpName)}
}

// isUsageError also knows the one error that the library makes itself, for an unknown help topic.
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
	return usagef(c, "say which: %s", strings.Join(names, ", "))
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

// flagsFirst puts every flag between the command and its arguments, where alone the library reads them.
func flagsFirst(app *cli.App, args []string) []string {
	root := &cli.Command{Subcommands: app.Commands, Flags: app.Flags}
	command, path := root, slices.Clone(args[:1])
	var flags, arguments []string
	for i := 1; i < len(args); i++ {
		name := strings.TrimLeft(args[i], "-")
		switch {
		case args[i] == "--":
			arguments, i = append(arguments, args[i+1:]...), len(args)
		case arguments == nil && command.Command(args[i]) != nil:
			command, path = command.Command(args[i]), append(path, args[i])
		case len(args[i]) < 2 || args[i][0] != '-':
			arguments = append(arguments, args[i])
		case !takesValue(command, name) && !takesValue(root, name):
			flags = append(flags, args[i])
		case i+1 == len(args):
			return slices.Concat(path, flags, args[i:]) // for the library to say that its value is missing
		default:
			flags, i = append(flags, args[i], args[i+1]), i+1
		}
	}
	if len(command.Subcommands) == 0 && (slices.Contains(flags, "--help") || slices.Contains(flags, "-h")) {
		arguments = nil // or the library takes them for a help topic
	}
	return slices.Concat(path, flags, []string{"--"}, arguments)
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		return slices.Contains(flag.Names(), name) && flag.(cli.DocGenerationFlag).TakesValue()
	})
}
