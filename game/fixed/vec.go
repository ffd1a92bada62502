package fixed

import "math"

// Vec is a point or a displacement.
type Vec struct{ X, Y Num }

// Add returns v plus w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v minus w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times n.
func (v Vec) Scale(n Num) Vec { return Vec{v.X.Mul(n), v.Y.Mul(n)} }

// Len returns the length of v. IEEE 754 fixes the result of a square root, so it is the same everywhere.
func (v Vec) Len() Num {
	return Num(math.Sqrt(float64(int64(v.X)*int64(v.X) + int64(v.Y)*int64(v.Y))))
}
