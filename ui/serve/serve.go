// Package serve is the dedicated server: Bikes rooms, the SSH door and the metrics.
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
	"flipfire/net/sshd"
	"flipfire/ui/lobby"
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

// Server is a running server. An address is not valid if its door is off.
type Server struct {
	Bikes, SSH, Metrics netip.AddrPort
	// HostKey is the fingerprint that SSH clients will be shown.
	HostKey string

	config  Config
	gate    *admit.Limiter
	rooms   *server.Server
	house   *lobby.House
	stop    context.CancelFunc
	running sync.WaitGroup

	renaming sync.Mutex // held while a profile is moved from a certificate to its key
}

// Start opens every door, or none. The caller must Close.
func Start(config Config) (_ *Server, err error) {
	s := &Server{config: config, gate: admit.NewLimiter(config.Limits)}
	if s.rooms, err = server.New(server.Config{Limiter: s.gate, Log: config.Log}); err != nil {
		return nil, err
	}
	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	for _, open := range []func(context.Context) error{s.openSSH, s.openBikes, s.openMetrics} {
		if err := open(ctx); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

// Close tells the players, restores their terminals, and returns within five seconds.
func (s *Server) Close() {
	s.stop()
	s.running.Go(s.rooms.Close)
	s.running.Wait()
}

func (s *Server) openBikes(context.Context) (err error) {
	if s.config.Listen != "" {
		s.Bikes, err = s.rooms.Listen(s.config.Network, s.config.Listen)
	}
	return err
}

func (s *Server) openSSH(ctx context.Context) (err error) {
	if s.config.SSH == "" {
		if s.config.AuthorizedKeys != "" {
			return errors.New("authorized keys guard only the SSH door, which is off; turn it on or drop them")
		}
		return nil
	}
	door := sshd.Server{Limiter: s.gate, Log: s.config.Log, Known: s.hasProfile, Play: s.play}
	if s.config.AuthorizedKeys != "" {
		if door.Authorized, err = sshd.AuthorizedKeys(s.config.AuthorizedKeys); err != nil {
			return err
		}
	}
	if door.HostKey, err = sshd.HostKey(filepath.Join(s.config.Data, "ssh_host_ed25519_key")); err != nil {
		return err
	}
	if s.house, err = lobby.NewHouse(s.rooms, s.gate); err != nil {
		return err
	}
	listener, err := s.config.Network.Listen(s.config.SSH)
	if err != nil {
		return err
	}
	s.SSH, s.HostKey = link.AddrPort(listener.Addr()), ssh.FingerprintSHA256(door.HostKey.PublicKey())
	s.running.Go(func() { door.Serve(ctx, listener) })
	return nil
}
