package term

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"flipfire/ui/canvas"
)

// maxRewrittenGap is the longest run of unchanged cells that costs fewer bytes to write again
// than to move the cursor over.
const maxRewrittenGap = 6

// renderer turns a series of canvases into the bytes that change each one into the next.
// It chooses the cells to draw, and tcell encodes them.
type renderer struct {
	row     *rowScreen
	palette palette
	shown   canvas.Canvas // what the terminal has on screen
}

// newRenderer returns a renderer whose first frame is drawn in full. The caller must close it.
func newRenderer(p palette) (*renderer, error) {
	row, err := newRowScreen(p)
	if err != nil {
		return nil, err
	}
	return &renderer{row: row, palette: p}, nil
}

func (r *renderer) close() { r.row.close() }

// invalidate makes the next frame clear the screen and draw everything.
func (r *renderer) invalidate() { r.shown = canvas.Canvas{} }

// render returns the bytes that show frame. They are valid until the next call.
func (r *renderer) render(frame canvas.Canvas) []byte {
	r.row.tty.Reset()
	if frame.Bounds() != r.shown.Bounds() {
		r.shown = canvas.New(frame.Width, frame.Height)
		r.row.setWidth(frame.Width)
		r.row.tty.WriteString(ansi.ResetStyle + ansi.EraseEntireScreen)
	}
	for y := range frame.Height {
		next, shown := frame.Row(y), r.shown.Row(y)
		if !slices.Equal(next, shown) {
			r.row.selectRow(y)
			r.renderRow(frame, next, shown)
			copy(shown, next)
		}
	}
	return r.row.tty.Bytes()
}

// renderRow draws the cells of next, a row of frame, that differ from shown.
func (r *renderer) renderRow(frame canvas.Canvas, next, shown []canvas.Cell) {
	var (
		cursor     = -maxRewrittenGap - 1 // the column after the last cell drawn; at first, too far from any
		style      canvas.Style           // of the last cell drawn
		overrunEnd int                    // a cluster may have been drawn over the columns before this one
		drewWide   bool
	)
	for x, cell := range next {
		// A wide character is drawn again when either of its halves changes.
		isWide := x+1 < len(next) && next[x+1].IsRightHalf()
		wasWide := x+1 < len(next) && shown[x+1].IsRightHalf()
		rightHalfChanged := (isWide || wasWide) && next[x+1] != shown[x+1]
		if cell == shown[x] && !rightHalfChanged && x >= overrunEnd {
			continue
		}
		if x-cursor <= maxRewrittenGap && canRewrite(next[cursor:x], style) {
			for ; cursor < x; cursor++ {
				r.put(frame, cursor, next[cursor], style)
			}
		}
		if cursor != x || !looksSameIn(cell, style) {
			style = styleToReplace(shown[x], cell)
		}
		width := r.put(frame, x, cell, style)
		if width > 1 && !isWide {
			r.put(frame, x, cell.Blank(), style) // something was drawn over its right half
		}
		if cell.IsCluster() {
			// Terminals disagree on the width of a cluster, and some draw its runes side by side.
			// So what follows it is drawn again, from an absolute position.
			r.row.flush()
			overrunEnd = max(overrunEnd, x+widthByRune(frame.Grapheme(cell)))
		}
		cursor = x + 1
		drewWide = drewWide || isWide
	}
	r.row.flush()
	if drewWide {
		r.row.clearWideCells()
	}
}

// put sets a cell of frame for the next flush to draw, and returns its width.
func (r *renderer) put(frame canvas.Canvas, x int, cell canvas.Cell, style canvas.Style) int {
	var grapheme string
	if cell.IsCluster() {
		grapheme = frame.Grapheme(cell)
	} else {
		grapheme = runeString(r.palette.character(cell))
	}
	return r.row.put(x, grapheme, r.palette.style(style))
}

// styleToReplace returns the style in which to draw cell over old. A blank keeps the foreground
// colour of what it erases: that has usually moved by one cell, so one colour code serves both.
func styleToReplace(old, cell canvas.Cell) canvas.Style {
	if looksSameIn(cell, old.Style()) {
		return old.Style()
	}
	return cell.Style()
}

// looksSameIn reports whether cell can be drawn in style with no visible difference.
func looksSameIn(cell canvas.Cell, style canvas.Style) bool {
	_, background, _ := style.Parts()
	isBlank := cell.Rune() == ' ' && cell.Style() == 0
	return cell.Style() == style || isBlank && background == canvas.Plain
}

// canRewrite reports whether cells can be written in style at one byte each.
func canRewrite(cells []canvas.Cell, style canvas.Style) bool {
	for _, cell := range cells {
		if cell.IsRightHalf() || cell.Rune() >= utf8.RuneSelf || !looksSameIn(cell, style) {
			return false
		}
	}
	return true
}

// widthByRune returns the columns that a cluster takes on a terminal that does not join its runes.
func widthByRune(cluster string) (columns int) {
	for _, r := range cluster {
		columns += canvas.Width(string(r))
		if unicode.Is(unicode.Sk, r) {
			columns += 2 // a skin tone, which by the standard has no width of its own
		}
	}
	return columns
}

// asciiStrings saves an allocation for each cell drawn. Control codes map to a space.
var asciiStrings = func() (table [utf8.RuneSelf]string) {
	for r := range table {
		table[r] = string(max(' ', rune(r)))
	}
	return table
}()

func runeString(r rune) string {
	if r < utf8.RuneSelf {
		return asciiStrings[r]
	}
	return string(r)
}
