// Package client plays Bikes on a server. It predicts the own bike exactly, runs the others
// on to the server's present, and reconnects by itself.
package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

const (
	chatKept = 50
	// udpPatience is how long a round goes without a datagram before UDP counts as blocked.
	udpPatience = tick.Second * 3 / 4
)

// Config says whom to play, and as whom.
type Config struct {
	Network link.Network
	Addr    string // as typed; the port is optional
	Name    string
	// Identity is a secret of at most 128 bytes. Dialling with that of a dropped player
	// takes back their seat while it is held. If empty, one is made up.
	Identity string
	wire.Join
	// InProcess says that the server runs in this process, so its silence never counts as a drop.
	InProcess bool
	// OnPending, if set, is called once during Dial if the server has to ask its host first.
	OnPending func()
}

// Client is one player's session. Its methods are for one goroutine, and only Leave and
// Close can block. A request's outcome shows in a later View.
type Client struct {
	line        *line
	conn        *connection // nil while reconnecting
	view        View
	unconfirmed unconfirmed

	round    round
	udpQuiet tick.Count
	tcpQuiet tick.Count
	reporter reporter
}

// Dial joins a room and returns once the View shows it. ctx bounds only that.
// The caller must Leave or Close.
func Dial(ctx context.Context, config Config) (*Client, error) {
	if config.Create != nil {
		if err := config.Create.Check(); err != nil {
			return nil, err
		}
	}
	l, err := openLine(ctx, config, wire.Hello{
		Name: text.Name(config.Name), Identity: cmp.Or(config.Identity, rand.Text()), Join: config.Join, CanWait: true,
	})
	if err != nil {
		return nil, err
	}
	c := &Client{line: l}
	c.view.Seat, c.round.view = bikes.Nobody, &c.view
	for c.view.Err == nil && (c.view.Phase == "" || c.view.Phase.Live() && !c.round.synced) {
		select {
		case next := <-l.arrivals:
			c.take(next)
		case <-ctx.Done():
			c.view.Err = context.Cause(ctx)
		}
	}
	if c.view.Err != nil {
		c.Leave()
		return nil, c.view.Err
	}
	return c, nil
}

// View returns what to draw. It is valid until the next Tick, and must not be changed.
func (c *Client) View() *View { return &c.view }

// Tick takes in what the server has sent and plays one tick with the given input.
func (c *Client) Tick(in bikes.Input) {
	c.round.ageImpacts()
	for range len(c.line.arrivals) {
		c.take(<-c.line.arrivals)
	}
	for range len(c.line.datagrams) {
		d := <-c.line.datagrams
		c.udpQuiet = 0
		c.round.take(&d.Snapshot, d.at)
	}
	c.view.Ping = time.Duration(c.line.ping.Load())
	c.unconfirmed.sendIn--
	c.sendChangesIfDue()
	if c.conn == nil || !c.view.Phase.Live() || c.view.Paused || !c.round.synced {
		return
	}
	c.udpQuiet++
	c.tcpQuiet++
	c.view.UDPBlocked = c.udpQuiet > udpPatience
	c.view.Silent = c.view.UDPBlocked && c.tcpQuiet > udpPatience
	c.round.tick(in)
	c.reporter.report(c.conn, &c.round)
}

func (c *Client) take(a arrival) {
	v := &c.view
	if v.Err != nil {
		return
	}
	if a.snapshot != nil {
		c.tcpQuiet = 0
		c.round.take(a.snapshot, a.at)
		return
	}
	if a.notice != nil && a.notice.Pong != 0 {
		c.unconfirmed.takePong(a.notice.Pong)
		return
	}
	v.Revision++
	switch n := a.notice; {
	case a.conn != nil:
		c.takeConnection(a.conn)
	case n == nil:
		c.conn, v.Reconnecting, v.Err = nil, a.err == nil, a.err
	case n.Arena != nil:
		v.Arena = (*bikes.Arena)(n.Arena)
	case n.Room != nil:
		v.Room = *n.Room
	case n.Match != nil && v.Arena != nil:
		c.takeMatch(n.Match)
	case n.Chat != nil:
		v.addChat(*n.Chat)
	}
}

func (c *Client) takeConnection(conn *connection) {
	v := &c.view
	c.conn = conn
	c.reporter = reporter{}
	c.unconfirmed = unconfirmed{} // the room that follows shows what the server received
	c.round.reset()
	if v.Reconnecting {
		c.Pause(c.line.paused.Load()) // it may have changed since the hello
	}
	v.Reconnecting = false
	v.You = conn.You
	v.Arenas = conn.Arenas
	v.Ping = time.Duration(c.line.ping.Load())
}

func (c *Client) takeMatch(match *wire.Match) {
	v := &c.view
	seat := bikes.Nobody
	for i, player := range match.Players {
		if player.Member == v.You {
			seat = bikes.Seat(i)
		}
	}
	if match.RoundID != v.RoundID || seat != v.Seat {
		c.round.reset()
	}
	if match.Paused != v.Paused {
		c.round.clock = clock{}
	}
	if !match.Phase.Live() {
		v.Shots = v.Shots[:0]
	}
	if match.Phase == bikes.Waiting {
		v.Bikes = [bikes.MaxSeats]bikes.BikeView{}
	}
	v.Match, v.Seat = *match, seat
}

// Leave gives up the seat and closes the session.
func (c *Client) Leave() {
	c.request(wire.Request{Leave: true})
	c.Close()
}

// Close ends the session as a dropped connection would, so that the seat is held for
// its Identity. It may be called again.
func (c *Client) Close() {
	c.line.close()
	c.conn = nil
}
