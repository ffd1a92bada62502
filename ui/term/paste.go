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
	// pasteTimeout is the silence after which a paste without an end marker is delivered.
	pasteTimeout = time.Second
	// maxKeyBytes is the most that one key sends at once: a press and a release in win32-input-mode.
	maxKeyBytes = 48
)

type pasteState uint8

const (
	noPaste pasteState = iota
	pasting
	// pasteStalled follows a timeout. Either the end marker is lost or the link is slow: the next read tells.
	pasteStalled
)

// paste collects the text between the markers of a bracketed paste.
type paste struct {
	emit     func(text string)
	state    pasteState
	text     []byte
	deadline time.Time
}

// take reports whether sequence is a marker or pasted text, and so no key.
func (p *paste) take(sequence []byte) bool {
	switch {
	case string(sequence) == ansi.BracketedPasteEnd:
		p.deliver(noPaste)
	case string(sequence) == ansi.BracketedPasteStart:
		p.open()
	case p.state != pasting || isReceipt(sequence):
		return false
	default:
		p.open()
		p.text = append(p.text, sequence[:min(len(sequence), MaxPaste-len(p.text))]...)
	}
	return true
}

// open starts or continues a paste.
func (p *paste) open() {
	p.state = pasting
	p.deadline = time.Now().Add(pasteTimeout)
}

// stall delivers the text so far, if a paste is open.
func (p *paste) stall() {
	if p.state == pasting {
		p.deliver(pasteStalled)
	}
}

// resumeIfText continues a stalled paste if one read holds more than a key could send.
func (p *paste) resumeIfText(input []byte) {
	if p.state != pasteStalled || len(input) == 0 {
		return
	}
	severalRunes := input[0] != ansi.ESC && utf8.RuneCount(input) > 1
	if severalRunes || len(input) > maxKeyBytes || bytes.Contains(input, []byte(ansi.BracketedPasteEnd)) {
		p.open()
	}
}

func (p *paste) deliver(next pasteState) {
	if len(p.text) > 0 {
		p.emit(string(p.text))
	}
	p.text = nil
	p.state = next
}
