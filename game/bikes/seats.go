package bikes

import (
	"cmp"
	"slices"
)

// The number of bikes in a match.
const (
	MinSeats = 2
	MaxSeats = 4
)

// Seat is a place in a match, from 0 to MaxSeats-1.
type Seat int8

// Nobody is the seat of a spectator, of the winner of a draw, and of the shooter when the zone does damage.
const Nobody Seat = -1

// PersonID identifies a person. The caller numbers people from 1 in order of arrival, and reuses no number.
type PersonID uint32

// Person is somebody who has a seat. The zero value is a free seat.
type Person struct {
	ID   PersonID
	Name string
}

// Player is who controls a bike. A bot has a Name and no ID. The zero value is a seat with no bike.
type Player struct {
	Person
	Score int // rounds won
}

// IsBot reports whether a bot is to supply the bike's input.
func (p Player) IsBot() bool { return p.ID == 0 && p.Name != "" }

var botNames = [MaxSeats]string{"Axle", "Bolt", "Cog", "Dynamo"}

// IsBotName reports whether the bot of some seat has this name.
func IsBotName(name string) bool { return slices.Contains(botNames[:], name) }

// SeatOf returns a person's seat, or Nobody.
func (m *Match) SeatOf(id PersonID) Seat {
	if id == 0 {
		return Nobody
	}
	return Seat(slices.IndexFunc(m.people[:], func(p Person) bool { return p.ID == id }))
}

// BikeOf returns a person's seat if they control its bike in this round, or else Nobody.
func (m *Match) BikeOf(id PersonID) Seat {
	if seat := m.SeatOf(id); seat != Nobody && m.Players[seat].ID == id {
		return seat
	}
	return Nobody
}

// SeatsTaken returns how many people have a seat.
func (m *Match) SeatsTaken() (n int) {
	for _, person := range m.people {
		if person.ID != 0 {
			n++
		}
	}
	return n
}

// FreeSeat returns the first seat that no person has, or Nobody. With Rules.DropIn it
// prefers the one whose bike has the most health.
func (m *Match) FreeSeat() Seat {
	best := Nobody
	for seat := range Seat(m.Rules.Seats) {
		if m.people[seat].ID != 0 {
			continue
		}
		if best == Nobody || m.Rules.DropIn && m.Round.Bikes[seat].Health > m.Round.Bikes[best].Health {
			best = seat
		}
	}
	return best
}

// CanDropIn reports whether a newcomer would get a bike at once, or as soon as a pause ends.
func (m *Match) CanDropIn() bool {
	seat := m.FreeSeat()
	if !m.Rules.DropIn || seat == Nobody {
		return false
	}
	return m.Phase != Playing || m.Round.Bikes[seat].Health > 0
}

func (m *Match) join(person Person) {
	seat := m.FreeSeat()
	if seat == Nobody || m.SeatOf(person.ID) != Nobody {
		return
	}
	m.people[seat] = person
	if !m.Rules.DropIn {
		return
	}
	if m.Phase == Playing && m.Round.Bikes[seat].Health > 0 {
		m.Players[seat] = Player{Person: person}
	}
	m.pauseLeft = min(m.pauseLeft, joinPause)
}

// leave keeps the person among the Players unless a bot takes over, so that their score still shows.
func (m *Match) leave(id PersonID) {
	seat := m.SeatOf(id)
	if seat == Nobody {
		return
	}
	m.people[seat] = Person{}
	if m.Phase != Playing || m.Players[seat].ID != id {
		return
	}
	if m.Rules.DropIn {
		m.assignBot(seat)
	} else {
		m.Round.Destroy(seat)
	}
}

// reseatPeople moves those whose seats the rules no longer have to free ones, in order of arrival.
func (m *Match) reseatPeople() {
	removed := m.people[m.Rules.Seats:]
	slices.SortFunc(removed, func(a, b Person) int { return cmp.Compare(a.ID, b.ID) })
	for _, person := range removed {
		if person.ID != 0 {
			m.people[m.FreeSeat()] = person
		}
	}
	clear(removed)
}

// assignBikes gives a bike to each person with a seat, and then to bots. A player of the last round keeps their score.
func (m *Match) assignBikes() {
	botsLeft := min(m.Rules.Bots, m.Rules.Seats-m.SeatsTaken())
	empty := make([]Seat, 0, MaxSeats)
	for seat := range Seat(m.Rules.Seats) {
		person := m.people[seat]
		switch {
		case person.ID != 0:
			if m.Players[seat].ID != person.ID {
				m.Players[seat] = Player{Person: person}
			}
		case m.Players[seat].IsBot() && botsLeft > 0:
			botsLeft--
		default:
			m.Players[seat] = Player{}
			empty = append(empty, seat)
		}
	}
	for _, seat := range empty[:botsLeft] {
		m.assignBot(seat)
	}
}

func (m *Match) assignBot(seat Seat) { m.Players[seat] = Player{Person: Person{Name: botNames[seat]}} }

// anyoneAwaitsBike reports whether a person has a seat but no bike.
func (m *Match) anyoneAwaitsBike() bool {
	for seat, person := range m.people {
		if person.ID != 0 && m.Players[seat].ID != person.ID {
			return true
		}
	}
	return false
}
