package discovery

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"flipfire/net/link"
)

var (
	eth0 = link.Interface{Index: 2, Name: "eth0", Prefixes: []netip.Prefix{
		netip.MustParsePrefix("192.0.2.1/24"), netip.MustParsePrefix("fe80::1/64"),
	}}
	neighbour = netip.MustParseAddrPort("192.0.2.2:5353")
	game      = Host{ID: "flipfire-x", Service: Bikes, Name: "Zoë\x1b", Addr: netip.MustParseAddrPort("[::]:7337")}
)

type sentMessage struct {
	dnsmessage.Message
	to netip.AddrPort
	at time.Duration
}

// fakeSocket runs a handler in virtual time, and keeps what it sends as a receiver would decode it.
type fakeSocket struct {
	packets chan packet
	cancel  context.CancelCauseFunc

	mu   sync.Mutex
	sent []sentMessage
}

func startHandler(t *testing.T, handle socketHandler) *fakeSocket {
	ctx, cancel := context.WithCancelCause(t.Context())
	f := &fakeSocket{packets: make(chan packet), cancel: cancel}
	start := time.Now()
	send := func(message dnsmessage.Message, to netip.AddrPort) {
		sent := sentMessage{to: to, at: time.Since(start)}
		if data, err := message.Pack(); err != nil || sent.Unpack(data) != nil {
			t.Errorf("cannot encode %v: %v", message, err)
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		f.sent = append(f.sent, sent)
	}
	go handle(ctx, socket{iface: eth0, group: groupIPv4, packets: f.packets, send: send})
	return f
}

// sentWithin waits, and returns what has been sent since the last call.
func (f *fakeSocket) sentWithin(d time.Duration) []sentMessage {
	time.Sleep(d)
	synctest.Wait()
	f.mu.Lock()
	defer f.mu.Unlock()
	sent := f.sent
	f.sent = nil
	return sent
}

func sendTimes(messages []sentMessage) string {
	var at []time.Duration
	for _, message := range messages {
		at = append(at, message.at)
	}
	return fmt.Sprint(at)
}

// withResponder gives test a responder for game that has sent its announcements.
func withResponder(t *testing.T, test func(f *fakeSocket, announced []sentMessage)) {
	synctest.Test(t, func(t *testing.T) {
		f := startHandler(t, func(ctx context.Context, s socket) { respond(ctx, s, game) })
		test(f, f.sentWithin(time.Minute))
	})
}

func queryFor(service Service, known ...dnsmessage.Resource) dnsmessage.Message {
	question := dnsmessage.Question{Name: service.dnsName(), Type: dnsmessage.TypePTR, Class: dnsmessage.ClassINET}
	return dnsmessage.Message{
		Header: dnsmessage.Header{ID: 7}, Questions: []dnsmessage.Question{question}, Answers: known,
	}
}

func TestAGameIsAnnouncedThreeTimesAndWithdrawn(t *testing.T) {
	for cause, want := range map[error][]string{context.Canceled: {game.ID}, errInterfaceChanged: nil} {
		withResponder(t, func(f *fakeSocket, announced []sentMessage) {
			const hosts = "[{flipfire-x _flipfire-bikes._tcp Zoë? 192.0.2.1:7337} " +
				"{flipfire-x _flipfire-bikes._tcp Zoë? [fe80::1%eth0]:7337}]"
			got := fmt.Sprint(parseHosts(announced[0].Answers, eth0))
			if got != hosts || sendTimes(announced) != "[0s 1s 3s]" {
				t.Errorf("announced %s at %s", got, sendTimes(announced))
			}
			f.cancel(cause)
			goodbye := f.sentWithin(0)[0].Answers
			if got := parseGoodbyes(goodbye); !slices.Equal(got, want) || parseHosts(goodbye, eth0) != nil {
				t.Errorf("when %v, withdrew %v", cause, got)
			}
		})
	}
}

func TestWhichQueriesAreAnswered(t *testing.T) {
	pointer := serviceRecords(game)[:1]
	other := serviceRecords(Host{ID: "flipfire-y", Service: Bikes})[0]
	for name, c := range map[string]struct {
		query   dnsmessage.Message
		answers int
	}{
		"ours":                 {queryFor(Bikes), 1},
		"in capitals":          {queryFor("_FLIPFIRE-BIKES._tcp"), 1},
		"all types":            {queryFor("_services._dns-sd._udp"), 1},
		"the other game":       {queryFor(Gravity), 0},
		"known":                {queryFor(Bikes, pointer...), 0},
		"known, but expiring":  {queryFor(Bikes, withTTL(pointer, 59)...), 1},
		"another one is known": {queryFor(Bikes, other), 1},
	} {
		withResponder(t, func(f *fakeSocket, _ []sentMessage) {
			f.packets <- packet{c.query, neighbour}
			if sent := f.sentWithin(time.Second); len(sent) != c.answers || len(sent) > 0 && sent[0].to != groupIPv4 {
				t.Errorf("%s: sent %v", name, sent)
			}
		})
	}
}

func TestManyQueriesGetOneAnswerASecond(t *testing.T) {
	withResponder(t, func(f *fakeSocket, _ []sentMessage) {
		for range 250 {
			f.packets <- packet{queryFor(Bikes), neighbour}
			time.Sleep(10 * time.Millisecond)
		}
		if sent := f.sentWithin(0); len(sent) != 3 {
			t.Errorf("answered at %s", sendTimes(sent))
		}
	})
}

// Older lobbies query in this way.
func TestAQueryFromAnotherPortGetsAPlainDNSAnswer(t *testing.T) {
	withResponder(t, func(f *fakeSocket, _ []sentMessage) {
		asker := netip.AddrPortFrom(neighbour.Addr(), 40000)
		f.packets <- packet{queryFor(Bikes), asker}
		reply := f.sentWithin(0)[0]
		records := slices.Concat(reply.Answers, reply.Additionals)
		if reply.to != asker || reply.ID != 7 || len(reply.Questions) != 1 || len(parseHosts(records, eth0)) != 2 {
			t.Errorf("sent %v", reply)
		}
		for _, r := range records {
			if r.Header.TTL > 10 || r.Header.Class != dnsmessage.ClassINET {
				t.Errorf("sent %v", r.Header)
			}
		}
	})
}

func TestOnlyAddressesThatAreListenedOnAreAnnounced(t *testing.T) {
	for bound, want := range map[string]string{
		"::": "[192.0.2.1 fe80::1]", "0.0.0.0": "[192.0.2.1]", "192.0.2.1": "[192.0.2.1]",
		"fe80::1%eth0": "[fe80::1]", "fe80::1%wlan0": "[]", "198.51.100.1": "[]",
	} {
		host := game
		host.Addr = netip.AddrPortFrom(netip.MustParseAddr(bound), 1)
		if got := fmt.Sprint(addressesOf(addressRecords(host, eth0), host.hostName())); got != want {
			t.Errorf("a host on %s announces %s", bound, got)
		}
	}
}

// events is a Listener that keeps what it is told.
type events []string

func (e *events) Found(host Host) { *e = append(*e, host.Addr.String()) }
func (e *events) Gone(id string)  { *e = append(*e, "gone "+id) }

func TestABrowserReportsOnlyGamesOnItsSubnets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got events
		f := startHandler(t, func(ctx context.Context, s socket) { browse(ctx, s, &got) })
		recordsOf := func(service Service, prefix string) []dnsmessage.Resource {
			host := game
			host.Service = service
			iface := link.Interface{Prefixes: []netip.Prefix{netip.MustParsePrefix(prefix)}}
			return slices.Concat(serviceRecords(host), addressRecords(host, iface))
		}
		printer := recordsOf("_pdl-datastream._tcp", "192.0.2.3/24")
		for _, records := range [][]dnsmessage.Resource{
			printer, withTTL(printer, 0), recordsOf(Bikes, "198.51.100.1/24"), recordsOf(Bikes, "127.0.0.1/8"),
			recordsOf(Gravity, "192.0.2.2/24"), withTTL(recordsOf(Gravity, "192.0.2.2/24"), 0),
		} {
			f.packets <- packet{response(records), neighbour}
		}
		f.packets <- packet{queryFor(Bikes, recordsOf(Bikes, "192.0.2.4/24")...), neighbour}
		if queries := sendTimes(f.sentWithin(12 * time.Second)); queries != "[0s 1s 3s 7s 11s]" {
			t.Errorf("queried at %s", queries)
		}
		if want := (events{"192.0.2.2:7337", "gone flipfire-x"}); !slices.Equal(got, want) {
			t.Errorf("reported %q", got)
		}
	})
}
