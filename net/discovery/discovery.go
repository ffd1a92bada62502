// Package discovery announces games on the LAN and finds them, by mDNS (RFC 6762) and DNS-SD (RFC 6763)
// over IPv4 and IPv6. It follows the machine's interfaces as they come, go and change address.
package discovery

import "net/netip"

// Service is the DNS-SD type of a game.
type Service string

// The two games.
const (
	Bikes   Service = "_flipfire-bikes._tcp"
	Gravity Service = "_flipfire-grav._udp"
)

var services = []Service{Bikes, Gravity}

const (
	domain = ".local."
	// namePrefix starts the TXT entry that holds the host player's name.
	namePrefix = "name="
)

// Host is one address of a game that was announced. The game may have ended since, so ping it first.
type Host struct {
	// ID is the same for every address of one host.
	ID      string
	Service Service
	Name    string // printable text
	Addr    netip.AddrPort
}
