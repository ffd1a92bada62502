// Package sshd is an SSH server that hands each terminal to a callback, and offers
// nothing else: no shell, forwarding or subsystems.
package sshd

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"flipfire/net/admit"
	"flipfire/net/link"
)

const (
	// handshakeTime is how long a connection has to start its terminal. It allows for typing a key's passphrase.
	handshakeTime = 30 * time.Second
	// partingTime is how long a client has to take the last words of a session that has ended.
	partingTime = 3 * time.Second
	// A client is asked for a sign of life every pulseInterval, and dropped if none comes in pulsePatience.
	pulseInterval, pulsePatience = 5 * time.Second, 15 * time.Second
	// A session that types more than this is ended. Held keys and receipts come to about 1,000 B/s.
	inputBytesPerSecond, inputBurst = 8 << 10, 32 << 10
	// A connection is read no faster than this, whatever it sends.
	wireBytesPerSecond, wireBurst = 64 << 10, 128 << 10
	// A connection may send this much before its terminal starts. The library would keep 2 MiB of unread keys.
	handshakeBytes = 64 << 10
)

// handshakes caps the connections that have not yet started a terminal.
var handshakes = admit.Limits{Players: 2048, PerAddress: 512}

// Why a session is refused or ended, as sentences for the player.
var (
	ErrNoTerminal = errors.New("this is a game and needs a terminal; add -t to the ssh command")
	ErrFlood      = errors.New("your terminal sent far more than anyone types; connect again")
	ErrClosing    = errors.New("the server is shutting down; try again later")
)

// Server is the settings of an SSH listener. All are required but Authorized.
type Server struct {
	HostKey ssh.Signer
	// Authorized, unless nil, is the only keys that may enter.
	Authorized KeySet
	// Known reports whether a fingerprint, of a key or of a certificate, is that of a returning player.
	// Of a client's keys, a known one is preferred. It is called concurrently, for keys not yet verified.
	Known   func(fingerprint string) bool
	Limiter *admit.Limiter
	Log     *slog.Logger
	// Play runs one terminal, and returns soon after ctx ends. An error is shown to the player,
	// and makes the exit status 1.
	Play func(ctx context.Context, s *Session) error
}

// Serve accepts connections until ctx ends. It closes listener, and returns once every session has ended.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	var connections sync.WaitGroup
	defer connections.Wait()
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	waiting := admit.NewLimiter(handshakes)
	for ctx.Err() == nil {
		conn, err := listener.Accept()
		if err != nil {
			if ctx.Err() == nil {
				s.Log.Warn("ssh accept failed", "error", err)
				time.Sleep(100 * time.Millisecond) // out of file descriptors, most likely
			}
			continue
		}
		started, err := waiting.Enter(link.AddrPort(conn.RemoteAddr()).Addr())
		if err != nil {
			_ = conn.Close()
			continue
		}
		connections.Go(func() {
			defer started()
			s.serveConn(ctx, conn, started)
		})
	}
}

// serveConn serves a connection's one session, and calls started when that has a seat.
func (s *Server) serveConn(serving context.Context, conn net.Conn, started func()) {
	defer conn.Close()
	ctx, end := context.WithCancelCause(context.WithoutCancel(serving))
	defer end(nil)
	defer context.AfterFunc(serving, func() { end(ErrClosing) })()
	context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(partingTime)) })
	tooSlow := time.AfterFunc(handshakeTime, func() { _ = conn.Close() })
	defer tooSlow.Stop()

	wire := &throttled{Conn: conn, limiter: rate.NewLimiter(wireBytesPerSecond, wireBurst)}
	auth := &authenticator{server: s}
	client, offers, requests, err := ssh.NewServerConn(wire, auth.config())
	if err != nil {
		s.Log.Debug("ssh handshake failed", "address", conn.RemoteAddr().String(), "error", err)
		return
	}
	go ssh.DiscardRequests(requests)
	var playing sync.WaitGroup
	defer playing.Wait()
	taken := false
	for offer := range offers {
		if taken || offer.ChannelType() != "session" {
			_ = offer.Reject(ssh.Prohibited, "this server gives one game terminal a connection, and nothing else")
			continue
		}
		channel, requests, err := offer.Accept()
		if err != nil {
			break
		}
		taken = true
		playing.Go(func() {
			defer end(nil)
			session := newSession(client, auth.identity, channel, end)
			go func() { _, _ = io.Copy(io.Discard, channel.Stderr()) }() // or the library keeps it
			if session.awaitStart(requests) {
				go watchPulse(ctx, client)
				session.finish(s.play(ctx, session, func() {
					tooSlow.Stop()
					wire.seated.Store(true)
					started()
				}))
			}
		})
	}
	end(nil)
}

func (s *Server) play(ctx context.Context, session *Session, started func()) (err error) {
	log := s.Log.With("address", session.Addr.String(), "key", session.Key)
	defer func() {
		if fault := recover(); fault != nil {
			log.Error("ssh session crashed", "panic", fault)
			err = errors.New("the game crashed; connect again")
		}
	}()
	if !session.hasTerminal {
		return ErrNoTerminal
	}
	leave, err := s.Limiter.Enter(session.Addr)
	if err != nil {
		log.Info("ssh player refused", "reason", err)
		return err
	}
	defer leave()
	started()
	log.Info("ssh player arrived", "command", session.Command)
	defer log.Info("ssh player left")
	return s.Play(ctx, session)
}

// watchPulse closes a connection that has died without a word, so that its player can have their seat back.
func watchPulse(ctx context.Context, client ssh.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pulseInterval):
		}
		silence := time.AfterFunc(pulsePatience, func() { _ = client.Close() })
		_, _, _ = client.SendRequest("keepalive@openssh.com", true, nil) // a refusal is a sign of life too
		silence.Stop()
	}
}

// throttled is a connection that is read at a bounded rate.
type throttled struct {
	net.Conn
	limiter *rate.Limiter
	seated  atomic.Bool
	total   int
}

func (t *throttled) Read(b []byte) (int, error) {
	n, err := t.Conn.Read(b[:min(len(b), wireBurst)])
	if t.total += n; t.total > handshakeBytes && !t.seated.Load() {
		return 0, ErrFlood
	}
	time.Sleep(t.limiter.ReserveN(time.Now(), n).Delay())
	return n, err
}
