package link

import (
	"net"
	"net/netip"
)

const inboxCapacity = 512

type datagram struct {
	from    netip.AddrPort
	payload []byte
}

// inbox is a socket's receive queue, which drops what does not fit.
type inbox chan *datagram

func newInbox() inbox { return make(inbox, inboxCapacity) }

// put never blocks.
func (in inbox) put(d datagram) {
	select {
	case in <- &d:
	default:
	}
}

// take waits for a datagram and copies it into b, or fails once closed is closed.
func (in inbox) take(b []byte, closed <-chan struct{}) (int, netip.AddrPort, error) {
	select {
	case d := <-in:
		return copy(b, d.payload), d.from, nil
	case <-closed:
		return 0, netip.AddrPort{}, net.ErrClosed
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
