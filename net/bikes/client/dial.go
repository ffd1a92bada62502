package client

import (
	"context"

	"errors"
	"fmt"
	"net"
	"net/netip"

	"time"

	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// waitingPing is the value of the pings that are sent while the host is asked. If its pong comes after
// the welcome, it reads as a very long round trip, and so never becomes the minimum that is shown.
const waitingPing = time.Nanosecond

// Refusal is the server's own reason for turning a client away. Trying again will not help.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func isRefusal(err error) bool {
	_, is := errors.AsType[Refusal](err)
	return is
}

// unreachableError is a failure to connect, as a sentence for the player.
type unreachableError struct {
	addr  string
	cause error
}

func (u unreachableError) Error() string {
	return fmt.Sprintf("no Bikes server answers at %s; check the address and that the host has started", u.addr)
}

func (u unreachableError) Unwrap() error { return u.cause }

// handshake is a connection on which the server has answered a hello.
type handshake struct {
	stream        *wire.Stream
	local, remote netip.AddrPort
	answer        *wire.Notice
	ping          time.Duration
}

// dialAndSendHello returns once the server has accepted hello, which may need the host's permission.
func dialAndSendHello(ctx context.Context, config Config, hello wire.Hello) (handshake, error) {
	addr, err := link.NormalizeAddr(config.Addr, wire.DefaultPort)
	if err != nil {
		return handshake{}, err
	}
	dialCtx, cancel := context.WithTimeout(ctx, wire.ReadTimeout)
	defer cancel()
	conn, err := config.Network.Dial(dialCtx, addr)
	if lookup, failed := errors.AsType[*net.DNSError](err); failed {
		return handshake{}, link.UnknownHostError(lookup.Name)
	}
	if err != nil {
		return handshake{}, unreachableError{addr, err}
	}
	h := handshake{
		stream: wire.NewStream(conn, wire.MaxNotice),
		local:  link.AddrPort(conn.LocalAddr()),
		remote: link.AddrPort(conn.RemoteAddr()),
	}
	h.stream.InProcess = config.InProcess
	hello.Version = wire.Version
	start := time.Now()
	h.stream.Send(wire.Encode(wire.Request{Hello: &hello}))
	abandon := func() {
		if !hello.List && hello.Resume == (wire.Token{}) {
			// A server that reads the hello later would hold a seat for nobody.
			h.stream.Send(wire.Encode(wire.Request{Leave: true}))
		}
		h.stream.Close()
	}
	defer context.AfterFunc(ctx, abandon)()
	h.answer, err = readNotice(h.stream)
	h.ping = time.Since(start)
	pending := err == nil && h.answer.Pending && hello.CanWait
	if pending {
		if config.OnPending != nil {
			config.OnPending()
		}
		h.answer, err = awaitHost(h.stream)
	}
	if err == nil && (hello.List && h.answer.Listing != nil || !hello.List && h.answer.Welcome != nil) {
		return h, nil
	}
	abandon()
	switch {
	case isRefusal(err):
		return handshake{}, err
	case pending:
		return handshake{}, errServerGone
	}
	return handshake{}, unreachableError{addr, err}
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

// List returns a server's public rooms and the round trip to it. It does not count as a player.
func List(ctx context.Context, network link.Network, addr string) (wire.Listing, time.Duration, error) {
	h, err := dialAndSendHello(ctx, Config{Network: network, Addr: addr}, wire.Hello{List: true})
	if err != nil {
		return wire.Listing{}, 0, err
	}
	h.stream.Close()
	return *h.answer.Listing, h.ping, nil
}
