package discovery

import (
	"context"
	"slices"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// The gap between queries doubles from the first to the longest. It stops short of RFC 6762's hour, so that
// a game whose announcements were lost, as on Wi-Fi or while a switch was off, is still listed within 5 s.
const (
	firstQueryInterval = time.Second
	maxQueryInterval   = 4 * time.Second
)

// Listener is told what a search finds. Its methods are called from several goroutines at once.
type Listener interface {
	// Found is called each time that a game is announced, for each of its addresses on this machine's subnets.
	Found(Host)
	// Gone is called when the game with an ID sends a goodbye, which withdraws its announcement.
	Gone(id string)
}

// Browse searches for both games until stop is called.
func Browse(listener Listener) (stop func(), err error) {
	return onEveryInterface(func(ctx context.Context, s socket) { browse(ctx, s, listener) })
}

// browse queries from port 5353, so that answers come by multicast, which default firewalls admit.
// It lists no known answers, because older flipfire hosts ignore a query that has them.
func browse(ctx context.Context, s socket, listener Listener) {
	var query dnsmessage.Message
	for _, service := range services {
		question := dnsmessage.Question{Name: service.dnsName(), Type: dnsmessage.TypePTR, Class: dnsmessage.ClassINET}
		query.Questions = append(query.Questions, question)
	}
	interval := firstQueryInterval
	due := time.After(0)
	for {
		select {
		case <-due:
			s.send(query, s.group)
			due = time.After(interval)
			interval = min(2*interval, maxQueryInterval)
		case p := <-s.packets:
			if !p.Response || p.from.Port() != mdnsPort {
				continue
			}
			records := slices.Concat(p.Answers, p.Additionals)
			for _, id := range parseGoodbyes(records) {
				listener.Gone(id)
			}
			for _, host := range parseHosts(records, s.iface) {
				listener.Found(host)
			}
		case <-ctx.Done():
			return
		}
	}
}
