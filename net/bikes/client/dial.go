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
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// maxSentence is the length of the longest refusal shown, in characters.
const maxSentence = 300

// waitingPing is the value of the pings that are sent while the host is asked. A pong that comes
// after the welcome is then the longest of round trips, which the least of them ignores.
const waitingPing = time.Nanosecond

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

// greet connects, says hello and reads the answer, which may have to wait for the host's permission.
func greet(ctx context.Context, config Config, hello wire.Hello) (greeting, error) {
	addr, err := link.NormalizeAddr(config.Addr, wire.DefaultPort)
	if err != nil {
		return greeting{}, err
	}
	dialling, cancel := context.WithTimeout(ctx, wire.ReadTimeout)
	defer cancel()
	conn, err := config.Network.Dial(dialling, addr)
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
	g.stream.InProcess = config.InProcess
	hello.Version = wire.Version
	start := time.Now()
	g.stream.Send(wire.Encode(wire.Request{Hello: &hello}))
	abandon := func() {
		if !hello.List && hello.Resume == (wire.Token{}) {
			// A server that reads the hello later would hold a seat for nobody.
			g.stream.Send(wire.Encode(wire.Request{Leave: true}))
		}
		g.stream.Close()
	}
	defer context.AfterFunc(ctx, abandon)()
	g.answer, err = readNotice(g.stream)
	g.ping = time.Since(start)
	pending := err == nil && g.answer.Pending && hello.CanWait
	if pending {
		if config.OnPending != nil {
			config.OnPending()
		}
		g.answer, err = awaitHost(g.stream)
	}
	if err == nil && (hello.List && g.answer.Listing != nil || !hello.List && g.answer.Welcome != nil) {
		return g, nil
	}
	abandon()
	switch _, refused := errors.AsType[Refusal](err); {
	case refused:
		return greeting{}, err
	case pending:
		return greeting{}, errServerGone
	}
	return greeting{}, unreachable{addr, err}
}

// awaitHost keeps the connection alive with a ping after each pong, and returns the first other notice.
func awaitHost(stream *wire.Stream) (*wire.Notice, error) {
	ping := func() { stream.Send(wire.Encode(wire.Request{Ping: waitingPing})) }
	next := time.AfterFunc(wire.PingInterval, ping)
	defer next.Stop()
	for {
		notice, err := readNotice(stream)
		if err != nil || notice.Pong == 0 {
			return notice, err
		}
		next.Reset(wire.PingInterval)
	}
}

func readNotice(stream *wire.Stream) (*wire.Notice, error) {
	message, err := stream.Read()
	if err != nil {
		return nil, err
	}
	return decodeNotice(message)
}

// List returns a server's public rooms and the round trip to it. It takes no place on the server.
func List(ctx context.Context, network link.Network, addr string) (wire.Listing, time.Duration, error) {
	g, err := greet(ctx, Config{Network: network, Addr: addr}, wire.Hello{List: true})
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
	return m.Phase == bikes.Waiting || m.Phase.Live() || m.Phase == bikes.MatchOver && m.Winner != bikes.Nobody
}

func clean(limit int, fields ...*string) {
	for _, field := range fields {
		*field = text.Clean(*field, limit)
	}
}
