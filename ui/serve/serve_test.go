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
	"flipfire/ui/session"
	"flipfire/ui/term/termtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// testServer is a server in virtual time. A goroutine that outlives its test fails it.
type testServer struct {
	*Server
	t             *testing.T
	clientNetwork link.Network
	log           bytes.Buffer
}

func withServer(t *testing.T, limits admit.Limits, test func(*testServer)) {
	synctest.Test(t, func(t *testing.T) {
		memory := link.NewMemory()
		s := &testServer{t: t, clientNetwork: memory.Host(netip.MustParseAddr("198.51.100.2"))}
		s.Server = must(Start(Config{
			Network: memory.Host(netip.MustParseAddr("198.51.100.1")),
			Listen:  ":7337",
			SSH:     ":22",
			Metrics: ":80",
			Data:    t.TempDir(),
			Limits:  limits,
			Log:     slog.New(slog.NewTextHandler(&s.log, nil)),
		}))
		defer time.Sleep(2 * wire.SeatHoldTime) // for held seats to expire
		defer s.Close()
		test(s)
	})
}

// sshPlayer is an SSH client.
type sshPlayer struct {
	*termtest.Screen
	conn    net.Conn
	session *ssh.Session
	stderr  bytes.Buffer
}

// login opens a terminal session, in which no command runs yet.
func (s *testServer) login(user string, keys ...ssh.Signer) *sshPlayer {
	p := &sshPlayer{conn: must(s.clientNetwork.Dial(s.t.Context(), s.SSH.String()))}
	conn, channels, requests, err := ssh.NewClientConn(p.conn, "", &ssh.ClientConfig{
		User:            user,
		Auth:            []ssh.AuthMethod{ssh.PublicKeys(keys...), ssh.KeyboardInteractive(nil)},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(),
	})
	if err != nil {
		s.t.Fatal(err)
	}
	p.session = must(ssh.NewClient(conn, channels, requests).NewSession())
	p.session.Stderr = &p.stderr
	if err := p.session.RequestPty("xterm-256color", 24, 80, nil); err != nil {
		s.t.Fatal(err)
	}
	return p
}

// play logs in and runs a command on an emulated screen.
func (s *testServer) play(user, command string, keys ...ssh.Signer) *sshPlayer {
	p := s.login(user, keys...)
	p.Screen = termtest.NewScreen(s.t, 80, 24, must(p.session.StdinPipe()))
	p.session.Stdout = p.Screen
	if err := p.session.Start(command); err != nil {
		s.t.Fatal(err)
	}
	return p
}

// wantFailure waits for p to end with status 1, a reason, and its terminal restored.
func (s *testServer) wantFailure(p *sshPlayer, reason string) {
	s.t.Helper()
	exit, exited := errors.AsType[*ssh.ExitError](p.session.Wait())
	failed := exited && exit.ExitStatus() == 1
	if !failed || !strings.Contains(p.stderr.String(), reason) || p.Unrestored() != nil {
		s.t.Errorf("want status 1 and %q; got %v and %q, with %v left on", reason, exit, &p.stderr, p.Unrestored())
	}
}

func (s *testServer) newKey() ssh.Signer {
	return must(sshd.HostKey(filepath.Join(s.t.TempDir(), "key")))
}

// namedKey returns the key of a player who has chosen a name and left.
func (s *testServer) namedKey(name string) ssh.Signer {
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
	withServer(t, admit.Limits{}, func(s *testServer) {
		owner := s.play("[red]\x1b[2Jada", "")
		owner.Await("What is your name")
		owner.Type("\rbp")
		code := owner.Await(`Bikes room (\w+) \(private\)`)
		owner.Type("\x1b[B\x1b[D")
		owner.Await(`Wins needed\s+< 2 >`)
		friend := s.play("login", "join "+strings.ToLower(code), s.namedKey("bob"))
		native := make(chan headless.Report)
		go func() {
			join := session.BikesJoin{Addr: s.Bikes.String(), Join: wire.Join{Code: code}}
			native <- headless.PlayBikes(s.t.Context(), join, session.Player{Name: "cy", Network: s.clientNetwork})
		}()
		friend.Await(`\[red\]\?\[2Jada(?s:.*)cy`)
		friend.Type("thello [blue]\r\r")
		owner.Await(`bob: hello \[blue\]`)
		owner.Type("\r")
		report := <-native
		friend.Await(report.Winner + " wins the match|You win")
		s.Close()
		if !report.OK || strings.Contains(s.log.String(), "\x1b") {
			t.Errorf("%+v, with the log:\n%s", report, &s.log)
		}
	})
}

func TestQuickPlayStartsAtOnceAndNobodyHoldsItUp(t *testing.T) {
	withServer(t, admit.Limits{}, func(s *testServer) {
		key := s.namedKey("ada")
		stalled := s.login("login", s.namedKey("stalled"))
		must(stalled.session.StdoutPipe()) // and never read
		must(stalled.session.StdinPipe())
		_ = stalled.session.Start("bikes")
		start := time.Now()
		ada := s.play("login", "bikes", key)
		ada.Await(`ada \*\*\*`)
		ada.Until("the countdown to end", func() bool { return !strings.Contains(ada.String(), "Round 1") })
		if took := time.Since(start); took > 3*time.Second {
			t.Errorf("play began after %v", took)
		}
		ada.Await("stalled")
		ada.Await("wins the round|a draw")
		start = time.Now()
		s.Close()
		s.wantFailure(ada, "shutting down")
		if time.Since(start) > 5*time.Second {
			t.Errorf("stopping took %v", time.Since(start))
		}
	})
}

