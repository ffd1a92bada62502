package term

import (
	"sync"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/gdamore/tcell/v2"
)

// read decodes the device's input until stop is closed or the terminal goes away.
func (t *Terminal) read(stop <-chan struct{}) {
	var mu sync.Mutex
	input := newDecoder(t.receive)
	expiry := time.AfterFunc(escapeDelay, func() {
		defer t.contain()
		mu.Lock()
		defer mu.Unlock()
		input.expire()
	})
	defer expiry.Stop()
	for buffer := make([]byte, maxSequence); ; {
		n, err := t.device.Read(buffer)
		select {
		case <-stop:
			return
		default:
		}
		mu.Lock()
		expiry.Stop()
		input.feed(buffer[:n])
		if timeout, waiting := input.timeout(); waiting {
			expiry.Reset(timeout)
		}
		mu.Unlock()
		if err != nil {
			t.end(ErrHungUp)
			return
		}
	}
}

// receive acts on the terminal's replies and queues what the player did.
func (t *Terminal) receive(event uv.Event, sequence []byte) {
	switch event := event.(type) {
	case uv.KeyPressEvent:
		stroke := t.strokeOfPress(event.Key(), sequence)
		for _, press := range pressed(event.Key(), stroke) {
			if press.Key.Key() == tcell.KeyCtrlC {
				t.interrupt()
				return
			}
			t.queue(press)
		}
	case uv.KeyReleaseEvent:
		stroke := t.keyboard.stroke(event.Key())
		stroke.Release = true
		t.noteRelease(stroke.Name, sequence)
		t.queue(Event{Stroke: stroke})
	case uv.PasteEvent:
		t.queue(Event{Paste: event.Content})
	case uv.MouseEvent:
		t.queue(mouseEvent(event))
	case uv.BlurEvent:
		t.queue(Event{LostKeys: true})
	case uv.KeyboardEnhancementsEvent:
		t.noteKittyFlags(event)
	case uv.ModeReportEvent:
		if event.Mode == ansi.ModeWin32Input {
			t.noteWin32Mode(event.Value)
		}
	case uv.BackgroundColorEvent:
		t.dark.Store(event.Color != nil && event.IsDark())
		t.Wake()
	case uv.UnknownCsiEvent:
		if isReceipt(sequence) {
			t.answered.Store(true)
			t.out.received()
		}
	}
}

// queue waits for room, and drops what comes after the terminal's context has ended.
func (t *Terminal) queue(event Event) {
	select {
	case <-t.ended:
		return
	default:
	}
	select {
	case t.events <- event:
	case <-t.ended:
	}
}
