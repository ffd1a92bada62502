package bikes

import "flipfire/game/tick"

// Phase is how far a match has got.
type Phase string

// The phases. A round starts with its countdown.
const (
	Waiting   Phase = "waiting"
	Playing   Phase = "playing"
	RoundOver Phase = "round-over"
	MatchOver Phase = "match-over"
)

// Live reports whether the round's clock runs in p.
func (p Phase) Live() bool { return p == Playing || p == RoundOver }

// The pauses of a match.
const (
	roundPause  = 2 * tick.Second // between rounds
	finalPause  = tick.Second     // between the last round and the result
	resultPause = 4 * tick.Second // on the result, before a drop-in match is due to start again
	joinPause   = tick.Second     // the most of any pause that a newcomer to a drop-in match waits for
)

// Rules are the settings of a match.
type Rules struct {
	Arena *Arena
	Seats int // from MinSeats to the number of the arena's spawn points
	Bots  int // the most seats that bots fill; people replace them
	Wins  int // rounds needed to win the match
	// DropIn lets people come and go during a round: a newcomer takes over a bot's bike,
	// and a bot takes over the bike of one who leaves.
	DropIn bool
}

// Match is the whole state of a game of Bikes: its seats, rounds and scores. It changes only
// through Step, so the same commands always give the same match. Callers only read its fields.
// Make one with NewMatch.
type Match struct {
	Rules Rules
	Phase Phase
	// Players are who controls each bike in this round. A person with a seat may have to
	// wait for the next round to become one.
	Players [MaxSeats]Player
	// Winner is that of the round, and so of a match that is over. It is Nobody after a draw.
	Winner Seat

	Round         Round // the current round, or the last one played
	RoundNumber   int   // in this match, from 1
	RoundsStarted int   // in all matches so far

	people    [MaxSeats]Person // who has each seat
	pauseLeft tick.Count       // in RoundOver and MatchOver
}

// NewMatch returns a match that is Waiting, with every seat free.
func NewMatch(rules Rules) *Match {
	return &Match{Rules: rules, Phase: Waiting, Winner: Nobody}
}

// Step applies commands in order. Time passes only in a Tick, which does not allocate.
// One tick of a match is Step(&tick, EndPause{}).
func (m *Match) Step(commands ...Command) {
	for _, command := range commands {
		command.apply(m)
	}
}

// CanStart reports whether people and bots are enough for a round.
func (m *Match) CanStart() bool { return m.SeatsTaken()+m.Rules.Bots >= MinSeats }

// PauseOver reports whether the pause after a round or a match has run out.
func (m *Match) PauseOver() bool {
	return (m.Phase == RoundOver || m.Phase == MatchOver) && m.pauseLeft <= 0
}

func (m *Match) stop() {
	m.Phase = Waiting
	m.Players = [MaxSeats]Player{}
	m.Winner = Nobody
	m.RoundNumber = 0
}

func (m *Match) startRound() {
	m.assignBikes()
	var inPlay [MaxSeats]bool
	for seat, player := range m.Players {
		inPlay[seat] = player != Player{}
	}
	m.Round.Start(m.Rules.Arena, SpawnBikes(m.Rules.Arena, inPlay, m.RoundNumber))
	m.Phase = Playing
	m.Winner = Nobody
	m.RoundNumber++
	m.RoundsStarted++
}

func (m *Match) tick(controls *Tick) {
	if m.Phase.Live() {
		m.playRound(controls)
	}
	switch {
	case m.Phase == Playing && m.Round.Over:
		m.scoreRound()
	case m.Phase == RoundOver, m.Phase == MatchOver:
		m.pauseLeft--
	}
}

func (m *Match) playRound(controls *Tick) {
	round := &m.Round
	round.Advance()
	for seat := range Seat(MaxSeats) {
		control := &controls[seat]
		round.BikeTicks[seat] = max(round.BikeTicks[seat], round.Now-1-control.Lag)
		for _, in := range control.Inputs[:control.Count] {
			round.Drive(seat, in)
		}
		round.Bikes[seat].Stalled = control.Stalled
	}
	round.Resolve()
}

func (m *Match) scoreRound() {
	m.Phase = RoundOver
	m.Winner = m.Round.Winner
	if m.Winner != Nobody {
		m.Players[m.Winner].Score++
	}
	m.pauseLeft = roundPause
	if m.won() {
		m.pauseLeft = finalPause
	}
}

// won reports whether the last round decided the match.
func (m *Match) won() bool {
	return m.Winner != Nobody && m.Players[m.Winner].Score >= m.Rules.Wins
}

func (m *Match) endRoundPause() {
	switch {
	case m.won():
		m.Phase = MatchOver
		m.pauseLeft = resultPause
		if m.anyoneAwaitsBike() {
			m.pauseLeft = 0
		}
	case m.CanStart():
		m.startRound()
	default:
		m.stop()
	}
}
