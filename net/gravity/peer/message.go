package peer

import (
	"bytes"
	"encoding/binary"
	"strings"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels/packet"
	"flipfire/net/gravity/transport"
)

// message is one datagram between peers: the original packet, and the fields that we add.
// Fields here are named as they are on the wire, and in docs/gravity-protocol.md.
type message struct {
	packet.Packet

	// Without a pairing.
	Hello  *hello  `json:"hello,omitzero"`
	Answer *answer `json:"answer,omitzero"`
	Probe  string  `json:"probe,omitzero"` // a nonce, which the reply repeats
	Status *Status `json:"status,omitzero"`
	Call   string  `json:"call,omitzero"` // the id of a guest that has fallen silent

	// In a pairing.
	Token string      `json:"token,omitzero"`
	Epoch uint32      `json:"epoch,omitzero"`
	Setup *epochSetup `json:"room,omitzero"`
	IDs   int         `json:"ids,omitzero"` // how many the sender has, its player included
	Bye   bool        `json:"bye,omitzero"`
	report
}

// packetBuilder encodes a message and its objects.
type packetBuilder = transport.Builder[message]

// hello asks a host for a seat.
type hello struct {
	Version int    `json:"version"`
	Nonce   string `json:"nonce"`
	Name    string `json:"name"`
	Cookie  string `json:"cookie,omitzero"`
	// ID stays the same for as long as the guest runs, whatever its nonce and address.
	ID string `json:"id,omitzero"`
	// A guest that was disconnected in play says what it was playing, in case the host has been restarted.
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

// epochSetup is what the host has decided for an epoch. The protocol calls it "room".
type epochSetup struct {
	Name     string `json:"name"`     // the host's
	Launcher string `json:"launcher"` // the host's
	Level    string `json:"level"`
	Title    string `json:"title"`
	Hint     string `json:"hint,omitzero"`
	Next     bool   `json:"next,omitzero"`   // another level follows this one
	Part     string `json:"part"`            // a digest of the guest's part of the level
	Transfer uint32 `json:"transfer"`        // the epoch in which the objects last changed
	Wait     bool   `json:"wait,omitzero"`   // players who were in a level go to the waiting room
	Resume   bool   `json:"resume,omitzero"` // keep the attempt in progress, if there is one
}

// stage is how far a peer has come in an epoch.
type stage string

const (
	stageReceiving stage = "receiving"
	stageLoaded    stage = "loaded"
	stagePlaying   stage = "playing"
)

// report is the whole state of its sender, so the newest replaces all others.
type report struct {
	Stage        stage              `json:"stage,omitzero"`
	Echo         [2]int64           `json:"echo,omitzero"` // the newest report received, and milliseconds since
	Ready        bool               `json:"ready,omitzero"`
	SendsOwnPart bool               `json:"brings,omitzero"` // the guest will send its own part of the level
	Request      model.GuestRequest `json:"ask,omitzero"`
	AckedCount   int                `json:"have,omitzero"` // objects received without a gap
	AckBits      []byte             `json:"got,omitempty"` // a bit for each of those that follow

	Now            tick.Count       `json:"now,omitzero"`
	Levers         gravity.Circuits `json:"levers,omitzero"`
	Gems           []byte           `json:"gems,omitempty"`
	Broken         []byte           `json:"broken,omitempty"`
	Arrived        [2]bool          `json:"arrived,omitzero"`
	EffectsVersion uint32           `json:"hold,omitzero"` // the version of Plates and Crumbles
	Plates         gravity.Circuits `json:"plates,omitzero"`
	Crumbles       [][2]int32       `json:"crumbles,omitempty"`
	Mark           [2]float64       `json:"mark,omitzero"`
	Signal         bool             `json:"signal,omitzero"`
	Body           bodyReport       `json:"body,omitzero"`
	Resume         *resumeReport    `json:"resume,omitzero"`
	// Unconfirmed is set by a sender that has completed the level, until its partner reports the same.
	Unconfirmed bool `json:"unconfirmed,omitzero"`
}

// flipCount returns the sender's count of flips, which the original packet calls gravityDirection.
func (m *message) flipCount() uint32 { return uint32(m.GravityDirection) }

// isReport is false for the zero report, which messages of other kinds have.
func (r *report) isReport() bool { return r.Stage != "" }

func (r *report) bothArrived() bool { return r.Arrived == [2]bool{true, true} }

// bodyReport goes with the player's entry in the packet, which has its position.
type bodyReport struct {
	Velocity     [2]float64    `json:"velocity,omitzero"`
	Steer        gravity.Steer `json:"steer,omitzero"`
	Checkpoint   [2]float64    `json:"checkpoint,omitzero"`
	Deaths       int32         `json:"deaths,omitzero"`
	RespawnTicks tick.Count    `json:"dead,omitzero"`
	Airborne     bool          `json:"airborne,omitzero"`
	Waiting      bool          `json:"waiting,omitzero"`
	Riding       int32         `json:"riding,omitzero"`
}

// resumeReport is what the sender last knew of the receiver, which needs it if it has been restarted.
type resumeReport struct {
	Checkpoint     [2]float64 `json:"checkpoint"`
	Deaths         int32      `json:"deaths"`
	EffectsVersion uint32     `json:"hold"`
}

// appendBitset appends the bits of set, lowest first, without trailing zero bytes.
func appendBitset(b []byte, set gravity.Bitset) []byte {
	for _, word := range set {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	return bytes.TrimRight(b, "\x00")
}

// parseBitset is the inverse of appendBitset. B must fit a Bitset.
func parseBitset(b []byte) gravity.Bitset {
	var set gravity.Bitset
	for i, bits := range b {
		set[i/8] |= uint64(bits) << (i % 8 * 8)
	}
	return set
}

// parseLauncher is the inverse of Launcher.String. An unknown name is Unity.
func parseLauncher(name string) gravity.Launcher {
	if name == gravity.Unreal.String() {
		return gravity.Unreal
	}
	return gravity.Unity
}

// clipText returns s as clean text of at most limit characters and twice as many bytes in JSON,
// so that the message it goes in always fits a datagram.
func clipText(s string, limit int) string {
	s = text.Clean(s, limit)
	escapes := strings.Count(s, `"`) + strings.Count(s, `\`)
	s = s[:min(len(s), 2*limit-escapes)]
	return strings.ToValidUTF8(s, "") // the cut may have split a character
}
