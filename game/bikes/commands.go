package bikes

import "flipfire/game/tick"

// Command is a change to a Match: one of the types in this file. Each is plain data.
// One that the match's state does not allow does nothing.
type Command interface{ apply(*Match) }

// Configure stops the match and changes its rules, unless they have too few seats for the people in it.
type Configure struct{ Rules Rules }

// Join gives a person the seat that FreeSeat returns.
type Join struct{ Person Person }

// Leave frees a person's seat. In a round their bike is destroyed or, with Rules.DropIn, passed to a bot.
type Leave struct{ ID PersonID }

// Start begins a new match in any phase, if CanStart.
type Start struct{}

// Stop returns to Waiting and clears the scores. People keep their seats.
type Stop struct{}

// Tick plays one tick, with a Control for each seat. The Command is a pointer to it.
type Tick [MaxSeats]Control

// EndPause moves on from RoundOver once PauseOver: to the next round, to MatchOver, or to Waiting
// if too few players are left. It is apart from Tick so that a caller can read a round's last tick
// before the next round replaces it. Only Start, Stop and Configure move on from MatchOver.
type EndPause struct{}

// MaxCatchUp is the most inputs that a bike plays in one tick.
const MaxCatchUp = 3

// Control is what one bike does in a Tick. A bike whose input comes over a network plays
// none while it waits, and several to catch up. None is played ahead of the round's clock.
type Control struct {
	Inputs [MaxCatchUp]Input
	Count  int // of Inputs in use
	// Lag is how many ticks Inputs[0] is older than this tick. A bike that is further behind loses the difference.
	Lag     tick.Count
	Stalled bool // for BikeState.Stalled
}

// Immediate returns the Control that plays in with no lag.
func Immediate(in Input) Control { return Control{Inputs: [MaxCatchUp]Input{in}, Count: 1} }

func (c Configure) apply(m *Match) {
	if c.Rules.Seats < m.SeatsTaken() {
		return
	}
	m.stop()
	m.Rules = c.Rules
	m.reseatPeople()
}

func (c Join) apply(m *Match) { m.join(c.Person) }

func (c Leave) apply(m *Match) { m.leave(c.ID) }

func (Start) apply(m *Match) {
	if m.CanStart() {
		m.stop()
		m.startRound()
	}
}

func (Stop) apply(m *Match) { m.stop() }

func (c *Tick) apply(m *Match) { m.tick(c) }

func (EndPause) apply(m *Match) {
	if m.Phase == RoundOver && m.PauseOver() {
		m.endRoundPause()
	}
}
