package canvas

// Colour is a colour by its role. The terminal decides what it looks like.
type Colour uint8

// The inks. Plain is the terminal's own text colour, or as paper its own background.
const (
	Plain Colour = iota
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
	ColourCount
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
func (i Colour) Style() Style { return Style(i) }

// Bold returns i in bold on plain paper.
func (i Colour) Bold() Style { return Style(i) | bold }

// On returns i on paper.
func (i Colour) On(paper Colour) Style { return Style(i) | Style(paper)<<inkBits }

// Bold returns s in bold.
func (s Style) Bold() Style { return s | bold }

// Parts returns what s is made of.
func (s Style) Parts() (ink, paper Colour, isBold bool) {
	return Colour(s & inkMask), Colour(s >> inkBits & inkMask), s&bold != 0
}
