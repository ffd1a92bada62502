package integration

import (
	"context"
	"flag"
	"math/rand/v2"
	"net"
	"net/netip"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/net/tickloop"
)

var (
	soakTime = flag.Duration("soak", 0, "run the soak on loopback, starting clients for this long")
	soakSeed = flag.Uint64("soak-seed", 1, "the seed of the soak's bots and clients")
)

const maxHeapGrowth = 1 << 20 // bytes

func TestSoakInVirtualTime(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	synctest.Test(t, func(t *testing.T) {
		runSoak(t, link.NewMemory().Host(netip.MustParseAddr("10.0.0.1")), time.Minute)
	})
}

func TestSoakOnLoopback(t *testing.T) {
	if *soakTime == 0 {
		t.Skip("run with -soak DURATION")
	}
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	runSoak(t, link.Real{}, *soakTime)
}

// soak is what the clients of one server share.
type soak struct {
	*testing.T
	network             link.Network
	addr                netip.AddrPort
	matches, badClients atomic.Int64
}

// runSoak plays matches beside clients that misbehave, and then checks that the server has freed all that they used.
func runSoak(t *testing.T, network link.Network, duration time.Duration) {
	host, err := server.New(server.Config{Seed: *soakSeed})
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	addr, err := host.Listen(network, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	earlierGoroutines := goleak.IgnoreCurrent()
	heapBefore := liveHeap()

	s := &soak{T: t, network: network, addr: addr}
	s.runClients(duration)

	// The seats of dropped players are held for a while, and keep their rooms open.
	stats := host.Stats()
	for start := time.Now(); stats.Players > 0 || stats.Rooms > 0; stats = host.Stats() {
		if time.Since(start) > 2*wire.SeatHoldTime {
			t.Fatalf("players or rooms are left: %+v", stats)
		}
		time.Sleep(50 * time.Millisecond)
	}
	goleak.VerifyNone(t, earlierGoroutines)
	growth := liveHeap() - heapBefore
	t.Logf("%d matches, %d bad clients, heap grown by %d KiB; %+v",
		s.matches.Load(), s.badClients.Load(), growth>>10, stats)
	if stats.Panics > 0 {
		t.Error("the server panicked")
	}
	if stats.BadPackets == 0 || s.matches.Load() == 0 {
		t.Error("the soak lacked bad packets or matches")
	}
	if growth > maxHeapGrowth {
		t.Error("memory leaked")
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second frees what pools held
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// runClients keeps three clients of each kind going for duration. A kind stops at its first error.
func (s *soak) runClients(duration time.Duration) {
	ctx, cancel := context.WithTimeout(s.Context(), duration)
	defer cancel()
	kinds := []func(context.Context, *rand.Rand) error{
		s.playDuel, s.stallAndDrop, s.stallAndDrop, s.neverRead, s.sendMalformed,
	}
	var clients sync.WaitGroup
	for i := range 3 * len(kinds) {
		random := rand.New(rand.NewPCG(*soakSeed, uint64(i)))
		clients.Go(func() {
			for ctx.Err() == nil {
				if err := kinds[i%len(kinds)](ctx, random); err != nil {
					s.Error(err)
					return
				}
			}
		})
	}
	clients.Wait()
}

func (s *soak) dial(name string, join wire.Join) (*client.Client, error) {
	return client.Dial(s.Context(), client.Config{Network: s.network, Addr: s.addr.String(), Name: name, Join: join})
}

// duelSetup is a match of one round in an arena so small that hard bots end it within seconds.
func duelSetup() *wire.Setup {
	spawns := []bikes.Cell{{Column: 1, Row: 1}, {Column: bikes.MinWidth - 2, Row: bikes.MinHeight - 2}}
	arena := &wire.Arena{Name: "duel", Width: bikes.MinWidth, Height: bikes.MinHeight, Spawns: spawns}
	return &wire.Setup{Settings: wire.Settings{Seats: 2, Wins: 1}, Custom: arena}
}

// playDuel plays a private match to its end, even if the soak's time runs out.
func (s *soak) playDuel(_ context.Context, random *rand.Rand) error {
	owner, err := s.dial("ann", wire.Join{Create: duelSetup(), Private: true})
	if err != nil {
		return err
	}
	defer owner.Leave()
	guest, err := s.dial("bob", wire.Join{Code: owner.View().Room.Code})
	if err != nil {
		return err
	}
	defer guest.Leave()

	players := []botPlayer{{owner, bot.New(bot.Hard, random.Uint64())}, {guest, bot.New(bot.Hard, random.Uint64())}}
	ctx, cancel := context.WithTimeout(s.Context(), 2*time.Minute)
	defer cancel()
	err = tickloop.Run(ctx, func(time.Duration) bool {
		for _, p := range players {
			p.tick()
			p.readyWhenFull()
		}
		return owner.View().Phase != bikes.MatchOver || guest.View().Phase != bikes.MatchOver
	})
	ann := owner.View()
	bob := guest.View()
	if ann.Err != nil || bob.Err != nil || ann.Match != bob.Match {
		s.Errorf("owner %+v, %v; guest %+v, %v", ann.Match, ann.Err, bob.Match, bob.Err)
	}
	s.matches.Add(1)
	return err
}

// startBadClient counts one, and returns a context that ends at random within limit.
func (s *soak) startBadClient(
	ctx context.Context, random *rand.Rand, limit time.Duration,
) (context.Context, context.CancelFunc) {
	s.badClients.Add(1)
	return context.WithTimeout(ctx, time.Duration(random.Int64N(int64(limit))))
}

// stallAndDrop joins quick play, stops ticking after a while, and disconnects without leaving.
func (s *soak) stallAndDrop(ctx context.Context, random *rand.Rand) error {
	// With the default name it could get the held seat of a client that has used up its requests.
	session, err := s.dial("cat", wire.Join{})
	if err != nil {
		return err
	}
	defer session.Close()
	ctx, cancel := s.startBadClient(ctx, random, 10*time.Second)
	defer cancel()
	player := botPlayer{session, bot.New(bot.Normal, random.Uint64())}
	ticksLeft := random.IntN(600)
	_ = tickloop.Run(ctx, func(time.Duration) bool {
		player.tick()
		ticksLeft--
		return ticksLeft > 0
	})
	<-ctx.Done()
	return nil
}

// sendEachTick sends what next returns until ctx ends, and never reads. A real connection ends with a reset.
func (s *soak) sendEachTick(ctx context.Context, withHello bool, next func() []byte) error {
	conn, err := s.network.Dial(s.Context(), s.addr.String())
	if err != nil {
		return err
	}
	if tcp, isReal := conn.(*net.TCPConn); isReal {
		_ = tcp.SetLinger(0)
		_ = tcp.SetReadBuffer(1)
	}
	stream := wire.NewStream(conn, 0)
	defer stream.Close()
	if withHello {
		stream.Send(wire.Encode(wire.Request{Hello: &wire.Hello{Version: wire.Version}}))
	}
	_ = tickloop.Run(ctx, func(time.Duration) bool {
		stream.Send(next())
		return true
	})
	return nil
}

func (s *soak) neverRead(ctx context.Context, random *rand.Rand) error {
	ctx, cancel := s.startBadClient(ctx, random, time.Minute)
	defer cancel()
	return s.sendEachTick(ctx, true, func() []byte {
		if random.IntN(2) == 0 {
			return (&wire.Inputs{WantTCP: true}).Append(nil)
		}
		return wire.Encode(wire.Request{Ready: new(true)})
	})
}

// sendMalformed sends messages with one byte changed, over TCP and, cut short, over UDP.
func (s *soak) sendMalformed(ctx context.Context, random *rand.Rand) error {
	socket, err := s.network.ListenPacket("127.0.0.1:0")
	if err != nil {
		return err
	}
	defer socket.Close()
	ctx, cancel := s.startBadClient(ctx, random, time.Second)
	defer cancel()
	return s.sendEachTick(ctx, random.IntN(2) == 0, func() []byte {
		message := (&wire.Inputs{RoundID: 1, Count: 50}).Append(nil)
		if random.IntN(4) == 0 {
			message = wire.Encode(wire.Request{Setup: duelSetup()})
		}
		message[random.IntN(len(message))] = byte(random.IntN(256))
		_, _ = socket.WriteToUDPAddrPort(message[:1+random.IntN(len(message))], s.addr)
		return message
	})
}
