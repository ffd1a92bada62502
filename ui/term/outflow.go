package term

import (
	"io"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	// receiptQuery asks for the terminal's status. The reply shows that all before it was read.
	receiptQuery    = "\x1b[5n"
	bytesPerReceipt = 512
	// leastWindow is how many unread bytes hold back the next frame on a slow terminal.
	leastWindow = 1024
	// tolerableDelay is how much slower than its best a terminal may answer and count as keeping up.
	tolerableDelay = 100 * time.Millisecond
	// receiptPatience is when a receipt is taken as lost.
	receiptPatience = 5 * time.Second
	// tearingSize is the size from which a frame may arrive in pieces.
	tearingSize = 1024
)

// isReceipt reports whether sequence is either form of the reply to receiptQuery.
func isReceipt(sequence []byte) bool {
	return string(sequence) == "\x1b[0n" || string(sequence) == "\x1b[?0n"
}

// outflow writes to a terminal without blocking its caller, and says when the terminal is
// behind. A blocked write is too late a sign: SSH buffers 2 MiB, minutes of a slow link.
// So it also asks for receipts, and keeps about two round trips of output unread at most.
type outflow struct {
	caughtUp func() // called when a frame that was held back may be drawn
	work     chan struct{}

	mu       sync.Mutex
	queued   []byte
	writing  bool
	heldBack bool

	answers    bool // the terminal has sent a receipt
	awaited    []receipt
	sent, read int // bytes
	lastAsked  int
	window     int
	quickest   time.Duration
}

type receipt struct {
	asked        time.Time
	sent, unread int
}

func newOutflow(caughtUp func()) *outflow {
	return &outflow{caughtUp: caughtUp, work: make(chan struct{}, 1), window: leastWindow, quickest: receiptPatience}
}

// pump writes what is queued, until close or an error.
func (o *outflow) pump(terminal io.Writer) error {
	var batch []byte
	for range o.work {
		o.mu.Lock()
		batch, o.queued = o.queued, batch[:0]
		o.mu.Unlock()
		if _, err := terminal.Write(batch); err != nil {
			return err
		}
		o.mu.Lock()
		o.writing = len(o.queued) > 0
		o.release()
		o.mu.Unlock()
	}
	return nil
}

func (o *outflow) close() { close(o.work) }

// sendFrame queues the bytes of one frame.
func (o *outflow) sendFrame(frame []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(frame) < tearingSize {
		o.queued = append(o.queued, frame...)
	} else {
		o.queued = append(append(append(o.queued, ansi.SetModeSynchronizedOutput...), frame...), ansi.ResetModeSynchronizedOutput...)
	}
	o.sent += len(frame)
	o.flush(o.answers && o.sent-o.lastAsked >= bytesPerReceipt)
}

// sendModes queues control codes, and asks for a receipt.
func (o *outflow) sendModes(codes string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queued = append(o.queued, codes...)
	o.flush(true)
}

func (o *outflow) flush(withReceipt bool) {
	if withReceipt {
		o.queued, o.lastAsked = append(o.queued, receiptQuery...), o.sent
		o.awaited = append(o.awaited, receipt{time.Now(), o.sent, o.sent - o.read})
	}
	o.writing = true
	select {
	case o.work <- struct{}{}:
	default:
	}
}

// received takes the terminal's reply to the oldest query.
func (o *outflow) received() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.awaited) == 0 {
		return
	}
	oldest := o.awaited[0]
	took := time.Since(oldest.asked)
	o.awaited, o.read, o.quickest, o.window = o.awaited[1:], oldest.sent, min(o.quickest, took), leastWindow
	if !o.answers {
		o.answers, o.read, o.lastAsked = true, o.sent, o.sent
	}
	if took < o.quickest+tolerableDelay {
		o.window += 2 * oldest.unread
	}
	o.release()
}

func (o *outflow) release() {
	if o.heldBack && !o.behind() {
		o.heldBack = false
		o.caughtUp()
	}
}

func (o *outflow) behind() bool {
	return o.writing || o.answers && len(o.awaited) > 0 && o.sent-o.read >= o.window
}

// ready reports whether to send a frame now. After false, caughtUp follows unless a receipt is lost.
func (o *outflow) ready() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.answers && len(o.awaited) > 0 && time.Since(o.awaited[len(o.awaited)-1].asked) > receiptPatience {
		o.awaited, o.read = nil, o.sent
	}
	o.heldBack = o.behind()
	return !o.heldBack
}

// settle waits, within reason, until the terminal has read all that was sent, so that
// no reply or key release is still on its way to the shell.
func (o *outflow) settle() {
	const patience, patienceIfMute, poll = 1500 * time.Millisecond, 200 * time.Millisecond, 2 * time.Millisecond
	for start := time.Now(); time.Since(start) < patience; time.Sleep(poll) {
		o.mu.Lock()
		done := !o.writing && (len(o.awaited) == 0 || !o.answers && time.Since(start) > patienceIfMute)
		o.mu.Unlock()
		if done {
			return
		}
	}
}
