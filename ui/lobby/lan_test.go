package lobby

import (
	"context"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/net/link"
	"flipfire/ui/play"
	"flipfire/ui/profile"
	"flipfire/ui/term"
	"flipfire/ui/term/termtest"
)

// What a terminal sends for some keys.
const (
	keyEscape = "\x1b"
	keyUp     = "\x1b[A"
	keyDown   = "\x1b[B"
	keyRight  = "\x1b[C"
	keyLeft   = "\x1b[D"
	keyEnd    = "\x1b[F"
	keyDelete = "\x1b[3~"
	keyCtrlC  = "\x03"

	// leaveByMenu opens a game's menu and chooses its last item.
	leaveByMenu = keyEscape + keyUp + "\r"
)

// lan is machines on an in-memory network, in virtual time. They share one config folder.
// The first machine's address is 192.0.2.1, the second's 192.0.2.2, and so on.
type lan struct {
	t        *testing.T
	memory   *link.Memory
	machines byte // made so far
}

func onLAN(t *testing.T, test func(*lan)) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	synctest.Test(t, func(t *testing.T) { test(&lan{t: t, memory: link.NewMemory()}) })
}

func (n *lan) nextAddress() netip.Addr {
	n.machines++
	return netip.AddrFrom4([4]byte{192, 0, 2, n.machines})
}

// open starts the lobby on the next machine, behind a poor link, and gets to its first page.
func (n *lan) open(name string) *termtest.Device {
	machine := n.memory.Host(n.nextAddress())
	network := link.Impair(machine, link.Conditions{
		RTT: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02, Seed: uint64(n.machines),
	})
	device := termtest.NewDevice(n.t, 80, 24)
	store, profileErr := profile.OpenOwn()
	var running sync.WaitGroup
	n.t.Cleanup(running.Wait)
	running.Go(func() {
		_ = term.Run(n.t.Context(), device, nil, func(ctx context.Context, t *term.Terminal) error {
			local := newLocal(t, store, name, network)
			local.Seed = 1
			local.Err = profileErr
			return local.Run(ctx)
		})
	})
	device.Await("Quit")
	return device
}

// command calls run with a lobby on the next machine, as the command line does.
// The channel is closed when it returns.
func (n *lan) command(store *profile.Store, run func(context.Context, *Local) error) (*termtest.Device, chan struct{}) {
	network := n.memory.Host(n.nextAddress())
	device := termtest.NewDevice(n.t, 80, 24)
	done := make(chan struct{})
	n.t.Cleanup(func() { <-done })
	go func() {
		defer close(done)
		_ = term.Run(n.t.Context(), device, nil, func(ctx context.Context, t *term.Terminal) error {
			return run(ctx, newLocal(t, store, "ada", network))
		})
	}()
	return device, done
}

func newLocal(t *term.Terminal, store *profile.Store, name string, network link.Network) *Local {
	return &Local{Lobby: New(play.Console{Terminal: t, Store: store}, "", name, ""), Network: network}
}

// write puts a file in the config folder.
func (n *lan) write(name, content string) {
	dir, _ := profile.Dir()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		n.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		n.t.Fatal(err)
	}
}

// ownStore opens the profile in the config folder.
func (n *lan) ownStore() *profile.Store {
	store, err := profile.OpenOwn()
	if err != nil {
		n.t.Fatal(err)
	}
	return store
}
