package rooms

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"flipfire/game/gravity/model"
	"flipfire/net/gravity/peer"
)

const (
	// waitingTimeout is how long a room stays listed after its last tick without a guest.
	// A room whose host has dropped gets no ticks, and so leaves the list.
	waitingTimeout = time.Second / 2
	// reservationTimeout is how long a room is kept off the list for the guest that quick match sent to it.
	reservationTimeout = time.Second / 2
)

// Visibility says who can find a room.
type Visibility uint8

// The visibilities.
const (
	Public  Visibility = iota // listed, and open to quick match
	Private                   // found only by its code
)

// GravityRoom is a game of Gravity that a user hosts, and is that user's peer.Peer.
// Other users may call only Code and HostName.
type GravityRoom struct {
	*peer.Host
	hub        *Hub
	code       string
	hostName   string
	addr       netip.AddrPort
	visibility Visibility

	// Guarded by the hub's lock.
	lastWaiting  time.Time // when it last ticked without a guest
	lastReserved time.Time // when quick match last sent a guest to it
}

// Code returns what a friend types to join the room.
func (r *GravityRoom) Code() string { return r.code }

// HostName returns the name of the player who hosts the room.
func (r *GravityRoom) HostName() string { return r.hostName }

// Tick plays one tick, and keeps the room listed while it has no guest.
func (r *GravityRoom) Tick(inputs model.Inputs) {
	r.Host.Tick(inputs)
	view := r.View()
	if view.Phase != model.Waiting || view.Partner().Present {
		return
	}
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	r.lastWaiting = time.Now()
}

// Close ends the game and frees its code. It may be called again.
func (r *GravityRoom) Close() error {
	r.hub.mu.Lock()
	r.hub.gravityRooms = slices.DeleteFunc(r.hub.gravityRooms, func(other *GravityRoom) bool { return other == r })
	r.hub.mu.Unlock()
	return r.Host.Close()
}

// isOpen reports whether anyone may take the room's second seat. The caller holds the hub's lock.
func (r *GravityRoom) isOpen() bool {
	waiting := time.Since(r.lastWaiting) < waitingTimeout
	reserved := time.Since(r.lastReserved) <= reservationTimeout
	return r.visibility == Public && waiting && !reserved
}

// OpenGravityRooms returns the public rooms that wait for a guest, the oldest first.
func (u *User) OpenGravityRooms() []*GravityRoom {
	u.hub.mu.Lock()
	defer u.hub.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(u.hub.gravityRooms), func(r *GravityRoom) bool { return !r.isOpen() })
}

// HostGravity makes a room. The caller must tick it, and close it or have it held.
func (u *User) HostGravity(options peer.Options, visibility Visibility) (*GravityRoom, error) {
	u.hub.mu.Lock()
	defer u.hub.mu.Unlock()
	return u.hub.addGravityRoom(options, visibility)
}

// JoinGravity starts to join a room. If it is full or closed, the game ends with the reason in its View.
func (u *User) JoinGravity(ctx context.Context, room *GravityRoom, name string) (*peer.Guest, error) {
	return peer.Join(ctx, u.network(), room.addr.String(), peer.Options{Name: name})
}

// JoinGravityByCode is JoinGravity for the room with a typed code. A wrong code counts against the
// user's address. A right one first gives up any seat that is held for the user, which may be in that room.
func (u *User) JoinGravityByCode(ctx context.Context, typed, name string) (*peer.Guest, error) {
	u.hub.mu.Lock()
	room := u.hub.findGravityRoom(normalizeCode(typed))
	u.hub.mu.Unlock()
	if err := u.hub.codeLimiter.CountCodeAttempt(u.addr, room != nil); err != nil {
		return nil, err
	}
	if room == nil {
		return nil, fmt.Errorf("no game has the code %q; check it with whoever gave it to you", strings.ToUpper(typed))
	}
	u.releaseHeldSeat()
	return u.JoinGravity(ctx, room, name)
}

// QuickMatchGravity joins the oldest open room. If there is none it hosts a public one, and returns a *GravityRoom.
func (u *User) QuickMatchGravity(ctx context.Context, options peer.Options) (peer.Peer, error) {
	room, added, err := u.hub.reserveOrAddGravityRoom(options)
	if err != nil {
		return nil, err
	}
	if added {
		return room, nil
	}
	guest, err := u.JoinGravity(ctx, room, options.Name)
	if err != nil {
		return nil, err
	}
	return guest, nil
}

// reserveOrAddGravityRoom takes one of the two steps under one lock, so that two players who ask at once are paired.
func (h *Hub) reserveOrAddGravityRoom(options peer.Options) (room *GravityRoom, added bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if i := slices.IndexFunc(h.gravityRooms, (*GravityRoom).isOpen); i >= 0 {
		room = h.gravityRooms[i]
		room.lastReserved = time.Now()
		return room, false, nil
	}
	room, err = h.addGravityRoom(options, Public)
	return room, true, err
}

// addGravityRoom starts a host under a code that is not in use. The caller holds the lock.
func (h *Hub) addGravityRoom(options peer.Options, visibility Visibility) (*GravityRoom, error) {
	host, addr, err := peer.Listen(h.network.Host(InProcessAddr), ":0", options)
	if err != nil {
		return nil, err
	}
	code := newGravityCode()
	for h.findGravityRoom(code) != nil {
		code = newGravityCode()
	}
	room := &GravityRoom{
		Host:        host,
		hub:         h,
		code:        code,
		hostName:    options.Name,
		addr:        addr,
		visibility:  visibility,
		lastWaiting: time.Now(),
	}
	h.gravityRooms = append(h.gravityRooms, room)
	return room, nil
}

// findGravityRoom returns the room with a code, or nil. The caller holds the lock.
func (h *Hub) findGravityRoom(code string) *GravityRoom {
	for _, room := range h.gravityRooms {
		if room.code == code {
			return room
		}
	}
	return nil
}
