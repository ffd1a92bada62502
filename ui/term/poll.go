package term

import (
	"context"
	"time"

	"github.com/gdamore/tcell/v2"
)

// Wake makes Wait return the zero Event. Any goroutine may call it.
func (t *Terminal) Wake() {
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// Wait returns the next event. Once ctx has ended and no event is left, it returns the cause.
// The caller should Draw after each event.
func (t *Terminal) Wait(ctx context.Context) (Event, error) {
	for {
		if event, found := t.Poll(); found {
			return event, nil
		}
		var delayOver <-chan time.Time
		if t.filter.isDelaying() {
			delayOver = time.After(time.Until(t.filter.delayUntil))
		}
		select {
		case event := <-t.events:
			t.filterEvent(event)
		case <-t.wake:
			return Event{}, nil
		case <-delayOver:
		case <-ctx.Done():
			if event, found := t.Poll(); found {
				return event, nil
			}
			return Event{}, context.Cause(ctx)
		}
	}
}

// Poll returns the next event if one is waiting.
func (t *Terminal) Poll() (Event, bool) {
	for {
		// A delayed press is dropped if a repeat follows it, so the filter must see all queued events first.
		if !t.filter.isDelaying() || len(t.events) == 0 {
			if event, found := t.filter.next(time.Now()); found {
				return event, true
			}
		}
		select {
		case event := <-t.events:
			t.filterEvent(event)
		default:
			return Event{}, false
		}
	}
}

// filterEvent moves an event from the read loop into the key filter.
func (t *Terminal) filterEvent(event Event) {
	if t.idleTimer != nil && (event.Key != nil || event.Paste != "") {
		t.idleTimer.Reset(t.idleLimit)
	}
	if t.handleGlobalKey(event) {
		event = Event{LostKeys: true}
	}
	t.filter.add(event, t.playing, t.reportsReleases.Load())
}

// handleGlobalKey acts on the keys that mean the same on every screen, and reports whether event was one.
func (t *Terminal) handleGlobalKey(event Event) bool {
	if event.Is(tcell.KeyCtrlL) {
		t.renderer.invalidate()
		return true
	}
	device, canSuspend := t.device.(suspender)
	if event.Is(tcell.KeyCtrlZ) && canSuspend {
		t.suspend(device)
		return true
	}
	return false
}
