package discovery

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// The timing of RFC 6762, sections 6 and 8.3.
const (
	announcements        = 3 // the gaps between them start at minMulticastInterval, and double
	minMulticastInterval = time.Second
	minAnswerDelay       = 20 * time.Millisecond
	answerDelaySpread    = 100 * time.Millisecond
)

// Announce announces a game that listens on bound and answers searches for it. Stop sends a goodbye, and
// must return before the process exits. For a loopback address it does nothing, since nobody else could join.
func Announce(service Service, name string, bound netip.AddrPort) (stop func(), err error) {
	if bound.Addr().IsLoopback() {
		return func() {}, nil
	}
	// A random name cannot be in use, so there is no probing for conflicts (RFC 6762, section 8.1).
	id := "flipfire-" + strings.ToLower(cryptorand.Text()[:10])
	return onEveryInterface(func(ctx context.Context, s socket) {
		respond(ctx, s, Host{ID: id, Service: service, Name: name, Addr: bound})
	})
}

// respond announces host and answers queries for it on one socket, until ctx ends. It does nothing if the
// host cannot be reached on that interface.
func respond(ctx context.Context, s socket, host Host) {
	addresses := addressRecords(host, s.iface)
	if len(addresses) == 0 {
		return
	}
	own := slices.Concat(serviceRecords(host), addresses)
	all := append(slices.Clip(own), serviceTypeRecord(host.Service))

	var lastSent time.Time
	sent := 0
	due := time.After(0) // nil while there is nothing to send
	for {
		select {
		case <-due:
			s.send(response(all), s.group)
			lastSent = time.Now()
			sent++
			due = nil
			if sent < announcements {
				due = time.After(minMulticastInterval << (sent - 1))
			}
		case query := <-s.packets:
			if !needsAnswer(query.Message, all) {
				continue
			}
			if query.from.Port() != mdnsPort {
				s.send(legacyResponse(query.Message, all), query.from)
			} else if due == nil {
				delay := minAnswerDelay + rand.N(answerDelaySpread)
				due = time.After(max(delay, minMulticastInterval-time.Since(lastSent)))
			}
		case <-ctx.Done():
			// After a change the game is still there, and the next socket announces the addresses that remain.
			withdrawn := own
			if errors.Is(context.Cause(ctx), errInterfaceChanged) {
				withdrawn = addresses
			}
			s.send(response(withTTL(withdrawn, 0)), s.group)
			return
		}
	}
}

func response(answers []dnsmessage.Resource) dnsmessage.Message {
	return dnsmessage.Message{Header: dnsmessage.Header{Response: true, Authoritative: true}, Answers: answers}
}

// needsAnswer reports whether a message is a query for any of records that it does not list as known
// (RFC 6762, section 7.1).
func needsAnswer(query dnsmessage.Message, records []dnsmessage.Resource) bool {
	return !query.Response && slices.ContainsFunc(records, func(record dnsmessage.Resource) bool {
		return asksFor(query, record) && !listsAsKnown(query, record)
	})
}

// listsAsKnown reports whether query has record as a known answer, with at least half of its TTL left.
func listsAsKnown(query dnsmessage.Message, record dnsmessage.Resource) bool {
	return slices.ContainsFunc(query.Answers, func(known dnsmessage.Resource) bool {
		return sameRecord(known, record) && known.Header.TTL >= record.Header.TTL/2
	})
}

func asksFor(query dnsmessage.Message, record dnsmessage.Resource) bool {
	return slices.ContainsFunc(query.Questions, func(q dnsmessage.Question) bool {
		return sameName(q.Name, record.Header.Name) && (q.Type == record.Header.Type || q.Type == dnsmessage.TypeALL)
	})
}

// legacyResponse is the plain DNS answer to a query from another port than 5353 (RFC 6762, section 6.7).
func legacyResponse(query dnsmessage.Message, records []dnsmessage.Resource) dnsmessage.Message {
	reply := response(nil)
	reply.ID = query.ID
	reply.Questions = query.Questions
	for _, record := range withTTL(records, legacyTTLSeconds) {
		record.Header.Class = dnsmessage.ClassINET
		if asksFor(query, record) {
			reply.Answers = append(reply.Answers, record)
		} else {
			reply.Additionals = append(reply.Additionals, record)
		}
	}
	return reply
}