func TestAKeyIsRememberedWithItsSeat(t *testing.T) {
	withServer(t, admit.Limits{}, func(s *testServer) {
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
	withServer(t, admit.Limits{}, func(s *testServer) {
		owner := s.play("ada", "")
		guest := s.play("eve", "")
		owner.Type("\rbp")
		guest.Type("\rbc" + owner.Await(`Bikes room (\w+)`) + "\r")
		owner.Await("2 eve")
		owner.Type("\x1b[A\x1b[3~")
		guest.Await("removed you")
		guest.Type("\r")
		time.Sleep(time.Second)
		if s.bikesServer.Stats().Players != 1 {
			t.Errorf("the guest came back:\n%s", guest)
		}
	})
}

func TestRedrawsAreRateLimited(t *testing.T) {
	withServer(t, admit.Limits{}, func(s *testServer) {
		eve := s.play("eve", "")
		eve.Await("What is your name")
		for range 1000 {
			eve.Type("\f")
			time.Sleep(time.Millisecond)
		}
		eve.Type("Eve")
		eve.Await("> Eve")
		if frames := strings.Count(eve.Received(), "What is your name"); frames > 20 {
			t.Errorf("%d whole frames in a second", frames)
		}
	})
}

func TestAnSSHPlayerIsOfferedNoFilesAndNoAddresses(t *testing.T) {
	withServer(t, admit.Limits{}, func(s *testServer) {
		for _, command := range []string{
			"ls /", "level show /etc/passwd", "gravity solo --level /etc/passwd", "bikes join 198.51.100.9",
		} {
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

func TestLimitsCountSSHAndNativePlayersTogether(t *testing.T) {
	withServer(t, admit.Limits{PerAddress: 2}, func(s *testServer) {
		idler := s.play("ada", "")
		idler.Await("name")
		create := wire.Join{Create: &wire.Setup{Settings: wire.DefaultSettings()}}
		native := client.Config{Network: s.clientNetwork, Addr: s.Bikes.String(), Join: create}
		second := must(client.Dial(s.t.Context(), native))
		s.wantFailure(s.play("bob", ""), admit.ErrAddressFull.Error())
		if _, err := client.Dial(s.t.Context(), native); err == nil || err.Error() != admit.ErrAddressFull.Error() {
			t.Errorf("a third player: %v", err)
		}
		if metrics := s.get("/metrics"); !strings.Contains(metrics, "\nflipfire_players 2\n") {
			t.Errorf("the metrics are:\n%s", metrics)
		}
		if health := s.get("/healthz"); health != "ok\n" {
			t.Errorf("/healthz says %q", health)
		}
		second.Leave()
		s.wantFailure(idler, "no key was pressed")
	})
}

func (s *testServer) get(path string) string {
	dial := func(ctx context.Context, _, addr string) (net.Conn, error) { return s.clientNetwork.Dial(ctx, addr) }
	httpClient := http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: dial}}
	response, err := httpClient.Get("http://" + s.Metrics.String() + path)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	return string(must(io.ReadAll(response.Body)))
}

func TestKilledPlayersLeaveNothingBehind(t *testing.T) {
	withServer(t, admit.Limits{}, func(s *testServer) {
		key := s.newKey()
		commands := []string{"", "bikes", "gravity", "gravity solo", "bikes"}
		connectAndKill := func(players int) (goroutines int, heap uint64) {
			var conns []net.Conn
			var ended sync.WaitGroup
			for i := range players {
				var keys []ssh.Signer
				if i%2 == 1 {
					keys = append(keys, key)
				}
				p := s.login(fmt.Sprint("p", i), keys...)
				must(p.session.StdinPipe())
				_ = p.session.Start(commands[i%len(commands)])
				ended.Go(func() { _ = p.session.Wait() })
				conns = append(conns, p.conn)
			}
			time.Sleep(time.Second / 2)
			if s.limiter.Players() != players {
				t.Errorf("%d of %d are playing", s.limiter.Players(), players)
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
		// A player takes over 100 KiB. The first run grows the runtime's own tables, which never shrink.
		const players, slack = 200, 4 << 10
		goroutines, heap := connectAndKill(players)
		goroutinesAfter, heapAfter := connectAndKill(players)
		if goroutinesAfter > goroutines {
			t.Errorf("goroutines went from %d to %d", goroutines, goroutinesAfter)
		}
		if heapAfter > heap+players*slack {
			t.Errorf("the heap went from %d to %d", heap, heapAfter)
		}
		if stats := s.bikesServer.Stats(); stats.Rooms != 0 {
			t.Errorf("rooms are left: %+v", stats)
		}
	})
}

func TestSmokeChecksARunningServer(t *testing.T) {
	withServer(t, admit.Limits{}, func(s *testServer) {
		if smoke := headless.SmokeServer(s.t.Context(), s.clientNetwork, s.Bikes.String(), 1); !smoke.OK {
			t.Error(smoke.Error)
		}
	})
}
