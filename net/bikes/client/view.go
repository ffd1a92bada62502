package client

import (
	"time"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

// View is all that there is to draw. Its text is safe to show.
type View struct {
	// Scene is the round as drawn. Its Arena is never nil, in the waiting room too.
	bikes.Scene
	// Match has the phase, the players by seat with their scores, and the winner.
	wire.Match
	Impacts []Impact // of the last ImpactTicks, the oldest first

	Room   wire.Room
	You    wire.MemberID
	Seat   bikes.Seat      // of your bike in this round; Nobody while you watch or wait for the next
	Arenas []string        // the names that the owner can choose from
	Chat   []wire.ChatLine // the latest last; the server's refusals come here too
	// Revision changes whenever Match, Room, Chat, Arena, Reconnecting or Err does.
	Revision int

	Ping         time.Duration
	UDPBlocked   bool // play goes on over TCP
	Silent       bool // snapshots have stopped over both UDP and TCP
	Reconnecting bool
	Corrections  int   // times that the server disagreed with the predicted own bike
	Err          error // why the session is over for good
}

// Countdown returns how long until the bikes may drive, or 0.
func (v *View) Countdown() tick.Count {
	if v.Phase != bikes.Playing {
		return 0
	}
	return max(0, bikes.Countdown-v.Now)
}

// Me returns your own entry in the room.
func (v *View) Me() wire.Member {
	for _, member := range v.Room.Members {
		if member.ID == v.You {
			return member
		}
	}
	return wire.Member{Seat: bikes.Nobody}
}

const maxChatLines = 50

func (v *View) addChat(line wire.ChatLine) {
	v.Chat = appendLatest(v.Chat, maxChatLines, line)
	v.Revision++
}

// appendLatest appends item to list, and drops the oldest beyond limit.
func appendLatest[T any](list []T, limit int, item T) []T {
	return append(list[max(0, len(list)+1-limit):], item)
}

// ImpactTicks is how long an Impact stays in the View.
const ImpactTicks = tick.Second

// ImpactKind is what happened at an Impact.
type ImpactKind uint8

// The kinds of impact.
const (
	Miss  ImpactKind = iota // a shot met a wall
	Touch                   // a shot met a bike on this screen; the server has yet to say
	Hit                     // the server took health from a bike
	Wreck                   // and that was its last
)

// Impact is the end of a shot or a loss of health, for the screen to draw an effect.
type Impact struct {
	Kind    ImpactKind
	Pos     fixed.Vec
	Victim  bikes.Seat // Nobody for a Miss
	Shooter bikes.Seat // Nobody if no shot did it
	Fired   tick.Count // with Shooter, it identifies the shot
	Age     tick.Count // 0 in the Tick that it happened
}
