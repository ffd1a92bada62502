package client

import (
	"time"

	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

// changeInterval spaces changes out, so that a held key stays within the server's limit on requests.
const changeInterval = tick.Second / 4

// changes is a change of the setup and then of readiness. Either may be nil.
type changes struct {
	setup *wire.Setup
	ready *bool
}

// unconfirmed is what the player has asked for that the View may not show yet.
//
// The server answers in order, so a ping sent after a request comes back after the request's
// effects. Such pings are negative, to tell them from those that measure the round trip.
type unconfirmed struct {
	all, unsent changes // unsent is the part of all that waits for sendIn
	lastPing    time.Duration
	sendIn      tick.Count
}

// Setup returns the room's setup as it will be once the server has acted on every call of
// Configure. Its Arena is empty if that stays as the View has it.
func (c *Client) Setup() wire.Setup {
	if asked := c.unconfirmed.all.setup; asked != nil {
		return *asked
	}
	setup := wire.Setup{Settings: c.view.Room.Settings}
	setup.Arena = "" // the server may not know the present one by name
	return setup
}

// Ready reports whether the player will be ready once the server has acted on every request.
func (c *Client) Ready() bool {
	asked := c.unconfirmed.all
	if asked.ready != nil {
		return *asked.ready
	}
	return asked.setup == nil && c.view.Me().Ready // a new setup makes everybody unready
}

// SetReady marks the player ready, or not, for a match or a rematch. It starts when all are.
func (c *Client) SetReady(ready bool) {
	c.unconfirmed.all.ready = &ready
	c.unconfirmed.unsent.ready = &ready
	c.sendChangesIfDue()
}

// Configure changes the room's settings between matches. It is for the owner.
func (c *Client) Configure(setup wire.Setup) {
	if err := setup.Check(); err != nil {
		c.view.addChat(wire.ChatLine{Text: err.Error()})
		return
	}
	c.unconfirmed.all = changes{setup: &setup}
	c.unconfirmed.unsent = changes{setup: &setup}
	c.sendChangesIfDue()
}

func (c *Client) sendChangesIfDue() {
	if c.unconfirmed.sendIn <= 0 {
		c.sendChanges()
	}
}

func (c *Client) sendChanges() {
	u := &c.unconfirmed
	if u.unsent == (changes{}) {
		return
	}
	if u.unsent.setup != nil {
		c.send(wire.Request{Setup: u.unsent.setup})
	}
	if u.unsent.ready != nil {
		c.send(wire.Request{Ready: u.unsent.ready})
	}
	u.unsent = changes{}
	u.sendIn = changeInterval
	u.lastPing--
	c.send(wire.Request{Ping: u.lastPing})
}

func (u *unconfirmed) handlePong(pong time.Duration) {
	if pong == u.lastPing {
		u.all = u.unsent
	}
}

// request sends r after any changes that were made before it.
func (c *Client) request(r wire.Request) {
	c.sendChanges()
	c.send(r)
}

func (c *Client) send(r wire.Request) {
	if c.conn != nil {
		c.conn.stream.Send(wire.Encode(r))
	}
}

// Say sends a line of chat, cut to wire.MaxChat characters.
func (c *Client) Say(line string) { c.request(wire.Request{Chat: text.Clean(line, wire.MaxChat)}) }

// Pause stops or resumes the match, if the player is the only person in the room. It outlasts a reconnection.
func (c *Client) Pause(paused bool) {
	c.transport.paused.Store(paused)
	c.request(wire.Request{Pause: &paused})
}

// Remove takes a member out of the room, and bans them from it. It is for the owner.
func (c *Client) Remove(id wire.MemberID) { c.request(wire.Request{Remove: id}) }

// Restart begins a new match at once, whoever is ready. It is for the owner.
func (c *Client) Restart() { c.request(wire.Request{Restart: true}) }
