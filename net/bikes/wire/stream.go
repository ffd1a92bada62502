package wire

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"slices"
	"sync"
	"time"
)

const (
	// maxUnsent is how many bytes may wait for a peer that does not read, before it is disconnected.
	maxUnsent = 128 << 10
	// flushTimeout is how long Close tries to deliver what is unsent.
	flushTimeout = time.Second
	// readBufferSize holds several frames of play; a longer frame bypasses the buffer.
	readBufferSize = 512
)

// Stream carries frames over TCP, each a two-byte length and a message. One goroutine may
// Read while any others send. Sending never blocks, and a failure shows as a failed Read.
type Stream struct {
	// InProcess, set before the first Read, turns off its timeout. A peer in the same process
	// cannot vanish without closing, and is silent only while the whole process is stopped.
	InProcess bool

	conn   net.Conn
	reader *bufio.Reader
	limit  int
	frame  []byte

	mu      sync.Mutex
	changed sync.Cond // of unsent or closing
	unsent  []byte
	closing bool
	flushed chan struct{}
}

// NewStream takes over conn, to read frames of at most limit bytes. The caller must Close the stream.
func NewStream(conn net.Conn, limit int) *Stream {
	s := &Stream{
		conn:    conn,
		reader:  bufio.NewReaderSize(conn, readBufferSize),
		limit:   limit,
		flushed: make(chan struct{}),
	}
	s.changed.L = &s.mu
	go s.writeLoop()
	return s
}

// IsJSON tells a Request or Notice from Inputs or a Snapshot.
func IsJSON(message []byte) bool { return len(message) > 0 && message[0] == '{' }

// Read returns the next message, which is valid until the next Read. It fails after ReadTimeout.
func (s *Stream) Read() ([]byte, error) {
	if !s.InProcess {
		if err := s.conn.SetReadDeadline(time.Now().Add(ReadTimeout)); err != nil {
			return nil, err
		}
	}
	header, err := s.reader.Peek(2)
	if err != nil {
		return nil, err
	}
	size := int(binary.BigEndian.Uint16(header))
	if size > s.limit {
		return nil, ErrMalformed
	}
	s.frame = slices.Grow(s.frame[:0], len(header)+size)[:len(header)+size]
	_, err = io.ReadFull(s.reader, s.frame)
	return s.frame[len(header):], err
}

// Send queues a message, which it does not keep.
func (s *Stream) Send(message []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing || len(s.unsent) > maxUnsent {
		return
	}
	s.unsent = appendU16(s.unsent, len(message))
	s.unsent = append(s.unsent, message...)
	if len(s.unsent) > maxUnsent {
		_ = s.conn.Close()
	}
	s.changed.Signal()
}

// Encode returns a message for Send.
func Encode[M Request | Notice](m M) []byte {
	message, _ := json.Marshal(m) // these types hold nothing that can fail
	return message
}

func (s *Stream) writeLoop() {
	defer close(s.flushed)
	var batch []byte
	for closing := false; !closing; {
		s.mu.Lock()
		for len(s.unsent) == 0 && !s.closing {
			s.changed.Wait()
		}
		batch, s.unsent = s.unsent, batch[:0]
		closing = s.closing
		s.mu.Unlock()
		if len(batch) > 0 {
			if _, err := s.conn.Write(batch); err != nil {
				return // Read fails too, but only after what the peer has already sent
			}
		}
	}
}

// Close delivers what is unsent, if that is quick, and closes the connection. It may be called again.
func (s *Stream) Close() {
	s.mu.Lock()
	s.closing = true
	s.changed.Signal()
	s.mu.Unlock()
	select {
	case <-s.flushed:
	case <-time.After(flushTimeout):
	}
	_ = s.conn.Close()
}
