//go:build linux

package e2e

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// machine is a network namespace and a mount namespace, which last until the end of the test.
// No packet can leave the machines of one test.
type machine struct {
	t   *testing.T
	pid string // of the process that holds the namespaces
}

func newMachine(t *testing.T) machine {
	holder := command(t, "", "sleep", "600")
	holder.SysProcAttr = &syscall.SysProcAttr{Unshareflags: unix.CLONE_NEWNET | unix.CLONE_NEWNS}
	if err := holder.Start(); os.IsPermission(err) {
		t.Skipf("making a network namespace needs root: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = holder.Wait() })
	m := machine{t: t, pid: strconv.Itoa(holder.Process.Pid)}
	// Without duplicate address detection, an IPv6 address works at once.
	m.sh("ip link set lo up; echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad")
	return m
}

// twoMachines returns a host and a guest joined by the interfaces lan0 and lan1, after running a script on each.
// The host's first interface is a container bridge, which is on no LAN.
func twoMachines(t *testing.T, hostScript, guestScript string) (host, guest machine) {
	t.Parallel()
	host = newMachine(t)
	guest = newMachine(t)
	host.sh(`ip link add docker0 up type veth peer name veth0; ip link set veth0 up
		ip address add 172.17.0.1/16 dev docker0
		ip link add lan0 up type veth peer name lan1 netns ` + guest.pid)
	guest.sh("ip link set lan1 up\n" + guestScript)
	host.sh(hostScript)
	host.sh("until ip link show lan0 | grep -q 'state UP'; do sleep 0.05; done")
	return host, guest
}

func (m machine) command(args ...string) *exec.Cmd {
	enter := []string{"--target", m.pid, "--net", "--mount"}
	return command(m.t, "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "nsenter", append(enter, args...)...)
}

func (m machine) sh(script string) string {
	m.t.Helper()
	output, err := m.command("sh", "-ec", script).CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

// flipfire starts the binary on a terminal.
func (m machine) flipfire(args string) *window {
	return openWindow(m.t, m.command(append([]string{binary}, strings.Fields(args)...)...))
}

// denyIncoming admits only what ufw does by default: replies, ICMPv6 and multicast DNS.
const denyIncoming = `
nft -f - <<EOF
table inet firewall {
	chain input {
		type filter hook input priority 0; policy drop
		iif lo accept
		ct state established,related accept
		meta l4proto ipv6-icmp accept
		ip daddr 224.0.0.251 udp dport 5353 accept
		ip6 daddr ff02::fb udp dport 5353 accept
	}
}
EOF`

// countPackets starts counting the packets that match at a netfilter hook, behind any firewall.
func (m machine) countPackets(hook, match string) (packets func() int) {
	const table = `table inet counted { chain %s { type filter hook %[1]s priority 10; %s counter; }; }`
	m.sh(fmt.Sprintf("nft '"+table+"'", hook, match))
	return func() int {
		counter := regexp.MustCompile(`packets (\d+)`).FindStringSubmatch(m.sh("nft list table inet counted"))
		return must(strconv.Atoi(counter[1]))
	}
}

// joinGroup opens a multicast socket of this process on one of the machine's interfaces.
func (m machine) joinGroup(iface string, group netip.AddrPort) *net.UDPConn {
	opened := make(chan *net.UDPConn)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		namespace := must(os.Open("/proc/" + m.pid + "/ns/net"))
		defer namespace.Close()
		check(unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET))
		opened <- must(net.ListenMulticastUDP("udp", must(net.InterfaceByName(iface)), net.UDPAddrFromAddrPort(group)))
	}()
	conn := <-opened
	m.t.Cleanup(func() { _ = conn.Close() })
	return conn
}
