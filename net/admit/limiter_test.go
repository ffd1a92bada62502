package admit

import (
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestPlayersAreCappedInAllAndByAddress(t *testing.T) {
	limiter := NewLimiter(Limits{Players: 2, PerAddress: 1})
	enter := func(ip string, want error) func() {
		t.Helper()
		leave, err := limiter.Enter(netip.MustParseAddr(ip))
		if !errors.Is(err, want) {
			t.Fatalf("Enter(%s) = %v, want %v", ip, err, want)
		}
		return leave
	}
	leave := enter("2001:db8::1", nil)
	enter("2001:db8::2", ErrAddressFull)
	enter("192.0.2.1", nil)
	enter("192.0.2.2", ErrFull)
	leave()
	leave()
	enter("::ffff:192.0.2.1", ErrAddressFull)
	enter("2001:db8::2", nil)
	enter("192.0.2.2", ErrFull)
}

func TestWrongCodesAreRateLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter := NewLimiter(Limits{})
		guesser := netip.MustParseAddr("192.0.2.1")
		for i := range 2 * guessBurst {
			if err := limiter.CountCodeAttempt(guesser, i >= guessBurst); (err != nil) != (i >= guessBurst) {
				t.Fatalf("guess %d: %v", i, err)
			}
		}
		if err := limiter.CountCodeAttempt(guesser.Next(), true); err != nil {
			t.Errorf("the neighbour: %v", err)
		}
		time.Sleep(guessInterval)
		if err := limiter.CountCodeAttempt(guesser, true); err != nil {
			t.Errorf("after a wait: %v", err)
		}
	})
}
