package gravity

import (
	"errors"
	"fmt"

	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Limits on a level, both parts together.
const (
	MaxObjects    = 100_000
	BitsetSize    = 256 // gems, and likewise panes of glass
	MaxCircuits   = 32
	MaxCoordinate = 10_000 * fixed.One // from the origin, along each axis
	MinPeriod     = tick.Second / 2
	MaxPeriod     = 60 * tick.Second
	// MaxMotionSpeed is the fastest that an object may move along an axis, in metres a second.
	MaxMotionSpeed = 30
)

// Facing is the direction in which a spike points.
type Facing uint8

// The facings, in quarter turns anticlockwise.
const (
	Up Facing = iota
	Left
	Down
	Right
)

// Circuit links levers and plates to doors and bridges. It is below MaxCircuits.
type Circuit uint8

// Motion moves an object from its position by Travel and back at a steady speed, once
// every Period. At tick 0 it is Phase into that trip. The zero value is no motion.
type Motion struct {
	Travel        fixed.Vec
	Period, Phase tick.Count
}

// Offset returns how far from its position the object is at a tick.
func (m Motion) Offset(now tick.Count) fixed.Vec {
	if m.Period == 0 {
		return fixed.Vec{}
	}
	period := int64(m.Period)
	intoTrip := ((int64(now)+int64(m.Phase))%period + period) % period
	progress := 2 * min(intoTrip, period-intoTrip) // from 0 at the near end to period at the far end
	return fixed.Vec{
		X: fixed.Num(int64(m.Travel.X) * progress / period),
		Y: fixed.Num(int64(m.Travel.Y) * progress / period),
	}
}

func (m Motion) check() error {
	if m == (Motion{}) {
		return nil
	}
	if m.Period < MinPeriod || m.Period > MaxPeriod {
		return fmt.Errorf("a trip there and back must take from %v to %v", MinPeriod.Duration(), MaxPeriod.Duration())
	}
	maxTravel := MaxMotionSpeed * fixed.One / fixed.Num(2*tick.Second) * fixed.Num(m.Period)
	if !within(m.Travel, maxTravel) {
		return fmt.Errorf("it moves faster than %d metres a second", MaxMotionSpeed)
	}
	return nil
}

// Object is one thing in a level.
type Object struct {
	Kind    Kind
	Part    Launcher // whose part of the level it is in; for a Player, also who starts there
	Facing  Facing
	Circuit Circuit
	Box     fixed.Box
	Motion  Motion
}

// Check returns why o cannot be part of a world, or nil.
func (o Object) Check() error {
	switch {
	case o.Kind >= KindCount || o.Part > Unreal || o.Facing > Right:
		return errors.New("its kind, part or facing is unknown")
	case o.Circuit >= MaxCircuits:
		return fmt.Errorf("there are only %d circuits", MaxCircuits)
	case !within(o.Box.Min, MaxCoordinate) || !within(o.Box.Max, MaxCoordinate):
		return fmt.Errorf("it is more than %d metres from the origin", MaxCoordinate/fixed.One)
	case o.Box.Min.X >= o.Box.Max.X || o.Box.Min.Y >= o.Box.Max.Y:
		return errors.New("it has no width or no height")
	case o.Motion != Motion{} && !kinds[o.Kind].HasMotion:
		return fmt.Errorf("a %s cannot move", o.Kind)
	}
	return o.Motion.check()
}

// Extent returns the box that holds o wherever it moves.
func (o Object) Extent() fixed.Box { return o.Box.Union(o.Box.Move(o.Motion.Travel)) }

// within reports whether neither coordinate of v is further from 0 than limit.
func within(v fixed.Vec, limit fixed.Num) bool {
	return -limit <= v.X && v.X <= limit && -limit <= v.Y && v.Y <= limit
}

// Level is both parts of a world, before play.
type Level struct {
	Name    string // the key of saved progress
	Title   string
	Hint    string // one line, shown in play
	Objects []Object
}

// CheckObjects returns why objects cannot make a world, or nil.
func CheckObjects(objects []Object) error {
	if len(objects) > MaxObjects {
		return fmt.Errorf("a level holds at most %d objects", MaxObjects)
	}
	var counts [effectCount]int
	for _, o := range objects {
		if err := o.Check(); err != nil {
			return fmt.Errorf("bad object: %w", err)
		}
		effect := kinds[o.Kind].Effect
		counts[effect]++
		if counts[effect] > BitsetSize && effect.usesBitset() {
			return fmt.Errorf("a level holds at most %d objects of the kind %s", BitsetSize, o.Kind)
		}
	}
	return nil
}
