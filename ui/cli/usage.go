package cli

import (
	"cmp"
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

// flagsFirst puts each flag where alone the library reads it: after the name of the command
// that has it, and before any argument.
func flagsFirst(app *cli.App, args []string) []string {
	root := &cli.Command{Subcommands: app.Commands, Flags: app.Flags}
	command := root
	var path, arguments []string
	var flags [][]string // each with its value
	for i := 1; i < len(args); i++ {
		switch flag := cmp.Or(flagOf(command, args[i]), flagOf(root, args[i])); {
		case args[i] == "--":
			arguments, i = append(arguments, args[i+1:]...), len(args)
		case arguments == nil && command.Command(args[i]) != nil:
			command, path = command.Command(args[i]), append(path, args[i])
		case len(args[i]) < 2 || args[i][0] != '-':
			arguments = append(arguments, args[i])
		case flag == nil || !flag.TakesValue() || strings.Contains(args[i], "="):
			flags = append(flags, args[i:i+1])
		case i+1 == len(args):
			return slices.Concat(args[:1], path, args[i:]) // for the library to say that its value is missing
		default:
			flags, i = append(flags, args[i:i+2]), i+1
		}
	}
	for _, flag := range flags {
		if flagOf(command, flag[0]) == nil && flagOf(root, flag[0]) != nil {
			path = slices.Concat(flag, path)
		} else {
			path = append(path, flag...)
		}
		if len(command.Subcommands) == 0 && (flag[0] == "--help" || flag[0] == "-h") {
			arguments = nil // or the library takes them for a help topic
		}
	}
	return slices.Concat(args[:1], path, []string{"--"}, arguments)
}

// flagOf returns the flag of command that arg names, or nil.
func flagOf(command *cli.Command, arg string) cli.DocGenerationFlag {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	for _, flag := range command.Flags {
		if slices.Contains(flag.Names(), name) {
			return flag.(cli.DocGenerationFlag)
		}
	}
	return nil
}
