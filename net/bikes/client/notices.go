package client

import (
	"encoding/json"
	"slices"

	"flipfire/game/bikes"
	"flipfire/game/text"
	"flipfire/net/bikes/wire"
)

// maxMessage is the length of the longest refusal or line of chat shown, in characters.
const maxMessage = 300

// decodeNotice returns a notice whose text is safe to show and whose seats are in range,
// whatever the server sent. A bye comes back as a Refusal.
func decodeNotice(message []byte) (*wire.Notice, error) {
	n := new(wire.Notice)
	if err := json.Unmarshal(message, n); err != nil {
		return nil, err
	}
	if n.Bye != "" {
		return nil, Refusal(text.Clean(n.Bye, maxMessage))
	}
	if n.Room != nil {
		if err := checkRoom(n.Room); err != nil {
			return nil, err
		}
	}
	if n.Match != nil && !validMatch(n.Match) {
		return nil, wire.ErrMalformed
	}
	cleanNotice(n)
	return n, nil
}

func validSeat(seat bikes.Seat) bool { return seat >= bikes.Nobody && seat < bikes.MaxSeats }

func checkRoom(room *wire.Room) error {
	for _, member := range room.Members {
		if !validSeat(member.Seat) {
			return wire.ErrMalformed
		}
	}
	return room.Settings.Check()
}

// validMatch reports whether a server that keeps the rules could have sent m.
func validMatch(m *wire.Match) bool {
	negativeScore := slices.ContainsFunc(m.Players[:], func(p wire.Player) bool { return p.Score < 0 })
	if negativeScore || !validSeat(m.Winner) {
		return false
	}
	if m.Phase == bikes.MatchOver {
		return m.Winner != bikes.Nobody
	}
	return m.Phase == bikes.Waiting || m.Phase.Live()
}

func cleanNotice(n *wire.Notice) {
	if n.Welcome != nil {
		for i := range n.Welcome.Arenas {
			clean(wire.MaxTitle, &n.Welcome.Arenas[i])
		}
	}
	if n.Listing != nil {
		for i := range n.Listing.Rooms {
			room := &n.Listing.Rooms[i]
			clean(wire.MaxTitle, &room.Code, &room.Owner, &room.Arena)
		}
	}
	if n.Room != nil {
		clean(wire.MaxTitle, &n.Room.Code, &n.Room.Settings.Arena)
		for i := range n.Room.Members {
			clean(text.MaxName, &n.Room.Members[i].Name)
		}
	}
	if n.Match != nil {
		for i := range n.Match.Players {
			clean(text.MaxName, &n.Match.Players[i].Name)
		}
	}
	if n.Chat != nil {
		clean(text.MaxName, &n.Chat.From)
		clean(maxMessage, &n.Chat.Text)
	}
}

func clean(limit int, fields ...*string) {
	for _, field := range fields {
		*field = text.Clean(*field, limit)
	}
}
