package peer

import (
	"context"
	"fmt"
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

// Probe asks the host at addr for its status, without taking a seat. It gives up after two seconds.
func Probe(ctx context.Context, network link.Network, addr string) (Status, error) {
	ctx, cancel := context.WithTimeout(ctx, probeFor)
	defer cancel()
	to, err := resolve(ctx, network, addr)
	if err != nil {
		return Status{}, err
	}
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
			asked[nonce], again = time.Now(), time.After(probeEvery)
			sock.send(request.whole(message{Probe: nonce}, probeBytes), to)
		case r := <-sock.queue:
			if at, ours := asked[r.Probe]; ours && r.Status != nil {
				status := *r.Status
				status.Name, status.Title = text.Name(status.Name), text.Clean(status.Title, levels.MaxTitle)
				status.Ping = r.at.Sub(at)
				return status, nil
			}
		case <-ctx.Done():
			return Status{}, fmt.Errorf("no game of Gravity answers at %s: %w", to, context.Cause(ctx))
		}
	}
}
