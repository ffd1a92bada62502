package bikes_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/levels"
)

var (
	ann = bikes.Person{ID: 1, Name: "ann"}
	bob = bikes.Person{ID: 2, Name: "bob"}
	cat = bikes.Person{ID: 3, Name: "cat"}
	dan = bikes.Person{ID: 4, Name: "dan"}
)

// lane has two spawn points that face each other, so a bike that only fires wins every round.
var lane = &bikes.Arena{Width: 21, Height: 5, Spawns: []bikes.Cell{{Column: 2, Row: 2}, {Column: 18, Row: 2}}}

func startMatch(rules bikes.Rules, people ...bikes.Person) *bikes.Match {
	m := bikes.NewMatch(rules)
	for _, person := range people {
		m.Step(bikes.Join{Person: person})
	}
	m.Step(bikes.Start{})
	return m
}

// finishPhase plays with seat 0 firing until the phase changes, and returns how long that took.
func finishPhase(t *testing.T, m *bikes.Match, want bikes.Phase) (ticks tick.Count) {
	t.Helper()
	for phase := m.Phase; m.Phase == phase && ticks <= bikes.LongestRound; ticks++ {
		m.Step(&bikes.Tick{bikes.Immediate(fire)}, bikes.EndPause{})
	}
	if m.Phase != want {
		t.Fatalf("the phase is %s, want %s", m.Phase, want)
	}
	return ticks
}

func checkPlayers(t *testing.T, m *bikes.Match, want ...bikes.Player) {
	t.Helper()
	var all [bikes.MaxSeats]bikes.Player
	copy(all[:], want)
	if m.Players != all {
		t.Fatalf("the players are %v, want %v", m.Players, all)
	}
}

func botPlayer(name string) bikes.Player { return bikes.Player{Person: bikes.Person{Name: name}} }

func TestAMatchRunsThroughRoundsAndPausesToAWinner(t *testing.T) {
	m := startMatch(bikes.Rules{Arena: lane, Seats: 2, Wins: 2}, ann, bob)
	firstSpawn := m.Round.Bikes[0].Pos
	finishPhase(t, m, bikes.RoundOver)
	if pause := finishPhase(t, m, bikes.Playing); pause != 2*tick.Second {
		t.Errorf("the pause between rounds took %d ticks", pause)
	}
	if m.RoundNumber != 2 || m.Round.Bikes[1].Pos != firstSpawn {
		t.Errorf("round %d starts with %+v", m.RoundNumber, m.Round.Bikes)
	}
	finishPhase(t, m, bikes.RoundOver)
	if pause := finishPhase(t, m, bikes.MatchOver); pause != tick.Second || m.Winner != 0 {
		t.Errorf("seat %d won after a pause of %d ticks", m.Winner, pause)
	}
	checkPlayers(t, m, bikes.Player{Person: ann, Score: 2}, bikes.Player{Person: bob})

	m.Step(bikes.Start{})
	checkPlayers(t, m, bikes.Player{Person: ann}, bikes.Player{Person: bob})
	if m.RoundNumber != 1 || m.RoundsStarted != 3 {
		t.Errorf("the rematch is in round %d, with %d started", m.RoundNumber, m.RoundsStarted)
	}
}

func TestNobodyScoresInADraw(t *testing.T) {
	m := startMatch(bikes.Rules{Arena: lane, Seats: 2, Wins: 1}, ann, bob)
	m.Step(bikes.Leave{ID: ann.ID}, bikes.Leave{ID: bob.ID})
	finishPhase(t, m, bikes.RoundOver)
	checkPlayers(t, m, bikes.Player{Person: ann}, bikes.Player{Person: bob})
}

