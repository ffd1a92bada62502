package peer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels/packet"
)

// message is one datagram between peers: the original packet, and the fields that we add.
type message struct {
	packet.Packet

	// Before pairing.
	Hello  *hello  `json:"hello,omitzero"`
	Answer *answer `json:"answer,omitzero"`
	Probe  string  `json:"probe,omitzero"`
	Status *Status `json:"status,omitzero"`
	Call   string  `json:"call,omitzero"` // the id of a guest whom the host no longer hears

	// After it.
	Token string `json:"token,omitzero"`
	Epoch uint32 `json:"epoch,omitzero"`
	Room  *room  `json:"room,omitzero"`
	IDs   int    `json:"ids,omitzero"` // how many the sender has, each of which this refreshes
	Bye   bool   `json:"bye,omitzero"`
	report
}

// hello asks a host for a seat.
type hello struct {
	Version int    `json:"version"`
	Nonce   string `json:"nonce"`
	Name    string `json:"name"`
	Cookie  string `json:"cookie,omitzero"`
	// ID stays the same for as long as the guest runs, whatever its nonce and address.
	ID string `json:"id,omitzero"`
	// A guest that was cut off in play says where it was.
	Level    string `json:"level,omitzero"`
	Launcher string `json:"launcher,omitzero"`
}

// answer is a host's reply to a hello. With no cookie it is a refusal.
type answer struct {
	Version int    `json:"version"`
	Nonce   string `json:"nonce"`
	Cookie  string `json:"cookie,omitzero"`
	Asking  bool   `json:"asking,omitzero"`  // the host's player has yet to decide
	Refused bool   `json:"refused,omitzero"` // the host's player said no
}

// room is what the host has decided for an epoch.
type room struct {
	Name     string `json:"name"`     // the host's
	Launcher string `json:"launcher"` // the host's
	Level    string `json:"level"`
	Title    string `json:"title"`
	Hint     string `json:"hint,omitzero"`
	Next     bool   `json:"next,omitzero"`
	Part     string `json:"part"`     // a digest of the guest's part of the level
	Transfer uint32 `json:"transfer"` // the epoch in which the objects last changed
	Wait     bool   `json:"wait,omitzero"`
	Resume   bool   `json:"resume,omitzero"`
}

// stage is how far a peer has come in an epoch. A message with a stage is a report.
type stage string

const (
	stageReceiving stage = "receiving"
	stageLoaded    stage = "loaded"
	stagePlaying   stage = "playing"
)

// report is the whole state of its sender, so the newest makes all others needless.
type report struct {
	Stage  stage              `json:"stage,omitzero"`
	Echo   [2]int64           `json:"echo,omitzero"` // the newest report received, and milliseconds since
	Ready  bool               `json:"ready,omitzero"`
	Brings bool               `json:"brings,omitzero"` // the guest has its own part of the level
	Ask    model.GuestRequest `json:"ask,omitzero"`
	Have   int                `json:"have,omitzero"` // objects received without a gap
	Got    []byte             `json:"got,omitempty"` // a bit for each of those that follow

	Now      tick.Count       `json:"now,omitzero"`
	Levers   gravity.Circuits `json:"levers,omitzero"`
	Gems     []byte           `json:"gems,omitempty"`
	Broken   []byte           `json:"broken,omitempty"`
	Arrived  [2]bool          `json:"arrived,omitzero"`
	Hold     uint32           `json:"hold,omitzero"` // the version of the next two
	Plates   gravity.Circuits `json:"plates,omitzero"`
	Crumbles [][2]int32       `json:"crumbles,omitempty"`
	Mark     [2]float64       `json:"mark,omitzero"`
	Signal   bool             `json:"signal,omitzero"`
	Body     bodyReport       `json:"body,omitzero"`
	Resume   *resumption      `json:"resume,omitzero"`
	// Unconfirmed is a sender that has completed the level, and has not heard that its partner has.
	Unconfirmed bool `json:"unconfirmed,omitzero"`
}

// bodyReport goes with the player's entry in the packet, which has its position.
type bodyReport struct {
	Velocity   [2]float64    `json:"velocity,omitzero"`
	Steer      gravity.Steer `json:"steer,omitzero"`
	Checkpoint [2]float64    `json:"checkpoint,omitzero"`
	Deaths     int32         `json:"deaths,omitzero"`
	Dead       tick.Count    `json:"dead,omitzero"`
	Airborne   bool          `json:"airborne,omitzero"`
	Waiting    bool          `json:"waiting,omitzero"`
	Riding     int32         `json:"riding,omitzero"`
}

