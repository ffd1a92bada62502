package link

import (
	"bytes"
	"context"
	"net"
	"net/netip"
	"sync"
	"syscall"
)

const (
	firstFreePort = 32768
	acceptBacklog = 128
)

// Memory is a perfect network inside the process. Make it with NewMemory.
type Memory struct {
	mu        sync.RWMutex
	listeners map[netip.AddrPort]*memoryListener
	sockets   map[netip.AddrPort]*memorySocket
	lastPort  uint16
}

// NewMemory returns an empty network.
func NewMemory() *Memory {
	return &Memory{listeners: map[netip.AddrPort]*memoryListener{}, sockets: map[netip.AddrPort]*memorySocket{}}
}

// Host returns the network as the machine at ip has it. Wildcard and loopback
// addresses stand for ip; names do not resolve.
func (m *Memory) Host(ip netip.Addr) Network { return memoryHost{m, ip.Unmap()} }

type memoryHost struct {
	*Memory
	ip netip.Addr
}

func (h memoryHost) Resolve(_ context.Context, addr string) ([]netip.AddrPort, error) {
	resolved, err := h.resolve(addr)
	return []netip.AddrPort{resolved}, err
}

// resolve parses addr, and replaces a wildcard or loopback address with the host's own.
func (h memoryHost) resolve(addr string) (netip.AddrPort, error) {
	parsed, err := parseLiteral(addr)
	if parsed.Addr().IsUnspecified() || parsed.Addr().IsLoopback() {
		parsed = netip.AddrPortFrom(h.ip, parsed.Port())
	}
	return parsed, err
}

// freePort returns the next port that the host does not listen on. The caller holds the lock.
func (h memoryHost) freePort() netip.AddrPort {
	for {
		h.lastPort = max(firstFreePort, h.lastPort+1) // past 65535 it wraps
		if addr := netip.AddrPortFrom(h.ip, h.lastPort); h.listeners[addr] == nil && h.sockets[addr] == nil {
			return addr
		}
	}
}

// binding is an address held in one of the network's tables until Close.
type binding struct {
	addr    netip.AddrPort
	closed  chan struct{}
	release func()
}

func (b *binding) Close() error {
	b.release()
	return nil
}

// bind reserves addr in table for endpoint, and sets up b, which is the endpoint's binding.
func bind[T *memoryListener | *memorySocket](
	h memoryHost, table map[netip.AddrPort]T, addr string, endpoint T, b *binding,
) (err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	b.addr, err = h.resolve(addr)
	if err != nil {
		return listenError(addr, err)
	}
	if b.addr.Port() == 0 {
		b.addr = h.freePort()
	}
	if table[b.addr] != nil {
		return listenError(addr, syscall.EADDRINUSE)
	}
	table[b.addr] = endpoint
	b.closed = make(chan struct{})
	b.release = sync.OnceFunc(func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(table, b.addr)
		close(b.closed)
	})
	return nil
}

type memoryListener struct {
	binding
	backlog chan net.Conn
}

func (h memoryHost) Listen(addr string) (net.Listener, error) {
	l := &memoryListener{backlog: make(chan net.Conn, acceptBacklog)}
	if err := bind(h, h.listeners, addr, l, &l.binding); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *memoryListener) Addr() net.Addr { return net.TCPAddrFromAddrPort(l.addr) }

func (l *memoryListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.backlog:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *memoryListener) Close() error {
	l.release()
	for {
		select {
		case conn := <-l.backlog:
			_ = conn.Close()
		default:
			return nil
		}
	}
}

func (h memoryHost) Dial(ctx context.Context, addr string) (net.Conn, error) {
	to, err := h.resolve(addr)
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	listener := h.listeners[to]
	from := h.freePort()
	h.mu.Unlock()
	if listener == nil {
		return nil, syscall.ECONNREFUSED
	}
	near, far := newStream(net.TCPAddrFromAddrPort(from), listener.Addr())
	select {
	case listener.backlog <- far:
		if !isClosed(listener.closed) {
			return near, nil
		}
	case <-listener.closed:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	_ = near.Close()
	return nil, syscall.ECONNREFUSED
}

type memorySocket struct {
	binding
	host  memoryHost
	inbox inbox
}

func (h memoryHost) ListenPacket(addr string) (PacketConn, error) {
	s := &memorySocket{host: h, inbox: newInbox()}
	if err := bind(h, h.sockets, addr, s, &s.binding); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *memorySocket) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(s.addr) }

func (s *memorySocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	return s.inbox.take(b, s.closed)
}

func (s *memorySocket) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if isClosed(s.closed) {
		return 0, net.ErrClosed
	}
	s.host.mu.RLock()
	receiver := s.host.sockets[to]
	s.host.mu.RUnlock()
	if receiver != nil {
		receiver.inbox.put(datagram{s.addr, bytes.Clone(b)})
	}
	return len(b), nil
}
