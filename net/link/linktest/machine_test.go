package linktest

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/net/link"
)

var (
	firstIP  = netip.MustParseAddr("10.0.0.1")
	secondIP = netip.MustParseAddr("10.0.0.2")
	serverIP = netip.MustParseAddr("10.0.0.9")
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTCPIsDelayedByAnOutageAndDroppedAfterAMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory := link.NewMemory()
		machine := NewMachine(memory, firstIP)
		listener := must(memory.Host(serverIP).Listen(":1"))
		client := must(machine.Dial(t.Context(), "10.0.0.9:1"))
		defer client.Close()
		server := must(listener.Accept())
		defer server.Close()

		start := time.Now()
		machine.StartOutage(time.Minute)
		must(client.Write([]byte("a")))
		must(io.ReadFull(server, make([]byte, 1)))
		if took := time.Since(start); took != time.Minute {
			t.Errorf("the byte took %v", took)
		}

		if err := machine.Move(secondIP); err != nil {
			t.Fatal(err)
		}
		must(client.Write([]byte("b")))
		_ = client.Close()
		_ = server.SetReadDeadline(time.Now().Add(time.Hour))
		if _, err := server.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("after the move the server read %v", err)
		}
	})
}

func TestDatagramsAreLostInAnOutageAndQueuedInAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory := link.NewMemory()
		machine := NewMachine(memory, firstIP)
		socket := must(machine.ListenPacket(":1"))
		defer socket.Close()
		server := must(memory.Host(serverIP).ListenPacket(":1"))
		buffer := make([]byte, 16)

		machine.StartOutage(time.Second)
		must(server.WriteToUDPAddrPort([]byte("lost"), netip.AddrPortFrom(firstIP, 1)))
		time.Sleep(time.Second)
		start := time.Now()
		machine.Stall(time.Minute)
		must(server.WriteToUDPAddrPort([]byte("queued"), netip.AddrPortFrom(firstIP, 1)))
		size, from, _ := socket.ReadFromUDPAddrPort(buffer)
		if string(buffer[:size]) != "queued" || time.Since(start) != time.Minute {
			t.Errorf("read %q after %v", buffer[:size], time.Since(start))
		}

		if err := machine.Move(secondIP); err != nil {
			t.Fatal(err)
		}
		must(socket.WriteToUDPAddrPort([]byte("moved"), from))
		_, from, _ = server.ReadFromUDPAddrPort(buffer)
		if from != netip.AddrPortFrom(secondIP, 1) {
			t.Errorf("after the move it sent from %v", from)
		}
		_ = socket.Close()
		if _, _, err := socket.ReadFromUDPAddrPort(buffer); !errors.Is(err, net.ErrClosed) {
			t.Errorf("a closed socket gave %v", err)
		}
	})
}
