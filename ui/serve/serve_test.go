package serve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"flipfire/net/admit"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/net/sshd"
	"flipfire/ui/headless"
	"flipfire/ui/term/termtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is a server in virtual time. A goroutine that outlives its test fails it.
type site struct {
	*Server
	t       *testing.T
	outside link.Network
	log     bytes.Buffer
}

func inSite(t *testing.T, limits admit.Limits, test func(*site)) {
	synctest.Test(t, func(t *testing.T) {
		memory := link.NewMemory()
		s := &site{t: t, outside: memory.Host(netip.MustParseAddr("198.51.100.2"))}
		s.Server = must(Start(Config{
			Network: memory.Host(netip.MustParseAddr("198.51.100.1")), Listen: ":7337", SSH: ":22", Metrics: ":80",
			Data: t.TempDir(), Limits: limits, Log: slog.New(slog.NewTextHandler(&s.log, nil)),
		}))
		defer time.Sleep(2 * wire.SeatHoldTime)
		defer s.Close()
		test(s)
	})
}

// player is an SSH client.
type player struct {
	*termtest.Screen
	conn    net.Conn
	session *ssh.Session
	stderr  bytes.Buffer
}

func (s *site) login(user string, keys ...ssh.Signer) *player {
	p := &player{conn: must(s.outside.Dial(s.t.Context(), s.SSH.String()))}
	conn, offers, requests, err := ssh.NewClientConn(p.conn, "", &ssh.ClientConfig{
		User: user, Auth: []ssh.AuthMethod{ssh.PublicKeys(keys...), ssh.KeyboardInteractive(nil)}, HostKeyCallback: ssh.InsecureIgnoreHostKey(),
	})
	if err != nil {
		s.t.Fatal(err)
	}
	p.session = must(ssh.NewClient(conn, offers, requests).NewSession())
	p.session.Stderr = &p.stderr
	if err := p.session.RequestPty("xterm-256color", 24, 80, nil); err != nil {
		s.t.Fatal(err)
	}
	return p
}

func (s *site) play(user, command string, keys ...ssh.Signer) *player {
	p := s.login(user, keys...)
	p.Screen = termtest.NewScreen(s.t, 80, 24, must(p.session.StdinPipe()))
	p.session.Stdout = p.Screen
	if err := p.session.Start(command); err != nil {
		s.t.Fatal(err)
	}
	return p
}

func (s *site) wantFailure(p *player, reason string) {
	s.t.Helper()
	if exit, failed := errors.AsType[*ssh.ExitError](p.session.Wait()); !failed || exit.ExitStatus() != 1 || !strings.Contains(p.stderr.String(), reason) || p.Unrestored() != nil {
		s.t.Errorf("want status 1 and %q; got %v and %q, with %v left on", reason, exit, &p.stderr, p.Unrestored())
	}
}

func (s *site) newKey() ssh.Signer { return must(sshd.HostKey(filepath.Join(s.t.TempDir(), "key"))) }

// namedKey returns the key of a player who has chosen a name and left.
func (s *site) namedKey(name string) ssh.Signer {
	key := s.newKey()
	p := s.play("login", "", key)
	p.Await("What is your name")
	p.Type(name + "\r")
	p.Await("Quit")
	p.Type("q")
	if err := p.session.Wait(); err != nil {
		s.t.Fatal(err)
	}
	return key
}

func TestSSHAndNativePlayersShareARoom(t *testing.T) {
	inSite(t, admit.Limits{}, func(s *site) {
		owner := s.play("[red]\x1b[2Jada", "")
		owner.Await("What is your name")
		owner.Type("\rbp")
		code := owner.Await(`Bikes room (\w+) \(private\)`)
		owner.Type("\x1b[B\x1b[D")
		owner.Await(`Wins needed\s+< 2 >`)
		friend := s.play("login", "join "+strings.ToLower(code), s.namedKey("bob"))
		native := make(chan headless.Report)
		go func() {
			config := client.Config{Network: s.outside, Addr: s.Bikes.String(), Name: "cy", Join: wire.Join{Code: code}}
			native <- headless.BikesJoin(s.t.Context(), headless.BikesPlayer{Config: config}, nil)
		}()
		friend.Await(`\[red\]\?\[2Jada(?s:.*)cy`)
		friend.Type("thello [blue]\r\r")
		owner.Await(`bob: hello \[blue\]`)
		owner.Type("\r")
		report := <-native
		friend.Await(report.Winner + " wins the match|You win")
		if s.Close(); !report.OK || strings.Contains(s.log.String(), "\x1b") {
			t.Errorf("%+v, with the log:\n%s", report, &s.log)
		}
	})
}