func TestAMatchNeedsTwoBikes(t *testing.T) {
	m := startMatch(bikes.Rules{Arena: lane, Seats: 2, Wins: 2}, ann)
	if m.Phase != bikes.Waiting {
		t.Fatal("it started with one bike")
	}
	m.Step(bikes.Join{Person: bob}, bikes.Start{}, bikes.Leave{ID: bob.ID})
	if ticks := finishPhase(t, m, bikes.RoundOver); ticks != 1 || m.Winner != 0 {
		t.Errorf("seat %d won %d ticks after the other left", m.Winner, ticks)
	}
	finishPhase(t, m, bikes.Waiting)
	checkPlayers(t, m)
}

func TestANewcomerReplacesABotInTheNextRound(t *testing.T) {
	m := startMatch(bikes.Rules{Arena: lane, Seats: 2, Bots: 1, Wins: 2}, ann)
	m.Step(bikes.Join{Person: bob}, bikes.Join{Person: cat})
	checkPlayers(t, m, bikes.Player{Person: ann}, botPlayer("Bolt"))
	if m.SeatOf(bob.ID) != 1 || m.BikeOf(bob.ID) != bikes.Nobody || m.SeatOf(cat.ID) != bikes.Nobody {
		t.Errorf("bob has seat %d and bike %d, and cat seat %d", m.SeatOf(bob.ID), m.BikeOf(bob.ID), m.SeatOf(cat.ID))
	}
	finishPhase(t, m, bikes.RoundOver)
	finishPhase(t, m, bikes.Playing)
	checkPlayers(t, m, bikes.Player{Person: ann, Score: 1}, bikes.Player{Person: bob})
}

func TestDropInPassesABikeBetweenABotAndAPerson(t *testing.T) {
	m := startMatch(bikes.Rules{Arena: levels.Arenas()[0], Seats: 3, Bots: 2, Wins: 1, DropIn: true}, ann)
	m.Round.Bikes[1].Health--
	m.Step(bikes.Join{Person: bob})
	checkPlayers(t, m, bikes.Player{Person: ann}, botPlayer("Bolt"), bikes.Player{Person: bob})
	m.Step(bikes.Leave{ID: ann.ID})
	checkPlayers(t, m, botPlayer("Axle"), botPlayer("Bolt"), bikes.Player{Person: bob})
	if health := m.Round.Bikes[0].Health; health != bikes.FullHealth {
		t.Errorf("the bot got a bike with health %d", health)
	}
}

func TestDropInCutsPausesShortForANewcomer(t *testing.T) {
	rules := bikes.Rules{Arena: lane, Seats: 2, Bots: 1, Wins: 2, DropIn: true}
	m := startMatch(rules, ann)
	finishPhase(t, m, bikes.RoundOver)
	m.Step(bikes.Join{Person: bob})
	if pause := finishPhase(t, m, bikes.Playing); pause != tick.Second {
		t.Errorf("bob waited %d ticks", pause)
	}

	rules.Wins = 1
	for _, joins := range []bool{false, true} {
		m = startMatch(rules, ann)
		finishPhase(t, m, bikes.RoundOver)
		if joins {
			m.Step(bikes.Join{Person: bob})
		}
		finishPhase(t, m, bikes.MatchOver)
		if m.PauseOver() != joins {
			t.Errorf("with a newcomer %v, the result is skipped %v", joins, m.PauseOver())
		}
	}
}

func TestFewerSeatsMovePeopleInOrderOfArrival(t *testing.T) {
	eve := bikes.Person{ID: 5, Name: "eve"}
	m := startMatch(bikes.Rules{Arena: levels.Arenas()[0], Seats: 4, Wins: 1}, ann, bob, cat, dan)
	twoSeats := bikes.Configure{Rules: bikes.Rules{Arena: lane, Seats: 2, Wins: 1}}
	m.Step(bikes.Leave{ID: cat.ID}, bikes.Join{Person: eve}, twoSeats)
	if m.Phase != bikes.Playing || m.Rules.Seats != 4 {
		t.Fatal("four people were given two seats")
	}
	m.Step(bikes.Leave{ID: ann.ID}, bikes.Leave{ID: bob.ID}, twoSeats, bikes.Start{})
	checkPlayers(t, m, bikes.Player{Person: dan}, bikes.Player{Person: eve})
}

