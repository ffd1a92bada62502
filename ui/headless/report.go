// Package headless plays the games with bots and no terminal, and reports how it went.
package headless

// Report is the outcome of one run, as --json prints it. A pointer is nil in a run to
// which its field does not apply.
type Report struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`

	Winner      string         `json:"winner,omitempty"`
	Scores      map[string]int `json:"scores,omitempty"`
	Corrections *int           `json:"corrections,omitempty"`

	Level     string `json:"level,omitempty"`
	Completed *bool  `json:"completed,omitempty"`
	Deaths    *int   `json:"deaths,omitempty"`
	*GravityDetail
}

// Ended returns r as a run that stopped with err, or that succeeded if err is nil.
func (r Report) Ended(err error) Report {
	if r.OK = err == nil; !r.OK {
		r.Error = err.Error()
	}
	return r
}
