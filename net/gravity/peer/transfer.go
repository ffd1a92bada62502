package peer

import (
	"maps"
	"math"
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/levels/packet"
)

// outbound is the objects that this side brings. Each is sent until it is acknowledged,
// and from then on refreshed in turn.
type outbound struct {
	objects []gravity.Object
	due     []tick.Count // when to send each next
	acked   int          // all before this have arrived
	turn    int          // the next to refresh
	owed    int          // refreshes, times refreshCycle
}

const never tick.Count = math.MaxInt32

func newOutbound(objects []gravity.Object) *outbound {
	return &outbound{objects: objects, due: make([]tick.Count, len(objects))}
}

func (o *outbound) done() bool { return o.acked == len(o.objects) }

func (o *outbound) acknowledge(have int, got []byte) {
	if o == nil || have > len(o.objects) {
		return
	}
	o.acked = max(o.acked, have)
	for bit := range min(8*len(got), len(o.objects)-have) {
		if got[bit/8]&(1<<(bit%8)) != 0 {
			o.due[have+bit] = never
		}
	}
}

// nextDue returns the first object from i on that should be sent now, if any.
func (o *outbound) nextDue(i int, now tick.Count) (int, bool) {
	for i = max(i, o.acked); i < min(len(o.objects), o.acked+transferWindow); i++ {
		if o.due[i] <= now {
			return i, true
		}
	}
	return i, false
}

func (o *outbound) add(d *draft, i int, dialect gravity.Launcher) bool {
	return d.add(o.objects[i], packet.ID(dialect, playerNumber+1+i))
}

// accrue lets a tick pass, in which a share of the objects comes up for a refresh.
func (o *outbound) accrue() {
	const backlog = 16 * int(refreshCycle)
	o.owed = min(backlog, o.owed+min(len(o.objects), maxRefreshed))
}

func (o *outbound) refresh(d *draft, dialect gravity.Launcher) {
	for o.owed >= int(refreshCycle) && o.add(d, o.turn, dialect) {
		o.turn, o.owed = (o.turn+1)%len(o.objects), o.owed-int(refreshCycle)
	}
}

// inbound is the objects that the partner brings. It grows as they arrive, so that a claim
// to bring many costs nothing.
type inbound struct {
	total    int
	objects  []gravity.Object
	got      []bool
	have     int  // all before this have arrived
	count    int  // how many have arrived
	unusable bool // with ours they are too many for a world
}

// take stores the things that are new, and returns the partner's player if it is among them.
// It stores none, and reports false, if any has an id that the partner does not own.
func (in *inbound) take(things []thing, dialect gravity.Launcher) (player *thing, ok bool) {
	if slices.ContainsFunc(things, func(t thing) bool {
		return in == nil || t.dialect != dialect || t.number > int64(playerNumber+in.total)
	}) {
		return nil, false
	}
	for n := range things {
		if i := int(things[n].number) - playerNumber - 1; i < 0 {
			player = &things[n]
		} else if i < in.have+transferWindow {
			in.store(i, things[n].Object)
		}
	}
	for in != nil && in.have < len(in.got) && in.got[in.have] {
		in.have++
	}
	return player, true
}

func (in *inbound) store(i int, o gravity.Object) {
	for len(in.got) <= i {
		in.objects, in.got = append(in.objects, gravity.Object{}), append(in.got, false)
	}
	if !in.got[i] {
		in.objects[i], in.got[i] = o, true
		in.count++
	}
}

// appendGot appends a bit for each object from the first that is missing.
func (in *inbound) appendGot(bits []byte) []byte {
	for bit, left := 0, in.count-in.have; left > 0; bit++ {
		if bit%8 == 0 {
			bits = append(bits, 0)
		}
		if in.got[in.have+bit] {
			bits[bit/8] |= 1 << (bit % 8)
			left--
		}
	}
	return bits
}

// percent returns how much of both parts has crossed.
func percent(in *inbound, out *outbound) int {
	if in == nil || out == nil {
		return 0
	}
	return 100 * (in.count + out.acked + 1) / (in.total + len(out.objects) + 1)
}

// union returns the host's objects, and those of the guest that are not among them.
func union(hosts, guests []gravity.Object) []gravity.Object {
	fresh := make(map[gravity.Object]bool, len(guests))
	for _, o := range guests {
		fresh[o] = true
	}
	for _, o := range hosts {
		delete(fresh, o)
	}
	return slices.AppendSeq(slices.Clip(hosts), maps.Keys(fresh)) // a world puts them in order
}

// withoutStarts returns extra without the players for which level has a start of its own.
func withoutStarts(extra, level []gravity.Object) []gravity.Object {
	var started [2]bool
	for _, o := range level {
		started[o.Part] = started[o.Part] || o.Kind == gravity.Player
	}
	return slices.DeleteFunc(slices.Clone(extra), func(o gravity.Object) bool { return o.Kind == gravity.Player && started[o.Part] })
}
