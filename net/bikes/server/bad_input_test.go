package server

import (
	"bytes"
	"encoding/json"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// connect opens a bare stream, on which a test sends what no real client would.
func (r *rig) connect() *wire.Stream {
	r.Helper()
	conn, err := r.host("10.0.0.5").Dial(r.Context(), r.addr.String())
	r.check(err == nil, "%v", err)
	return wire.NewStream(conn, wire.MaxNotice)
}

func (r *rig) roundTrip(stream *wire.Stream, message []byte) (notice wire.Notice) {
	r.Helper()
	stream.Send(message)
	reply, err := stream.Read()
	r.check(err == nil && json.Unmarshal(reply, &notice) == nil, "%q, %v", reply, err)
	return notice
}

var readyHello = wire.Encode(wire.Request{Hello: &wire.Hello{Version: wire.Version, Join: wire.Join{Ready: true}}})

func TestBadHellosAreRefusedWithTheReason(t *testing.T) {
	withRig(t, Config{}, func(r *rig) {
		longIdentity := `{"hello":{"version":1,"identity":"` + strings.Repeat("x", maxIdentity+1) + `"}}`
		tinyArena := `{"hello":{"version":1,"create":{"seats":2,"rounds":1,"custom":{"rows":["#"]}}}}`
		for message, want := range map[string]string{
			`{"hello":{"version":2}}`:                             "speaks protocol version 1 and you speak 2",
			`{"hello":{"version":1,"resume":"0102030405060708"}}`: "no longer held",
			longIdentity:                           "identity is too long",
			tinyArena:                              "arena is 1 by 1",
			`{"chat":"hi"}`:                        "could not read",
			`{"hello":`:                            "could not read",
			"\x01rubbish":                          "could not read",
			strings.Repeat("x", wire.MaxRequest+1): "could not read",
		} {
			stream := r.connect()
			defer stream.Close()
			bye := r.roundTrip(stream, []byte(message)).Bye
			r.check(strings.Contains(bye, want), "%.50q got %q, want %q", message, bye, want)
		}
		r.check(r.Stats().BadPackets == 5 && r.Stats().Rooms == 0, "%+v", r.Stats())
	})
}

func TestNoUDPGoesToAnAddressWithoutTheToken(t *testing.T) {
	withRig(t, mainRoom(2, 1, 1), func(r *rig) {
		stream := r.connect()
		defer stream.Close()
		token := r.roundTrip(stream, readyHello).Welcome.Token
		// send returns how many datagrams come back for one from ip in two seconds.
		send := func(ip string, token wire.Token) int32 {
			socket, _ := r.host(ip).ListenPacket(":0")
			defer socket.Close()
			var received atomic.Int32
			go func() {
				for buffer := make([]byte, link.MaxDatagram); ; received.Add(1) {
					if _, _, err := socket.ReadFromUDPAddrPort(buffer); err != nil {
						return
					}
				}
			}()
			_, _ = socket.WriteToUDPAddrPort((&wire.Inputs{Token: token}).Append(nil), r.addr)
			stream.Send(wire.Encode(wire.Request{Ping: 1}))
			r.run(2 * time.Second)
			return received.Load()
		}
		r.check(send("10.0.0.5", wire.NewToken()) == 0 && r.Stats().BadPackets == 1, "a wrong token was answered")
		r.check(send("10.0.0.6", token) == 0, "an address that TCP has not proved was answered")
		answers := tick.Count(send("10.0.0.5", token))
		r.check(answers > 0 && answers <= udpTimeout/wire.SendTicks, "the right token got %d datagrams", answers)
	})
}

func TestComingAndGoingCannotFloodARoom(t *testing.T) {
	for _, resumes := range []bool{false, true} {
		withRig(t, mainRoom(4, 0, 1), func(r *rig) {
			ann := r.join("ann", wire.Join{})
			hello := wire.Hello{Version: wire.Version}
			for range 200 {
				stream := r.connect()
				welcome := r.roundTrip(stream, wire.Encode(wire.Request{Hello: &hello})).Welcome
				if welcome != nil && resumes {
					hello.Resume = welcome.Token
				} else {
					stream.Send(wire.Encode(wire.Request{Leave: true}))
				}
				stream.Close()
				synctest.Wait()
			}
			r.run(3 * time.Second)
			r.check(ann.Revision < 200 && len(ann.Room.Members) == 1,
				"resuming %v: ann got %d changes, and sees %+v", resumes, ann.Revision, ann.Room)
			r.join("bob", wire.Join{})
		})
	}
}

func TestInputsSentEarlyOrLateGainNoTime(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		r.join("ann", wire.Join{Ready: true})
		stream := r.connect()
		defer stream.Close()
		r.roundTrip(stream, readyHello)
		inputs := wire.Inputs{RoundID: 1, Count: wire.InputWindow}
		for i := range inputs.Ticks {
			inputs.Ticks[i] = bikes.Input{Turn: bikes.Left, Drive: bikes.Forward, Fire: true}
		}
		played := tick.Count(0)
		for now := range 8 * tick.Second {
			// It sends seconds of future input at once, then none for a while, then all that it held back.
			if now == 0 || now == 7*tick.Second {
				inputs.From = played + 1
				stream.Send(inputs.Append(nil))
			}
			if now%tick.Second == 0 {
				stream.Send(wire.Encode(wire.Request{Ping: 1}))
			}
			r.step()
			r.locked(func() {
				round := &r.main.match.Round
				clock := round.BikeTicks[1]
				shots := tick.Count(0)
				for _, event := range round.Events {
					if !event.Hit {
						shots++
					}
				}
				r.check(clock <= round.Now && round.Now-clock <= wire.MaxInputLag,
					"bike at tick %d, round at %d", clock, round.Now)
				r.check(shots <= max(0, round.Now-bikes.Countdown)/bikes.ReloadTicks+1,
					"%d shots by tick %d", shots, round.Now)
				played = clock
			})
		}
		r.check(played > 7*tick.Second, "its inputs were played only to tick %d", played)
	})
}

// FuzzSession plays lines as frames to a room with a real player in it, who must not be affected.
func FuzzSession(f *testing.F) {
	inputs := (&wire.Inputs{RoundID: 1, WantTCP: true, Events: 9, From: 1, Count: 200}).Append(nil)
	addLines := func(lines ...string) { f.Add([]byte(strings.Join(lines, "\n"))) }
	addLines(string(readyHello), string(inputs), `{"chat":"hi"}`, `{"pause":true}`, `{"leave":true}`)
	addLines(`{"hello":{"version":1,"create":{"seats":4,"bots":3,"rounds":1}}}`,
		`{"setup":{"arena":"pit","seats":2,"bots":1,"rounds":2,"strength":"easy"}}`, `{"restart":true}`, `{"remove":1}`)
	addLines(`{"hello":{"version":1,"quick":true,"spectate":false,"identity":"x"}}`, `{"ready":false}`)
	f.Fuzz(func(t *testing.T, lines []byte) {
		withRig(t, mainRoom(3, 1, 1), func(r *rig) {
			r.conditions = link.Conditions{}
			ann := r.join("ann", wire.Join{Ready: true})
			stream := r.connect()
			defer stream.Close()
			for _, line := range bytes.SplitN(lines, []byte("\n"), 20) {
				stream.Send(line)
				r.run(100 * time.Millisecond)
			}
			r.check(r.Stats().Panics == 0 && ann.Err == nil && ann.Corrections == 0, "%+v, %v", r.Stats(), ann.Err)
		})
	})
}
