// Package headless plays the games with bots and no terminal, and reports how it went.
package headless

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Report is the outcome of one run, as --json prints it. A pointer is nil in a run to
// which its field does not apply.
type Report struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`

	Winner      string         `json:"winner,omitempty"`
	Scores      map[string]int `json:"scores,omitempty"`
	Corrections *int           `json:"corrections,omitempty"`
	UDPBlocked  bool           `json:"udp_blocked,omitempty"` // the match was played over TCP alone

	Level     string `json:"level,omitempty"`
	Completed *bool  `json:"completed,omitempty"`
	Deaths    *int   `json:"deaths,omitempty"`
	*GravityDetail
}

// GravityDetail is the part of a Report that only Gravity has.
type GravityDetail struct {
	Launcher string  `json:"launcher,omitempty"` // of a peer
	Partner  string  `json:"partner,omitempty"`
	Phase    string  `json:"phase"`
	Seconds  float64 `json:"seconds"` // of play
	Flips    uint32  `json:"flips"`
	Gems     int     `json:"gems"`
	Objects  int     `json:"objects"`

	BytesSent      int64 `json:"bytes_sent"`
	BytesReceived  int64 `json:"bytes_received"`
	DroppedPackets int64 `json:"dropped"`
}

// Ended returns r as a run that stopped with err, or that succeeded if err is nil.
func (r Report) Ended(err error) Report {
	r.OK = err == nil
	if err != nil {
		r.Error = err.Error()
	}
	return r
}

// String returns r in one line, for people.
func (r Report) String() string {
	switch {
	case !r.OK:
		return r.Error
	case r.Scores != nil:
		var scores []string
		for _, name := range slices.Sorted(maps.Keys(r.Scores)) {
			scores = append(scores, fmt.Sprintf("%s %d", name, r.Scores[name]))
		}
		return fmt.Sprintf("%s won the match (%s)", r.Winner, strings.Join(scores, ", "))
	case *r.Completed:
		return fmt.Sprintf("completed %s in %.1f s with %d deaths", r.Level, r.Seconds, *r.Deaths)
	default: // classic play, which has no goal for a bot
		return fmt.Sprintf("stood in a world of %d objects until the time was up", r.Objects)
	}
}
