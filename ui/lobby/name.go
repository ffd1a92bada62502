package lobby

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"os"
	"strings"
	"unicode"

	"flipfire/game/text"
	"flipfire/ui/profile"
)

// generateName returns a name that says nothing about the player. Seven letters fit the status line of Bikes.
// A player whose profile is stored keeps the same one, so that a host knows them again after a restart.
func generateName(store *profile.Store) string {
	adjectives := strings.Fields("Bold Calm Cool Deft Fair Fast Glad Gold Keen Kind Neat Red Shy Sly Wild Wise")
	animals := strings.Fields("Ant Ape Bat Bee Cat Cod Eel Elk Emu Fox Hen Jay Koi Owl Ram Yak")
	machine, _ := os.Hostname() // without one, the path alone tells players apart
	hash := sha256.Sum256([]byte(machine + cmp.Or(store.Path(), rand.Text())))
	return adjectives[int(hash[0])%len(adjectives)] + animals[int(hash[1])%len(animals)]
}

var errASCIILook = errors.New("to see your name as you typed it, set the look to unicode in Settings")

// askName has the player choose a name, and saves it. Going back leaves the name as it was.
func (l *Lobby) askName(ctx context.Context) error {
	namePrompt := prompt{
		title:      "What is your name?",
		help:       "Other players see it. Type one, or press Enter to keep this.",
		suggestion: l.Name,
		maxLength:  text.MaxName,
	}
	if !l.nameChosen && l.login != "" {
		namePrompt.suggestion = l.login
	}
	var saveErr error
	err := l.runPrompt(ctx, namePrompt, func(name string) error {
		l.Name = text.Name(name)
		l.nameChosen = true
		saveErr = l.Store.Update(func(p *profile.Profile) { p.Name = l.Name })
		return nil // the name holds for this run even if it was not saved
	})
	switch {
	case err != nil:
		return err
	case saveErr != nil:
		return saveErr
	case !l.Unicode && strings.ContainsFunc(l.Name, func(r rune) bool { return r > unicode.MaxASCII }):
		return errASCIILook
	default:
		return nil
	}
}
