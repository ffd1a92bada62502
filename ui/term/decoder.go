package term

import (
	"bytes"
	"slices"
	"time"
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

// decoder turns a terminal's bytes into events, wherever the reads split them.
type decoder struct {
	emit    func(event uv.Event, sequence []byte)
	keys    uv.EventDecoder
	pending []byte
	// typed decodes what win32-input-mode sends as keyless characters: replies and pastes.
	typed *decoder
}

func (d *decoder) feed(input []byte) {
	d.pending = append(d.pending, input...)
	for len(d.pending) > 0 {
		n := sequenceLength(d.pending)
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

// expire gives up on an unfinished sequence, after escapeDelay.
func (d *decoder) expire() {
	if len(d.pending) == 1 {
		d.decode(d.pending)
	}
	d.pending = nil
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
	return bytes.HasSuffix(sequence, []byte("_")) && bytes.Contains(sequence, []byte(";"))
}

func (d *decoder) decode(sequence []byte) {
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
	if key, isKey := event.(uv.KeyPressEvent); isKey && key.Code == 0 && key.BaseCode != 0 && d.typed != nil {
		d.typed.feed([]byte(string(key.BaseCode)))
		return
	}
	d.emit(event, sequence)
}
