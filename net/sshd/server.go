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
	"time"

	"golang.org/x/crypto/ssh"

	"flipfire/net/admit"
	"flipfire/net/link"
)

const (
	// handshakeTimeout is how long a connection has to start its terminal. It allows for typing a key's passphrase.
	handshakeTimeout = 30 * time.Second
	// closeGrace is how long a client has to read the last output of a session that has ended.
	closeGrace = 3 * time.Second
	// A client is sent a request every keepAliveInterval, and dropped if it does not reply in keepAliveTimeout.
	keepAliveInterval = 5 * time.Second
	keepAliveTimeout  = 15 * time.Second
	// acceptRetryDelay follows a failure to accept, which is most likely for lack of file descriptors.
	acceptRetryDelay = 100 * time.Millisecond
)

// pendingLimits caps the connections that have not yet started a terminal.
var pendingLimits = admit.Limits{Players: 2048, PerAddress: 512}

// The reasons for which a session is refused or ended. Their messages are for the player.
var (
	ErrNoTerminal = errors.New("this is a game and needs a terminal; add -t to the ssh command")
	ErrFlood      = errors.New("your terminal sent far more than anyone types; connect again")
	ErrClosing    = errors.New("the server is shutting down; try again later")
)

// Server is the settings of an SSH listener. All are required but Authorized.
type Server struct {
	HostKey ssh.Signer
	// Authorized, unless nil, is the only keys that may connect.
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
	pending := admit.NewLimiter(pendingLimits)
	for ctx.Err() == nil {
		conn, err := listener.Accept()
		if err != nil {
			if ctx.Err() == nil {
				s.Log.Warn("ssh accept failed", "error", err)
				time.Sleep(acceptRetryDelay)
			}
			continue
		}
		releasePending, err := pending.Enter(link.AddrPort(conn.RemoteAddr()).Addr())
		if err != nil {
			_ = conn.Close()
			continue
		}
		connections.Go(func() {
			defer releasePending()
			s.serveConn(ctx, conn, releasePending)
		})
	}
}

// serveConn serves a connection's one session. It calls releasePending once the Limiter has admitted that.
func (s *Server) serveConn(serverCtx context.Context, conn net.Conn, releasePending func()) {
	defer conn.Close()
	// The session's context is cancelled by hand, so that its cause is ErrClosing when the server's ends.
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(serverCtx))
	defer cancel(nil)
	stopWatchingServer := context.AfterFunc(serverCtx, func() { cancel(ErrClosing) })
	defer stopWatchingServer()
	context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(closeGrace)) })
	handshakeTimer := time.AfterFunc(handshakeTimeout, func() { _ = conn.Close() })
	defer handshakeTimer.Stop()

	throttled := newThrottledConn(conn)
	onAdmitted := func() {
		handshakeTimer.Stop()
		throttled.admitted.Store(true)
		releasePending()
	}
	auth := &authenticator{server: s}
	client, newChannels, globalRequests, err := ssh.NewServerConn(throttled, auth.config())
	if err != nil {
		s.Log.Debug("ssh handshake failed", "address", conn.RemoteAddr().String(), "error", err)
		return
	}
	go ssh.DiscardRequests(globalRequests)

	var playing sync.WaitGroup
	defer playing.Wait()
	hasSession := false
	for newChannel := range newChannels {
		if hasSession || newChannel.ChannelType() != "session" {
			_ = newChannel.Reject(ssh.Prohibited, "this server gives one game terminal a connection, and nothing else")
			continue
		}
		channel, requests, err := newChannel.Accept()
		if err != nil {
			break
		}
		hasSession = true
		playing.Go(func() {
			defer cancel(nil)
			session := newSession(client, auth.identity, channel, cancel)
			go func() { _, _ = io.Copy(io.Discard, channel.Stderr()) }() // or the library buffers it
			if session.awaitStart(requests) {
				go keepAlive(ctx, client)
				err := s.play(ctx, session, onAdmitted)
				session.finish(err)
			}
		})
	}
	cancel(nil)
}

// play calls onAdmitted and then Play, if the session has a terminal and the Limiter has room.
// A panic ends only this session.
func (s *Server) play(ctx context.Context, session *Session, onAdmitted func()) (err error) {
	log := s.Log.With("address", session.Addr.String(), "key", session.Key)
	defer func() {
		if panicValue := recover(); panicValue != nil {
			log.Error("ssh session crashed", "panic", panicValue)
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
	onAdmitted()
	log.Info("ssh player arrived", "command", session.Command)
	defer log.Info("ssh player left")
	return s.Play(ctx, session)
}

// keepAlive closes a connection that has stopped replying, so that its player's seat is free when they reconnect.
func keepAlive(ctx context.Context, client ssh.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(keepAliveInterval):
		}
		timeout := time.AfterFunc(keepAliveTimeout, func() { _ = client.Close() })
		_, _, _ = client.SendRequest("keepalive@openssh.com", true, nil) // a refusal is a reply too
		timeout.Stop()
	}
}
