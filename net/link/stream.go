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

// maxUnreadWrites is how many writes may be unread before the next one blocks.
const maxUnreadWrites = 64

// stream is one end of an in-memory TCP connection. Unlike net.Pipe it buffers, so both
// ends can write first and what is written before Close is still read.
type stream struct {
	local     net.Addr
	peer      *stream
	incoming  chan []byte
	unread    []byte // the rest of the write that is being read
	closed    chan struct{}
	closeOnce sync.Once

	readDeadline, writeDeadline *deadline.Deadline
}

func newStream(from, to net.Addr) (near, far *stream) {
	end := func(local net.Addr) *stream {
		return &stream{
			local:         local,
			incoming:      make(chan []byte, maxUnreadWrites),
			closed:        make(chan struct{}),
			readDeadline:  deadline.New(),
			writeDeadline: deadline.New(),
		}
	}
	near, far = end(from), end(to)
	near.peer, far.peer = far, near
	return near, far
}

func (s *stream) Read(b []byte) (int, error) {
	if len(s.unread) == 0 {
		select {
		case s.unread = <-s.incoming:
		case <-s.closed:
			return 0, net.ErrClosed
		case <-s.readDeadline.Done():
			return 0, os.ErrDeadlineExceeded
		case <-s.peer.closed:
			if len(s.incoming) == 0 {
				return 0, io.EOF
			}
			s.unread = <-s.incoming
		}
	}
	n := copy(b, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) Write(b []byte) (int, error) {
	if isClosed(s.closed) || isClosed(s.peer.closed) {
		return 0, net.ErrClosed
	}
	select {
	case s.peer.incoming <- bytes.Clone(b):
		return len(b), nil
	case <-s.writeDeadline.Done():
		return 0, os.ErrDeadlineExceeded
	case <-s.closed:
		return 0, net.ErrClosed
	case <-s.peer.closed:
		return 0, net.ErrClosed
	}
}

func (s *stream) Close() error {
	s.closeOnce.Do(func() { close(s.closed) })
	return s.SetDeadline(time.Time{})
}

func (s *stream) LocalAddr() net.Addr  { return s.local }
func (s *stream) RemoteAddr() net.Addr { return s.peer.local }

func (s *stream) SetDeadline(t time.Time) error {
	return errors.Join(s.SetReadDeadline(t), s.SetWriteDeadline(t))
}

func (s *stream) SetReadDeadline(t time.Time) error {
	s.readDeadline.Set(t)
	return nil
}

func (s *stream) SetWriteDeadline(t time.Time) error {
	s.writeDeadline.Set(t)
	return nil
}
