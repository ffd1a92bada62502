package canvas

// Ink is a colour by its role. The terminal decides what it looks like.
type Ink uint8

// The inks. Plain is the terminal's own text colour, or as paper its own background.
const (
	Plain Ink = iota
	Dim
	Faint // scenery that may go unnoticed
	Blue
	Orange
	Green
	Pink
	Yellow
	Red
	Cyan
	Steel    // a quiet Blue
	Sand     // a quiet Orange
	Contrast // text on any of the above
	// Shades are papers for solid things. They vanish on terminals with few colours.
	GreyShade
	RedShade
	InkCount
)

// Style is an ink, a paper and a weight. The zero value is the terminal's own.
type Style uint16

const (
	inkBits       = 5
	inkMask       = 1<<inkBits - 1
	bold    Style = 1 << (2 * inkBits)
)

// Selected marks the choice under the cursor. With no colour it is reverse video.
var Selected = Contrast.On(Cyan)

// Style returns i on plain paper.
func (i Ink) Style() Style { return Style(i) }

// Bold returns i in bold on plain paper.
func (i Ink) Bold() Style { return Style(i) | bold }

// On returns i on paper.
func (i Ink) On(paper Ink) Style { return Style(i) | Style(paper)<<inkBits }

// Bold returns s in bold.
func (s Style) Bold() Style { return s | bold }

// Parts returns what s is made of.
func (s Style) Parts() (ink, paper Ink, isBold bool) {
	return Ink(s & inkMask), Ink(s >> inkBits & inkMask), s&bold != 0
}
