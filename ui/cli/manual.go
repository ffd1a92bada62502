package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"
)

func manCommand() *cli.Command {
	return &cli.Command{Name: "man", Usage: "print the man page", Action: func(c *cli.Context) error {
		page, err := c.App.ToManWithSection(6)
		fmt.Fprint(c.App.Writer, page)
		return err
	}}
}
