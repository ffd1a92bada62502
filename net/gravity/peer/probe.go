package peer

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	"flipfire/game/text"
	"flipfire/levels"
	"flipfire/net/link"
)

// Status is what a host tells anyone who asks.
type Status struct {
	Version int           `json:"version"`
	Name    string        `json:"name"`    // the host's
	Title   string        `json:"title"`   // the level's
	Players int           `json:"players"` // 1 while the other seat is free, else 2
	Ping    time.Duration `json:"-"`
}

// Probe asks the host at addr for its status, without taking a seat. It waits two seconds for an answer.
func Probe(ctx context.Context, network link.Network, addr string) (Status, error) {
	addrs, err := lookUp(ctx, network, addr)
	if err != nil {
		return Status{}, err
	}
	answer, err := probeAll(ctx, network, addrs)
	return answer.status, err
}

type probeAnswer struct {
	from   netip.AddrPort // the address that was asked
	status Status
}

// probeAll returns the first answer from any of a host's addresses.
func probeAll(ctx context.Context, network link.Network, addrs []netip.AddrPort) (probeAnswer, error) {
	return link.TryEach(ctx, addrs, func(ctx context.Context, to netip.AddrPort) (probeAnswer, error) {
		status, err := probeOne(ctx, network, to)
		return probeAnswer{to, status}, err
	}, func(probeAnswer) {})
}

func probeOne(ctx context.Context, network link.Network, to netip.AddrPort) (Status, error) {
	ctx, cancel := context.WithTimeout(ctx, probeFor)
	defer cancel()
	sock, err := dial(network, to)
	if err != nil {
		return Status{}, err
	}
	defer func() { _ = sock.close() }()

	var request draft
	asked := map[string]time.Time{}
	for again := time.After(0); ; {
		select {
		case <-again:
			nonce := newNonce()
			asked[nonce] = time.Now()
			again = time.After(probeEvery)
			sock.send(request.whole(message{Probe: nonce}, probeBytes), to)
		case r := <-sock.queue:
			if at, ours := asked[r.Probe]; ours && r.Status != nil {
				status := *r.Status
				status.Name = text.Name(status.Name)
				status.Title = text.Clean(status.Title, levels.MaxTitle)
				status.Ping = r.at.Sub(at)
				return status, nil
			}
		case <-ctx.Done():
			return Status{}, fmt.Errorf("no game of Gravity answers at %s: %w", to, context.Cause(ctx))
		}
	}
}
