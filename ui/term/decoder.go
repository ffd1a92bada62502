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
	// escapeDelay is how long a lone ESC waits for the rest of a sequence.
	escapeDelay = 120 * time.Millisecond
	// maxSequence is the most that is kept of a sequence that does not end.
	maxSequence = 256
)

// legacyMouse starts a mouse report of three more bytes, from a terminal that lacks the SGR form.
const legacyMouse = "\x1b[M"

// decoder turns a terminal's bytes into events, wherever the reads split them.
type decoder struct {
	emit    func(event uv.Event, sequence []byte)
	keys    uv.EventDecoder
	pending []byte
	paste   *paste // shared with typed, as a paste may be partly in either form
	// typed decodes what win32-input-mode sends as characters: replies and pastes. Its own is nil.
	typed *decoder
	// surrogate is the first half of a character that win32-input-mode sends in two.
	surrogate rune
}

func newDecoder(emit func(event uv.Event, sequence []byte)) *decoder {
	shared := &paste{emit: func(text string) { emit(uv.PasteEvent{Content: text}, nil) }}
	return &decoder{emit: emit, paste: shared, typed: &decoder{emit: emit, paste: shared}}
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

// timeout returns how soon to call expire if no more is read, and whether there is any need to.
func (d *decoder) timeout() (timeout time.Duration, waiting bool) {
	if d.paste.state == pasting {
		return time.Until(d.paste.deadline), true
	}
	return escapeDelay, len(d.pending) > 0 || len(d.typed.pending) > 0
}

// expire gives up on an unfinished sequence or paste.
func (d *decoder) expire() {
	if d.paste.state == pasting && time.Now().Before(d.paste.deadline) {
		return // the timer fired just as more was read
	}
	if len(d.pending) == 1 {
		d.decode(d.pending)
	}
	d.pending = nil
	if d.typed != nil {
		d.typed.expire()
		d.paste.stall()
	}
}

// nextLength is sequenceLength of what is pending. In a paste only CSI sequences are
// recognised, so that no other kind can take in a part of the end marker.
func (d *decoder) nextLength() int {
	input := d.pending
	isCSI := input[0] == ansi.ESC && (len(input) == 1 || input[1] == '[')
	switch {
	case d.paste.state == pasting && !isCSI:
		return 1
	case d.paste.state == pasting || !bytes.HasPrefix(input, []byte(legacyMouse)):
		return sequenceLength(input)
	case len(input) < len(legacyMouse)+3:
		return 0
	}
	return len(legacyMouse) + 3
}

// sequenceLength returns the size of the first key or reply in input, or 0 if it is unfinished.
// Alt chords are not used, so ESC before a plain key is two keys.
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
	// The library takes an ESC to cut a reply short, though it may be half of the terminator. One more byte tells.
	if string(input[size:]) == "\x1b" {
		_, _, size, state = ansi.DecodeSequence(append(slices.Clip(input), '\\'), ansi.NormalState, nil)
	}
	if state != ansi.NormalState || size > len(input) {
		return 0
	}
	return size
}

func isWin32Key(sequence []byte) bool {
	return bytes.HasSuffix(sequence, []byte("_")) && bytes.Count(sequence, []byte(";")) == 5
}

func (d *decoder) decode(sequence []byte) {
	if isWin32Key(sequence) && d.typed != nil && d.unwrap(sequence) || d.paste.take(sequence) {
		return
	}
	switch {
	case string(sequence) == "\b":
		sequence = []byte{ansi.DEL}
	case string(sequence) == "\n":
		sequence = []byte{ansi.CR}
	case isWin32Key(sequence):
		// win32-input-mode ends with a repeat count, and the library makes that many events.
		sequence = slices.Concat(sequence[:bytes.LastIndexByte(sequence, ';')], []byte(";1_"))
	}
	_, event := d.keys.Decode(sequence)
	if key, isKey := event.(uv.KeyPressEvent); isKey {
		d.paste.state = noPaste
		// The kitty protocol's key 0 is text from an input method. The library takes it for Ctrl-Space.
		if bytes.HasPrefix(sequence, []byte("\x1b[0;")) && bytes.HasSuffix(sequence, []byte("u")) {
			event = uv.PasteEvent{Content: key.Text}
		}
	}
	d.emit(event, sequence)
}

// unwrap reports whether a win32-input-mode record is a character and no key, and if so passes it to typed.
func (d *decoder) unwrap(record []byte) bool {
	const virtualKey, character, keyDown = 0, 2, 3
	fields := strings.Split(strings.TrimPrefix(string(record), "\x1b["), ";")
	code, _ := strconv.ParseUint(fields[character], 10, 16) // an empty field is 0
	r := rune(code)
	hasKey := strings.Trim(fields[virtualKey], "0") != ""
	switch {
	case hasKey && d.paste.state != pasting && !utf16.IsSurrogate(r):
		return false
	case fields[keyDown] != "1" || r == 0:
	case !utf16.IsSurrogate(r):
		d.typed.feed([]byte(string(r)))
	case utf16.DecodeRune(d.surrogate, r) == utf8.RuneError:
		d.surrogate = r
	default:
		d.typed.feed([]byte(string(utf16.DecodeRune(d.surrogate, r))))
		d.surrogate = 0
	}
	return true
}
