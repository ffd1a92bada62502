package term

import (
	"sync"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/gdamore/tcell/v2"
)

// startReading puts a rawDevice in raw mode and starts the read loop. It sets stopReading to undo both.
func (t *Terminal) startReading() error {
	raw, isRaw := t.device.(rawDevice)
	if isRaw {
		if err := raw.Start(); err != nil {
			return err
		}
	}
	stop := make(chan struct{})
	stopped := make(chan struct{})
	t.Go(func() {
		defer close(stopped)
		t.readLoop(stop)
	})
	t.stopReading = func() {
		close(stop)
		if isRaw {
			_ = raw.Drain() // Drain and Stop fail only if the terminal is gone
			t.discardEventsUntil(stopped)
			_ = raw.Stop()
		}
	}
	return nil
}

// discardEventsUntil keeps the read loop from blocking on a full queue while it stops.
func (t *Terminal) discardEventsUntil(stopped <-chan struct{}) {
	for {
		select {
		case <-t.events:
		case <-stopped:
			return
		}
	}
}

// readLoop decodes the device's input until stop is closed or a read fails.
func (t *Terminal) readLoop(stop <-chan struct{}) {
	var mu sync.Mutex // guards input, which the timer also uses
	input := newDecoder(t.handleInput)
	timer := time.AfterFunc(escapeTimeout, func() {
		defer t.recoverPanic()
		mu.Lock()
		defer mu.Unlock()
		input.expire()
	})
	defer timer.Stop()
	buffer := make([]byte, maxSequence)
	for {
		n, err := t.device.Read(buffer)
		select {
		case <-stop:
			return
		default:
		}
		mu.Lock()
		timer.Stop()
		input.feed(buffer[:n])
		if timeout, needed := input.timeout(); needed {
			timer.Reset(timeout)
		}
		mu.Unlock()
		if err != nil {
			t.cancel(ErrHungUp)
			return
		}
	}
}

// handleInput acts on the terminal's replies, and queues what the player did. sequence is the event's bytes.
func (t *Terminal) handleInput(event uv.Event, sequence []byte) {
	switch event := event.(type) {
	case uv.KeyPressEvent:
		t.handlePress(event.Key(), sequence)
	case uv.KeyReleaseEvent:
		t.handleRelease(event.Key(), sequence)
	case uv.PasteEvent:
		t.queue(Event{Paste: event.Content})
	case uv.MouseEvent:
		t.queue(mouseEvent(event))
	case uv.BlurEvent:
		t.queue(Event{LostKeys: true})
	case uv.KeyboardEnhancementsEvent:
		t.handleKittyFlags(event)
	case uv.ModeReportEvent:
		if event.Mode == ansi.ModeWin32Input {
			t.handleWin32Mode(event.Value)
		}
	case uv.BackgroundColorEvent:
		t.darkBackground.Store(event.Color != nil && event.IsDark())
		t.Wake()
	case uv.UnknownCsiEvent:
		if isAck(sequence) {
			t.probeAnswered.Store(true) // the first ack follows the replies to probeKeyboard
			t.writer.handleAck()
		}
	}
}

func (t *Terminal) handlePress(key uv.Key, sequence []byte) {
	stroke := t.strokeOf(key)
	stroke.Repeat = key.IsRepeat
	stroke.Unpaired = !t.trackPress(stroke.Name, sequence)
	for _, press := range pressEvents(key, stroke) {
		if press.Is(tcell.KeyCtrlC) {
			t.interrupt()
			return
		}
		t.queue(press)
	}
}

func (t *Terminal) handleRelease(key uv.Key, sequence []byte) {
	stroke := t.strokeOf(key)
	stroke.Release = true
	t.trackRelease(stroke.Name, sequence)
	t.queue(Event{Stroke: stroke})
}

func (t *Terminal) strokeOf(key uv.Key) Stroke {
	usKey, nonLatin := t.layout.usKey(key.Code, key.BaseCode)
	return Stroke{Name: keyName(key.Code), USKey: keyName(usKey), NonLatin: nonLatin}
}

// queue blocks while the queue is full. It drops the event once the terminal's context has ended.
func (t *Terminal) queue(event Event) {
	select {
	case <-t.done:
		return
	default:
	}
	select {
	case t.events <- event:
	case <-t.done:
	}
}
