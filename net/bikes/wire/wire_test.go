package wire

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/levels"
)

// The examples of docs/bikes-protocol.md.
var (
	exampleToken  = Token{0xa1, 0xa2, 0xa3, 0xa4, 0xa5, 0xa6, 0xa7, 0xa8}
	exampleInputs = Inputs{
		Token: exampleToken, RoundID: 2, Events: 7, From: 300, Count: 3,
		Ticks: [InputWindow]bikes.Input{{Drive: bikes.Forward}, {Drive: bikes.Forward}, {Turn: bikes.Left, Fire: true}},
	}
	examplePos      = fixed.Vec{X: 10 * fixed.One, Y: 5 * fixed.One}
	exampleSnapshot = Snapshot{
		Tag: exampleToken.Tag(), RoundID: 2, Tick: 305, Played: 302, Reload: 24, FirstEvent: 7, EventCount: 2,
		Bikes: [bikes.MaxSeats]bikes.BikeState{
			{
				Bike:   bikes.Bike{Pos: examplePos, Heading: 24, Gear: -3},
				Input:  bikes.Input{Turn: bikes.Left, Fire: true},
				Health: 3,
			},
			{
				Bike:    bikes.Bike{Pos: fixed.Vec{X: 10 * fixed.One, Y: 6 * fixed.One}, Clockwise: true},
				Health:  2,
				Stalled: true,
			},
		},
		Events: [MaxEvents]bikes.Event{
			{Shot: bikes.Shot{Seat: 0, Fired: 302, From: examplePos, Heading: 24}},
			{Shot: bikes.Shot{Seat: 0, Fired: 302}, Hit: true, Victim: 1},
		},
	}
)

func unhex(digits string) []byte {
	b, _ := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	return b
}

func TestInputsHaveTheDocumentedBytes(t *testing.T) {
	want := unhex("01 a1a2a3a4a5a6a7a8 02 00 0007 012c 0902 1401")
	var back Inputs
	if got := exampleInputs.Append(nil); !bytes.Equal(got, want) || back.Decode(want) != nil || back != exampleInputs {
		t.Errorf("encoded %x, decoded %+v", got, back)
	}
}

func TestSnapshotsHaveTheDocumentedBytes(t *testing.T) {
	want := unhex("01 a1a2a3a4 02 0131 012e 18 0007" +
		"d4 2800 1400 18 fd a5 2800 1800 80 00 05 0000 0000 00 00 05 0000 0000 00 00" +
		"01 012e 2800 1400 18 89 012e")
	var back Snapshot
	got := exampleSnapshot.Append(nil)
	if !bytes.Equal(got, want) || back.Decode(want) != nil || back != exampleSnapshot {
		t.Errorf("encoded %x, decoded %+v", got, back)
	}
}

func TestTheLargestMessagesFitADatagramAndAllocateNothing(t *testing.T) {
	snapshot := Snapshot{EventCount: MaxEvents}
	inputs := Inputs{Count: InputWindow}
	for i := range inputs.Ticks {
		inputs.Ticks[i].Fire = i%2 == 0
	}
	buffer := make([]byte, 0, MaxDatagram)
	allocations := testing.AllocsPerRun(10, func() {
		err := errors.Join(snapshot.Decode(snapshot.Append(buffer)), inputs.Decode(inputs.Append(buffer)))
		if err != nil {
			t.Error(err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestArenasDecodeAsTheyWereEncoded(t *testing.T) {
	for _, arena := range levels.Arenas() {
		var back Request
		message := Encode(Request{Setup: &Setup{Custom: (*Arena)(arena)}})
		if err := json.Unmarshal(message, &back); err != nil || len(message) > MaxRequest ||
			!reflect.DeepEqual((*bikes.Arena)(back.Setup.Custom), arena) {
			t.Errorf("%s: %v", arena.Name, err)
		}
	}
}

func TestUnplayableArenasDoNotDecode(t *testing.T) {
	const rows = `"rows":["........","........","........","........"]`
	for want, message := range map[string]string{
		"differ in length": `{"rows":["........","..."]}`,
		"is 81 by 1":       `{"rows":["` + strings.Repeat("#", 81) + `"]}`,
		"is 1 by 23":       `{"rows":[` + strings.Repeat(`"#",`, 22) + `"#"]}`,
		"and this has 0":   `{` + rows + `}`,
		"needs a free":     `{` + rows + `,"spawns":[[1,1],[-9000000000,9000000000]]}`,
	} {
		if err := json.Unmarshal([]byte(message), new(Arena)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPeerThatDoesNotReadIsDisconnected(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		stream := NewStream(near, MaxRequest)
		defer stream.Close()
		for range 3 * maxUnsent / MaxDatagram {
			stream.Send(make([]byte, MaxDatagram))
		}
		synctest.Wait()
		if _, err := far.Read(make([]byte, 1)); err == nil {
			t.Error("the connection is still open")
		}
	})
}

// FuzzDecode checks that whatever decodes is in range and means the same when encoded again.
func FuzzDecode(f *testing.F) {
	f.Add(exampleInputs.Append(nil))
	f.Add(exampleSnapshot.Append(nil))
	f.Add([]byte(`{"hello":{"version":1,"resume":"a1a2a3a4a5a6a7a8","create":{"seats":2,"rounds":1,"strength":"hard",` +
		`"custom":{"rows":["........","...#....","........","........"],"spawns":[[1,1],[6,2]]}}}}`))
	f.Fuzz(func(t *testing.T, message []byte) {
		var inputs, inputsAgain Inputs
		if inputs.Decode(message) == nil {
			if err := inputsAgain.Decode(inputs.Append(nil)); err != nil || inputsAgain != inputs {
				t.Errorf("%+v became %+v", inputs, inputsAgain)
			}
		}
		var snapshot, snapshotAgain Snapshot
		if snapshot.Decode(message) == nil {
			if err := snapshotAgain.Decode(snapshot.Append(nil)); err != nil || snapshotAgain != snapshot {
				t.Errorf("%+v became %+v", snapshot, snapshotAgain)
			}
		}
		var request, requestAgain Request
		if json.Unmarshal(message, &request) == nil {
			err := json.Unmarshal(Encode(request), &requestAgain)
			if err != nil || !bytes.Equal(Encode(request), Encode(requestAgain)) {
				t.Errorf("%s became %s", Encode(request), Encode(requestAgain))
			}
		}
	})
}
