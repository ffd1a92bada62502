// Package fixed is integer geometry, so that every machine simulates alike.
//
// Lengths are in metres. X grows to the right and Y grows downwards, as on a screen,
// where a metre is two columns or one row. Results round towards zero, so that
// mirrored motion gives mirrored results.
package fixed

import "math"

// Num is a number in fixed point, with twelve bits after the point.
type Num int32

const (
	// One is a metre, or the ratio 1.
	One Num = 1 << 12
	// Column is the width of a terminal cell.
	Column = One / 2
	// Row is the height of a terminal cell.
	Row = One
)

// FromFloat returns the Num nearest to f, which the caller has checked to be in range.
// It is for files and packets: rules never use floats.
func FromFloat(f float64) Num { return Num(math.Round(f * float64(One))) }

// Float returns n exactly.
func (n Num) Float() float64 { return float64(n) / float64(One) }

// Mul returns n times m.
func (n Num) Mul(m Num) Num { return Num(int64(n) * int64(m) / int64(One)) }

// Div returns n over m.
func (n Num) Div(m Num) Num { return Num(int64(n) * int64(One) / int64(m)) }

// Abs returns n without its sign.
func (n Num) Abs() Num { return max(n, -n) }

// Floor returns the index of the cell of the given size that holds n.
func (n Num) Floor(cell Num) int {
	if n < 0 {
		n -= cell - 1
	}
	return int(n / cell)
}

// Toward returns n moved to target by at most step.
func (n Num) Toward(target, step Num) Num { return n + max(-step, min(step, target-n)) }
