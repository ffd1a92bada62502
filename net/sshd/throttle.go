package sshd

import (
	"net"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A connection is read no faster than this, whatever it sends.
	readBytesPerSecond = 64 << 10
	readBurst          = 128 << 10
	// maxHandshakeBytes is how much a connection may send before its terminal starts.
	// The library would otherwise buffer 2 MiB of unread input.
	maxHandshakeBytes = 64 << 10
)

// throttledConn is a connection that is read at a bounded rate. Until admitted is set, reading more
// than maxHandshakeBytes from it fails.
type throttledConn struct {
	net.Conn
	limiter   *rate.Limiter
	admitted  atomic.Bool
	bytesRead int
}

func newThrottledConn(conn net.Conn) *throttledConn {
	return &throttledConn{Conn: conn, limiter: rate.NewLimiter(readBytesPerSecond, readBurst)}
}

func (c *throttledConn) Read(b []byte) (int, error) {
	n, err := c.Conn.Read(b[:min(len(b), readBurst)])
	c.bytesRead += n
	if c.bytesRead > maxHandshakeBytes && !c.admitted.Load() {
		return 0, ErrFlood
	}
	time.Sleep(c.limiter.ReserveN(time.Now(), n).Delay())
	return n, err
}
