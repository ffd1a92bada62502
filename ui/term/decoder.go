package term

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	// escapeTimeout is how long a lone ESC waits for the rest of a sequence.
	escapeTimeout = 120 * time.Millisecond
	// maxSequence is the most bytes that are kept of a sequence that does not end.
	maxSequence = 256
)

// A terminal without SGR mouse reports sends this prefix and three more bytes.
const (
	legacyMousePrefix = "\x1b[M"
	legacyMouseLength = len(legacyMousePrefix) + 3
)

// decoder turns a terminal's bytes into events, wherever the reads split them.
type decoder struct {
	emit    func(event uv.Event, sequence []byte)
	parser  uv.EventDecoder
	pending []byte
	paste   *pasteBuffer // shared with inner, since one paste may arrive partly through each

	// inner decodes the replies and pastes that win32-input-mode wraps in key records, one character
	// to a record. It is nil in the inner decoder itself.
	inner *decoder
	// highSurrogate is the first half of a character that takes two such records.
	highSurrogate rune
}

func newDecoder(emit func(event uv.Event, sequence []byte)) *decoder {
	paste := &pasteBuffer{emit: func(text string) { emit(uv.PasteEvent{Content: text}, nil) }}
	return &decoder{emit: emit, paste: paste, inner: &decoder{emit: emit, paste: paste}}
}

// feed takes the bytes of one read.
func (d *decoder) feed(input []byte) {
	d.pending = append(d.pending, input...)
	d.paste.resumeIfText(d.pending)
	for len(d.pending) > 0 {
		n := d.nextLength()
		if n == 0 {
			break
		}
		d.decode(d.pending[:n:n])
		d.pending = d.pending[n:]
	}
	if len(d.pending) > maxSequence {
		d.pending = nil
	}
}

// timeout returns how soon to call expire if no more is read, and whether that is needed at all.
func (d *decoder) timeout() (timeout time.Duration, needed bool) {
	if d.paste.state == pasting {
		return time.Until(d.paste.deadline), true
	}
	return escapeTimeout, len(d.pending) > 0 || len(d.inner.pending) > 0
}

// expire stops waiting for the rest of a sequence or a paste. A lone ESC becomes the Esc key.
func (d *decoder) expire() {
	if d.paste.state == pasting && time.Now().Before(d.paste.deadline) {
		return // the timer fired just as more was read
	}
	if len(d.pending) == 1 {
		d.decode(d.pending)
	}
	d.pending = nil
	if d.inner != nil {
		d.inner.expire()
		d.paste.timeOut()
	}
}

// nextLength returns the length of the first pending sequence, or 0 if it is unfinished. In a paste
// only CSI sequences are recognised, so that no other kind can swallow a part of the end marker.
func (d *decoder) nextLength() int {
	input := d.pending
	if d.paste.state == pasting {
		mayBeCSI := input[0] == ansi.ESC && (len(input) == 1 || input[1] == '[')
		if !mayBeCSI {
			return 1
		}
		return sequenceLength(input)
	}
	if !bytes.HasPrefix(input, []byte(legacyMousePrefix)) {
		return sequenceLength(input)
	}
	if len(input) < legacyMouseLength {
		return 0
	}
	return legacyMouseLength
}

// sequenceLength returns the length of the first key or reply in input, or 0 if it is unfinished.
// No Alt combinations are used, so ESC before a plain key counts as two keys.
func sequenceLength(input []byte) int {
	switch {
	case !utf8.FullRune(input):
		return 0
	case input[0] != ansi.ESC:
		_, size := utf8.DecodeRune(input)
		return size
	case len(input) == 1, string(input) == "\x1bO":
		return 0
	case input[1] == 'O':
		return len("\x1bOA")
	case input[1] != '[' && input[1] != ']':
		return 1
	}
	_, _, size, state := ansi.DecodeSequence(input, ansi.NormalState, nil)
	// DecodeSequence ends a reply at a trailing ESC, which may be the first half of the terminator
	// ESC \. If the sequence would take in the second half too, it is unfinished.
	if string(input[size:]) == "\x1b" {
		_, _, size, state = ansi.DecodeSequence(append(slices.Clip(input), '\\'), ansi.NormalState, nil)
	}
	if state != ansi.NormalState || size > len(input) {
		return 0
	}
	return size
}

// decode emits the event for one whole sequence, unless that is a part of a paste.
func (d *decoder) decode(sequence []byte) {
	if d.inner != nil && isWin32Key(sequence) && d.unwrapWin32Text(sequence) {
		return
	}
	if d.paste.consume(sequence) {
		return
	}
	sequence = normalise(sequence)
	_, event := d.parser.Decode(sequence)
	if key, isKey := event.(uv.KeyPressEvent); isKey {
		d.paste.state = noPaste
		// The kitty protocol's key 0 is text from an input method, which the parser takes for Ctrl-Space.
		if bytes.HasPrefix(sequence, []byte("\x1b[0;")) && bytes.HasSuffix(sequence, []byte("u")) {
			event = uv.PasteEvent{Content: key.Text}
		}
	}
	d.emit(event, sequence)
}

// normalise rewrites the sequences that the parser would not read as one press of the intended key.
func normalise(sequence []byte) []byte {
	switch {
	case string(sequence) == "\b":
		return []byte{ansi.DEL}
	case string(sequence) == "\n":
		return []byte{ansi.CR}
	case isWin32Key(sequence):
		// The last field is a repeat count, and the parser would make that many events.
		return slices.Concat(sequence[:bytes.LastIndexByte(sequence, ';')], []byte(";1_"))
	}
	return sequence
}

// isWin32Key reports whether sequence is a key record of win32-input-mode: CSI, six fields and "_".
func isWin32Key(sequence []byte) bool {
	return bytes.HasSuffix(sequence, []byte("_")) && bytes.Count(sequence, []byte(";")) == 5
}

// unwrapWin32Text reports whether a key record carries text instead of a key, and if so feeds the text to inner.
func (d *decoder) unwrapWin32Text(record []byte) bool {
	const (
		virtualKeyField = 0
		characterField  = 2
		keyDownField    = 3
	)
	fields := strings.Split(strings.TrimPrefix(string(record), "\x1b["), ";")
	code, _ := strconv.ParseUint(fields[characterField], 10, 16) // an empty field is 0
	unit := rune(code)
	hasVirtualKey := strings.Trim(fields[virtualKeyField], "0") != ""
	if hasVirtualKey && d.paste.state != pasting && !utf16.IsSurrogate(unit) {
		return false
	}
	if fields[keyDownField] == "1" && unit != 0 {
		d.feedUTF16(unit)
	}
	return true
}

// feedUTF16 feeds one UTF-16 code unit to inner, joining surrogate pairs.
func (d *decoder) feedUTF16(unit rune) {
	r := unit
	if utf16.IsSurrogate(unit) {
		r = utf16.DecodeRune(d.highSurrogate, unit)
		if r == utf8.RuneError {
			d.highSurrogate = unit
			return
		}
		d.highSurrogate = 0
	}
	d.inner.feed([]byte(string(r)))
}
