package sshd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"flipfire/net/admit"
	"flipfire/net/link"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newKey(t *testing.T) ssh.Signer { return must(HostKey(filepath.Join(t.TempDir(), "key"))) }

// testServer is a server on an in-memory network. Its game describes the session, or obeys a command.
type testServer struct {
	Server
	network link.Network
	stop    func()
	// clientVersion is what dial claims to be, unless it is empty.
	clientVersion string
}

func startServer(t *testing.T, limits admit.Limits, authorized KeySet) *testServer {
	server := &testServer{network: link.NewMemory().Host(netip.MustParseAddr("192.0.2.1"))}
	server.Server = Server{
		HostKey:    newKey(t),
		Authorized: authorized,
		Known:      func(string) bool { return false },
		Limiter:    admit.NewLimiter(limits),
		Log:        slog.New(slog.DiscardHandler),
	}
	server.Play = func(ctx context.Context, s *Session) error {
		width, height := s.Size()
		fmt.Fprintf(s, "%s %dx%d %v key=%s", s.User, width, height, s.Env(), s.Key)
		switch s.Command {
		case "panic":
			panic("bug")
		case "size after a key":
			_, _ = s.Read(make([]byte, 1))
			width, height = s.Size()
			fmt.Fprintf(s, " then %dx%d", width, height)
		case "forced":
			fmt.Fprint(s, " forced")
		case "stay":
			go func() { _, _ = io.Copy(io.Discard, s) }()
			<-ctx.Done()
			return context.Cause(ctx)
		}
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	listener := must(server.network.Listen(":22"))
	serving.Go(func() { server.Serve(ctx, listener) })
	server.stop = func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(server.stop)
	return server
}

func (server *testServer) dial(t *testing.T, keys ...ssh.Signer) (*ssh.Client, error) {
	asksNothing := ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		t.Errorf("the server asked %q", questions)
		return nil, nil
	})
	config := &ssh.ClientConfig{
		User:            "ada\x1b[2J",
		Auth:            []ssh.AuthMethod{ssh.PublicKeys(keys...), asksNothing},
		HostKeyCallback: ssh.FixedHostKey(server.HostKey.PublicKey()),
		ClientVersion:   server.clientVersion,
	}
	conn, channels, requests, err := ssh.NewClientConn(must(server.network.Dial(t.Context(), ":22")), "", config)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { _ = conn.Close() })
	return ssh.NewClient(conn, channels, requests), nil
}

func (server *testServer) terminal(t *testing.T, keys ...ssh.Signer) *ssh.Session {
	session := must(must(server.dial(t, keys...)).NewSession())
	if err := session.RequestPty("foot", 24, 80, nil); err != nil {
		t.Fatal(err)
	}
	return session
}

func wantRefusal(t *testing.T, session *ssh.Session, command, reason string) {
	t.Helper()
	output, err := session.CombinedOutput(command)
	exit, ok := errors.AsType[*ssh.ExitError](err)
	if !ok || exit.ExitStatus() != 1 || !strings.Contains(string(output), reason) {
		t.Errorf("got %q, %v; want status 1 and %q", output, err, reason)
	}
}

func TestAGuestGetsATerminalAndNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := startServer(t, admit.Limits{}, nil)
		session := server.terminal(t)
		_ = session.WindowChange(30, 100)
		if session.Setenv("LD_PRELOAD", "x") == nil || session.RequestSubsystem("sftp") == nil {
			t.Error("a variable or a subsystem was granted")
		}
		const want = "ada?[2J 100x30 [TERM=foot] key="
		if got := string(must(session.Output(""))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		client := must(server.dial(t))
		_, localErr := client.Dial("tcp", "192.0.2.1:22")
		_, remoteErr := client.Listen("tcp", "192.0.2.1:23")
		first := must(client.NewSession())
		_, secondErr := client.NewSession()
		if localErr == nil || remoteErr == nil || secondErr == nil {
			t.Errorf("forwarding: %v, %v; second session: %v", localErr, remoteErr, secondErr)
		}
		wantRefusal(t, first, "bikes", "add -t")
	})
}

