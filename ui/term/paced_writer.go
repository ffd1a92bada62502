package term

import (
	"io"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	// ackRequest asks for the terminal's status. The reply, an ack, shows that all earlier output was read.
	ackRequest  = "\x1b[5n"
	bytesPerAck = 512
	// ackTimeout is how long after the latest request all outstanding acks count as lost.
	ackTimeout = 5 * time.Second
	// minWindow is how many unacknowledged bytes stop the next frame on a slow terminal.
	minWindow = 1024
	// maxQueueDelay is how much slower than its best round trip a terminal may be and still get a larger window.
	maxQueueDelay = 100 * time.Millisecond
	// minSynchronizedFrame is the size from which a frame may arrive in pieces, so that it needs
	// synchronized output to avoid tearing.
	minSynchronizedFrame = 1024
)

// isAck reports whether sequence is either form of the reply to ackRequest.
func isAck(sequence []byte) bool {
	return string(sequence) == "\x1b[0n" || string(sequence) == "\x1b[?0n"
}

// pacedWriter writes to a terminal without blocking its caller, and reports when the terminal is
// behind. A blocked write would show that too late: SSH buffers 2 MiB, which is minutes on a slow
// link. So it also requests acks, and keeps at most about two round trips of output unacknowledged.
// It is safe for concurrent use.
type pacedWriter struct {
	onReady func()        // called with mu held when a skipped frame may be drawn
	wake    chan struct{} // tells run that queued has bytes

	mu           sync.Mutex
	queued       []byte
	writing      bool // bytes are queued, or a write is in progress
	frameSkipped bool

	supportsAcks bool         // the terminal has sent one
	pendingAcks  []pendingAck // oldest first
	minRoundTrip time.Duration

	// These count the bytes given to sendFrame.
	sent, acked   int
	sentAtRequest int // the value of sent at the latest request
	window        int // how many may be unacknowledged
}

// pendingAck is the writer's state at the time of a request.
type pendingAck struct {
	requestedAt   time.Time
	sent, unacked int
}

func newPacedWriter(onReady func()) *pacedWriter {
	return &pacedWriter{onReady: onReady, wake: make(chan struct{}, 1), window: minWindow, minRoundTrip: ackTimeout}
}

// run writes what is queued to terminal, until close is called or a write fails.
func (w *pacedWriter) run(terminal io.Writer) error {
	var batch []byte
	for range w.wake {
		w.mu.Lock()
		batch, w.queued = w.queued, batch[:0]
		w.mu.Unlock()
		if _, err := terminal.Write(batch); err != nil {
			return err
		}
		w.mu.Lock()
		w.writing = len(w.queued) > 0
		w.notifyIfReady()
		w.mu.Unlock()
	}
	return nil
}

// close ends run. Nothing may be sent afterwards.
func (w *pacedWriter) close() { close(w.wake) }

// sendFrame queues the bytes of one frame.
func (w *pacedWriter) sendFrame(frame []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(frame) < minSynchronizedFrame {
		w.queued = append(w.queued, frame...)
	} else {
		w.queued = append(w.queued, ansi.SetModeSynchronizedOutput...)
		w.queued = append(w.queued, frame...)
		w.queued = append(w.queued, ansi.ResetModeSynchronizedOutput...)
	}
	w.sent += len(frame)
	if w.supportsAcks && w.sent-w.sentAtRequest >= bytesPerAck {
		w.requestAck()
	}
	w.startWrite()
}

// sendModes queues control codes, and requests an ack for them.
func (w *pacedWriter) sendModes(codes string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queued = append(w.queued, codes...)
	w.requestAck()
	w.startWrite()
}

// handleAck takes the terminal's reply to the oldest request, and resizes the window.
func (w *pacedWriter) handleAck() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.pendingAcks) == 0 {
		return
	}
	oldest := w.pendingAcks[0]
	w.pendingAcks = w.pendingAcks[1:]
	w.acked = oldest.sent
	if !w.supportsAcks {
		// No acks were requested for the frames so far, so count from here.
		w.supportsAcks = true
		w.acked = w.sent
		w.sentAtRequest = w.sent
	}
	roundTrip := time.Since(oldest.requestedAt)
	w.minRoundTrip = min(w.minRoundTrip, roundTrip)
	w.window = minWindow
	if roundTrip < w.minRoundTrip+maxQueueDelay {
		w.window += 2 * oldest.unacked
	}
	w.notifyIfReady()
}

// ready reports whether to send a frame now. After false, onReady is called unless an ack is lost.
func (w *pacedWriter) ready() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.expectsAck() && time.Since(w.pendingAcks[len(w.pendingAcks)-1].requestedAt) > ackTimeout {
		w.pendingAcks = nil
		w.acked = w.sent
	}
	w.frameSkipped = w.isBehind()
	return !w.frameSkipped
}

// drain waits, for a limited time, until the terminal has read all that was sent. Otherwise
// a reply or a key release could still be on its way, and reach the shell as input.
func (w *pacedWriter) drain() {
	const (
		timeout            = 1500 * time.Millisecond
		timeoutWithoutAcks = 200 * time.Millisecond
		pollInterval       = 2 * time.Millisecond
	)
	for start := time.Now(); time.Since(start) < timeout; time.Sleep(pollInterval) {
		w.mu.Lock()
		neverAcks := !w.supportsAcks && time.Since(start) > timeoutWithoutAcks
		done := !w.writing && (len(w.pendingAcks) == 0 || neverAcks)
		w.mu.Unlock()
		if done {
			return
		}
	}
}

// The methods below need mu to be held.

func (w *pacedWriter) requestAck() {
	w.queued = append(w.queued, ackRequest...)
	w.sentAtRequest = w.sent
	w.pendingAcks = append(w.pendingAcks, pendingAck{requestedAt: time.Now(), sent: w.sent, unacked: w.sent - w.acked})
}

func (w *pacedWriter) startWrite() {
	w.writing = true
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *pacedWriter) notifyIfReady() {
	if w.frameSkipped && !w.isBehind() {
		w.frameSkipped = false
		w.onReady()
	}
}

func (w *pacedWriter) expectsAck() bool { return w.supportsAcks && len(w.pendingAcks) > 0 }

func (w *pacedWriter) isBehind() bool {
	windowFull := w.expectsAck() && w.sent-w.acked >= w.window
	return w.writing || windowFull
}
