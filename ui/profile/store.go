package profile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"flipfire/ui/safefile"
)

// Store is one player's profile and where it is saved. The zero value saves nowhere, as for a guest.
// It is not safe for concurrent use, but any number of Stores and processes may share a file.
type Store struct {
	Profile
	// Explain, if set, turns a failure to save into what the player may be told.
	// It is called on another goroutine.
	Explain func(error) error
	// Warning names the keys of the file that are unknown, if it has any. The file is in use all the same.
	Warning error

	path string
	// maxFiles is how many profiles may share the folder, or 0 for any number.
	maxFiles int
	latest   *Save
}

// OpenOwn returns the store of the user who runs the program, and what to tell them:
// the error of Open, or else the store's Warning.
func OpenOwn() (*Store, error) {
	dir, err := Dir()
	if err != nil {
		return new(Store), err
	}
	s, err := Open(filepath.Join(dir, "settings.json"), 0)
	if err != nil {
		return s, err
	}
	s.adoptFolder(filepath.Join(dir, levelsFolder))
	return s, s.Warning
}

// Open reads the profile at path, or starts one. A new one is saved only while its folder holds
// fewer than maxFiles, unless that is 0. The store works even with an error: it has the defaults.
func Open(path string, maxFiles int) (*Store, error) {
	p, err := read(path)
	return &Store{Profile: p, Warning: warnOfUnknown(path, p.unknownKeys()), path: path, maxFiles: maxFiles}, err
}

// Path returns where the profile is saved, or nothing for a guest's.
func (s *Store) Path() string { return s.path }

func warnOfUnknown(path string, keys []string) error {
	const mostNamed = 5
	var names []string
	for _, key := range keys[:min(len(keys), mostNamed)] {
		names = append(names, fmt.Sprintf("%.80q", key))
	}
	if len(keys) > mostNamed {
		names = append(names, fmt.Sprintf("and %d more", len(keys)-mostNamed))
	}
	switch list := strings.Join(names, ", "); len(keys) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%s has an unknown key, which is kept but not used: %s", path, list)
	default:
		return fmt.Errorf("%s has unknown keys, which are kept but not used: %s", path, list)
	}
}

// Save is the writing of a change, which may still be under way. A nil Save has succeeded.
type Save struct {
	done chan struct{}
	// These are set when done is closed.
	err     error
	unsaved []func(*Profile)
}

// Wait returns the outcome of this save, which follows all earlier ones of its Store.
func (s *Save) Wait() error {
	if s == nil {
		return nil
	}
	<-s.done
	return s.err
}

// Err returns why the save failed. It does not block, and gives nil until the save has ended.
func (s *Save) Err() error {
	if s == nil {
		return nil
	}
	select {
	case <-s.done:
		return s.err
	default:
		return nil
	}
}

// Update makes a change, which holds for this run even if it cannot be saved; the next save then
// tries it again. It is applied to the file as that is now, so what another process saved is kept.
func (s *Store) Update(change func(*Profile)) error { return s.UpdateInBackground(change).Wait() }

// UpdateInBackground is Update that touches no file before it returns. Change is called at once,
// and again on another goroutine. Wait for the result before the program ends.
func (s *Store) UpdateInBackground(change func(*Profile)) *Save {
	change(&s.Profile)
	if s.path == "" {
		return nil
	}
	previous := s.latest
	save := &Save{done: make(chan struct{})}
	s.latest = save
	go func() {
		defer close(save.done)
		var changes []func(*Profile)
		if previous.Wait() != nil {
			changes = previous.unsaved
		}
		changes = append(changes, change)
		if err := s.write(changes); err != nil {
			save.err = s.explain(err)
			save.unsaved = changes
		}
	}()
	return save
}

func (s *Store) explain(err error) error {
	if s.Explain != nil {
		return s.Explain(err)
	}
	return fmt.Errorf("not saved: %w", err)
}

func (s *Store) write(changes []func(*Profile)) error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	unlock, err := safefile.Lock(s.path)
	if err != nil {
		return err
	}
	defer unlock()
	saved, err := read(s.path)
	if err != nil {
		return err
	}
	if isNew := saved.Version == 0; isNew && s.folderIsFull() {
		return errors.New("this server remembers no more players")
	}
	for _, change := range changes {
		change(&saved)
	}
	data, err := saved.encode()
	if err != nil {
		return err
	}
	return safefile.Write(s.path, data, 0o600)
}

// folderIsFull takes no lock, so players who are first saved at the same moment may all be let in.
func (s *Store) folderIsFull() bool {
	if s.maxFiles == 0 {
		return false
	}
	entries, _ := os.ReadDir(filepath.Dir(s.path)) // the save fails too if this does
	hidden := func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }
	return len(slices.DeleteFunc(entries, hidden)) >= s.maxFiles
}

// read returns the zero Profile if there is no file.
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
		return Profile{}, fmt.Errorf("%s is left as it is, because %w; fix or delete it", path, err)
	}
	return p, nil
}
