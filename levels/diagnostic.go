package levels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Diagnostic is one problem in a file. Lines and columns count from 1.
type Diagnostic struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

func (d Diagnostic) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", d.File, d.Line, d.Column, d.Message)
}

// Diagnostics lists the problems in a file, sorted by position. Every error about the content of
// a file has this type.
type Diagnostics []Diagnostic

// Error returns one diagnostic per line.
func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// position is a line and a column in a file, counted from 1.
type position struct{ line, column int }

var fileStart = position{1, 1}

// positionOf returns the position of the byte at offset in text.
func positionOf(text string, offset int) position {
	offset = max(0, min(offset, len(text)))
	return fileStart.after(text[:offset])
}

// after returns the position just past text, given that text begins at p.
func (p position) after(text string) position {
	if lastNewline := strings.LastIndexByte(text, '\n'); lastNewline >= 0 {
		p = position{p.line + strings.Count(text, "\n"), 1}
		text = text[lastNewline+1:]
	}
	return position{p.line, p.column + utf8.RuneCountInString(text)}
}

// reporter collects the diagnostics of one file, and drops those beyond MaxDiagnostics.
// Callers that do not want diagnostics pass a zero reporter.
type reporter struct {
	file        string
	diagnostics Diagnostics
}

func (r *reporter) add(at position, format string, args ...any) {
	if r.full() {
		return
	}
	message := fmt.Sprintf(format, args...)
	r.diagnostics = append(r.diagnostics, Diagnostic{File: r.file, Line: at.line, Column: at.column, Message: message})
}

func (r *reporter) full() bool { return len(r.diagnostics) == MaxDiagnostics }

// fail adds a diagnostic and returns all of them as an error.
func (r *reporter) fail(at position, format string, args ...any) error {
	r.add(at, format, args...)
	return r.err()
}

// err returns the sorted Diagnostics, or nil if there are none.
func (r *reporter) err() error {
	if len(r.diagnostics) == 0 {
		return nil
	}
	slices.SortStableFunc(r.diagnostics, func(a, b Diagnostic) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column)
	})
	return r.diagnostics
}
