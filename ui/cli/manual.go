package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"
)

func manCommand() *cli.Command {
	return &cli.Command{Name: "man", Usage: "print the man page", Action: printManPage}
}

func printManPage(c *cli.Context) error {
	const gamesSection = 6
	page, err := c.App.ToManWithSection(gamesSection)
	fmt.Fprint(c.App.Writer, page)
	return err
}