// mismatchedKey offers a public key without having its private half.
type mismatchedKey struct {
	ssh.Signer
	public ssh.PublicKey
}

func (k mismatchedKey) PublicKey() ssh.PublicKey { return k.public }

func TestAPlayerIsTheKeyThatSigned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := startServer(t, admit.Limits{}, nil)
		own, other := newKey(t), newKey(t)
		wantIdentity(t, server, own, own, other)
		if _, err := server.dial(t, mismatchedKey{own, other.PublicKey()}); err == nil {
			t.Error("a key that did not sign was let in")
		}
	})
}

func TestAPrivateServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		member := newKey(t)
		line := string(ssh.MarshalAuthorizedKey(member.PublicKey()))
		for content, cause := range map[string]string{
			"# none\n":                 "no keys",
			line + "typo":              "keys:2:",
			`from="192.0.2.9" ` + line: `"from"`,
		} {
			if _, err := loadKeys(t, content); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%q: %v", content, err)
			}
		}
		savedOnWindows := "\uFEFF# friends\r\n\r\n" + strings.TrimSpace(line) + " ada\r\n"
		server := startServer(t, admit.Limits{}, must(loadKeys(t, savedOnWindows)))
		_, guestErr := server.dial(t)
		_, unlistedErr := server.dial(t, newKey(t))
		_, memberErr := server.dial(t, newKey(t), member)
		if guestErr == nil || unlistedErr == nil || memberErr != nil {
			t.Errorf("guest: %v; unlisted: %v; member: %v", guestErr, unlistedErr, memberErr)
		}
	})
}

func TestLimitsAndShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := startServer(t, admit.Limits{Players: 2}, nil)
		var staying sync.WaitGroup
		stay := func() {
			staying.Go(func() { wantRefusal(t, server.terminal(t), "stay", ErrClosing.Error()) })
			synctest.Wait()
		}
		stay()
		wantRefusal(t, server.terminal(t), "panic", "crashed")
		flooder := server.terminal(t)
		flooder.Stdin = bytes.NewReader(make([]byte, 2*inputBurst))
		wantRefusal(t, flooder, "stay", ErrFlood.Error())
		stay()
		wantRefusal(t, server.terminal(t), "", admit.ErrFull.Error())

		start := time.Now()
		must(io.ReadAll(must(server.network.Dial(t.Context(), ":22"))))
		if time.Since(start) != handshakeTimeout {
			t.Errorf("a silent connection lasted %v", time.Since(start))
		}
		start = time.Now()
		server.stop()
		staying.Wait()
		if time.Since(start) > closeGrace || server.Limiter.Players() != 0 {
			t.Errorf("shutdown took %v and left %d players", time.Since(start), server.Limiter.Players())
		}
	})
}

func TestInputBeforeATerminalIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := must(startServer(t, admit.Limits{}, nil).dial(t))
		start := time.Now()
		channel, _, err := client.OpenChannel("session", nil)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = channel.Write(make([]byte, 2*maxHandshakeBytes))
		_ = client.Wait()
		if time.Since(start) >= handshakeTimeout {
			t.Error("the connection was kept")
		}
	})
}

func TestTheHostKeyIsPrivateAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data", "key")
	first, second := must(HostKey(path)), must(HostKey(path))
	mode := must(os.Stat(path)).Mode()
	if mode != 0o600 || !bytes.Equal(first.PublicKey().Marshal(), second.PublicKey().Marshal()) {
		t.Errorf("mode %v, or the key changed", mode)
	}
	if err := os.Truncate(path, 50); err != nil {
		t.Fatal(err)
	}
	_, err := HostKey(path)
	if err == nil || !strings.Contains(err.Error(), path) || must(os.Stat(path)).Size() != 50 {
		t.Errorf("a damaged key: %v", err)
	}
}
