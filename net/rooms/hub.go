// Package rooms is a server's matchmaking: room codes, the list of open Gravity rooms, quick match,
// and the seats that are held for players whose connection dropped. The Bikes server lists and
// matches its own rooms, so for Bikes a hub only connects its users and remembers where they were.
package rooms

import (
	"cmp"
	"crypto/rand"
	"net/netip"
	"sync"

	"flipfire/net/admit"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// InProcessAddr is a server's address on an in-memory network. It is reserved for documentation
// (RFC 5737), so no real player has it.
var InProcessAddr = netip.AddrFrom4([4]byte{192, 0, 2, 1})

// Hub is what the users of one server share. They play over its in-memory network, and so can
// reach nothing else. It is safe for concurrent use.
type Hub struct {
	network   *link.Memory
	bikesAddr netip.AddrPort
	// identitySecret prefixes each identity on the Bikes server, so that knowing a player's
	// public key is not enough to take their seat.
	identitySecret string
	codeLimiter    *admit.Limiter // counts wrong room codes
	holdLimiter    *admit.Limiter // counts held seats

	mu           sync.Mutex
	gravityRooms []*GravityRoom   // the oldest first
	holds        map[string]*hold // by the user's key
}

// NewHub returns a hub whose users play Bikes on bikes. Their wrong room codes count against limiter.
func NewHub(bikes *server.Server, limiter *admit.Limiter) (*Hub, error) {
	network := link.NewMemory()
	bikesAddr, err := bikes.ListenInProcess(network.Host(InProcessAddr), ":0")
	if err != nil {
		return nil, err
	}
	return &Hub{
		network:        network,
		bikesAddr:      bikesAddr,
		identitySecret: rand.Text(),
		codeLimiter:    limiter,
		holdLimiter:    admit.NewLimiter(holdLimits),
		holds:          map[string]*hold{},
	}, nil
}

// User is one connection's access to a hub. It is safe for concurrent use, and needs no closing.
type User struct {
	hub           *Hub
	addr          netip.Addr
	key           string
	bikesIdentity string
}

// NewUser returns the user who connected from addr. Key is the fingerprint of their public key, or
// empty for a guest. A guest gets a random identity, by which a room's owner can keep them out.
func (h *Hub) NewUser(addr netip.Addr, key string) *User {
	return &User{hub: h, addr: addr, key: key, bikesIdentity: h.identitySecret + cmp.Or(key, rand.Text())}
}

// BikesConfig returns how the user dials the hub's Bikes server, to join a room under a name.
func (u *User) BikesConfig(name string, join wire.Join) client.Config {
	return client.Config{
		Network:   u.network(),
		Addr:      u.hub.bikesAddr.String(),
		Name:      name,
		Identity:  u.bikesIdentity,
		Join:      join,
		InProcess: true,
	}
}

// network returns the hub's network with the user's real address as the source, so that limits by address apply.
func (u *User) network() link.Network { return u.hub.network.Host(u.addr) }
