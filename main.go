// Command flipfire is two real-time multiplayer terminal games, Gravity and Bikes.
package main

import (
	"os"

	"flipfire/ui/cli"
)

func main() { os.Exit(cli.Main(os.Args, os.Stdout, os.Stderr)) }
