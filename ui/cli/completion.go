package cli

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"flipfire/levels"
)

// completeRequest is the first argument with which the scripts ask the program for candidates.
// The library's own mechanism would run the real command after "--".
const completeRequest = "__complete"

//go:embed completion
var completionScripts embed.FS

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the completion script for a shell: bash, zsh or fish",
		ArgsUsage: "SHELL",
		Action: func(c *cli.Context) error {
			script, err := completionScripts.ReadFile("completion/flipfire." + c.Args().First())
			if err != nil {
				return usagef(c, "there is no completion for %q; choose from bash, zsh, fish", c.Args().First())
			}
			_, err = c.App.Writer.Write(script)
			return err
		},
	}
}

// pathKind is the kind of path that a shell should offer.
type pathKind string

const (
	noPaths        pathKind = "none"
	filePaths      pathKind = "file"
	directoryPaths pathKind = "directory"
)

// completions is what can stand at one place in a command line. The shell matches it against what is typed.
type completions struct {
	paths      pathKind
	candidates []string // each a word, and then perhaps a tab and its description
}

// String is the form that the scripts read: the kind of path, and then a line for each candidate.
func (c completions) String() string {
	return strings.Join(append([]string{string(c.paths)}, c.candidates...), "\n") + "\n"
}

// complete returns the completions for the last of words, which follow the program's name.
// For "--flag=", they are those of the value.
func complete(app *cli.App, words []string) completions {
	root := rootCommand(app)
	command := root
	var flagAwaitingValue cli.DocGenerationFlag
	positionals := 0
	for _, word := range words[:len(words)-1] {
		switch {
		case flagAwaitingValue != nil:
			flagAwaitingValue = nil
		case strings.HasPrefix(word, "-"):
			if flag := findFlagOrGlobal(command, root, word); takesNextWord(flag, word) {
				flagAwaitingValue = flag
			}
		case positionals == 0 && command.Command(word) != nil:
			command = command.Command(word)
		default:
			positionals++
		}
	}

	current := words[len(words)-1]
	isFlag := strings.HasPrefix(current, "-")
	flag := findFlagOrGlobal(command, root, current)
	switch {
	case flagAwaitingValue != nil:
		return completeFlagValue(flagAwaitingValue)
	case isFlag && flag != nil && strings.Contains(current, "="):
		return completeFlagValue(flag)
	case isFlag:
		return completeFlags(command)
	case positionals == 0 && len(command.Subcommands) > 0:
		return completeSubcommands(command)
	case positionals < len(strings.Fields(command.ArgsUsage)) || strings.HasSuffix(command.ArgsUsage, "..."):
		return completeValue(command.ArgsUsage, command.Usage, "")
	default:
		return completions{paths: noPaths}
	}
}

func completeSubcommands(command *cli.Command) completions {
	result := completions{paths: noPaths}
	for _, subcommand := range command.VisibleCommands() {
		result.candidates = append(result.candidates, subcommand.Name+"\t"+subcommand.Usage)
	}
	return result
}

func completeFlags(command *cli.Command) completions {
	result := completions{paths: noPaths}
	flags := slices.Concat(command.Flags, []cli.Flag{cli.HelpFlag})
	if command.Name == "" { // the root
		flags = append(flags, cli.VersionFlag)
	}
	for _, flag := range flags {
		usage := strings.ReplaceAll(flag.(cli.DocGenerationFlag).GetUsage(), "`", "")
		result.candidates = append(result.candidates, fmt.Sprintf("--%s\t%s", flag.Names()[0], usage))
	}
	return result
}

// A value is completed from its help, so that the two cannot differ.
var (
	placeholderPattern = regexp.MustCompile("`.+`")
	choicesPattern     = regexp.MustCompile(`: ((?:\w+, )*\w+) or (\w+)`)
)

func completeFlagValue(flag cli.DocGenerationFlag) completions {
	if !flag.TakesValue() {
		return completions{paths: noPaths, candidates: []string{"true", "false"}}
	}
	game := map[string]levels.Game{"level": levels.Gravity, "arena": levels.Bikes}[flag.Names()[0]]
	return completeValue(placeholderPattern.FindString(flag.GetUsage()), flag.GetUsage(), game)
}

// completeValue offers paths for the placeholders FILE and DIR, the shipped levels of game (or of both, if it
// is empty) for NAME|FILE, and else the choices that usage lists as in ": a, b or c".
func completeValue(placeholder, usage string, game levels.Game) completions {
	result := completions{paths: noPaths}
	choices := choicesPattern.FindStringSubmatch(usage)
	switch {
	case strings.Contains(placeholder, "FILE"):
		result.paths = filePaths
	case strings.Contains(placeholder, "DIR"):
		result.paths = directoryPaths
	case choices != nil:
		result.candidates = append(strings.Split(choices[1], ", "), choices[2])
	}
	if strings.Contains(placeholder, "NAME|FILE") {
		for _, entry := range levels.Shipped() {
			if game == "" || entry.Game == game {
				result.candidates = append(result.candidates, entry.Name+"\t"+entry.Title)
			}
		}
	}
	return result
}
