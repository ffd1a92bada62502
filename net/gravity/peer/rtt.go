package peer

import "time"

const (
	// maxRoundTrip is the longest that counts as the link's delay, and not as a stall of either process.
	maxRoundTrip = 2 * time.Second
	// maxQueueDelay is how much more than the shortest round trip the level's clock allows for.
	maxQueueDelay = 100 * time.Millisecond
)

// rttEstimator measures the round-trip time from the echoes in reports. The zero value has no samples.
type rttEstimator struct {
	sent         [64]reportTime // a ring of our latest reports
	nextSent     int
	lastReceived reportTime

	average, shortest time.Duration // 0 until the first sample
}

// reportTime is when a report was sent or received.
type reportTime struct {
	packetID int64
	at       time.Time
}

// oneWay returns how long a report takes to arrive. Reports that waited for a stalled process
// raise the average for a while, and must not put the level's clock forward.
func (e *rttEstimator) oneWay() time.Duration {
	return min(e.average, e.shortest+maxQueueDelay) / 2
}

// reportSent records a report that is being sent, and returns the echo to put in it.
func (e *rttEstimator) reportSent(packetID int64) (echo [2]int64) {
	now := time.Now()
	e.sent[e.nextSent] = reportTime{packetID, now}
	e.nextSent = (e.nextSent + 1) % len(e.sent)
	if e.lastReceived.at.IsZero() {
		return [2]int64{}
	}
	return [2]int64{e.lastReceived.packetID, now.Sub(e.lastReceived.at).Milliseconds()}
}

// reportReceived records a report of the partner's, and takes a sample if it echoes one of ours.
func (e *rttEstimator) reportReceived(r *received) {
	e.lastReceived = reportTime{r.PacketID, r.at}
	echoedID, heldMillis := r.Echo[0], r.Echo[1]
	if echoedID == 0 {
		return
	}
	for _, sent := range &e.sent {
		if sent.packetID == echoedID {
			elapsed := r.at.Sub(sent.at)
			held := time.Duration(max(0, min(heldMillis, elapsed.Milliseconds()))) * time.Millisecond
			e.addSample(max(time.Microsecond, elapsed-held))
			return
		}
	}
}

func (e *rttEstimator) addSample(roundTrip time.Duration) {
	const smoothing = 8 // samples
	if roundTrip > maxRoundTrip {
		return
	}
	if e.average == 0 {
		e.average = roundTrip
		e.shortest = roundTrip
		return
	}
	e.shortest = min(e.shortest, roundTrip)
	e.average += (roundTrip - e.average) / smoothing
}
