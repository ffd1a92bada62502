package linktest

import (
	"bytes"
	"net"
	"sync"
	"time"

	"flipfire/net/link"
)

const (
	// bufferedReads is how many reads a connection holds in each direction, as the system's buffers do.
	bufferedReads = 4096
	// lingerTime is how long a closed connection tries to deliver what was written to it.
	lingerTime = time.Minute
)

// conn is the process's end of a TCP connection.
type conn struct {
	net.Conn
	remote  net.Conn
	onClose func()
}

func (c conn) LocalAddr() net.Addr  { return c.remote.LocalAddr() }
func (c conn) RemoteAddr() net.Addr { return c.remote.RemoteAddr() }

func (c conn) Close() error {
	c.onClose()
	return c.Conn.Close()
}

// newConn returns a connection that carries data to and from remote whenever the machine is connected.
func (m *Machine) newConn(remote net.Conn) net.Conn {
	near, far := net.Pipe()
	closed := make(chan struct{})
	go m.forward(remote, far, remote, nil)
	go m.forward(far, remote, remote, closed)
	onClose := sync.OnceFunc(func() {
		close(closed)
		_ = remote.SetWriteDeadline(time.Now().Add(lingerTime))
		_ = remote.SetReadDeadline(time.Now())
	})
	return conn{Conn: near, remote: remote, onClose: onClose}
}

// forward copies one direction of the connection to remote, and then closes to. Once the machine
// has moved it discards everything, the close included.
func (m *Machine) forward(to, from, remote net.Conn, cancel <-chan struct{}) {
	reads := make(chan []byte, bufferedReads)
	go func() {
		defer close(reads)
		buffer := make([]byte, 4<<10)
		for {
			size, err := from.Read(buffer)
			if err != nil {
				return
			}
			reads <- bytes.Clone(buffer[:size])
		}
	}()
	local := link.AddrPort(remote.LocalAddr()).Addr()
	deliverable := func() bool { return m.awaitConnected(cancel) && m.IP() == local }
	for data := range reads {
		if deliverable() {
			_, _ = to.Write(data) // the other direction's read reports a broken connection
		}
	}
	if deliverable() {
		_ = to.Close()
	}
}
