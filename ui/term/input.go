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
		// Some terminals claim any mode. A press in the old form shows that no release will follow.
		t.releases.Store(isWin32Key(sequence) || t.kitty && sequence[0] == ansi.ESC)
		for _, press := range pressed(event.Key()) {
			if press.Key.Key() == tcell.KeyCtrlC {
				t.end(ErrInterrupted)
				return
			}
			t.queue(press)
		}
	case uv.KeyReleaseEvent:
		t.releases.Store(true)
		t.queue(Event{Stroke: strokeOf(event.Key(), true)})
	case uv.PasteEvent:
		t.queue(Event{Paste: event.Content})
	case uv.MouseEvent:
		t.queue(mouseEvent(event))
	case uv.BlurEvent:
		t.queue(Event{LostKeys: true})
	case uv.KeyboardEnhancementsEvent:
		if t.kitty = event.SupportsKeyReleases(); t.kitty {
			t.releases.Store(true)
		}
	case uv.ModeReportEvent:
		if event.Mode == ansi.ModeWin32Input && event.Value.IsSet() {
			t.releases.Store(true)
		}
	case uv.BackgroundColorEvent:
		t.dark.Store(event.Color != nil && event.IsDark())
		t.Wake()
	case uv.UnknownCsiEvent:
		if isReceipt(sequence) {
			t.out.received()
		}
	}
}

func (t *Terminal) queue(event Event) {
	select {
	case t.events <- event:
	case <-t.ended:
	}
}