func TestQuickPlayStartsAtOnceAndNobodyHoldsItUp(t *testing.T) {
	inSite(t, admit.Limits{}, func(s *site) {
		key := s.namedKey("ada")
		stalled := s.login("login", s.namedKey("stalled"))
		must(stalled.session.StdoutPipe()) // and never read
		must(stalled.session.StdinPipe())
		_ = stalled.session.Start("bikes")
		start, rider := time.Now(), s.play("login", "bikes", key)
		rider.Await(`ada \*\*\*`)
		rider.Until("the countdown to end", func() bool { return !strings.Contains(rider.String(), "Round 1") })
		if took := time.Since(start); took > 3*time.Second {
			t.Errorf("play began after %v", took)
		}
		rider.Await("stalled")
		rider.Await("wins the round|a draw")
		start = time.Now()
		s.Close()
		if s.wantFailure(rider, "shutting down"); time.Since(start) > 5*time.Second {
			t.Errorf("stopping took %v", time.Since(start))
		}
	})
}

func TestAKeyIsRememberedWithItsSeat(t *testing.T) {
	inSite(t, admit.Limits{}, func(s *site) {
		key := s.newKey()
		ada := s.play("login", "", key)
		ada.Await("What is your name")
		ada.Type("Ada\rgh")
		ada.Await("Waiting for a partner")
		bob := s.play("bob", "gravity")
		bob.Await("Ada")
		ada.Type("\r")
		bob.Type("\r")
		bob.Await("Unity v Ada")
		_ = ada.conn.Close()
		bob.Await("Partner lost")

		ada = s.play("login", "", key)
		ada.Await("Unity v Ada")
		ada.Until("play to resume", func() bool { return !strings.Contains(ada.String()+bob.String(), "Partner lost") })
		ada.Type("\x03")
		if err := ada.session.Wait(); err != nil {
			t.Error(err)
		}

		ada = s.play("login", "", key)
		ada.Type("bp")
		code := ada.Await(`Bikes room (\w+)`)
		_ = ada.conn.Close()
		time.Sleep(time.Second)
		s.play("login", "bikes", key).Await("Bikes room " + code)
		s.play("login", "", s.newKey()).Await("What is your name")
	})
}

func TestARemovedGuestStaysOut(t *testing.T) {
	inSite(t, admit.Limits{}, func(s *site) {
		owner, guest := s.play("ada", ""), s.play("eve", "")
		owner.Type("\rbp")
		guest.Type("\rbc" + owner.Await(`Bikes room (\w+)`) + "\r")
		owner.Await("2 eve")
		owner.Type("\x1b[A\x1b[3~")
		guest.Await("removed you")
		guest.Type("\r")
		if time.Sleep(time.Second); s.rooms.Stats().Players != 1 {
			t.Errorf("the guest came back:\n%s", guest)
		}
	})
}

func TestRedrawsAreRationed(t *testing.T) {
	inSite(t, admit.Limits{}, func(s *site) {
		eve := s.play("eve", "")
		eve.Await("What is your name")
		for range 1000 {
			eve.Type("\f")
			time.Sleep(time.Millisecond)
		}
		eve.Type("Eve")
		if eve.Await("> Eve"); strings.Count(eve.Received(), "What is your name") > 20 {
			t.Errorf("%d whole frames in a second", strings.Count(eve.Received(), "What is your name"))
		}
	})
}

