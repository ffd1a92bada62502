package fixed

// Box is an axis-aligned rectangle that includes Min and excludes Max.
type Box struct{ Min, Max Vec }

// BoxAt returns the box of the given size around centre.
func BoxAt(centre, size Vec) Box {
	corner := centre.Sub(Vec{size.X / 2, size.Y / 2})
	return Box{corner, corner.Add(size)}
}

// Size returns the width and height of b.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Centre returns the middle of b, such that BoxAt(b.Centre(), b.Size()) is b.
func (b Box) Centre() Vec { return b.Min.Add(Vec{b.Size().X / 2, b.Size().Y / 2}) }

// Move returns b displaced by v.
func (b Box) Move(v Vec) Box { return Box{b.Min.Add(v), b.Max.Add(v)} }

// Grow returns b with a margin on every side.
func (b Box) Grow(margin Num) Box {
	return Box{b.Min.Sub(Vec{margin, margin}), b.Max.Add(Vec{margin, margin})}
}

// Union returns the smallest box around b and c.
func (b Box) Union(c Box) Box {
	return Box{
		Vec{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)},
		Vec{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)},
	}
}

// Overlaps reports whether b and c share any area. Boxes that only touch do not.
func (b Box) Overlaps(c Box) bool { return b.overlapsX(c) && b.overlapsY(c) }

func (b Box) overlapsX(c Box) bool { return b.Min.X < c.Max.X && c.Min.X < b.Max.X }
func (b Box) overlapsY(c Box) bool { return b.Min.Y < c.Max.Y && c.Min.Y < b.Max.Y }

// SweepX returns how much of the sideways move dx b can make before it meets wall.
// A wall that b already overlaps does not stop it.
func (b Box) SweepX(dx Num, wall Box) Num {
	if !b.overlapsY(wall) {
		return dx
	}
	return clip(dx, wall.Max.X-b.Min.X, wall.Min.X-b.Max.X)
}

// SweepY is SweepX for a move up or down.
func (b Box) SweepY(dy Num, wall Box) Num {
	if !b.overlapsX(wall) {
		return dy
	}
	return clip(dy, wall.Max.Y-b.Min.Y, wall.Min.Y-b.Max.Y)
}

// clip shortens a move, given the offsets at which it would touch a wall behind or ahead.
func clip(move, behind, ahead Num) Num {
	switch {
	case ahead >= 0:
		return min(move, ahead)
	case behind <= 0:
		return max(move, behind)
	}
	return move
}
