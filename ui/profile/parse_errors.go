package profile

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"flipfire/levels/lenient"
)

// valueError describes the valid values of a field. It completes the phrase "must be".
type valueError string

func (e valueError) Error() string { return string(e) }

// describeJSONError rewords an error from json.Unmarshal for the user, with its line number.
func describeJSONError(err error, data []byte) error {
	if syntax, found := errors.AsType[*jsontext.SyntacticError](err); found {
		line, rest := locate(data, syntax.ByteOffset)
		return fmt.Errorf("line %d %s", line, describeSyntaxError(rest))
	}
	semantic, found := errors.AsType[*json.SemanticError](err)
	if !found {
		return err
	}
	line, _ := locate(data, semantic.ByteOffset)
	if semantic.JSONPointer == "" {
		return fmt.Errorf("line %d must start with {", line)
	}
	expected := lenient.Expected(semantic)
	if valid, found := errors.AsType[valueError](err); found {
		expected = string(valid)
	}
	return fmt.Errorf("on line %d, %.40q must be %s", line, semantic.JSONPointer.LastToken(), expected)
}

// locate returns the line number of an offset in data, and the data from there on.
func locate(data []byte, offset int64) (line int, rest []byte) {
	offset = min(offset, int64(len(data)))
	return 1 + bytes.Count(data[:offset], []byte("\n")), data[offset:]
}

// describeSyntaxError says what is wrong at the start of rest. It completes the phrase "line N".
func describeSyntaxError(rest []byte) string {
	next, size := utf8.DecodeRune(rest)
	switch {
	case size == 0:
		return "ends before the settings do"
	case next == utf8.RuneError:
		return "is not UTF-8 text"
	case next == '\n' || next == '\r':
		return "ends in the middle of a value"
	case next == '/' || next == '#':
		return "has a comment, which JSON does not allow"
	default:
		return fmt.Sprintf("has a %q that JSON does not allow there", next)
	}
}
