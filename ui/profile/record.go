package profile

import (
	"cmp"
	"maps"
	"math"
	"time"

	"flipfire/game/gravity"
)

// Record is the best time, deaths and gems over all finishes of a level. Each may be from a different one.
type Record struct {
	// Level is the name that the level last had. It is only for people who read the file.
	Level string `json:"level,omitempty"`
	// Milliseconds and Deaths may be missing or invalid in a file, so read them with Time and FewestDeaths.
	Milliseconds int64 `json:"milliseconds,omitzero"`
	Deaths       *int  `json:"deaths,omitzero"`
	Gems         int   `json:"gems"`

	Unknown unknownMembers `json:",embed"`
}

// NewRecord returns the record of one finish.
func NewRecord(level string, took time.Duration, deaths, gems int) Record {
	return Record{Level: level, Milliseconds: took.Milliseconds(), Deaths: &deaths, Gems: gems}
}

// Time returns the quickest finish, if one is known.
func (r Record) Time() (took time.Duration, known bool) {
	if r.Milliseconds <= 0 || r.Milliseconds > int64(math.MaxInt64/time.Millisecond) {
		return 0, false
	}
	return time.Duration(r.Milliseconds) * time.Millisecond, true
}

// FewestDeaths returns the fewest deaths in a finish, if that is known.
func (r Record) FewestDeaths() (deaths int, known bool) {
	if r.Deaths == nil || *r.Deaths < 0 {
		return 0, false
	}
	return *r.Deaths, true
}

// merge returns the best values of both records, and modifies neither.
func (r Record) merge(other Record) Record {
	r.Level = cmp.Or(other.Level, r.Level)
	r.Gems = max(r.Gems, other.Gems)
	if took, known := other.Time(); known {
		if best, known := r.Time(); !known || took < best {
			r.Milliseconds = other.Milliseconds
		}
	}
	if deaths, known := other.FewestDeaths(); known {
		if best, known := r.FewestDeaths(); !known || deaths < best {
			r.Deaths = other.Deaths
		}
	}
	if len(other.Unknown) > 0 {
		unknown := maps.Clone(other.Unknown)
		maps.Copy(unknown, r.Unknown)
		r.Unknown = unknown
	}
	return r
}

// Best returns the record to show for a level, and whether the level was ever finished.
// It includes the record in ByName for the level's name.
func (p *Profile) Best(digest gravity.Digest, name string) (best Record, finished bool) {
	record, byContent := p.Records[digest]
	legacy, byName := p.ByName[name]
	return record.merge(legacy), byContent || byName
}

// Finish adds a result to the record of the level with that digest.
func (p *Profile) Finish(digest gravity.Digest, result Record) {
	if p.Records == nil {
		p.Records = map[gravity.Digest]Record{}
	}
	p.Records[digest] = p.Records[digest].merge(result)
}
