package client

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// script returns the frames with which a server starts a round, with the player in seat 0.
func script() [][]byte {
	arena := levels.Arenas()[0]
	snapshot := wire.Snapshot{RoundID: 1, Tick: 100, Played: 100, EventCount: 1}
	snapshot.Bikes = bikes.SpawnBikes(arena, [bikes.MaxSeats]bool{true, true}, 0)
	snapshot.Events[0].Shot = bikes.Shot{Seat: 1, Fired: 99, From: snapshot.Bikes[1].Pos, Heading: 48}
	members := []wire.Member{{ID: 1, Name: "\x1b[2J"}}
	players := [bikes.MaxSeats]wire.Player{{Name: "\r", Member: 1}, {Name: "\u009b"}}
	return [][]byte{
		wire.Encode(wire.Notice{Welcome: &wire.Welcome{You: 1}}),
		wire.Encode(wire.Notice{Arena: (*wire.Arena)(arena)}),
		wire.Encode(wire.Notice{Room: &wire.Room{Settings: wire.DefaultSettings(), Members: members}}),
		wire.Encode(wire.Notice{Chat: &wire.ChatLine{From: "\a", Text: "\x1b]0;x\a"}}),
		wire.Encode(wire.Notice{Match: &wire.Match{Phase: bikes.Playing, RoundID: 1, Players: players}}),
		snapshot.Append(nil),
	}
}

// dialScript joins a mock server that sends frames, and then sends nothing and accepts no connection.
func dialScript(t *testing.T, frames [][]byte) (*Client, error) {
	network := link.NewMemory().Host(netip.MustParseAddr("10.0.0.1"))
	listener, _ := network.Listen(":7337")
	go func() {
		conn, _ := listener.Accept()
		stream := wire.NewStream(conn, wire.MaxRequest)
		defer stream.Close()
		_, _ = stream.Read() // the hello
		_ = listener.Close()
		for _, frame := range frames {
			stream.Send(frame)
		}
		for err := error(nil); err == nil; {
			_, err = stream.Read()
		}
	}()
	return Dial(t.Context(), Config{Network: network, Addr: "10.0.0.1"})
}

func TestADeadServerEndsTheSessionWithAMessage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, err := dialScript(t, script())
		if err != nil {
			t.Fatal(err)
		}
		defer c.Leave()
		reconnected := false
		deadline := time.Now().Add(wire.ReadTimeout + refusedTimeout + time.Second)
		for c.View().Err == nil && time.Now().Before(deadline) {
			time.Sleep(tick.Interval)
			c.Tick(bikes.Input{})
			reconnected = reconnected || c.View().Reconnecting
		}
		if v := c.View(); !errors.Is(v.Err, errServerGone) || v.Reconnecting || !reconnected {
			t.Errorf("%v, reconnecting %v, tried %v", v.Err, v.Reconnecting, reconnected)
		}
	})
}

func TestSomethingElseOnThePortIsNotAServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := dialScript(t, [][]byte{[]byte("SSH-2.0-OpenSSH")})
		if err == nil || !strings.Contains(err.Error(), "no Bikes server answers at 10.0.0.1:7337") {
			t.Error(err)
		}
	})
}

func TestPredictingAndDrawingAllocateNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, err := dialScript(t, script())
		if err != nil {
			t.Fatal(err)
		}
		defer c.Leave()
		c.predictor.clock = clock{} // so that it ticks on with no time passing
		synctest.Wait()
		allocations := testing.AllocsPerRun(1, func() {
			for range 10 * tick.Second {
				c.predictor.expireImpacts()
				c.predictor.tick(bikes.Input{Fire: true})
				c.inputSender.encode(c.conn, &c.predictor, 0)
			}
		})
		if allocations != 0 || len(c.View().Impacts) == 0 {
			t.Errorf("%v allocations, impacts %v", allocations, c.View().Impacts)
		}
	})
}

// FuzzServer plays lines as a server's frames. Whatever they say, the View is safe to draw.
func FuzzServer(f *testing.F) {
	separator := []byte("\n\n\n")
	f.Add(bytes.Join(script(), separator))
	f.Fuzz(func(t *testing.T, lines []byte) {
		synctest.Test(t, func(t *testing.T) {
			c, err := dialScript(t, bytes.SplitN(lines, separator, 20))
			if err != nil {
				checkPrintable(t, err.Error())
				return
			}
			defer c.Leave()
			for range tick.Second {
				time.Sleep(tick.Interval)
				c.Tick(bikes.Input{Turn: bikes.Left, Drive: bikes.Forward, Fire: true})
			}
			v := c.View()
			badSeat := v.Winner < bikes.Nobody || v.Winner >= bikes.MaxSeats || v.Me().Seat >= bikes.MaxSeats
			if badSeat || v.Arena.Check() != nil {
				t.Errorf("%+v", v)
			}
			checkPrintable(t, v.Arena.Title, v.Room.Code, v.Me().Name, v.Players[0].Name, v.Players[1].Name)
			for _, line := range v.Chat {
				checkPrintable(t, line.From, line.Text)
			}
		})
	})
}

func checkPrintable(t *testing.T, texts ...string) {
	t.Helper()
	if all := strings.Join(texts, " "); strings.ContainsFunc(all, unicode.IsControl) {
		t.Errorf("%q", all)
	}
}

func TestAMatchThatCannotBeShownIsRefused(t *testing.T) {
	for _, match := range []wire.Match{
		{Phase: bikes.MatchOver, Players: [bikes.MaxSeats]wire.Player{{Name: "ann", Score: -1}}},
		{Phase: bikes.MatchOver, Winner: bikes.Nobody},
		{Phase: bikes.RoundOver, Winner: bikes.MaxSeats},
		{Phase: "half-time"},
		{},
	} {
		if _, err := decodeNotice(wire.Encode(wire.Notice{Match: &match})); err == nil {
			t.Errorf("took %+v", match)
		}
	}
}

func TestAServerCannotPileUpEffects(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		frames := script()
		hits := wire.Snapshot{RoundID: 1, Tick: 101, Played: 100, EventCount: wire.MaxEvents}
		for i := range hits.Events {
			hits.Events[i].Hit = true
		}
		for hits.FirstEvent = 1; hits.FirstEvent < 1000; hits.FirstEvent += wire.MaxEvents {
			frames = append(frames, hits.Append(nil))
		}
		c, err := dialScript(t, frames)
		if err != nil {
			t.Fatal(err)
		}
		defer c.Leave()
		synctest.Wait()
		c.Tick(bikes.Input{})
		if c.predictor.eventsReceived < 1000 || len(c.View().Impacts) > 2*bikes.MaxShots {
			t.Errorf("%d impacts from %d events", len(c.View().Impacts), c.predictor.eventsReceived)
		}
	})
}

// windowsNetwork is refused as Windows is: after two seconds, and with Winsock's error number.
type windowsNetwork struct{ link.Network }

func (windowsNetwork) Dial(context.Context, string) (net.Conn, error) {
	time.Sleep(2 * time.Second)
	return nil, syscall.Errno(10061)
}

func TestADeadServerIsNoticedAsSoonOnWindows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tr := &transport{config: Config{Network: windowsNetwork{}, Addr: "10.0.0.1"}}
		start := time.Now()
		_, err := tr.reconnect(t.Context())
		if !errors.Is(err, errServerGone) || time.Since(start) > refusedTimeout {
			t.Errorf("%v after %v", err, time.Since(start))
		}
	})
}
