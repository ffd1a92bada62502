// Package serve is the dedicated server: Bikes rooms, the lobby over SSH, and the metrics.
package serve

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"path/filepath"
	"sync"

	"golang.org/x/crypto/ssh"

	"flipfire/net/admit"
	"flipfire/net/bikes/server"
	"flipfire/net/link"
	"flipfire/net/rooms"
	"flipfire/net/sshd"
)

// Config sets up a server. Listen, SSH, Metrics and AuthorizedKeys are off when empty.
type Config struct {
	Network              link.Network
	Listen, SSH, Metrics string
	Data                 string // the folder of the host key and the players' profiles
	AuthorizedKeys       string // a file
	Limits               admit.Limits
	Log                  *slog.Logger
}

// Server is a running server.
type Server struct {
	// The addresses that were bound. That of a listener that is off is not valid.
	Bikes, SSH, Metrics netip.AddrPort
	// HostKey is the fingerprint that SSH clients will be shown.
	HostKey string

	config      Config
	limiter     *admit.Limiter // counts SSH and native players together
	bikesServer *server.Server
	hub         *rooms.Hub // nil if SSH is off
	cancel      context.CancelFunc
	running     sync.WaitGroup

	profileMoveMu sync.Mutex // held while a profile is moved from a certificate to its key
}

// Start opens every listener, or none. The caller must Close.
func Start(config Config) (*Server, error) {
	limiter := admit.NewLimiter(config.Limits)
	bikesServer, err := server.New(server.Config{Limiter: limiter, Log: config.Log})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{config: config, limiter: limiter, bikesServer: bikesServer, cancel: cancel}
	if err := s.listen(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close tells the players, restores their terminals, and returns within five seconds.
func (s *Server) Close() {
	s.cancel()
	s.running.Go(s.bikesServer.Close)
	s.running.Wait()
}

func (s *Server) listen(ctx context.Context) error {
	if err := s.listenSSH(ctx); err != nil {
		return err
	}
	if err := s.listenBikes(); err != nil {
		return err
	}
	return s.listenMetrics(ctx)
}

func (s *Server) listenBikes() (err error) {
	if s.config.Listen != "" {
		s.Bikes, err = s.bikesServer.Listen(s.config.Network, s.config.Listen)
	}
	return err
}

func (s *Server) listenSSH(ctx context.Context) (err error) {
	if s.config.SSH == "" {
		if s.config.AuthorizedKeys != "" {
			return errors.New("authorized keys apply only to SSH, which is off; turn it on or leave them out")
		}
		return nil
	}
	sshServer := sshd.Server{Limiter: s.limiter, Log: s.config.Log, Known: s.hasProfile, Play: s.runTerminal}
	if s.config.AuthorizedKeys != "" {
		sshServer.Authorized, err = sshd.AuthorizedKeys(s.config.AuthorizedKeys)
		if err != nil {
			return err
		}
	}
	sshServer.HostKey, err = sshd.HostKey(filepath.Join(s.config.Data, "ssh_host_ed25519_key"))
	if err != nil {
		return err
	}
	s.hub, err = rooms.NewHub(s.bikesServer, s.limiter)
	if err != nil {
		return err
	}
	listener, err := s.config.Network.Listen(s.config.SSH)
	if err != nil {
		return err
	}
	s.SSH = link.AddrPort(listener.Addr())
	s.HostKey = ssh.FingerprintSHA256(sshServer.HostKey.PublicKey())
	s.running.Go(func() { sshServer.Serve(ctx, listener) })
	return nil
}
