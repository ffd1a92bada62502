package discovery

import (
	"net/netip"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// machine is a thread in a network namespace of its own, so no multicast leaves the test.
type machine struct {
	thread int
	work   chan func()
}

func newMachine(t *testing.T) machine {
	m, made := machine{work: make(chan func())}, make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked: the thread and its namespace end with the goroutine
		m.thread = unix.Gettid()
		made <- unix.Unshare(unix.CLONE_NEWNET)
		for job := range m.work {
			job()
		}
	}()
	t.Cleanup(func() { close(m.work) })
	if err := <-made; err != nil {
		t.Skipf("making a network namespace needs root: %v", err)
	}
	return m
}

func (m machine) do(t *testing.T, job func() error) {
	t.Helper()
	done := make(chan error)
	m.work <- func() { done <- job() }
	if err := <-done; err != nil {
		t.Fatal(err)
	}
}

func (m machine) ip(t *testing.T, commands ...string) {
	t.Helper()
	for _, command := range append(commands, "link set lo up") {
		m.do(t, exec.Command("ip", strings.Fields(command)...).Run)
	}
}

func TestHostsAreFoundFromAnotherMachineAndTheirOwn(t *testing.T) {
	host, guest := newMachine(t), newMachine(t)
	host.ip(t, "link add lan0 type veth peer name lan1 netns "+strconv.Itoa(guest.thread), "address add 192.0.2.1/24 dev lan0", "link set lan0 up")
	guest.ip(t, "address add 192.0.2.2/24 dev lan1", "link set lan1 up")
	announce := func(service Service, name, bound string) {
		host.do(t, func() error {
			stop, err := Announce(service, name, netip.MustParseAddrPort(bound))
			t.Cleanup(stop)
			return err
		})
	}
	announce(Bikes, "private", "127.0.0.1:1")
	announce(Bikes, "elsewhere", "198.51.100.1:2")
	announce(Bikes, "Zoë\x1b", "[::]:7337")
	announce(Gravity, "ada", "192.0.2.1:1337")

	for _, browser := range []machine{guest, host} {
		found := make(chan Host, 64)
		browser.do(t, func() error { return Browse(t.Context(), func(h Host) { found <- h }) })
		want := map[string]Host{
			"Zoë?": {Service: Bikes, Addr: netip.MustParseAddrPort("192.0.2.1:7337")},
			"ada":  {Service: Gravity, Addr: netip.MustParseAddrPort("192.0.2.1:1337")},
		}
		for seen := map[string]bool{}; len(seen) < len(want); {
			select {
			case got := <-found:
				wanted := want[got.Name]
				sameMachine := browser == host && got.Addr.Addr().IsLoopback() && got.Addr.Port() == wanted.Addr.Port()
				if seen[got.Name] = true; got.Service != wanted.Service || got.Addr != wanted.Addr && !sameMachine {
					t.Fatalf("found %+v", got)
				}
			case <-time.After(20 * time.Second):
				t.Fatalf("found only %v", seen)
			}
		}
	}
}