func TestALateBikeCatchesUpButNeverRunsAhead(t *testing.T) {
	m := startMatch(bikes.Rules{Arena: lane, Seats: 2, Wins: 1}, ann, bob)
	for i, step := range []struct {
		control bikes.Control
		want    tick.Count
	}{
		{bikes.Control{Lag: 0}, 0},
		{bikes.Control{Lag: 1}, 0},
		{bikes.Control{Lag: 2, Stalled: true}, 0},
		{bikes.Control{Lag: 3, Count: 2}, 2},
		{bikes.Control{Lag: 1, Count: 1}, 4}, // tick 3 is lost
		{bikes.Control{Lag: 1, Count: 3}, 6},
	} {
		m.Step(&bikes.Tick{step.control})
		if got := m.Round.BikeTicks[0]; got != step.want || m.Round.Bikes[0].Stalled != step.control.Stalled {
			t.Fatalf("step %d: at tick %d, want %d; %+v", i, got, step.want, m.Round.Bikes[0])
		}
	}
}

// drawCommands returns a few commands of any kind, whether or not the match allows them.
func drawCommands(t *rapid.T) []bikes.Command {
	person := rapid.SampledFrom([]bikes.Person{ann, bob, cat, dan}).Draw(t, "person")
	switch rapid.IntRange(0, 11).Draw(t, "kind") {
	case 0:
		return []bikes.Command{bikes.Configure{Rules: bikes.Rules{
			Arena:  rapid.SampledFrom(levels.Arenas()).Draw(t, "arena"),
			Seats:  rapid.IntRange(bikes.MinSeats, bikes.MaxSeats).Draw(t, "seats"),
			Bots:   rapid.IntRange(0, bikes.MaxSeats-1).Draw(t, "bots"),
			Wins:   rapid.IntRange(1, 2).Draw(t, "wins"),
			DropIn: rapid.Bool().Draw(t, "drop-in"),
		}}}
	case 1, 2:
		return []bikes.Command{bikes.Join{Person: person}}
	case 3:
		return []bikes.Command{bikes.Leave{ID: person.ID}}
	case 4:
		return []bikes.Command{bikes.Start{}}
	case 5:
		return []bikes.Command{bikes.Stop{}}
	}
	var controls bikes.Tick
	for seat := range controls {
		controls[seat] = bikes.Immediate(bikes.Input{
			Turn:  rapid.SampledFrom([]bikes.Turn{0, bikes.Left, bikes.Right}).Draw(t, "turn"),
			Drive: rapid.SampledFrom([]bikes.Drive{0, bikes.Forward}).Draw(t, "drive"),
			Fire:  rapid.Bool().Draw(t, "fire"),
		})
	}
	var commands []bikes.Command
	for range 3 * tick.Second {
		commands = append(commands, &controls, bikes.EndPause{})
	}
	return commands
}

func TestReplayingCommandsGivesTheSameMatch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := bikes.Rules{Arena: lane, Seats: 2, Bots: 1, Wins: 2}
		played := startMatch(rules, ann)
		var recording []bikes.Command
		for range 30 {
			for _, command := range drawCommands(t) {
				played.Step(command)
				recording = append(recording, command)
			}
		}
		replayed := startMatch(rules, ann)
		replayed.Step(recording...)
		if !reflect.DeepEqual(played, replayed) {
			t.Errorf("played %+v, replayed %+v", played, replayed)
		}
	})
}

func TestTicksAllocateNothingFromRoundToRound(t *testing.T) {
	m := startMatch(bikes.Rules{Arena: lane, Seats: 2, Bots: 1, Wins: 99}, ann)
	controls := &bikes.Tick{bikes.Immediate(fire)}
	allocations := testing.AllocsPerRun(1, func() {
		for range 20 * tick.Second {
			m.Step(controls, bikes.EndPause{})
		}
	})
	if allocations != 0 || m.RoundNumber < 4 {
		t.Errorf("%v allocations in %d rounds", allocations, m.RoundNumber)
	}
}
