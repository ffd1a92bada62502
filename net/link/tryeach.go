package link

import (
	"context"
	"errors"
	"net/netip"
	"time"
)

// attemptDelay is how long one address has to answer before the next is tried beside it (RFC 8305).
const attemptDelay = 250 * time.Millisecond

// TryEach returns the first success of try on any of addrs, or else all the errors. It starts on each
// address in turn, when an earlier attempt has failed or is slow. Try must return once its context ends.
// Any further successes are passed to discard, and no attempt outlives the call.
func TryEach[T any](
	ctx context.Context,
	addrs []netip.AddrPort,
	try func(context.Context, netip.AddrPort) (T, error),
	discard func(T),
) (T, error) {
	if len(addrs) == 1 {
		return try(ctx, addrs[0])
	}
	type result struct {
		value T
		err   error
	}
	results := make(chan result)
	running := 0
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		for range running {
			if late := <-results; late.err == nil {
				discard(late.value)
			}
		}
	}()
	var failures []error
	for len(addrs) > 0 || running > 0 {
		var slow <-chan time.Time
		if len(addrs) > 0 {
			go func(to netip.AddrPort) {
				value, err := try(ctx, to)
				results <- result{value, err}
			}(addrs[0])
			addrs = addrs[1:]
			running++
			slow = time.After(attemptDelay)
		}
		select {
		case <-slow: // the next address is started
		case ended := <-results:
			running--
			if ended.err == nil {
				return ended.value, nil
			}
			failures = append(failures, ended.err)
		}
	}
	var none T
	return none, errors.Join(failures...)
}
