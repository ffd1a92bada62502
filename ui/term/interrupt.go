package term

// DeferInterrupt lets a screen act on Ctrl-C before the terminal's context ends. The next Ctrl-C
// calls catch, on another goroutine. If that returns true, the context ends only at a further
// Ctrl-C or when finish is called. The caller must call finish.
func (t *Terminal) DeferInterrupt(catch func() bool) (finish func()) {
	t.onInterrupt.Store(&catch)
	return func() {
		wasCalled := t.onInterrupt.Swap(nil) == nil
		if wasCalled {
			t.cancel(ErrInterrupted)
		}
	}
}

// interrupt handles Ctrl-C.
func (t *Terminal) interrupt() {
	catch := t.onInterrupt.Swap(nil)
	caught := catch != nil && (*catch)()
	if !caught {
		t.cancel(ErrInterrupted)
	}
}
