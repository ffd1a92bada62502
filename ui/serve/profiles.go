package serve

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"flipfire/net/sshd"
	"flipfire/ui/profile"
)

// maxProfiles is how many players are remembered. Later ones play as guests do.
const maxProfiles = 20_000

var errNotSaved = errors.New("this server cannot remember you just now, so changes last until you leave")

func (s *Server) profilePath(fingerprint string) string {
	return filepath.Join(s.config.Data, "players", fmt.Sprintf("%x.json", sha256.Sum256([]byte(fingerprint))))
}

func (s *Server) hasProfile(fingerprint string) bool {
	_, err := os.Stat(s.profilePath(fingerprint))
	return err == nil
}

// openProfile returns a player's store, which is usable even with an error. The store's own errors name
// the server's files, so they go to the log and the player gets errNotSaved.
func (s *Server) openProfile(session *sshd.Session) (*profile.Store, error) {
	if session.Key == "" {
		return new(profile.Store), nil
	}
	logAndHide := func(err error) error {
		s.config.Log.Warn("profile not kept", "key", session.Key, "error", err)
		return errNotSaved
	}
	store, err := profile.Open(s.locateProfile(session.Identity), maxProfiles)
	store.Explain = logAndHide
	if err != nil {
		return store, logAndHide(err)
	}
	if store.Warning != nil {
		s.config.Log.Warn("profile has unknown keys", "key", session.Key, "error", store.Warning)
	}
	return store, nil
}

// locateProfile returns the path of a player's profile. Older servers stored one under the fingerprint
// of a whole certificate, which changes at each renewal. Such a profile is moved to the key. If the key has
// one too, neither is overwritten, and the certificate still leads to its own.
func (s *Server) locateProfile(player sshd.Identity) string {
	s.profileMoveMu.Lock()
	defer s.profileMoveMu.Unlock()
	keyPath := s.profilePath(player.Key)
	if player.Certificate == "" || !s.hasProfile(player.Certificate) {
		return keyPath
	}
	certificatePath := s.profilePath(player.Certificate)
	if s.hasProfile(player.Key) {
		return certificatePath
	}
	if err := os.Rename(certificatePath, keyPath); err != nil {
		s.config.Log.Warn("profile not moved from its certificate", "key", player.Key, "error", err)
		return certificatePath
	}
	return keyPath
}
