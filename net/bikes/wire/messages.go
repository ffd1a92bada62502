package wire

import (
	"fmt"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
)

// Request is a JSON message from a client. One field is set; the first message is a Hello.
type Request struct {
	Hello *Hello        `json:"hello,omitempty"`
	Ping  time.Duration `json:"ping,omitempty"` // the client's clock, to be sent back
	Ready *bool         `json:"ready,omitempty"`
	Chat  string        `json:"chat,omitempty"`
	Pause *bool         `json:"pause,omitempty"`
	Leave bool          `json:"leave,omitempty"`

	// Only a room's owner may send these.
	Setup   *Setup   `json:"setup,omitempty"`
	Remove  MemberID `json:"remove,omitempty"`
	Restart bool     `json:"restart,omitempty"`
}

// Hello opens a connection.
type Hello struct {
	Version int    `json:"version"`
	List    bool   `json:"list,omitempty"`  // only asks for the Listing
	Resume  Token  `json:"resume,omitzero"` // of the connection that this one replaces
	Name    string `json:"name,omitempty"`
	// Identity is a secret that gets a dropped player their seat back without a Token.
	Identity string `json:"identity,omitempty"`
	// CanWait says that the client understands Notice.Pending.
	CanWait bool `json:"wait,omitempty"`
	// Attempt counts a session's tries to resume, so that one that arrives late displaces no newer one.
	Attempt int `json:"attempt,omitempty"`
	// Paused resumes with the match paused, as Request.Pause would have it.
	Paused bool `json:"paused,omitempty"`
	Join
}

// Join is where a player wants to be. The zero value is the server's main room or,
// if it has none, quick play.
type Join struct {
	Quick    bool   `json:"quick,omitempty"`
	Code     string `json:"code,omitempty"`
	Create   *Setup `json:"create,omitempty"`
	Private  bool   `json:"private,omitempty"` // leaves the room created off the list
	Spectate bool   `json:"spectate,omitempty"`
	Ready    bool   `json:"ready,omitempty"` // arrives ready: alone with bots, that starts the match
}

// Settings are the rules of a room.
type Settings struct {
	Arena    string       `json:"arena"`  // one of the server's; if empty, the current or default one
	Seats    int          `json:"seats"`  // bots included; an arena with fewer spawn points lowers it
	Bots     int          `json:"bots"`   // at most; people replace them
	Wins     int          `json:"rounds"` // wins needed
	Strength bot.Strength `json:"strength"`
}

// DefaultSettings returns the rules of quick play.
func DefaultSettings() Settings {
	return Settings{Seats: bikes.MaxSeats, Bots: bikes.MaxSeats - 1, Wins: 3}
}

// Check returns why s cannot be played, if so.
func (s Settings) Check() error {
	switch {
	case s.Seats < bikes.MinSeats || s.Seats > bikes.MaxSeats:
		return fmt.Errorf("a match cannot have %d players; choose from %d to %d",
			s.Seats, bikes.MinSeats, bikes.MaxSeats)
	case s.Bots < 0 || s.Bots >= bikes.MaxSeats:
		return fmt.Errorf("a match cannot have %d bots; choose from 0 to %d", s.Bots, bikes.MaxSeats-1)
	case s.Wins < 1 || s.Wins > MaxWins:
		return fmt.Errorf("a match cannot go to %d wins; choose from 1 to %d", s.Wins, MaxWins)
	}
	return nil
}

// Fit returns s with no more seats than arena has spawn points, and with a seat left for a person.
func (s Settings) Fit(arena *bikes.Arena) Settings {
	s.Seats = min(s.Seats, len(arena.Spawns))
	s.Bots = min(s.Bots, s.Seats-1)
	return s
}

// Setup is Settings with, if the server does not have it, the arena itself.
type Setup struct {
	Settings
	Custom *Arena `json:"custom,omitempty"`
}

// Check returns why s cannot be played, if so.
func (s Setup) Check() error {
	if s.Custom != nil {
		if err := s.Custom.check(); err != nil {
			return err
		}
	}
	return s.Settings.Check()
}

// Notice is a JSON message from the server. One field is set.
type Notice struct {
	Welcome *Welcome      `json:"welcome,omitempty"`
	Pending bool          `json:"pending,omitempty"` // the host is being asked; a Welcome or a Bye follows
	Pong    time.Duration `json:"pong,omitempty"`
	Listing *Listing      `json:"listing,omitempty"`
	Arena   *Arena        `json:"arena,omitempty"`
	Room    *Room         `json:"room,omitempty"`
	Match   *Match        `json:"match,omitempty"`
	Chat    *ChatLine     `json:"chat,omitempty"`
	Bye     string        `json:"bye,omitempty"` // why the server refuses or dismisses the client, for good
}

// Welcome accepts a Hello. An Arena, a Room and a Match follow it.
type Welcome struct {
	You    MemberID `json:"you"`
	Token  Token    `json:"token"`
	Arenas []string `json:"arenas"` // the names that Settings can choose from
}

// Listing is what a server shows to anyone.
type Listing struct {
	Main    bool          `json:"main,omitempty"` // a Join that names no room leads to a main room, not to quick play
	Players int           `json:"players"`        // in all rooms, private ones included
	Rooms   []RoomSummary `json:"rooms"`          // public rooms, those with a free seat first
}

// RoomSummary is one line of a Listing.
type RoomSummary struct {
	Code    string `json:"code"`
	Owner   string `json:"owner,omitempty"` // empty in quick play
	Arena   string `json:"arena"`
	Players int    `json:"players"` // people with a seat
	Seats   int    `json:"seats"`
	Playing bool   `json:"playing,omitempty"`
}

// MemberID tells the people in a room apart. Zero is nobody.
type MemberID uint32

// Room is a room's settings and members.
type Room struct {
	Code     string   `json:"code"`
	Private  bool     `json:"private,omitempty"`
	Quick    bool     `json:"quick,omitempty"` // it has no owner, and plays on by itself
	Owner    MemberID `json:"owner,omitempty"`
	Settings Settings `json:"settings"`
	Members  []Member `json:"members"`
}

// Seated returns how many members have a seat.
func (r *Room) Seated() (n int) {
	for _, member := range r.Members {
		if member.Seat != bikes.Nobody {
			n++
		}
	}
	return n
}

// Member is a person in a room.
type Member struct {
	ID    MemberID   `json:"id"`
	Name  string     `json:"name"`
	Seat  bikes.Seat `json:"seat"` // bikes.Nobody for a spectator
	Ready bool       `json:"ready,omitempty"`
	Away  bool       `json:"away,omitempty"` // dropped, with the seat held
}

// Match is what clients are told of a bikes.Match, apart from the bikes. While it is Live, a snapshot follows it.
type Match struct {
	Phase   bikes.Phase            `json:"phase"`
	Paused  bool                   `json:"paused,omitempty"`
	RoundID uint8                  `json:"id"`    // what snapshots and inputs call this round
	Round   int                    `json:"round"` // from 1
	Players [bikes.MaxSeats]Player `json:"players"`
	Winner  bikes.Seat             `json:"winner"` // of the round or the match; Nobody after a draw
}

// Player is who controls a seat's bike in this round. An empty seat has no name.
type Player struct {
	Name   string   `json:"name,omitempty"`
	Member MemberID `json:"member,omitempty"` // zero for a bot
	Score  int      `json:"score,omitempty"`
}

// ChatLine is a line of chat.
type ChatLine struct {
	From string `json:"from,omitempty"` // empty in a message from the server
	Text string `json:"text"`
}
