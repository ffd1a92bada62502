package profile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxBytes = 4 << 20

// Store is one player's profile and where it is saved. The zero value saves nowhere, as for a guest.
// It is not safe for concurrent use, but any number of Stores and processes may share a file.
type Store struct {
	Profile
	// Explain, if set, turns a failure to save into what the player may be told.
	Explain func(error) error

	path string
	// crowd is how many profiles may share the folder, or 0 for any number.
	crowd int
}

// OpenOwn returns the store of the user who runs the program. See Open.
func OpenOwn() (*Store, error) {
	dir, err := Dir()
	if err != nil {
		return new(Store), err
	}
	return Open(filepath.Join(dir, "settings.json"), 0)
}

// Open reads the profile at path, or starts one. A new one is saved only while its folder holds
// fewer than crowd, unless that is 0. The store works even with an error: it has the defaults.
func Open(path string, crowd int) (*Store, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	s := &Store{path: path, crowd: crowd}
	var err error
	s.Profile, err = read(path)
	return s, err
}

// Update makes a change, which holds for this run even if it cannot be saved.
// It is applied to the file as that is now, so what another process saved is kept.
func (s *Store) Update(change func(*Profile)) error {
	if change(&s.Profile); s.path == "" {
		return nil
	}
	switch err := s.save(change); {
	case err == nil:
		return nil
	case s.Explain != nil:
		return s.Explain(err)
	default:
		return fmt.Errorf("not saved: %w", err)
	}
}

func (s *Store) save(change func(*Profile)) error {
	dir := filepath.Dir(s.path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	saved, err := read(s.path)
	if err != nil {
		return err
	}
	if saved.Version == 0 && s.crowd > 0 {
		if entries, _ := os.ReadDir(dir); len(entries)-1 >= s.crowd {
			return errors.New("this server remembers no more players")
		}
	}
	change(&saved)
	saved.Version = version
	data, err := json.MarshalIndent(saved, "", "  ")
	if err != nil {
		return err
	}
	return atomic.WriteFile(s.path, bytes.NewReader(append(data, '\n')))
}

func read(path string) (Profile, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Profile{}, nil
	} else if err != nil {
		return Profile{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxBytes+1), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return Profile{}, err
	}
	p, err := parse(data)
	if err != nil {
		return Profile{}, fmt.Errorf("%s is left as it is, because %w; mend or remove it", path, err)
	}
	return p, nil
}

func parse(data []byte) (p Profile, err error) {
	if len(data) > maxBytes {
		return p, fmt.Errorf("it is over %d MiB", maxBytes>>20)
	}
	err = json.Unmarshal(data, &p)
	if p.Version > version {
		return p, fmt.Errorf("a newer flipfire wrote it (format %d)", p.Version)
	}
	if syntax, found := errors.AsType[*json.SyntaxError](err); found {
		return p, fmt.Errorf("line %d is damaged (%w)", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	// Saving would drop a field that is not known, such as a misspelt one.
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(Profile)); err != nil {
		return p, fmt.Errorf("it is damaged (%w)", err)
	}
	p.Version = cmp.Or(p.Version, version)
	if p.Glyphs = Glyphs(strings.ToLower(string(p.Glyphs))); p.Glyphs != "" && p.Glyphs != ASCII && p.Glyphs != Unicode {
		return p, fmt.Errorf("glyphs is %q and not %q or %q", p.Glyphs, ASCII, Unicode)
	}
	return p, nil
}
