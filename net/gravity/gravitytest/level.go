// Package gravitytest has the fixtures that the tests of Gravity's two protocols share.
package gravitytest

import (
	"flipfire/game/gravity"
	"flipfire/levels"
)

// Hall is a level file. Running right, each player passes a gem, a switch and a checkpoint, and reaches the goal.
const Hall = `format: 1
game: gravity
title: Hall
a = plate unreal circuit 2
m = platform unity travel 4,0 period 2s
map:
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
## PP    $$  aaaa  CC                                              GG##
##                                                                   ##
##                           mmmm                                    ##
##                                                                   ##
## pp    **  ll    cc                                              gg##
#######################~~~~###########################################
######################################################################
`

// ParseLevel returns the level in the text of a file, which needs no goal. It panics on an error.
func ParseLevel(content string) gravity.Level {
	return Must(Must(levels.Parse("hall.txt", []byte(content))).Extra())
}

// Must returns value, or panics with err.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
