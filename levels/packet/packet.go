// Package packet is the JSON of the original jam game, and the conversion between its two
// dialects and our objects. Level files and the peer protocol both use it.
//
// Unity sends right and up as X and Y, in metres. Unreal sends them as Y and Z, in
// centimetres. Positions are centres, sizes are scales of a 1 m box, and the sign of an id
// tells the dialect: Unity counts 1, 2, 3 and Unreal -1, -2, -3.
package packet

import (
	"errors"
	"fmt"
	"math"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// Packet is the three fields that every packet has.
type Packet struct {
	GravityDirection int32    `json:"gravityDirection"`
	PacketID         int64    `json:"packetId"`
	Objects          []Object `json:"jsonPackages"`
}

// Object is one entry of a packet. The original clients ignore the fields after Type.
type Object struct {
	PositionX float64 `json:"positionX"`
	PositionY float64 `json:"positionY"`
	PositionZ float64 `json:"positionZ"`
	Angle     float64 `json:"angle"`
	ScaleX    float64 `json:"scaleX"`
	ScaleY    float64 `json:"scaleY"`
	ScaleZ    float64 `json:"scaleZ"`
	ID        int32   `json:"id"`
	Type      string  `json:"type"`

	Part    string     `json:"part,omitzero"` // only where it is not the dialect's launcher
	Circuit uint8      `json:"circuit,omitzero"`
	Travel  [2]float64 `json:"travel,omitzero"` // right and up, in metres in both dialects
	Period  tick.Count `json:"period,omitzero"`
	Phase   tick.Count `json:"phase,omitzero"`
}

// The triangle of a spike at scale 1, in metres. Its position is not its centre, but a point
// spikeBaseOffset above its base.
const (
	spikeWidth      = 2.0
	spikeHeight     = 2.8
	spikeBaseOffset = 1.1
)

// roundingTolerance is how far a length in metres can be off and still round to the same fixed.Num.
const roundingTolerance = 0.499 / float64(fixed.One)

const centimetresPerMetre = 100

// maxSlant is how many degrees from a quarter turn still count as one.
const maxSlant = 1

var errOutOfRange = fmt.Errorf("a number is missing, or beyond %d metres", gravity.MaxCoordinate/fixed.One)

// ID returns the id of the nth object, counted from 1, in a dialect.
func ID(dialect gravity.Launcher, n int) int32 {
	if dialect == gravity.Unreal {
		return int32(-n)
	}
	return int32(n)
}

// StartingFlips returns the gravityDirection that an original client starts with.
func StartingFlips(dialect gravity.Launcher) int32 {
	if dialect == gravity.Unity {
		return 1
	}
	return 0
}

// Dialect returns the dialect that the id of w implies.
func (w *Object) Dialect() gravity.Launcher {
	if w.ID < 0 {
		return gravity.Unreal
	}
	return gravity.Unity
}

// Number returns the n that ID was given, which is the absolute value of the id.
func (w *Object) Number() int64 { return max(int64(w.ID), -int64(w.ID)) }

// Slanted reports whether the angle of w is not a multiple of 90 degrees.
func (w *Object) Slanted() bool { return math.Abs(math.Remainder(w.Angle, 90)) > maxSlant }

// Encode returns o in the dialect of id. Decoding the result gives exactly o.
func Encode(o gravity.Object, id int32) Object {
	w := Object{
		ID:      id,
		Type:    o.Kind.Spec().WireType,
		Circuit: uint8(o.Circuit),
		Travel:  Metres(o.Motion.Travel),
		Period:  o.Motion.Period,
		Phase:   o.Motion.Phase,
	}
	if o.Part != w.Dialect() {
		w.Part = o.Part.String()
	}
	right := (o.Box.Min.X + o.Box.Max.X).Float() / 2
	up := -(o.Box.Min.Y + o.Box.Max.Y).Float() / 2
	width, height := o.Box.Size().X.Float(), o.Box.Size().Y.Float()
	if o.Kind.Spec().HasFacing {
		if isSideways(o.Facing) {
			width, height = height, width
		}
		width = fewestDecimals(width/spikeWidth, roundingTolerance/spikeWidth)
		height = fewestDecimals(height/spikeHeight, roundingTolerance/spikeHeight)
		dx, dy := spikeCentreOffset(o.Facing, height)
		right, up = right-dx, up-dy
		w.Angle = 90 * float64(o.Facing)
	} else {
		width = fewestDecimals(width, roundingTolerance)
		height = fewestDecimals(height, roundingTolerance)
	}
	if w.Dialect() == gravity.Unity {
		w.PositionX = fewestDecimals(right, roundingTolerance)
		w.PositionY = fewestDecimals(up, roundingTolerance)
		w.ScaleX, w.ScaleY, w.ScaleZ = width, height, 1
		return w
	}
	if w.Angle > 180 {
		w.Angle -= 360
	}
	w.PositionY = fewestDecimals(centimetresPerMetre*right, centimetresPerMetre*roundingTolerance)
	w.PositionZ = fewestDecimals(centimetresPerMetre*up, centimetresPerMetre*roundingTolerance)
	w.ScaleX, w.ScaleY, w.ScaleZ = 1, width, height
	return w
}

// Decode returns w as an object that passes its Check, turned to the nearest quarter turn.
func (w *Object) Decode() (o gravity.Object, err error) {
	var known bool
	o.Kind, known = gravity.KindOfWireType(w.Type)
	if !known {
		return o, fmt.Errorf("the type %.40q is unknown", w.Type)
	}
	if w.ID == 0 {
		return o, errors.New("it needs an id: above 0 in Unity's dialect, below 0 in Unreal's")
	}
	o.Part = w.Dialect()
	if w.Part == o.Part.Other().String() {
		o.Part = o.Part.Other()
	} else if w.Part != "" && w.Part != o.Part.String() {
		return o, fmt.Errorf("the part %.40q is neither unity nor unreal", w.Part)
	}
	if o.Kind.Spec().HasCircuit {
		o.Circuit = gravity.Circuit(w.Circuit)
	}
	travel, ok := Vec(w.Travel)
	if !ok {
		return o, errOutOfRange
	}
	o.Motion = gravity.Motion{Travel: travel, Period: w.Period, Phase: w.Phase}
	if err := w.decodeGeometry(&o); err != nil {
		return o, err
	}
	return o, o.Check()
}

// decodeGeometry sets the box and facing of o.
func (w *Object) decodeGeometry(o *gravity.Object) error {
	right, up := w.PositionX, w.PositionY
	width, height := w.ScaleX, w.ScaleY
	if w.Dialect() == gravity.Unreal {
		right, up = w.PositionY/centimetresPerMetre, w.PositionZ/centimetresPerMetre
		width, height = w.ScaleY, w.ScaleZ
	}
	if !inRange(right, up, width, height, w.Angle) {
		return errOutOfRange
	}
	quarterTurns := int(math.Round(w.Angle / 90))
	facing := gravity.Facing(quarterTurns & 3) // modulo 4, also for a negative angle
	if o.Kind.Spec().HasFacing {
		if height < 0 { // a negative scale mirrors the spike
			facing = (facing + 2) & 3
		}
		dx, dy := spikeCentreOffset(facing, math.Abs(height))
		right, up = right+dx, up+dy
		width, height = width*spikeWidth, height*spikeHeight
		o.Facing = facing
	}
	if isSideways(facing) {
		width, height = height, width
	}
	size := fixed.Vec{X: fixed.FromFloat(width).Abs(), Y: fixed.FromFloat(height).Abs()}
	corner := fixed.Vec{X: fixed.FromFloat(right - size.X.Float()/2), Y: fixed.FromFloat(-up - size.Y.Float()/2)}
	o.Box = fixed.Box{Min: corner, Max: corner.Add(size)}
	return nil
}

// Metres returns v as right and up, with just the digits that Vec needs to restore it.
func Metres(v fixed.Vec) [2]float64 {
	return [2]float64{fewestDecimals(v.X.Float(), roundingTolerance), fewestDecimals(-v.Y.Float(), roundingTolerance)}
}

// Vec is the inverse of Metres. It reports false for NaN, or a number too large for a level.
func Vec(m [2]float64) (fixed.Vec, bool) {
	if !inRange(m[0], m[1]) {
		return fixed.Vec{}, false
	}
	return fixed.Vec{X: fixed.FromFloat(m[0]), Y: fixed.FromFloat(-m[1])}, true
}

// spikeCentreOffset returns how far right and up the centre of a spike is from its position.
func spikeCentreOffset(f gravity.Facing, scale float64) (right, up float64) {
	distance := (spikeHeight/2 - spikeBaseOffset) * scale
	switch f {
	case gravity.Up:
		return 0, distance
	case gravity.Down:
		return 0, -distance
	case gravity.Left:
		return -distance, 0
	default:
		return distance, 0
	}
}

func isSideways(f gravity.Facing) bool { return f == gravity.Left || f == gravity.Right }

// inRange reports whether all numbers are finite and far from overflowing a fixed.Num.
func inRange(numbers ...float64) bool {
	for _, n := range numbers {
		if math.IsNaN(n) || math.Abs(n) > 2*gravity.MaxCoordinate.Float() {
			return false
		}
	}
	return true
}

// fewestDecimals returns the number with the fewest decimals that is within tolerance of n.
func fewestDecimals(n, tolerance float64) float64 {
	for scale := 1.0; ; scale *= 10 {
		rounded := math.Round(n*scale) / scale
		if math.Abs(rounded-n) < tolerance {
			return rounded + 0 // adding 0 turns -0 into 0
		}
	}
}
