package peer

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	"flipfire/game/text"
	"flipfire/levels"
	"flipfire/net/gravity/transport"
	"flipfire/net/link"
)

const (
	probeInterval = 250 * time.Millisecond
	probeTimeout  = 2 * time.Second
)

// Status is a host's reply to a probe. Name and Title are empty for an address that it does not trust.
type Status struct {
	Version int           `json:"version"`
	Name    string        `json:"name"`    // the host's
	Title   string        `json:"title"`   // the level's
	Players int           `json:"players"` // 1 while the other seat is free, else 2
	Ping    time.Duration `json:"-"`
}

// Probe asks the host at addr for its status, without taking a seat. It waits two seconds for an answer.
func Probe(ctx context.Context, network link.Network, addr string) (Status, error) {
	addrs, err := transport.LookUp(ctx, network, addr)
	if err != nil {
		return Status{}, err
	}
	result, err := probeAll(ctx, network, addrs)
	return result.status, err
}

// resolveHost returns where to send for an address as a player typed it. Of several addresses
// it picks the first at which a host answers a probe, or the first of all if none does.
func resolveHost(ctx context.Context, network link.Network, typed string) (netip.AddrPort, error) {
	addrs, err := transport.LookUp(ctx, network, typed)
	if err != nil {
		return netip.AddrPort{}, err
	}
	if len(addrs) > 1 {
		if result, err := probeAll(ctx, network, addrs); err == nil {
			return result.addr, nil
		}
	}
	return addrs[0], ctx.Err()
}

type probeResult struct {
	addr   netip.AddrPort // that was asked
	status Status
}

// probeAll returns the first answer from any of a host's addresses.
func probeAll(ctx context.Context, network link.Network, addrs []netip.AddrPort) (probeResult, error) {
	try := func(ctx context.Context, addr netip.AddrPort) (probeResult, error) {
		status, err := probeOne(ctx, network, addr)
		return probeResult{addr, status}, err
	}
	discard := func(probeResult) {}
	return link.TryEach(ctx, addrs, try, discard)
}

func probeOne(ctx context.Context, network link.Network, addr netip.AddrPort) (Status, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	socket, err := dial(network, addr)
	if err != nil {
		return Status{}, err
	}
	defer socket.Close()

	var builder packetBuilder
	sentAt := map[string]time.Time{} // by nonce
	sendNext := time.After(0)
	for {
		select {
		case <-sendNext:
			nonce := newNonce()
			sentAt[nonce] = time.Now()
			sendNext = time.After(probeInterval)
			socket.Send(builder.HeaderOnly(message{Probe: nonce}, probeBytes), addr)
		case r := <-socket.Queue():
			if sent, ours := sentAt[r.Probe]; ours && r.Status != nil {
				status := *r.Status
				status.Name = text.Name(status.Name)
				status.Title = text.Clean(status.Title, levels.MaxTitle)
				status.Ping = r.at.Sub(sent)
				return status, nil
			}
		case <-ctx.Done():
			return Status{}, fmt.Errorf("no game of Gravity answers at %s: %w", addr, context.Cause(ctx))
		}
	}
}
