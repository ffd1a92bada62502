package link

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"github.com/pion/transport/v5/deadline"
)

// streamWrites is how many writes may be unread before the next one blocks.
const streamWrites = 64

// stream is one end of an in-memory TCP connection. Unlike net.Pipe it buffers, so both
// ends can write first and what is written before Close is still read.
type stream struct {
	local   net.Addr
	peer    *stream
	arrived chan []byte
	unread  []byte
	closed  chan struct{}
	once    sync.Once

	readBy, writeBy *deadline.Deadline
}

func newStream(from, to net.Addr) (near, far *stream) {
	end := func(local net.Addr) *stream {
		return &stream{
			local: local, arrived: make(chan []byte, streamWrites), closed: make(chan struct{}),
			readBy: deadline.New(), writeBy: deadline.New(),
		}
	}
	near, far = end(from), end(to)
	near.peer, far.peer = far, near
	return near, far
}

func (s *stream) Read(b []byte) (int, error) {
	if len(s.unread) == 0 {
		select {
		case s.unread = <-s.arrived:
		case <-s.closed:
			return 0, net.ErrClosed
		case <-s.readBy.Done():
			return 0, os.ErrDeadlineExceeded
		case <-s.peer.closed:
			if len(s.arrived) == 0 {
				return 0, io.EOF
			}
			s.unread = <-s.arrived
		}
	}
	n := copy(b, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) Write(b []byte) (int, error) {
	if !isClosed(s.closed) && !isClosed(s.peer.closed) {
		select {
		case s.peer.arrived <- bytes.Clone(b):
			return len(b), nil
		case <-s.writeBy.Done():
			return 0, os.ErrDeadlineExceeded
		case <-s.closed:
		case <-s.peer.closed:
		}
	}
	return 0, net.ErrClosed
}

func (s *stream) Close() error {
	s.once.Do(func() { close(s.closed) })
	return s.SetDeadline(time.Time{})
}

func (s *stream) LocalAddr() net.Addr  { return s.local }
func (s *stream) RemoteAddr() net.Addr { return s.peer.local }

func (s *stream) SetDeadline(t time.Time) error {
	return errors.Join(s.SetReadDeadline(t), s.SetWriteDeadline(t))
}

func (s *stream) SetReadDeadline(t time.Time) error {
	s.readBy.Set(t)
	return nil
}

func (s *stream) SetWriteDeadline(t time.Time) error {
	s.writeBy.Set(t)
	return nil
}
