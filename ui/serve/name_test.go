package serve

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flipfire/net/admit"
)

func TestALoginNameIsShownOnlyToItsOwner(t *testing.T) {
	const login = "alovelace"
	for route, join := range map[string]func(s *testServer, code string){
		"a command": func(s *testServer, code string) { s.play(login, "join "+code) },
		"Esc at the prompt": func(s *testServer, code string) {
			p := s.play(login, "")
			p.Await("> " + login)
			p.Type("\x1b")
			p.Await("Quit")
			p.Type("bc" + code + "\r")
		},
		"a damaged profile": func(s *testServer, code string) {
			key := s.namedKey("Ada")
			saved := must(filepath.Glob(filepath.Join(s.config.Data, "players", "*.json")))
			if err := os.WriteFile(saved[0], []byte("{oops"), 0o600); err != nil {
				s.t.Fatal(err)
			}
			p := s.play(login, "", key)
			p.Await("Quit")
			p.Type("bc" + code + "\r")
		},
	} {
		t.Run(route, func(t *testing.T) {
			withServer(t, admit.Limits{}, func(s *testServer) {
				owner := s.play("bob", "")
				owner.Type("\rbp")
				join(s, owner.Await(`Bikes room (\w+)`))
				name := owner.Await(`2 (\w+) +not ready`)
				s.Close()
				if name == login || strings.Contains(s.log.String(), login) {
					t.Errorf("the other player saw %q, and the log is:\n%s", name, &s.log)
				}
			})
		})
	}
}