func TestAnSSHPlayerIsOfferedNoFilesAndNoAddresses(t *testing.T) {
	inSite(t, admit.Limits{}, func(s *site) {
		for _, command := range []string{"ls /", "level show /etc/passwd", "gravity solo --level /etc/passwd", "bikes join 198.51.100.9"} {
			s.wantFailure(s.play("eve", command), "there is no command")
		}
		s.wantFailure(s.play("eve", "join 198.51.100.1:7337"), "no room has the code")

		// A profile that cannot be saved is reported without the server's paths.
		if err := os.WriteFile(filepath.Join(s.config.Data, "players"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		eve := s.play("eve", "", s.newKey())
		eve.Await("cannot remember you")
		eve.Type("gj")
		eve.Await("Enter a code")
		for _, secret := range []string{s.config.Data, "editor", "address"} {
			if strings.Contains(eve.Received(), secret) {
				t.Errorf("the lobby showed %q", secret)
			}
		}
	})
}

func TestLimitsCoverBothDoors(t *testing.T) {
	inSite(t, admit.Limits{PerAddress: 2}, func(s *site) {
		idler := s.play("ada", "")
		idler.Await("name")
		native := client.Config{Network: s.outside, Addr: s.Bikes.String(), Join: wire.Join{Create: &wire.Setup{Settings: wire.DefaultSettings()}}}
		second := must(client.Dial(s.t.Context(), native))
		s.wantFailure(s.play("bob", ""), admit.ErrAddressFull.Error())
		if _, err := client.Dial(s.t.Context(), native); err == nil || err.Error() != admit.ErrAddressFull.Error() {
			t.Errorf("a third player: %v", err)
		}
		if metrics := s.get("/metrics"); !strings.Contains(metrics, "\nflipfire_players 2\n") || s.get("/healthz") != "ok\n" {
			t.Errorf("the metrics are:\n%s", metrics)
		}
		second.Leave()
		s.wantFailure(idler, "no key was pressed")
	})
}

func (s *site) get(path string) string {
	web := http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext:       func(ctx context.Context, _, addr string) (net.Conn, error) { return s.outside.Dial(ctx, addr) },
	}}
	response, err := web.Get("http://" + s.Metrics.String() + path)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	return string(must(io.ReadAll(response.Body)))
}

func TestKilledPlayersLeaveNothingBehind(t *testing.T) {
	inSite(t, admit.Limits{}, func(s *site) {
		key := s.newKey()
		wave := func(players int) (goroutines int, heap uint64) {
			var conns []net.Conn
			var ended sync.WaitGroup
			for i := range players {
				p := s.login(fmt.Sprint("p", i), []ssh.Signer{key}[:i%2]...)
				must(p.session.StdinPipe())
				_ = p.session.Start([]string{"", "bikes", "gravity", "gravity solo", "bikes"}[i%5])
				ended.Go(func() { _ = p.session.Wait() })
				conns = append(conns, p.conn)
			}
			time.Sleep(time.Second / 2)
			if s.gate.Players() != players {
				t.Errorf("%d of %d are playing", s.gate.Players(), players)
			}
			for _, conn := range conns {
				_ = conn.Close()
			}
			ended.Wait()
			time.Sleep(2 * wire.SeatHoldTime)
			var memory runtime.MemStats
			runtime.GC()
			runtime.GC() // the first only sets pools aside
			runtime.ReadMemStats(&memory)
			return runtime.NumGoroutine(), memory.HeapAlloc
		}
		// A player takes over 100 KiB. The first wave grows the runtime's own tables, which never shrink.
		const players, slack = 200, 4 << 10
		goroutines, heap := wave(players)
		if after, heapAfter := wave(players); after > goroutines || heapAfter > heap+players*slack || s.rooms.Stats().Rooms != 0 {
			t.Errorf("goroutines went from %d to %d and the heap from %d to %d; %+v", goroutines, after, heap, heapAfter, s.rooms.Stats())
		}
	})
}

func TestSmokeChecksARunningServer(t *testing.T) {
	inSite(t, admit.Limits{}, func(s *site) {
		if smoke := headless.SmokeServer(s.t.Context(), s.outside, s.Bikes.String(), 1); !smoke.OK {
			t.Error(smoke.Error)
		}
	})
}
