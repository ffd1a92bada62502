// Package lenient reads JSON files as people and other programs write them, with names in any
// letter case and whole numbers such as 1.0. It is for files only: the wire is parsed strictly.
package lenient

import (
	"errors"
	"math"
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Options returns the options for json.Unmarshal, with the caller's unmarshalers taking precedence.
func Options(extra ...*json.Unmarshalers) json.Options {
	unmarshalers := json.JoinUnmarshalers(json.JoinUnmarshalers(extra...), json.UnmarshalFromFunc(unmarshalInteger))
	return json.JoinOptions(json.MatchCaseInsensitiveNames(true), json.WithUnmarshalers(unmarshalers))
}

// ParseWhole parses a whole number, which may be written as 1.0 or 1e3.
func ParseWhole(text string) (int64, bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	const largestExact = 1 << 53
	n, err := strconv.ParseFloat(text, 64)
	isWhole := err == nil && n == math.Trunc(n) && math.Abs(n) <= largestExact
	return int64(n), isWhole
}

var errNotWhole = errors.New("not a whole number in range")

// unmarshalInteger reads a number into a pointer to any integer type, and leaves other
// values and types to the default unmarshaler.
func unmarshalInteger(decoder *jsontext.Decoder, pointer any) error {
	target := reflect.ValueOf(pointer).Elem()
	isInteger := target.CanInt() || target.CanUint()
	if !isInteger || decoder.PeekKind() != '0' {
		return errors.ErrUnsupported
	}
	value, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	n, ok := ParseWhole(string(value))
	switch {
	case ok && target.CanInt() && !target.OverflowInt(n):
		target.SetInt(n)
	case ok && target.CanUint() && n >= 0 && !target.OverflowUint(uint64(n)):
		target.SetUint(uint64(n))
	default:
		return errNotWhole
	}
	return nil
}

// Expected describes for the user the kind of value that was expected where err occurred.
func Expected(err *json.SemanticError) string {
	if err.GoType == nil {
		return "an object"
	}
	var quotes string
	if err.JSONKind == '"' {
		quotes = ", without quotes"
	}
	switch err.GoType.Kind() {
	case reflect.Bool:
		return "true or false" + quotes
	case reflect.Float64:
		return "a number" + quotes
	case reflect.String:
		return "text"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	default:
		return "a whole number in range" + quotes
	}
}
