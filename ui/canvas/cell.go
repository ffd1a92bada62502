package canvas

// Cell is a character and its style, packed into one word so that two frames compare in a microsecond.
type Cell uint32

const runeBits = 21

// rightHalf is the rune in the cell under the right half of a wide character.
const rightHalf rune = 0

func newCell(r rune, s Style) Cell { return Cell(r) | Cell(s)<<runeBits }

// Rune returns the character. It is 0 if c IsRightHalf, and not a valid rune if c IsCluster.
func (c Cell) Rune() rune { return rune(c & (1<<runeBits - 1)) }

// Style returns the style.
func (c Cell) Style() Style { return Style(c >> runeBits) }

// IsRightHalf reports whether c is covered by a wide character in the cell to its left.
func (c Cell) IsRightHalf() bool { return c.Rune() == rightHalf }

// IsBackground reports whether c is empty or only scenery, so that a particle or a marker may be drawn over it.
func (c Cell) IsBackground() bool { return c == newCell(' ', 0) || c.Style() == Faint.Style() }

// Blank returns a space in the style of c.
func (c Cell) Blank() Cell { return newCell(' ', c.Style()) }
