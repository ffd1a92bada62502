package levels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Diagnostic is one thing wrong with a file. Lines and columns count from 1.
type Diagnostic struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

func (f Diagnostic) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message)
}

// Diagnostics is all that is wrong with a file, in the order of its lines. Every error about the
// content of a file has this type.
type Diagnostics []Diagnostic

// Error returns one fault a line.
func (fs Diagnostics) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// place is a line and a column in a file.
type place struct{ line, column int }

var start = place{1, 1}

// placeOf returns the place of the byte at offset in text.
func placeOf(text string, offset int) place {
	return start.after(text[:max(0, min(offset, len(text)))])
}

// after returns the place that follows text, which begins at p.
func (p place) after(text string) place {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p, text = place{p.line + strings.Count(text, "\n"), 1}, text[last+1:]
	}
	return place{p.line, p.column + utf8.RuneCountInString(text)}
}

// report collects the faults of one file, up to MaxFaults.
type report struct {
	file   string
	faults Diagnostics
}

func (r *report) add(at place, format string, args ...any) {
	if !r.full() {
		r.faults = append(r.faults, Diagnostic{r.file, at.line, at.column, fmt.Sprintf(format, args...)})
	}
}

func (r *report) full() bool { return len(r.faults) == MaxDiagnostics }

// fail adds a last fault and returns them all.
func (r *report) fail(at place, format string, args ...any) error {
	r.add(at, format, args...)
	return r.err()
}

func (r *report) err() error {
	if len(r.faults) == 0 {
		return nil
	}
	slices.SortStableFunc(r.faults, func(a, b Diagnostic) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return r.faults
}
