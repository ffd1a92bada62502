package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/text"
	"flipfire/net/arena/wire"
	"flipfire/net/link"
)

// maxSentence is the length of the longest refusal shown, in characters.
const maxSentence = 300

// Refusal is the server's own reason for turning a client away. Trying again will not help.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// unreachable is a failure to connect, as a sentence for the player.
type unreachable struct {
	addr  string
	cause error
}

func (u unreachable) Error() string {
	return fmt.Sprintf("no Bikes server answers at %s; check the address and that the host has started", u.addr)
}

func (u unreachable) Unwrap() error { return u.cause }

// greeting is a connection on which the server has answered a hello.
type greeting struct {
	stream        *wire.Stream
	local, remote netip.AddrPort
	answer        *wire.Notice
	ping          time.Duration
}

// greet connects, says hello and reads the answer.
func greet(ctx context.Context, network link.Network, typed string, hello wire.Hello) (greeting, error) {
	addr, err := link.WithPort(typed, wire.DefaultPort)
	if err != nil {
		return greeting{}, err
	}
	dialling, cancel := context.WithTimeout(ctx, wire.Silence)
	defer cancel()
	conn, err := network.Dial(dialling, addr)
	if lookup, failed := errors.AsType[*net.DNSError](err); failed {
		return greeting{}, link.UnknownHost(lookup.Name)
	}
	if err != nil {
		return greeting{}, unreachable{addr, err}
	}
	g := greeting{
		stream: wire.NewStream(conn, wire.MaxNotice),
		local:  link.AddrPort(conn.LocalAddr()), remote: link.AddrPort(conn.RemoteAddr()),
	}
	defer context.AfterFunc(ctx, g.stream.Close)()
	hello.Version = wire.Version
	start := time.Now()
	g.stream.Send(wire.Encode(wire.Request{Hello: &hello}))
	message, err := g.stream.Read()
	if g.ping = time.Since(start); err == nil {
		g.answer, err = decodeNotice(message)
	}
	if err == nil && (hello.List && g.answer.Listing != nil || !hello.List && g.answer.Welcome != nil) {
		return g, nil
	}
	g.stream.Close()
	if _, refused := errors.AsType[Refusal](err); refused {
		return greeting{}, err
	}
	return greeting{}, unreachable{addr, err}
}

// List returns a server's public rooms and the round trip to it. It takes no place on the server.
func List(ctx context.Context, network link.Network, addr string) (wire.Listing, time.Duration, error) {
	g, err := greet(ctx, network, addr, wire.Hello{List: true})
	if err != nil {
		return wire.Listing{}, 0, err
	}
	g.stream.Close()
	return *g.answer.Listing, g.ping, nil
}

// decodeNotice trusts the server with neither text nor seats. A goodbye comes back as a Refusal.
func decodeNotice(message []byte) (*wire.Notice, error) {
	n := new(wire.Notice)
	if err := json.Unmarshal(message, n); err != nil {
		return nil, err
	}
	if n.Bye != "" {
		return nil, Refusal(text.Clean(n.Bye, maxSentence))
	}
	var seats []bikes.Seat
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
		for i, member := range n.Room.Members {
			clean(text.MaxName, &n.Room.Members[i].Name)
			seats = append(seats, member.Seat)
		}
		if err := n.Room.Settings.Check(); err != nil {
			return nil, err
		}
	}
	if n.Match != nil {
		for i := range n.Match.Players {
			clean(text.MaxName, &n.Match.Players[i].Name)
		}
		seats = append(seats, n.Match.Winner)
		if !possible(n.Match) {
			return nil, wire.ErrMalformed
		}
	}
	if n.Chat != nil {
		clean(text.MaxName, &n.Chat.From)
		clean(maxSentence, &n.Chat.Text)
	}
	for _, seat := range seats {
		if seat < bikes.Nobody || seat >= bikes.MaxSeats {
			return nil, wire.ErrMalformed
		}
	}
	return n, nil
}

// possible reports whether a server that keeps the rules could have sent m.
func possible(m *wire.Match) bool {
	if slices.ContainsFunc(m.Players[:], func(p wire.Player) bool { return p.Score < 0 }) {
		return false
	}
	return m.Phase == wire.Waiting || m.Phase.Live() || m.Phase == wire.MatchOver && m.Winner != bikes.Nobody
}

func clean(limit int, fields ...*string) {
	for _, field := range fields {
		*field = text.Clean(*field, limit)
	}
}
