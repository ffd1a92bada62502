package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

func manCommand() *cli.Command {
	return &cli.Command{Name: "man", Usage: "print the man page", Action: func(c *cli.Context) error {
		page, err := c.App.ToManWithSection(6)
		fmt.Fprint(c.App.Writer, page)
		return err
	}}
}

func completionCommand() *cli.Command {
	return &cli.Command{Name: "completion", Usage: "print the completion script for bash, zsh or fish", ArgsUsage: "SHELL", Action: func(c *cli.Context) (err error) {
		var script string
		switch shell := c.Args().First(); shell {
		case "bash":
			script = bashCompletion(c.App)
		case "zsh":
			script = "autoload -U +X bashcompinit && bashcompinit\n" + bashCompletion(c.App)
		case "fish":
			script, err = c.App.ToFishCompletion()
		default:
			return usagef(c, "there is no completion for %q; choose from bash, zsh, fish", shell)
		}
		fmt.Fprint(c.App.Writer, script)
		return err
	}}
}

// bashCompletion returns a script that has every command and flag in it.
// The library's own script runs the program, and after "--" that would run the real command.
func bashCompletion(app *cli.App) string {
	var cases []string
	var walk func(path string, commands []*cli.Command, flags []cli.Flag)
	walk = func(path string, commands []*cli.Command, flags []cli.Flag) {
		var names, options []string
		for _, command := range commands {
			if command.Name != "help" {
				names = append(names, command.Name)
				walk(path+command.Name+" ", command.Subcommands, command.Flags)
			}
		}
		for _, flag := range flags {
			options = append(options, "--"+flag.Names()[0])
		}
		if !slices.Contains(options, "--help") {
			options = append(options, "--help")
		}
		cases = append(cases, fmt.Sprintf("    %q*) commands=%q flags=%q ;;\n", path, strings.Join(names, " "), strings.Join(options, " ")))
	}
	walk("flipfire ", app.Commands, app.Flags)
	return `_flipfire() {
  local commands flags word=${COMP_WORDS[COMP_CWORD]}
  case "flipfire ${COMP_WORDS[*]:1:$((COMP_CWORD-1))} " in
` + strings.Join(cases, "") + `  esac
  [[ $word == -* ]] && commands=$flags
  COMPREPLY=($(compgen -W "$commands" -- "$word"))
}
complete -o default -F _flipfire flipfire
`
}
