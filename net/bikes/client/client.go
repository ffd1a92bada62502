// Package client plays Bikes on a server. It predicts the player's own bike exactly, extrapolates
// the others to the server's present, and reconnects by itself.
package client

import (
	"context"
	"crypto/rand"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// snapshotTimeout is how long a round goes without a snapshot by UDP before UDP counts as blocked,
// and without one by TCP too before the server counts as silent.
const snapshotTimeout = tick.Second * 3 / 4

// Config says which server to join, and as whom.
type Config struct {
	Network link.Network
	Addr    string // as typed; the port is optional
	Name    string
	// Identity is a secret of at most 128 bytes. Dialling with that of a dropped player
	// takes back their seat while it is held. If empty, a random one is used.
	Identity string
	wire.Join
	// InProcess says that the server runs in this process, so the connection never times out.
	InProcess bool
	// OnPending, if set, is called once during Dial if the server has to ask its host first.
	OnPending func()
}

// Client is one player's session. Its methods are for one goroutine, and only Leave and
// Close can block. A request's outcome shows in a later View.
type Client struct {
	transport   *transport
	conn        *connection // nil while reconnecting
	view        View
	unconfirmed unconfirmed

	predictor          predictor
	inputSender        inputSender
	sinceUDP, sinceTCP tick.Count // since the last snapshot by each
}

// Dial joins a room and returns once the View shows it. ctx bounds only that.
// The caller must Leave or Close.
func Dial(ctx context.Context, config Config) (*Client, error) {
	if config.Create != nil {
		if err := config.Create.Check(); err != nil {
			return nil, err
		}
	}
	hello := wire.Hello{Name: text.Name(config.Name), Identity: config.Identity, Join: config.Join, CanWait: true}
	if hello.Identity == "" {
		hello.Identity = rand.Text()
	}
	t, err := openTransport(ctx, config, hello)
	if err != nil {
		return nil, err
	}
	c := &Client{transport: t}
	c.view.Seat = bikes.Nobody
	c.predictor.view = &c.view
	for c.view.Err == nil && !c.viewComplete() {
		select {
		case event := <-t.events:
			c.handleEvent(event)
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

// viewComplete reports whether the match has arrived and, if a round is on, a snapshot of it.
func (c *Client) viewComplete() bool {
	if c.view.Phase.Live() {
		return c.predictor.synced
	}
	return c.view.Phase != ""
}

// View returns what to draw. It is valid until the next Tick, and must not be changed.
func (c *Client) View() *View { return &c.view }

// Tick handles what the server has sent and plays one tick with the given input.
func (c *Client) Tick(in bikes.Input) {
	c.predictor.expireImpacts()
	for range len(c.transport.events) {
		c.handleEvent(<-c.transport.events)
	}
	for range len(c.transport.datagrams) {
		d := <-c.transport.datagrams
		c.sinceUDP = 0
		c.predictor.applySnapshot(&d.Snapshot, d.arrived)
	}
	c.view.Ping = time.Duration(c.transport.ping.Load())
	c.unconfirmed.sendIn--
	c.sendChangesIfDue()
	roundRuns := c.view.Phase.Live() && !c.view.Paused
	if c.conn == nil || !roundRuns || !c.predictor.synced {
		return
	}
	c.sinceUDP++
	c.sinceTCP++
	c.view.UDPBlocked = c.sinceUDP > snapshotTimeout
	c.view.Silent = c.view.UDPBlocked && c.sinceTCP > snapshotTimeout
	c.predictor.tick(in)
	c.inputSender.sendDue(c.conn, &c.predictor)
}

func (c *Client) handleEvent(event netEvent) {
	v := &c.view
	if v.Err != nil {
		return
	}
	switch {
	case event.snapshot != nil:
		c.sinceTCP = 0
		c.predictor.applySnapshot(event.snapshot, event.arrived)
	case event.notice != nil && event.notice.Pong != 0:
		c.unconfirmed.handlePong(event.notice.Pong)
	case event.notice != nil:
		v.Revision++
		c.handleNotice(event.notice)
	case event.conn != nil:
		v.Revision++
		c.handleConnected(event.conn)
	default:
		v.Revision++
		c.conn = nil
		v.Reconnecting = event.err == nil
		v.Err = event.err
	}
}

func (c *Client) handleNotice(n *wire.Notice) {
	v := &c.view
	switch {
	case n.Arena != nil:
		v.Arena = (*bikes.Arena)(n.Arena)
	case n.Room != nil:
		v.Room = *n.Room
	case n.Match != nil && v.Arena != nil:
		c.handleMatch(n.Match)
	case n.Chat != nil:
		v.addChat(*n.Chat)
	}
}

func (c *Client) handleConnected(conn *connection) {
	v := &c.view
	c.conn = conn
	c.inputSender = inputSender{}
	c.unconfirmed = unconfirmed{} // the room that follows shows what the server received
	c.predictor.reset()
	if v.Reconnecting {
		c.Pause(c.transport.paused.Load()) // it may have changed since the hello
	}
	v.Reconnecting = false
	v.You = conn.You
	v.Arenas = conn.Arenas
	v.Ping = time.Duration(c.transport.ping.Load())
}

func (c *Client) handleMatch(match *wire.Match) {
	v := &c.view
	seat := bikes.Nobody
	for i, player := range match.Players {
		if player.Member == v.You {
			seat = bikes.Seat(i)
		}
	}
	if match.RoundID != v.RoundID || seat != v.Seat {
		c.predictor.reset()
	}
	if match.Paused != v.Paused {
		c.predictor.clock = clock{}
	}
	if !match.Phase.Live() {
		v.Shots = v.Shots[:0]
	}
	if match.Phase == bikes.Waiting {
		v.Bikes = [bikes.MaxSeats]bikes.BikeView{}
	}
	v.Match = *match
	v.Seat = seat
}

// Leave gives up the seat and closes the session.
func (c *Client) Leave() {
	c.request(wire.Request{Leave: true})
	c.Close()
}

// Close ends the session as a dropped connection would, so that the seat is held for
// its Identity. It may be called again.
func (c *Client) Close() {
	c.transport.close()
	c.conn = nil
}
