package peer

import (
	"math"
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/net/gravity/transport"
)

// transfer is the exchange of the two peers' objects, and the world that they make.
type transfer struct {
	out      *outbound      // nil until it is known what this side brings
	in       *inbound       // nil until the partner has said how much it brings
	world    *gravity.World // nil until both parts are here
	unusable bool           // both are here, and together they are too much for a world
	// bringsOwnPart is set on a guest that has the host's level, and so sends its launcher's part of it.
	// It is decided along with out, and stands until the next decision.
	bringsOwnPart bool
}

// reset discards the objects of both sides.
func (t *transfer) reset() { *t = transfer{bringsOwnPart: t.bringsOwnPart} }

// receive stores the new objects of a packet, and returns the partner's player if it is among them.
// It stores none, and reports false, if any has an id that the partner does not own.
func (t *transfer) receive(r *received, partner gravity.Launcher) (player *transport.Object, ok bool) {
	if t.in == nil && r.IDs > 0 {
		t.in = &inbound{total: r.IDs - transport.PlayerNumber}
	}
	if t.in == nil {
		return nil, len(r.objects) == 0
	}
	lastNumber := int64(transport.PlayerNumber + t.in.total)
	notOwned := func(o transport.Object) bool { return o.Dialect != partner || o.Number > lastNumber }
	if slices.ContainsFunc(r.objects, notOwned) {
		return nil, false
	}
	for i := range r.objects {
		o := &r.objects[i]
		if o.Number == transport.PlayerNumber {
			player = o
		} else {
			t.in.store(int(o.Number)-transport.PlayerNumber-1, o.Object)
		}
	}
	t.in.advanceWindow()
	return player, true
}

// percent returns how much of both parts has arrived.
func (t *transfer) percent() int {
	if t.in == nil || t.out == nil {
		return 0
	}
	return 100 * (t.in.count + t.out.acked + 1) / (t.in.total + len(t.out.objects) + 1)
}

// outbound is the objects that this side brings. Each is sent until it is acknowledged,
// and from then on refreshed in turn.
type outbound struct {
	objects []gravity.Object
	dueAt   []tick.Count // when to send each next; never, once it is acknowledged out of order
	acked   int          // all before this index have arrived

	nextRefresh   int // an index
	refreshCredit int // each refresh costs refreshCycle of it
}

const never tick.Count = math.MaxInt32

func newOutbound(objects []gravity.Object) *outbound {
	return &outbound{objects: objects, dueAt: make([]tick.Count, len(objects))}
}

func (o *outbound) allAcked() bool { return o.acked == len(o.objects) }

// acknowledge takes in the Have and Got of a report.
func (o *outbound) acknowledge(have int, got []byte) {
	if have > len(o.objects) {
		return
	}
	o.acked = max(o.acked, have)
	for bit := range min(8*len(got), len(o.objects)-have) {
		if got[bit/8]&(1<<(bit%8)) != 0 {
			o.dueAt[have+bit] = never
		}
	}
}

// nextDue returns the first index, at or after from, of an object that should be sent now.
func (o *outbound) nextDue(from int, now tick.Count) (index int, found bool) {
	windowEnd := min(len(o.objects), o.acked+transferWindow)
	for i := max(from, o.acked); i < windowEnd; i++ {
		if o.dueAt[i] <= now {
			return i, true
		}
	}
	return 0, false
}

// scheduleRefreshes makes one tick's share of the objects due for a refresh.
func (o *outbound) scheduleRefreshes() {
	const maxBacklog = 16 // objects
	o.refreshCredit += min(len(o.objects), maxRefreshed)
	o.refreshCredit = min(o.refreshCredit, maxBacklog*int(refreshCycle))
}

// addRefreshes adds to a packet as many of the objects that are due for a refresh as fit.
func (o *outbound) addRefreshes(builder *packetBuilder, me gravity.Launcher) {
	for o.refreshCredit >= int(refreshCycle) && builder.AddObject(me, o.objects, o.nextRefresh) {
		o.nextRefresh = (o.nextRefresh + 1) % len(o.objects)
		o.refreshCredit -= int(refreshCycle)
	}
}

// inbound is the objects that the partner brings. Its slices grow as they arrive, so that
// a claim to bring many costs no memory.
type inbound struct {
	total   int
	objects []gravity.Object
	got     []bool // by index
	have    int    // all before this index have arrived
	count   int    // how many have arrived
}

func (in *inbound) complete() bool { return in.have >= in.total }

// store keeps an object, unless it has arrived before or is beyond the window.
func (in *inbound) store(index int, o gravity.Object) {
	if index >= in.have+transferWindow {
		return
	}
	for len(in.got) <= index {
		in.objects = append(in.objects, gravity.Object{})
		in.got = append(in.got, false)
	}
	if !in.got[index] {
		in.objects[index] = o
		in.got[index] = true
		in.count++
	}
}

// advanceWindow moves have up to the first object that is missing.
func (in *inbound) advanceWindow() {
	for in.have < len(in.got) && in.got[in.have] {
		in.have++
	}
}

// appendGotBits appends a bit for each object from the first that is missing to the last that has arrived.
func (in *inbound) appendGotBits(bits []byte) []byte {
	remaining := in.count - in.have
	for bit := 0; remaining > 0; bit++ {
		if bit%8 == 0 {
			bits = append(bits, 0)
		}
		if in.got[in.have+bit] {
			bits[bit/8] |= 1 << (bit % 8)
			remaining--
		}
	}
	return bits
}
