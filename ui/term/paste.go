package term

import (
	"bytes"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// MaxPaste is how many bytes of a paste are kept, which is more than any text field takes.
const MaxPaste = 32 << 10

const (
	// pasteTimeout is how long after its last byte a paste without an end marker is delivered.
	pasteTimeout = time.Second
	// maxKeyBytes is the most that one key sends at once: a press and a release in win32-input-mode.
	maxKeyBytes = 48
)

type pasteState uint8

const (
	noPaste pasteState = iota
	pasting
	// pasteTimedOut means that either the end marker was lost or the link is slow. The next read shows which.
	pasteTimedOut
)

// pasteBuffer collects the text between the markers of a bracketed paste.
type pasteBuffer struct {
	emit     func(text string)
	state    pasteState
	text     []byte
	deadline time.Time
}

// consume takes sequence if it is a marker or pasted text, and reports whether it was.
func (p *pasteBuffer) consume(sequence []byte) bool {
	switch {
	case string(sequence) == ansi.BracketedPasteEnd:
		p.flush()
		p.state = noPaste
	case string(sequence) == ansi.BracketedPasteStart:
		p.keepOpen()
	case p.state == pasting && !isAck(sequence):
		p.keepOpen()
		kept := min(len(sequence), MaxPaste-len(p.text))
		p.text = append(p.text, sequence[:kept]...)
	default:
		return false
	}
	return true
}

// keepOpen starts or continues a paste, and restarts its timeout.
func (p *pasteBuffer) keepOpen() {
	p.state = pasting
	p.deadline = time.Now().Add(pasteTimeout)
}

// timeOut delivers the text so far, if a paste is open.
func (p *pasteBuffer) timeOut() {
	if p.state == pasting {
		p.flush()
		p.state = pasteTimedOut
	}
}

// resumeIfText continues a paste that timed out if input, which came in one read, cannot be a single key.
func (p *pasteBuffer) resumeIfText(input []byte) {
	if p.state != pasteTimedOut || len(input) == 0 {
		return
	}
	severalRunes := input[0] != ansi.ESC && utf8.RuneCount(input) > 1
	if severalRunes || len(input) > maxKeyBytes || bytes.Contains(input, []byte(ansi.BracketedPasteEnd)) {
		p.keepOpen()
	}
}

func (p *pasteBuffer) flush() {
	if len(p.text) > 0 {
		p.emit(string(p.text))
	}
	p.text = nil
}
