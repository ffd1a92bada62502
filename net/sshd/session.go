package sshd

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"flipfire/game/text"
	"flipfire/net/link"
)

const (
	// A session that sends input faster than this is ended. Held keys and the terminal's replies
	// to frames come to about 1,000 B/s.
	inputBytesPerSecond = 8 << 10
	inputBurst          = 32 << 10
	// maxText is the most that is kept of a command or a variable, in characters.
	maxText = 100
	// The size until the client gives one. From a script, ssh -tt gives none.
	defaultWidth, defaultHeight = 80, 24
)

// Session is one player's terminal.
type Session struct {
	// User is most often the player's login name on their own machine, so show it to nobody else.
	User    string
	Command string // printable text, as is User
	Addr    netip.Addr
	Identity

	channel     ssh.Channel
	inputRate   *rate.Limiter
	cancel      context.CancelCauseFunc
	hasTerminal bool
	variables   map[string]string

	mu            sync.Mutex
	width, height uint32
	onResize      func()
}

func newSession(client ssh.Conn, identity Identity, channel ssh.Channel, cancel context.CancelCauseFunc) *Session {
	return &Session{
		User:      text.Clean(client.User(), text.MaxName),
		Addr:      link.AddrPort(client.RemoteAddr()).Addr(),
		Identity:  identity,
		channel:   channel,
		inputRate: rate.NewLimiter(inputBytesPerSecond, inputBurst),
		cancel:    cancel,
		variables: map[string]string{},
		width:     defaultWidth,
		height:    defaultHeight,
		onResize:  func() {},
	}
}

// acceptedVariables are those that a client may set. The locale is a clue to its keyboard layout.
var acceptedVariables = []string{"COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"}

// Env returns the client's TERM and acceptedVariables, as far as it sent them.
func (s *Session) Env() (env []string) {
	for name, value := range s.variables {
		env = append(env, name+"="+value)
	}
	return env
}

// Read reads the terminal's input. Too much of it ends the session with ErrFlood.
func (s *Session) Read(b []byte) (int, error) {
	n, err := s.channel.Read(b)
	if !s.inputRate.AllowN(time.Now(), n) {
		s.cancel(ErrFlood)
	}
	return n, err
}

func (s *Session) Write(b []byte) (int, error) { return s.channel.Write(b) }

// Size returns the window that the client claims, in cells.
func (s *Session) Size() (width, height int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return int(s.width), int(s.height)
}

// NotifyResize registers what to call when Size changes.
func (s *Session) NotifyResize(onResize func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onResize = onResize
}

// awaitStart handles requests up to the one that starts the session, and reports whether that came.
// From then on only window changes are handled.
func (s *Session) awaitStart(requests <-chan *ssh.Request) bool {
	for request := range requests {
		granted, starts := s.handleSetupRequest(request)
		_ = request.Reply(granted, nil)
		if !starts {
			continue
		}
		if forced := s.options.command; forced != nil {
			s.Command = text.Clean(*forced, maxText)
		}
		go s.serveWindowChanges(requests)
		return true
	}
	return false
}

// serveWindowChanges refuses every other request, and ends the session when the client closes its channel.
func (s *Session) serveWindowChanges(requests <-chan *ssh.Request) {
	for request := range requests {
		_ = request.Reply(s.handleWindowChange(request), nil)
	}
	s.cancel(nil)
}

func (s *Session) handleSetupRequest(request *ssh.Request) (granted, starts bool) {
	switch request.Type {
	case "pty-req":
		var pty struct {
			Term                                   string
			Width, Height, PixelWidth, PixelHeight uint32
			Modes                                  string
		}
		if ssh.Unmarshal(request.Payload, &pty) != nil {
			return false, false
		}
		s.hasTerminal = true
		s.variables["TERM"] = text.Clean(pty.Term, maxText)
		s.setSize(pty.Width, pty.Height)
		return true, false
	case "env":
		var variable struct{ Name, Value string }
		if ssh.Unmarshal(request.Payload, &variable) != nil || !slices.Contains(acceptedVariables, variable.Name) {
			return false, false
		}
		s.variables[variable.Name] = text.Clean(variable.Value, maxText)
		return true, false
	case "exec":
		var exec struct{ Command string }
		granted = ssh.Unmarshal(request.Payload, &exec) == nil
		s.Command = text.Clean(exec.Command, maxText)
		return granted, granted
	case "shell":
		return true, true
	}
	return s.handleWindowChange(request), false
}

func (s *Session) handleWindowChange(request *ssh.Request) (granted bool) {
	var window struct{ Width, Height, PixelWidth, PixelHeight uint32 }
	if request.Type != "window-change" || ssh.Unmarshal(request.Payload, &window) != nil {
		return false
	}
	s.setSize(window.Width, window.Height)
	return true
}

// setSize ignores a dimension of zero, as RFC 4254, section 6.2, requires.
func (s *Session) setSize(width, height uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.width = cmp.Or(width, s.width)
	s.height = cmp.Or(height, s.height)
	s.onResize()
}

// finish tells the client how the session ended. Errors mean only that it has gone.
func (s *Session) finish(err error) {
	s.cancel(nil) // starts closeGrace, which bounds these writes
	var exit struct{ Status uint32 }
	if err != nil {
		exit.Status = 1
		_, _ = fmt.Fprintf(s.channel.Stderr(), "flipfire: %s\r\n", text.Clean(err.Error(), 4*maxText))
	}
	_, _ = s.channel.SendRequest("exit-status", false, ssh.Marshal(exit))
	_ = s.channel.Close()
}
