package httpserver

import (
	"crypto/tls"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// longestWait is how long a connection may be queued. It leaves the caller time for the
	// handshake before its dial times out.
	longestWait = 4 * time.Second
	maxQueued   = 1 << 14
	// maxHandshakes bounds the connections that have left the queue and sent no request yet. Each
	// counts for no longer than handshakeTime, so silent ones hold up few others.
	maxHandshakes = 128
	handshakeTime = 250 * time.Millisecond
	// While the process is busy, one connection is let in for each longestPause.
	longestPause = 20 * time.Millisecond
	busyPoll     = time.Millisecond
)

// NewAcceptQueue returns a listener for Start that hands out connections only as fast as they are
// served. The newest goes first, since its caller has the most time left. Those that have waited
// too long are closed, and their callers dial again.
//
// Without it, a fleet that returns all at once starts more handshakes than can end in time. Those
// also delay the heartbeats of the links that got through, whose agents then dial again too.
func NewAcceptQueue(listener net.Listener, busy func() bool) net.Listener {
	q := &acceptQueue{
		Listener: listener, busy: busy, handshake: make(chan struct{}, maxHandshakes),
		arrived: make(chan struct{}, 1), failures: make(chan error), closed: make(chan struct{}),
	}
	q.filling.Go(q.fill)
	return q
}

type acceptQueue struct {
	net.Listener
	busy      func() bool
	handshake chan struct{}
	arrived   chan struct{}
	failures  chan error
	closed    chan struct{}
	closing   sync.Once
	filling   sync.WaitGroup

	mu      sync.Mutex
	waiting []arrival // oldest first
}

type arrival struct {
	net.Conn
	at time.Time
}

// fill moves connections here from the kernel's queue, which does not say how long each has waited.
func (q *acceptQueue) fill() {
	for {
		conn, err := q.Listener.Accept()
		if err != nil {
			select {
			case q.failures <- err: // the server decides whether to go on, and when
				continue
			case <-q.closed:
				return
			}
		}
		q.mu.Lock()
		q.waiting = append(q.waiting, arrival{conn, time.Now()})
		q.dropStale()
		q.mu.Unlock()
		select {
		case q.arrived <- struct{}{}:
		default:
		}
	}
}

// dropStale closes the connections that have waited too long or do not fit. The caller holds the mutex.
func (q *acceptQueue) dropStale() {
	for len(q.waiting) > maxQueued || len(q.waiting) > 0 && time.Since(q.waiting[0].at) > longestWait {
		q.waiting[0].Close()
		q.waiting[0], q.waiting = arrival{}, q.waiting[1:]
	}
}

// newest returns nil if nobody waits.
func (q *acceptQueue) newest() net.Conn {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.dropStale()
	if len(q.waiting) == 0 {
		return nil
	}
	last := len(q.waiting) - 1
	conn := q.waiting[last].Conn
	q.waiting = slices.Delete(q.waiting, last, last+1)
	return conn
}

func (q *acceptQueue) Accept() (net.Conn, error) {
	for paused := time.Duration(0); paused < longestPause && q.busy(); paused += busyPoll {
		time.Sleep(busyPoll)
	}
	q.handshake <- struct{}{}
	release := sync.OnceFunc(func() { <-q.handshake })
	for {
		if conn := q.newest(); conn != nil {
			return &newConn{conn, time.AfterFunc(handshakeTime, release)}, nil
		}
		select {
		case <-q.closed:
			release()
			return nil, net.ErrClosed
		case err := <-q.failures:
			release()
			return nil, err
		case <-q.arrived:
		}
	}
}

// Close also hangs up on those that wait.
func (q *acceptQueue) Close() error {
	err := q.Listener.Close()
	q.closing.Do(func() { close(q.closed) })
	q.filling.Wait()
	for conn := q.newest(); conn != nil; conn = q.newest() {
		conn.Close()
	}
	return err
}

// newConn is a connection that has left the queue.
type newConn struct {
	net.Conn
	handshake *time.Timer // frees its place among the handshakes
}

// endHandshake is the server's ConnState. It frees a connection's place at its first request, or at its end.
func endHandshake(conn net.Conn, state http.ConnState) {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	n, ok := conn.(*newConn)
	if !ok || state == http.StateNew {
		return
	}
	if pending := n.handshake.Stop(); pending {
		n.handshake.Reset(0)
	}
}
