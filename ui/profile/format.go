package profile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"flipfire/levels/lenient"
	"flipfire/ui/controls"
)

const maxBytes = 4 << 20

// valueError says in plain words what a value must be.
type valueError string

func (e valueError) Error() string { return string(e) }

// parse reads a file of any format up to version, and migrates it. An error is a clause for the user.
func parse(data []byte) (Profile, error) {
	if len(data) > maxBytes {
		return Profile{}, fmt.Errorf("it is over %d MiB", maxBytes>>20)
	}
	// A newer format may have changed any other field, so its version is read alone.
	var header struct {
		Version int `json:"version"`
	}
	lastWins := jsontext.AllowDuplicateNames(true)
	_ = json.Unmarshal(data, &header, lenient.Options(), lastWins) // an error is met again below
	if header.Version > version {
		return Profile{}, fmt.Errorf("a newer flipfire wrote it (format %d)", header.Version)
	}
	var p Profile
	if err := json.Unmarshal(data, &p, lenient.Options(json.UnmarshalFromFunc(p.readKeys)), lastWins); err != nil {
		return Profile{}, explain(err, data)
	}
	p.Version = version
	p.migrateCampaign()
	return p, nil
}

// readKeys reads "keys", and sets aside the members that name no action.
func (p *Profile) readKeys(decoder *jsontext.Decoder, keys *map[string]string) error {
	if decoder.PeekKind() != '{' {
		return errors.ErrUnsupported
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	*keys = map[string]string{}
	for {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		name := token.String()
		if action := strings.ToLower(name); slices.Contains(controls.Actions, controls.Action(action)) {
			var key string
			err = json.UnmarshalDecode(decoder, &key)
			(*keys)[action] = key
		} else {
			err = p.readUnknownAction(decoder, name)
		}
		if err != nil {
			return err
		}
	}
}

func (p *Profile) readUnknownAction(decoder *jsontext.Decoder, name string) error {
	if p.unknownActions == nil {
		p.unknownActions = members{}
	}
	value, err := decoder.ReadValue()
	p.unknownActions[name] = value.Clone()
	return err
}

func (p *Profile) writeKeys(encoder *jsontext.Encoder, keys map[string]string) error {
	all := map[string]any{}
	for name, value := range p.unknownActions {
		all[name] = value
	}
	for action, key := range keys {
		all[action] = key
	}
	return json.MarshalEncode(encoder, all)
}

// encode returns the file of p, which parse will accept.
func (p *Profile) encode() ([]byte, error) {
	p.Version = version
	data, err := json.Marshal(p, json.WithMarshalers(json.MarshalToFunc(p.writeKeys)), json.Deterministic(true),
		jsontext.WithIndent("  "), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if err == nil && len(data) >= maxBytes {
		err = fmt.Errorf("the settings would be over %d MiB", maxBytes>>20)
	}
	return append(data, '\n'), err
}

// explain rewords an error from json.Unmarshal, with its line.
func explain(err error, data []byte) error {
	lineAt := func(offset int64) int { return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")) }
	if syntax, found := errors.AsType[*jsontext.SyntacticError](err); found {
		return fmt.Errorf("line %d %s", lineAt(syntax.ByteOffset), syntaxProblem(data, syntax.ByteOffset))
	}
	semantic, found := errors.AsType[*json.SemanticError](err)
	if !found {
		return err
	}
	line := lineAt(semantic.ByteOffset)
	if semantic.JSONPointer == "" {
		return fmt.Errorf("line %d must start with {", line)
	}
	expected := lenient.Expected(semantic)
	if own, found := errors.AsType[valueError](err); found {
		expected = string(own)
	}
	return fmt.Errorf("on line %d, %.40q must be %s", line, semantic.JSONPointer.LastToken(), expected)
}

func syntaxProblem(data []byte, offset int64) string {
	rest := data[min(offset, int64(len(data))):]
	switch next, size := utf8.DecodeRune(rest); {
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

// unknownKeys returns the path of each member that this program does not know, in order.
func (p *Profile) unknownKeys() []string {
	paths := slices.Collect(maps.Keys(p.Unknown))
	add := func(parent string, unknown members) {
		for name := range unknown {
			paths = append(paths, parent+"."+name)
		}
	}
	add("keys", p.unknownActions)
	for digest, record := range p.Records {
		add("records."+cmp.Or(record.Level, string(digest)), record.Unknown)
	}
	for name, record := range p.ByName {
		add("progress."+name, record.Unknown)
	}
	slices.Sort(paths)
	return paths
}
