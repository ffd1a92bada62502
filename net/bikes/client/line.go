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
	// refusedPatience is how long a host may say that nothing listens before the server counts as gone.
	refusedPatience = 5 * time.Second

	arrivalsKept, datagramsKept = 64, 8
	pingsKept                   = 4
)

var errServerGone = errors.New("the connection to the server was lost; check that it is running and join again")

// line is the way to the server, through as many connections as it takes.
// Its goroutines hand what arrives to the Client's Tick.
type line struct {
	config  Config
	hello   wire.Hello
	opened  time.Time
	stop    context.CancelFunc
	running sync.WaitGroup

	arrivals  chan arrival
	datagrams chan datagram
	ping      atomic.Int64 // a time.Duration
	paused    atomic.Bool  // as the player last asked
}

// arrival is a new connection, or a message on it, or with neither its loss: for good if err is set.
type arrival struct {
	conn     *connection
	notice   *wire.Notice
	snapshot *wire.Snapshot
	at       time.Time
	err      error
}

type datagram struct {
	wire.Snapshot
	at time.Time
}

// connection is a TCP stream that the server has welcomed, and a UDP socket beside it.
type connection struct {
	greeting
	wire.Welcome
	socket link.PacketConn
}

func openLine(ctx context.Context, config Config, hello wire.Hello) (*line, error) {
	l := &line{
		config: config, hello: hello, opened: time.Now(),
		arrivals: make(chan arrival, arrivalsKept), datagrams: make(chan datagram, datagramsKept),
	}
	conn, err := l.connect(ctx)
	if err != nil {
		return nil, err
	}
	ctx, l.stop = context.WithCancel(context.WithoutCancel(ctx))
	l.spawn(ctx, func() { l.run(ctx, conn) })
	return l, nil
}

// spawn runs work in the background. A panic there ends only this session, of the many that a process may hold.
func (l *line) spawn(ctx context.Context, work func()) {
	l.running.Go(func() {
		defer func() {
			if fault := recover(); fault != nil {
				l.deliver(ctx, arrival{err: fmt.Errorf("the connection was ended by a fault in flipfire (%v); join again", fault)})
				l.stop()
			}
		}()
		work()
	})
}

func (l *line) close() {
	l.stop()
	l.running.Wait()
}

func (l *line) connect(ctx context.Context) (*connection, error) {
	g, err := greet(ctx, l.config, l.hello)
	if err != nil {
		return nil, err
	}
	socket, err := l.config.Network.ListenPacket(netip.AddrPortFrom(g.local.Addr(), 0).String())
	if err != nil {
		g.stream.Close()
		return nil, err
	}
	l.hello = wire.Hello{Resume: g.answer.Welcome.Token, Attempt: l.hello.Attempt}
	l.ping.Store(int64(g.ping))
	return &connection{g, *g.answer.Welcome, socket}, nil
}

func (l *line) run(ctx context.Context, conn *connection) {
	var err error
	for err == nil {
		l.deliver(ctx, arrival{conn: conn})
		if err = l.serve(ctx, conn); err == nil {
			l.deliver(ctx, arrival{})
			conn, err = l.reconnect(ctx)
		}
	}
	if ctx.Err() == nil {
		l.deliver(ctx, arrival{err: err})
	}
}

func (l *line) deliver(ctx context.Context, a arrival) {
	select {
	case l.arrivals <- a:
	case <-ctx.Done():
	}
}

// serve uses a connection until it ends. It returns nil if another is worth trying.
func (l *line) serve(ctx context.Context, conn *connection) error {
	defer conn.stream.Close()
	defer conn.socket.Close()
	l.spawn(ctx, func() { l.readDatagrams(conn) })
	ended := make(chan error, 1)
	l.spawn(ctx, func() { ended <- l.readStream(ctx, conn) })
	pings := time.NewTicker(wire.PingInterval)
	defer pings.Stop()
	for {
		select {
		case <-pings.C:
			conn.stream.Send(wire.Encode(wire.Request{Ping: time.Since(l.opened)}))
		case err := <-ended:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (l *line) readStream(ctx context.Context, conn *connection) error {
	var pings recentLeast
	pings.add(conn.ping, pingsKept)
	for {
		message, err := conn.stream.Read()
		if err != nil {
			return ctx.Err()
		}
		a := arrival{at: time.Now()}
		if wire.IsJSON(message) {
			a.notice, err = decodeNotice(message)
		} else {
			a.snapshot = new(wire.Snapshot)
			err = a.snapshot.Decode(message)
		}
		switch _, refused := errors.AsType[Refusal](err); {
		case refused:
			return err
		case err != nil:
			return errors.New("the server sent something unreadable; use the same flipfire version as it does")
		case a.notice != nil && a.notice.Pong > 0:
			pings.add(max(0, a.at.Sub(l.opened)-a.notice.Pong), pingsKept)
			l.ping.Store(int64(pings.least()))
		default:
			l.deliver(ctx, a)
		}
	}
}

func (l *line) readDatagrams(conn *connection) {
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
		d.at = time.Now()
		select {
		case l.datagrams <- d:
		default: // nobody is ticking; all that matters will be sent again
		}
	}
}

// reconnect tries for as long as the seat is held.
func (l *line) reconnect(ctx context.Context) (*connection, error) {
	ctx, cancel := context.WithTimeout(ctx, wire.SeatHoldTime)
	defer cancel()
	// Refusals are timed and not counted, as one takes Windows two seconds.
	for refusedSince := time.Now(); time.Since(refusedSince) < refusedPatience; {
		l.hello.Attempt++
		l.hello.Paused = l.paused.Load()
		conn, err := l.connect(ctx)
		if _, refused := errors.AsType[Refusal](err); err == nil || refused {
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
