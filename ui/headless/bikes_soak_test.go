package headless

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"net"
	"net/netip"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"flipfire/game/bikes/bot"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/net/tickloop"
)

var soakTime = flag.Duration("soak", 2*time.Second, "how long the Bikes soak goes on starting matches and trouble")

// soak is a server on a loopback port, and those who use it.
type soak struct {
	*testing.T
	addr              netip.AddrPort
	matches, visitors atomic.Int64
}

func TestBikesSoak(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	host, err := server.New(server.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	s := &soak{T: t}
	if s.addr, err = host.Listen(link.Real{}, "127.0.0.1:0"); err != nil {
		t.Fatal(err)
	}
	goroutines, heap := runtime.NumGoroutine(), liveHeap()

	ctx, cancel := context.WithTimeout(t.Context(), *soakTime)
	defer cancel()
	var users sync.WaitGroup
	for _, use := range []func(context.Context){s.playWell, s.playAndDie, s.playAndDie, s.neverRead, s.sendRubbish} {
		for range 3 {
			users.Go(func() {
				for ctx.Err() == nil {
					use(ctx)
				}
			})
		}
	}
	users.Wait()

	// Dropped players keep their rooms for a while, which only a long soak waits out.
	long := *soakTime > wire.SeatHoldTime
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		stats := host.Stats()
		if stats.Players == 0 && runtime.NumGoroutine() <= goroutines && (!long || stats.Rooms == 0) {
			break
		}
		if time.Since(start) > 2*wire.SeatHoldTime {
			t.Fatalf("%d goroutines, from %d; %+v", runtime.NumGoroutine(), goroutines, stats)
		}
	}
	stats, grown := host.Stats(), liveHeap()-heap
	t.Logf("%d matches, %d troublemakers, heap grown by %d KiB; %+v", s.matches.Load(), s.visitors.Load(), grown>>10, stats)
	if stats.Panics > 0 || stats.BadPackets == 0 || s.matches.Load() == 0 || long && grown > 1<<20 {
		t.Fail()
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second frees what pools held
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// playWell plays a private match to its end, whenever the soak stops.
func (s *soak) playWell(context.Context) {
	ctx, cancel := context.WithTimeout(s.Context(), 2*time.Minute)
	defer cancel()
	player := func(name string, join wire.Join) BikesPlayer {
		return BikesPlayer{client.Config{Network: link.Real{}, Addr: s.addr.String(), Name: name, Join: join}, bot.Hard, rand.Uint64()}
	}
	var guest Report
	var joined sync.WaitGroup
	owner := BikesJoin(ctx, player("ann", wire.Join{Create: new(BikesDuel()), Private: true}), func(code string) {
		joined.Go(func() { guest = BikesJoin(ctx, player("bob", wire.Join{Code: code}), nil) })
	})
	if joined.Wait(); !owner.OK || !guest.OK || !maps.Equal(owner.Scores, guest.Scores) {
		s.Errorf("owner %+v, guest %+v", owner, guest)
	}
	s.matches.Add(1)
}

// linger returns a context that ends at random within limit, for one troublemaker's stay.
func (s *soak) linger(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	s.visitors.Add(1)
	return context.WithTimeout(ctx, rand.N(limit))
}

// playAndDie joins quick play, stalls after a while, and goes without a word.
func (s *soak) playAndDie(ctx context.Context) {
	session, err := client.Dial(s.Context(), client.Config{Network: link.Real{}, Addr: s.addr.String()})
	if err != nil {
		s.Error(err)
		<-ctx.Done()
		return
	}
	defer session.Close()
	ctx, cancel := s.linger(ctx, 10*time.Second)
	defer cancel()
	rider, ticks := newBikesRider(session, bot.Normal, rand.Uint64()), rand.N(600)
	_ = tickloop.Run(ctx, func(time.Duration) bool {
		rider.tick()
		ticks--
		return ticks > 0
	})
	<-ctx.Done()
}

// misbehave sends what next gives it, on every tick, and ends with a reset.
func (s *soak) misbehave(ctx context.Context, limit time.Duration, hello bool, next func() []byte) {
	ctx, cancel := s.linger(ctx, limit)
	defer cancel()
	conn, err := net.DialTCP("tcp", nil, net.TCPAddrFromAddrPort(s.addr))
	if err != nil {
		s.Error(err)
		<-ctx.Done()
		return
	}
	_, _ = conn.SetLinger(0), conn.SetReadBuffer(1)
	stream := wire.NewStream(conn, 0)
	defer stream.Close()
	if hello {
		stream.Send(wire.Encode(wire.Request{Hello: &wire.Hello{Version: wire.Version}}))
	}
	_ = tickloop.Run(ctx, func(time.Duration) bool {
		stream.Send(next())
		return true
	})
}

func (s *soak) neverRead(ctx context.Context) {
	s.misbehave(ctx, time.Minute, true, func() []byte {
		if rand.N(2) == 0 {
			return (&wire.Inputs{WantTCP: true}).Append(nil)
		}
		return wire.Encode(wire.Request{Ready: new(true)})
	})
}

func (s *soak) sendRubbish(ctx context.Context) {
	socket, err := link.Real{}.ListenPacket("127.0.0.1:0")
	if err != nil {
		s.Error(err)
		<-ctx.Done()
		return
	}
	defer socket.Close()
	s.misbehave(ctx, time.Second, rand.N(2) == 0, func() []byte {
		message := (&wire.Inputs{RoundID: 1, Count: 50}).Append(nil)
		if rand.N(4) == 0 {
			message = wire.Encode(wire.Request{Setup: new(BikesDuel())})
		}
		message[rand.N(len(message))] = byte(rand.N(256))
		_, _ = socket.WriteToUDPAddrPort(message[:1+rand.N(len(message))], s.addr)
		return message
	})
}
