package term

// DeferInterrupt lets a screen act on Ctrl-C before the terminal's context ends. The next Ctrl-C
// calls catch, on another goroutine. If that returns true, the context ends only at a further
// Ctrl-C or when finish is called. The caller must call finish.
func (t *Terminal) DeferInterrupt(catch func() bool) (finish func()) {
	t.catchInterrupt.Store(&catch)
	return func() {
		if t.catchInterrupt.Swap(nil) == nil { // a Ctrl-C has used it
			t.end(ErrInterrupted)
		}
	}
}

func (t *Terminal) interrupt() {
	if catch := t.catchInterrupt.Swap(nil); catch == nil || !(*catch)() {
		t.end(ErrInterrupted)
	}
}