// resumption is what a peer remembers of a partner who may have been restarted.
type resumption struct {
	Checkpoint [2]float64 `json:"checkpoint"`
	Deaths     int32      `json:"deaths"`
	Hold       uint32     `json:"hold"`
}

// received is a message that has passed its checks.
type received struct {
	message // without Objects
	things  []thing
	from    netip.AddrPort
	size    int
	at      time.Time
	// untrusted is a hello or a probe from an address that Options.Trusted does not cover.
	untrusted bool
}

// thing is a decoded entry of a packet.
type thing struct {
	gravity.Object
	number  int64
	dialect gravity.Launcher
}

var errOutOfRange = errors.New("a value is out of range")

// parser turns datagrams into messages. One goroutine uses it.
type parser struct {
	// classic reads only the original fields, and skips a bad object where a peer's
	// whole packet would be dropped.
	classic bool
	scratch []packet.Object
}

// parse fills r, whose slices it reuses, and returns how many objects it skipped.
func (p *parser) parse(data []byte, r *received) (skipped int, err error) {
	*r = received{things: r.things[:0], size: len(data)}
	r.Objects, r.GravityDirection = p.scratch[:0], -1 // which a packet must overwrite
	if p.classic {
		err = json.Unmarshal(data, &r.Packet)
	} else {
		err = json.Unmarshal(data, &r.message)
	}
	p.scratch, r.Objects = r.Objects, nil
	if err != nil {
		return 0, err
	}
	if !r.inRange() {
		return 0, errOutOfRange
	}
	for i := range p.scratch {
		w := &p.scratch[i]
		switch o, err := w.Decode(); {
		case err == nil:
			r.things = append(r.things, thing{o, w.Number(), w.Dialect()})
		case p.classic:
			skipped++
		default:
			return 0, err
		}
	}
	return skipped, nil
}

func (m *message) inRange() bool {
	const marksBytes = gravity.BitsetSize / 8
	velocity, finite := packet.Vec(m.Body.Velocity)
	return counts(m.GravityDirection, int32(m.Now), m.Body.Deaths, m.Body.Riding) && m.PacketID >= 0 &&
		m.IDs >= 0 && m.IDs <= maxIDs && m.Have >= 0 && len(m.Got) <= transferWindow/8 &&
		len(m.Gems) <= marksBytes && len(m.Broken) <= marksBytes && len(m.Crumbles) <= len(gravity.BodyEffects{}.Crumbles) &&
		finite && max(velocity.X.Abs(), velocity.Y.Abs()) <= fixed.One && places(m.Mark, m.Body.Checkpoint) &&
		m.Body.Steer >= gravity.GoLeft && m.Body.Steer <= gravity.GoRight &&
		m.Body.Dead >= 0 && m.Body.Dead <= gravity.DeathTime &&
		(m.Resume == nil || counts(m.Resume.Deaths) && places(m.Resume.Checkpoint))
}

func counts(values ...int32) bool {
	return slices.Min(values) >= 0 && slices.Max(values) <= maxCounter
}

func places(points ...[2]float64) bool {
	return !slices.ContainsFunc(points, func(p [2]float64) bool {
		_, ok := packet.Vec(p)
		return !ok
	})
}

// vec converts a point that inRange has passed.
func vec(p [2]float64) fixed.Vec {
	v, _ := packet.Vec(p)
	return v
}

// appendMarks appends the bits of marks, lowest first, without trailing zero bytes.
func appendMarks(b []byte, marks gravity.Bitset) []byte {
	for _, word := range marks {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	return bytes.TrimRight(b, "\x00")
}

func marksOf(b []byte) (marks gravity.Bitset) {
	for i, bits := range b {
		marks[i/8] |= uint64(bits) << (i % 8 * 8)
	}
	return marks
}

// launcherNamed is the inverse of Launcher.String.
func launcherNamed(name string) gravity.Launcher {
	if name == gravity.Unreal.String() {
		return gravity.Unreal
	}
	return gravity.Unity
}
