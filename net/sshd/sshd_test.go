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

// door is a server on an in-memory network. Its game describes the session, or obeys a command.
type door struct {
	Server
	network link.Network
	stop    func()
	// clientVersion is what dial claims to be, unless it is empty.
	clientVersion string
}

func openDoor(t *testing.T, limits admit.Limits, authorized KeySet) *door {
	d := &door{network: link.NewMemory().Host(netip.MustParseAddr("192.0.2.1"))}
	d.Server = Server{
		HostKey:    newKey(t),
		Authorized: authorized,
		Known:      func(string) bool { return false },
		Limiter:    admit.NewLimiter(limits),
		Log:        slog.New(slog.DiscardHandler),
	}
	d.Play = func(ctx context.Context, s *Session) error {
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
	listener := must(d.network.Listen(":22"))
	serving.Go(func() { d.Serve(ctx, listener) })
	d.stop = func() { cancel(); serving.Wait() }
	t.Cleanup(d.stop)
	return d
}

func (d *door) dial(t *testing.T, keys ...ssh.Signer) (*ssh.Client, error) {
	asksNothing := ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		t.Errorf("the server asked %q", questions)
		return nil, nil
	})
	conn, offers, requests, err := ssh.NewClientConn(must(d.network.Dial(t.Context(), ":22")), "", &ssh.ClientConfig{
		User: "ada\x1b[2J", Auth: []ssh.AuthMethod{ssh.PublicKeys(keys...), asksNothing}, HostKeyCallback: ssh.FixedHostKey(d.HostKey.PublicKey()),
		ClientVersion: d.clientVersion,
	})
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { _ = conn.Close() })
	return ssh.NewClient(conn, offers, requests), nil
}

func (d *door) terminal(t *testing.T, keys ...ssh.Signer) *ssh.Session {
	session := must(must(d.dial(t, keys...)).NewSession())
	if err := session.RequestPty("foot", 24, 80, nil); err != nil {
		t.Fatal(err)
	}
	return session
}

func wantRefusal(t *testing.T, session *ssh.Session, command, reason string) {
	t.Helper()
	output, err := session.CombinedOutput(command)
	if exit, ok := errors.AsType[*ssh.ExitError](err); !ok || exit.ExitStatus() != 1 || !strings.Contains(string(output), reason) {
		t.Errorf("got %q, %v; want status 1 and %q", output, err, reason)
	}
}

func TestAGuestGetsATerminalAndNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := openDoor(t, admit.Limits{}, nil)
		session := d.terminal(t)
		_ = session.WindowChange(30, 100)
		if session.Setenv("LD_PRELOAD", "x") == nil || session.RequestSubsystem("sftp") == nil {
			t.Error("a variable or a subsystem was granted")
		}
		if got, want := string(must(session.Output(""))), "ada?[2J 100x30 [TERM=foot] key="; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		client := must(d.dial(t))
		_, localErr := client.Dial("tcp", "192.0.2.1:22")
		_, remoteErr := client.Listen("tcp", "192.0.2.1:23")
		first := must(client.NewSession())
		if _, secondErr := client.NewSession(); localErr == nil || remoteErr == nil || secondErr == nil {
			t.Errorf("forwarding: %v, %v; second session: %v", localErr, remoteErr, secondErr)
		}
		wantRefusal(t, first, "bikes", "add -t")
	})
}

// borrowed offers a public key without having its private half.
type borrowed struct {
	ssh.Signer
	public ssh.PublicKey
}

func (b borrowed) PublicKey() ssh.PublicKey { return b.public }

func TestAPlayerIsTheKeyThatSigned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, own, other := openDoor(t, admit.Limits{}, nil), newKey(t), newKey(t)
		if got := string(must(d.terminal(t, own, other).Output(""))); !strings.HasSuffix(got, ssh.FingerprintSHA256(own.PublicKey())) {
			t.Errorf("got %q", got)
		}
		if _, err := d.dial(t, borrowed{own, other.PublicKey()}); err == nil {
			t.Error("a key that did not sign was let in")
		}
	})
}

func TestAPrivateServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		member, path := newKey(t), filepath.Join(t.TempDir(), "keys")
		line := string(ssh.MarshalAuthorizedKey(member.PublicKey()))
		load := func(content string) (KeySet, error) {
			if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
			return AuthorizedKeys(path)
		}
		for content, cause := range map[string]string{"# none\n": "no keys", line + "typo": "keys:2:", `from="192.0.2.9" ` + line: `"from"`} {
			if _, err := load(content); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%q: %v", content, err)
			}
		}
		d := openDoor(t, admit.Limits{}, must(load("\uFEFF# friends\r\n\r\n"+strings.TrimSpace(line)+" ada\r\n")))
		_, guestErr := d.dial(t)
		_, strangerErr := d.dial(t, newKey(t))
		if _, memberErr := d.dial(t, newKey(t), member); guestErr == nil || strangerErr == nil || memberErr != nil {
			t.Errorf("guest: %v; stranger: %v; member: %v", guestErr, strangerErr, memberErr)
		}
	})
}

func TestLimitsAndShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := openDoor(t, admit.Limits{Players: 2}, nil)
		var staying sync.WaitGroup
		stay := func() {
			staying.Go(func() { wantRefusal(t, d.terminal(t), "stay", ErrClosing.Error()) })
			synctest.Wait()
		}
		stay()
		wantRefusal(t, d.terminal(t), "panic", "crashed")
		flooder := d.terminal(t)
		flooder.Stdin = bytes.NewReader(make([]byte, 2*inputBurst))
		wantRefusal(t, flooder, "stay", ErrFlood.Error())
		stay()
		wantRefusal(t, d.terminal(t), "", admit.ErrFull.Error())

		start := time.Now()
		if must(io.ReadAll(must(d.network.Dial(t.Context(), ":22")))); time.Since(start) != handshakeTime {
			t.Errorf("a silent connection lasted %v", time.Since(start))
		}
		start = time.Now()
		d.stop()
		if staying.Wait(); time.Since(start) > partingTime || d.Limiter.Players() != 0 {
			t.Errorf("shutdown took %v and left %d players", time.Since(start), d.Limiter.Players())
		}
	})
}

func TestInputBeforeATerminalIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, start := must(openDoor(t, admit.Limits{}, nil).dial(t)), time.Now()
		channel, _, err := client.OpenChannel("session", nil)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = channel.Write(make([]byte, 2*handshakeBytes))
		if _ = client.Wait(); time.Since(start) >= handshakeTime {
			t.Error("the connection was kept")
		}
	})
}

func TestTheHostKeyIsPrivateAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data", "key")
	first, second := must(HostKey(path)), must(HostKey(path))
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 || !bytes.Equal(first.PublicKey().Marshal(), second.PublicKey().Marshal()) {
		t.Errorf("mode %v, or the key changed", mode)
	}
	if err := os.Truncate(path, 50); err != nil {
		t.Fatal(err)
	}
	if _, err := HostKey(path); err == nil || !strings.Contains(err.Error(), path) || must(os.Stat(path)).Size() != 50 {
		t.Errorf("a damaged key: %v", err)
	}
}
