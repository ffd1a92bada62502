package link

import (
	"context"
	"net"
	"os"
	"syscall"
	"testing"
)

func TestARefusalIsRecognisedOnEverySystem(t *testing.T) {
	listener, err := Real{}.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_ = listener.Close()
	_, here := Real{}.Dial(t.Context(), listener.Addr().String())
	onWindows := &net.OpError{Op: "dial", Err: os.NewSyscallError("connectex", syscall.Errno(10061))}
	for err, want := range map[error]bool{here: true, onWindows: true, context.DeadlineExceeded: false} {
		if IsRefused(err) != want {
			t.Errorf("IsRefused(%v) is not %v", err, want)
		}
	}
}
