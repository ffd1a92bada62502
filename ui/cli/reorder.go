package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// reorderArgs lets flags stand anywhere on a command line. The library reads a flag only after the name
// of the command that has it and before any positional argument, so each flag is moved there.
func reorderArgs(app *cli.App, args []string) []string {
	root := rootCommand(app)
	command := root
	var commandNames, positional []string
	var flags [][]string // each a flag, and its value if that is a word of its own

	program := args[:1]
	rest := args[1:]
	for len(rest) > 0 {
		arg := rest[0]
		rest = rest[1:]
		isFlag := len(arg) > 1 && arg[0] == '-'
		switch {
		case arg == "--":
			positional = append(positional, rest...)
			rest = nil
		case positional == nil && command.Command(arg) != nil:
			command = command.Command(arg)
			commandNames = append(commandNames, arg)
		case !isFlag:
			positional = append(positional, arg)
		case !takesNextWord(findFlagOrGlobal(command, root, arg), arg):
			flags = append(flags, []string{arg})
		case len(rest) == 0:
			return slices.Concat(program, commandNames, []string{arg}) // the library says that its value is missing
		default:
			flags = append(flags, []string{arg, rest[0]})
			rest = rest[1:]
		}
	}

	var globalFlags, commandFlags []string
	for _, flag := range flags {
		name := flag[0]
		if findFlag(command, name) == nil && findFlag(root, name) != nil {
			globalFlags = slices.Concat(flag, globalFlags)
		} else {
			commandFlags = append(commandFlags, flag...)
		}
		asksForHelp := name == "--help" || name == "-h"
		if asksForHelp && len(command.Subcommands) == 0 {
			positional = nil // the library would take them for a help topic
		}
	}
	return slices.Concat(program, globalFlags, commandNames, commandFlags, []string{"--"}, positional)
}

// rootCommand returns app as a command, so that it can be searched like any other.
func rootCommand(app *cli.App) *cli.Command {
	return &cli.Command{Subcommands: app.Commands, Flags: app.Flags}
}

// findFlag returns the flag of command that arg names, as "--name" or "--name=value", or nil.
func findFlag(command *cli.Command, arg string) cli.DocGenerationFlag {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	for _, flag := range command.Flags {
		if slices.Contains(flag.Names(), name) {
			return flag.(cli.DocGenerationFlag)
		}
	}
	return nil
}

func findFlagOrGlobal(command, root *cli.Command, arg string) cli.DocGenerationFlag {
	return cmp.Or(findFlag(command, arg), findFlag(root, arg))
}

// takesNextWord reports whether the word after arg is the value of flag, which may be nil.
func takesNextWord(flag cli.DocGenerationFlag, arg string) bool {
	return flag != nil && flag.TakesValue() && !strings.Contains(arg, "=")
}
