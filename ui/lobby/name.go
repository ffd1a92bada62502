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

// madeUpName returns a name that says nothing about the player. Seven letters fit the status line of Bikes.
// A player whose profile is stored keeps the same one, so that a host knows them again after a restart.
func madeUpName(store *profile.Store) string {
	adjectives := strings.Fields("Bold Calm Cool Deft Fair Fast Glad Gold Keen Kind Neat Red Shy Sly Wild Wise")
	animals := strings.Fields("Ant Ape Bat Bee Cat Cod Eel Elk Emu Fox Hen Jay Koi Owl Ram Yak")
	machine, _ := os.Hostname() // without one, the path alone tells players apart
	hash := sha256.Sum256([]byte(machine + cmp.Or(store.Path(), rand.Text())))
	return adjectives[int(hash[0])%len(adjectives)] + animals[int(hash[1])%len(animals)]
}

var errASCIILook = errors.New("to see your name as you typed it, set the look to unicode in Settings")

// askName has the player choose a name, and saves it. Going back leaves the name as it was.
func (l *Lobby) askName(ctx context.Context) error {
	q := question{
		title:  "What is your name?",
		about:  "Other players see it. Type one, or press Enter to keep this.",
		answer: l.Name,
		limit:  text.MaxName,
	}
	if !l.named {
		q.answer = cmp.Or(l.login, l.Name)
	}
	var unsaved error
	err := l.ask(ctx, q, func(name string) error {
		l.Name = text.Name(name)
		l.named = true
		unsaved = l.Store.Update(func(p *profile.Profile) { p.Name = l.Name })
		return nil
	})
	if !l.Unicode && strings.ContainsFunc(l.Name, func(r rune) bool { return r > unicode.MaxASCII }) {
		unsaved = cmp.Or(unsaved, errASCIILook)
	}
	return cmp.Or(err, unsaved)
}
