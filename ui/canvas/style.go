package canvas

// Colour is a colour by its role. The terminal decides what it looks like.
type Colour uint8

// The colours. Plain is the terminal's default foreground or background.
const (
	Plain Colour = iota
	Dim
	Faint // scenery that need not be seen
	Blue
	Orange
	Green
	Pink
	Yellow
	Red
	Cyan
	Steel    // a muted Blue
	Sand     // a muted Orange
	Contrast // text on a background of any of the above
	// Shades are backgrounds for solid objects. Terminals with 16 colours or none do not show them.
	GreyShade
	RedShade
	ColourCount
)

// Style is a foreground colour, a background colour and a weight. The zero value is the terminal's default.
type Style uint16

const (
	colourBits       = 5
	colourMask       = 1<<colourBits - 1
	bold       Style = 1 << (2 * colourBits)
)

// Selected marks the choice under the cursor. With no colour it is reverse video.
var Selected = Contrast.On(Cyan)

// Style returns c on the default background.
func (c Colour) Style() Style { return Style(c) }

// Bold returns c in bold on the default background.
func (c Colour) Bold() Style { return Style(c) | bold }

// On returns c on background.
func (c Colour) On(background Colour) Style { return Style(c) | Style(background)<<colourBits }

// Bold returns s in bold.
func (s Style) Bold() Style { return s | bold }

// Parts returns the colours and the weight of s.
func (s Style) Parts() (foreground, background Colour, isBold bool) {
	return Colour(s & colourMask), Colour(s >> colourBits & colourMask), s&bold != 0
}
