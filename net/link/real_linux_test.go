package link

import (
	"net"
	"net/netip"
	"testing"

	"golang.org/x/sys/unix"
)

// Linux sends a datagram of any size whatever the buffer, so this starts from macOS's default and reads the size back.
func TestTheSendBufferHoldsTheLargestDatagram(t *testing.T) {
	conn := must(net.ListenUDP("udp", net.UDPAddrFromAddrPort(netip.MustParseAddrPort("127.0.0.1:0"))))
	defer conn.Close()
	_ = conn.SetWriteBuffer(9216)
	var size int
	_ = must(newUDPSocket(conn).SyscallConn()).Control(func(fd uintptr) {
		size = must(unix.GetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_SNDBUF))
	})
	if size < MaxDatagram {
		t.Errorf("the send buffer holds %d bytes", size)
	}
}

func TestAReplyIsSentFromTheRequestsDestination(t *testing.T) {
	ipv4Only := newUDPSocket(must(net.ListenUDP("udp4", nil)))
	for _, server := range []PacketConn{must(Real{}.ListenPacket(":0")), withStickySource(ipv4Only)} {
		defer server.Close()
		client := must(Real{}.ListenPacket("127.0.0.1:0"))
		defer client.Close()
		buffer := make([]byte, 1)
		for _, ip := range []string{"127.0.0.2", "127.0.0.3"} { // all of 127/8 is this machine's
			asked := netip.AddrPortFrom(netip.MustParseAddr(ip), AddrPort(server.LocalAddr()).Port())
			allocations := testing.AllocsPerRun(20, func() {
				must(client.WriteToUDPAddrPort(buffer, asked))
				_, from, _ := server.ReadFromUDPAddrPort(buffer)
				must(server.WriteToUDPAddrPort(buffer, from))
				if _, source, _ := client.ReadFromUDPAddrPort(buffer); source != asked {
					t.Fatalf("asked %v, and the reply came from %v", asked, source)
				}
			})
			if allocations > 0 {
				t.Errorf("%v allocations for a packet and its reply", allocations)
			}
		}
	}
}

func TestOnlyAServerOnAWildcardAddressTracksItsPeers(t *testing.T) {
	for addr, want := range map[string]bool{":0": true, "127.0.0.1:0": false, ClientAddr: false} {
		socket := must(Real{}.ListenPacket(addr))
		defer socket.Close()
		if _, sticky := socket.(*stickySocket); sticky != want {
			t.Errorf("a socket on %q tracks its peers: %v", addr, sticky)
		}
	}
}
