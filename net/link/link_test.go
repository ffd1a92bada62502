package link

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func twoHosts() (server, client Network) {
	memory := NewMemory()
	return memory.Host(netip.MustParseAddr("192.0.2.1")), memory.Host(netip.MustParseAddr("192.0.2.2"))
}

func TestEveryNetworkKeepsTheContract(t *testing.T) {
	memory, _ := twoHosts()
	late := Conditions{RTT: 2 * time.Millisecond}
	for name, network := range map[string]Network{"real": Real{}, "memory": memory, "impaired": Impair(Real{}, late)} {
		t.Run(name, func(t *testing.T) {
			listener := must(network.Listen("127.0.0.1:0"))
			defer listener.Close()
			_, err := network.Listen(listener.Addr().String())
			if !errors.Is(err, syscall.EADDRINUSE) || !strings.Contains(err.Error(), "another port") {
				t.Errorf("second listener: %v", err)
			}
			near := must(network.Dial(t.Context(), listener.Addr().String()))
			far := must(listener.Accept())
			defer far.Close()
			_ = near.SetReadDeadline(time.Now())
			if _, err := near.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
				t.Errorf("read past the deadline: %v", err)
			}
			must(io.WriteString(near, "last words"))
			_ = near.Close()
			if got := string(must(io.ReadAll(far))); got != "last words" {
				t.Errorf("read %q", got)
			}

			from := must(network.ListenPacket("127.0.0.1:0"))
			to := must(network.ListenPacket("127.0.0.1:0"))
			toAddrs := must(network.Resolve(t.Context(), to.LocalAddr().String()))
			must(from.WriteToUDPAddrPort([]byte("bye"), toAddrs[0]))
			_ = from.Close()
			n, sender, err := to.ReadFromUDPAddrPort(make([]byte, 9))
			if n != 3 || sender != AddrPort(from.LocalAddr()) {
				t.Errorf("received %d bytes from %v: %v", n, sender, err)
			}
			_ = to.Close()
			if _, _, err := to.ReadFromUDPAddrPort(nil); !errors.Is(err, net.ErrClosed) {
				t.Errorf("read after Close: %v", err)
			}
		})
	}
}

var badLink = Conditions{RTT: 300 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1, Seed: 1}

func TestLossStallsAStreamButKeepsItWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, client := twoHosts()
		listener := must(server.Listen(":1"))
		near := must(Impair(client, badLink).Dial(t.Context(), "192.0.2.1:1"))
		defer near.Close()
		far := must(listener.Accept())
		start := time.Now()
		const gap = 20 * time.Millisecond
		go func() {
			for i := range byte(200) {
				must(near.Write([]byte{i}))
				time.Sleep(gap)
			}
		}()
		quickest, slowest := time.Hour, time.Duration(0)
		for i := range byte(200) {
			var got [1]byte
			must(far.Read(got[:]))
			if got[0] != i {
				t.Fatalf("byte %d is %d", i, got[0])
			}
			took := time.Since(start) - gap*time.Duration(i)
			quickest, slowest = min(quickest, took), max(slowest, took)
		}
		if quickest < 120*time.Millisecond || quickest > 180*time.Millisecond || slowest < 520*time.Millisecond {
			t.Errorf("trips took from %v to %v", quickest, slowest)
		}
	})
}

func TestPacketsAreLostAndReordered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, client := twoHosts()
		from := must(server.ListenPacket(":1"))
		to := must(Impair(client, badLink).ListenPacket(":1"))
		for i := range byte(250) {
			must(from.WriteToUDPAddrPort([]byte{i}, AddrPort(to.LocalAddr())))
		}
		time.AfterFunc(time.Second, func() { _ = to.Close() })
		var arrived, reordered int
		var last byte
		got := make([]byte, 1)
		for {
			if _, _, err := to.ReadFromUDPAddrPort(got); err != nil {
				break
			}
			arrived++
			if got[0] < last {
				reordered++
			}
			last = got[0]
		}
		if arrived < 210 || arrived > 240 || reordered == 0 {
			t.Errorf("%d of 250 arrived, %d out of order", arrived, reordered)
		}
	})
}
