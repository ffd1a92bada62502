package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

const (
	redialInterval = 500 * time.Millisecond
	// refusedTimeout is how long connections may be refused before the server counts as gone.
	refusedTimeout = 5 * time.Second

	eventQueueSize    = 64
	datagramQueueSize = 8
	// pingWindow is how many round trips the ping is the least of.
	pingWindow = 4
)

var errServerGone = errors.New("the connection to the server was lost; check that it is running and join again")

// transport keeps a session connected to its server, through as many connections as it takes.
// Its goroutines queue what arrives for the Client's Tick.
type transport struct {
	config     Config
	hello      wire.Hello
	opened     time.Time
	stop       context.CancelFunc
	goroutines sync.WaitGroup

	events    chan netEvent
	datagrams chan datagram
	ping      atomic.Int64 // a time.Duration
	paused    atomic.Bool  // as the player last asked
}

// netEvent is a new connection or a TCP message. With none of those set it is the loss of the
// connection, which ends the session if err is set.
type netEvent struct {
	conn     *connection
	notice   *wire.Notice
	snapshot *wire.Snapshot
	arrived  time.Time
	err      error
}

type datagram struct {
	wire.Snapshot
	arrived time.Time
}

// connection is a TCP stream that the server has welcomed, and a UDP socket beside it.
type connection struct {
	handshake
	wire.Welcome
	socket link.PacketConn
}

func openTransport(ctx context.Context, config Config, hello wire.Hello) (*transport, error) {
	t := &transport{
		config:    config,
		hello:     hello,
		opened:    time.Now(),
		events:    make(chan netEvent, eventQueueSize),
		datagrams: make(chan datagram, datagramQueueSize),
	}
	conn, err := t.connect(ctx)
	if err != nil {
		return nil, err
	}
	ctx, t.stop = context.WithCancel(context.WithoutCancel(ctx))
	t.spawn(ctx, func() { t.run(ctx, conn) })
	return t, nil
}

// spawn runs work in the background. A panic there ends only this session, of the many that a process may hold.
func (t *transport) spawn(ctx context.Context, work func()) {
	t.goroutines.Go(func() {
		defer func() {
			if panicValue := recover(); panicValue != nil {
				err := fmt.Errorf("the connection was ended by an error in flipfire (%v); join again", panicValue)
				t.deliver(ctx, netEvent{err: err})
				t.stop()
			}
		}()
		work()
	})
}

func (t *transport) close() {
	t.stop()
	t.goroutines.Wait()
}

func (t *transport) connect(ctx context.Context) (*connection, error) {
	h, err := dialAndSendHello(ctx, t.config, t.hello)
	if err != nil {
		return nil, err
	}
	socket, err := t.config.Network.ListenPacket(netip.AddrPortFrom(h.local.Addr(), 0).String())
	if err != nil {
		h.stream.Close()
		return nil, err
	}
	t.hello = wire.Hello{Resume: h.answer.Welcome.Token, Attempt: t.hello.Attempt}
	t.ping.Store(int64(h.ping))
	return &connection{handshake: h, Welcome: *h.answer.Welcome, socket: socket}, nil
}

func (t *transport) run(ctx context.Context, conn *connection) {
	var err error
	for err == nil {
		t.deliver(ctx, netEvent{conn: conn})
		err = t.serve(ctx, conn)
		if err == nil {
			t.deliver(ctx, netEvent{})
			conn, err = t.reconnect(ctx)
		}
	}
	if ctx.Err() == nil {
		t.deliver(ctx, netEvent{err: err})
	}
}

func (t *transport) deliver(ctx context.Context, event netEvent) {
	select {
	case t.events <- event:
	case <-ctx.Done():
	}
}

// serve uses a connection until it ends. It returns nil if another is worth trying.
func (t *transport) serve(ctx context.Context, conn *connection) error {
	defer conn.stream.Close()
	defer conn.socket.Close()
	t.spawn(ctx, func() { t.readDatagrams(conn) })
	ended := make(chan error, 1)
	t.spawn(ctx, func() { ended <- t.readStream(ctx, conn) })
	pings := time.NewTicker(wire.PingInterval)
	defer pings.Stop()
	for {
		select {
		case <-pings.C:
			conn.stream.Send(wire.Encode(wire.Request{Ping: time.Since(t.opened)}))
		case err := <-ended:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (t *transport) readStream(ctx context.Context, conn *connection) error {
	var pings windowedMin
	pings.add(conn.ping, pingWindow)
	for {
		message, err := conn.stream.Read()
		if err != nil {
			return ctx.Err()
		}
		event := netEvent{arrived: time.Now()}
		if wire.IsJSON(message) {
			event.notice, err = decodeNotice(message)
		} else {
			event.snapshot = new(wire.Snapshot)
			err = event.snapshot.Decode(message)
		}
		switch {
		case isRefusal(err):
			return err
		case err != nil:
			return errors.New("the server sent something unreadable; use the same flipfire version as it does")
		case event.notice != nil && event.notice.Pong > 0:
			pings.add(max(0, event.arrived.Sub(t.opened)-event.notice.Pong), pingWindow)
			t.ping.Store(int64(pings.least()))
		default:
			t.deliver(ctx, event)
		}
	}
}

func (t *transport) readDatagrams(conn *connection) {
	buffer := make([]byte, wire.MaxDatagram)
	var d datagram
	for {
		size, _, err := conn.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || d.Decode(buffer[:size]) != nil || d.Tag != conn.Token.Tag() {
			continue
		}
		d.arrived = time.Now()
		select {
		case t.datagrams <- d:
		default: // nobody is ticking; all that matters will be sent again
		}
	}
}

// reconnect tries for as long as the seat is held.
func (t *transport) reconnect(ctx context.Context) (*connection, error) {
	ctx, cancel := context.WithTimeout(ctx, wire.SeatHoldTime)
	defer cancel()
	// Refused connections are timed and not counted, as one takes Windows two seconds.
	for refusedSince := time.Now(); time.Since(refusedSince) < refusedTimeout; {
		t.hello.Attempt++
		t.hello.Paused = t.paused.Load()
		conn, err := t.connect(ctx)
		if err == nil || isRefusal(err) {
			return conn, err
		}
		if !link.IsRefused(err) {
			refusedSince = time.Now()
		}
		select {
		case <-time.After(redialInterval):
		case <-ctx.Done():
			return nil, errServerGone
		}
	}
	return nil, errServerGone
}
