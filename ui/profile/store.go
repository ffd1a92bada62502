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

// Store is one player's profile and the file that it is saved in. The zero value never saves,
// which suits a guest.
// It is not safe for concurrent use, but any number of Stores and processes may share a file.
type Store struct {
	Profile
	// Explain, if set, converts an error from saving into one that is safe to show to the player.
	// It is called on another goroutine.
	Explain func(error) error
	// Warning lists the unknown keys in the file, or is nil. They do not prevent its use.
	Warning error

	path string
	// maxFiles is how many profiles may share the folder, or 0 for any number.
	maxFiles int
	lastSave *Save
}

// OpenOwn returns the store of the user who runs the program, and an error to show them: that
// of Open, or else the store's Warning. The store is usable either way.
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

// Open reads the profile at path, or starts a new one. A new one is saved only while its folder holds
// fewer than maxFiles, unless that is 0. After an error the store is still usable, with the defaults.
func Open(path string, maxFiles int) (*Store, error) {
	p, err := read(path)
	warning := unknownKeysWarning(path, p.unknownKeyPaths())
	return &Store{Profile: p, Warning: warning, path: path, maxFiles: maxFiles}, err
}

// Path returns where the profile is saved, or "" if it is not.
func (s *Store) Path() string { return s.path }

func unknownKeysWarning(path string, keys []string) error {
	const maxListed = 5
	var names []string
	for _, key := range keys[:min(len(keys), maxListed)] {
		names = append(names, fmt.Sprintf("%.80q", key))
	}
	if len(keys) > maxListed {
		names = append(names, fmt.Sprintf("and %d more", len(keys)-maxListed))
	}
	list := strings.Join(names, ", ")
	switch len(keys) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%s has an unknown key, which is kept but not used: %s", path, list)
	default:
		return fmt.Errorf("%s has unknown keys, which are kept but not used: %s", path, list)
	}
}

// Save is a background write, which may still be in progress. A nil Save counts as a success.
type Save struct {
	done chan struct{}
	// These are set before done is closed.
	err     error
	unsaved []func(*Profile) // after an error, the changes that the next save must retry
}

// Wait blocks until this save and all earlier ones of its Store have ended, and returns its error.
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

// Update applies change to the profile and saves it. If saving fails, the change stays in memory and
// the next save retries it. The file is read again first, so what another process saved is kept.
func (s *Store) Update(change func(*Profile)) error { return s.UpdateInBackground(change).Wait() }

// UpdateInBackground is Update without waiting for any I/O. Change is called at once, and again on
// another goroutine. The caller must Wait for the result before the program exits.
func (s *Store) UpdateInBackground(change func(*Profile)) *Save {
	change(&s.Profile)
	if s.path == "" {
		return nil
	}
	previous := s.lastSave
	save := &Save{done: make(chan struct{})}
	s.lastSave = save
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

// write locks the file, reads it, applies changes and saves the result.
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
	isNew := saved.Version == 0
	if isNew && s.folderIsFull() {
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

// folderIsFull takes no lock, so new profiles that are saved at the same moment may exceed maxFiles.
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
	}
	if err != nil {
		return Profile{}, err
	}
	defer file.Close()
	limited := io.LimitReader(file, maxBytes+1)
	data, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return Profile{}, err
	}
	p, err := parse(data)
	if err != nil {
		return Profile{}, fmt.Errorf("%s is left as it is, because %w; fix or delete it", path, err)
	}
	return p, nil
}
