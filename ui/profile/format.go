package profile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"flipfire/levels/lenient"
	"flipfire/ui/controls"
)

const maxBytes = 4 << 20

// parse reads a file of any format up to currentVersion, and migrates it. The text of an error
// completes the phrase "because", for the user.
func parse(data []byte) (Profile, error) {
	if len(data) > maxBytes {
		return Profile{}, fmt.Errorf("it is over %d MiB", maxBytes>>20)
	}
	// A newer format may have changed any other field, so its version is read alone.
	var header struct {
		Version int `json:"version"`
	}
	lastWins := jsontext.AllowDuplicateNames(true)
	_ = json.Unmarshal(data, &header, lenient.Options(), lastWins) // any error recurs below
	if header.Version > currentVersion {
		return Profile{}, fmt.Errorf("a newer flipfire wrote it (format %d)", header.Version)
	}
	var p Profile
	options := lenient.Options(json.UnmarshalFromFunc(p.unmarshalKeys))
	if err := json.Unmarshal(data, &p, options, lastWins); err != nil {
		return Profile{}, describeJSONError(err, data)
	}
	p.Version = currentVersion
	p.migrateCampaign()
	return p, nil
}

// unmarshalKeys reads "keys", and puts the members that are not actions in p.unknownActions.
func (p *Profile) unmarshalKeys(decoder *jsontext.Decoder, keys *map[string]string) error {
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
		action := strings.ToLower(name)
		if slices.Contains(controls.Actions, controls.Action(action)) {
			var key string
			err = json.UnmarshalDecode(decoder, &key)
			(*keys)[action] = key
		} else {
			err = p.unmarshalUnknownAction(decoder, name)
		}
		if err != nil {
			return err
		}
	}
}

func (p *Profile) unmarshalUnknownAction(decoder *jsontext.Decoder, name string) error {
	if p.unknownActions == nil {
		p.unknownActions = unknownMembers{}
	}
	value, err := decoder.ReadValue()
	p.unknownActions[name] = value.Clone()
	return err
}

// marshalKeys writes "keys", including p.unknownActions.
func (p *Profile) marshalKeys(encoder *jsontext.Encoder, keys map[string]string) error {
	all := map[string]any{}
	for name, value := range p.unknownActions {
		all[name] = value
	}
	for action, key := range keys {
		all[action] = key
	}
	return json.MarshalEncode(encoder, all)
}

// encode returns p as the content of a file. It fails if parse would refuse that as too large.
func (p *Profile) encode() ([]byte, error) {
	p.Version = currentVersion
	data, err := json.Marshal(p,
		json.WithMarshalers(json.MarshalToFunc(p.marshalKeys)),
		json.Deterministic(true),
		jsontext.WithIndent("  "),
		jsontext.AllowDuplicateNames(true),
		jsontext.AllowInvalidUTF8(true),
	)
	if err == nil && len(data) >= maxBytes {
		err = fmt.Errorf("the settings would be over %d MiB", maxBytes>>20)
	}
	return append(data, '\n'), err
}

// unknownKeyPaths returns the path of each member that this program does not know, sorted.
func (p *Profile) unknownKeyPaths() []string {
	paths := slices.Collect(maps.Keys(p.Unknown))
	add := func(parent string, unknown unknownMembers) {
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
