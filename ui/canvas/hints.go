package canvas

import "slices"

// Hint is a key and what it does.
type Hint struct{ Key, Action string }

// Hints draws hints in the middle of row y. If they do not fit, it drops hints from the end,
// but always keeps the last one.
func (c Canvas) Hints(y int, hints []Hint) {
	const gap = 2
	width := -gap
	for _, hint := range hints {
		width += gap + Width(hint.Key) + 1 + Width(hint.Action)
	}
	n := len(hints)
	if width > c.Width && n > 1 {
		c.Hints(y, slices.Concat(hints[:n-2], hints[n-1:]))
		return
	}
	x := (c.Width - width) / 2
	for _, hint := range hints {
		x = c.Text(x, y, hint.Key, Plain.Bold())
		x = c.Text(x+1, y, hint.Action, Dim.Style()) + gap
	}
}
