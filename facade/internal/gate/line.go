package gate

import (
	"crypto/tls"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// longestWait leaves a caller a little of its patience for the handshake.
	longestWait = 4 * time.Second
	lineLength  = 1 << 14

	// So many connections may be between their turn and their first request. Each counts
	// for no longer than greetingTime, so silent ones hold little up.
	greetings    = 128
	greetingTime = 250 * time.Millisecond

	// While the process is busy, one connection is let in for each longestPause.
	longestPause = 20 * time.Millisecond
	busyGlance   = time.Millisecond
)

// Line returns a listener that hands connections on only as fast as they are dealt with.
// The newest goes first, as its caller has the most patience left, and those that have waited
// too long are hung up on. Callers try again. Its server must use Protect.
//
// Without it, a fleet that returns at once starts more handshakes than can end in time. They
// also hold up the heartbeats of the links that got through, whose agents then join the crowd.
func Line(listener net.Listener, busy func() bool) net.Listener {
	l := &line{
		Listener: listener, busy: busy, greeting: make(chan struct{}, greetings),
		arrived: make(chan struct{}, 1), failures: make(chan error), closed: make(chan struct{}),
	}
	l.admitting.Go(l.admit)
	return l
}

type line struct {
	net.Listener
	busy      func() bool
	greeting  chan struct{}
	arrived   chan struct{}
	failures  chan error
	closed    chan struct{}
	closing   sync.Once
	admitting sync.WaitGroup

	mu      sync.Mutex
	waiting []arrival // oldest first
}

type arrival struct {
	net.Conn
	at time.Time
}

// admit empties the kernel's queue, in which it could not be told how long a caller has waited.
func (l *line) admit() {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			select {
			case l.failures <- err: // the server decides whether to go on, and when
				continue
			case <-l.closed:
				return
			}
		}
		l.mu.Lock()
		l.waiting = append(l.waiting, arrival{conn, time.Now()})
		l.thin()
		l.mu.Unlock()
		select {
		case l.arrived <- struct{}{}:
		default:
		}
	}
}

// thin is called with the mutex held.
func (l *line) thin() {
	for len(l.waiting) > lineLength || len(l.waiting) > 0 && time.Since(l.waiting[0].at) > longestWait {
		l.waiting[0].Close()
		l.waiting[0], l.waiting = arrival{}, l.waiting[1:]
	}
}

// newest returns nil if nobody waits.
func (l *line) newest() net.Conn {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.thin(); len(l.waiting) == 0 {
		return nil
	}
	last := len(l.waiting) - 1
	conn := l.waiting[last].Conn
	l.waiting = slices.Delete(l.waiting, last, last+1)
	return conn
}

func (l *line) Accept() (net.Conn, error) {
	for paused := time.Duration(0); paused < longestPause && l.busy(); paused += busyGlance {
		time.Sleep(busyGlance)
	}
	l.greeting <- struct{}{}
	greeted := sync.OnceFunc(func() { <-l.greeting })
	for {
		if conn := l.newest(); conn != nil {
			return &newcomer{conn, time.AfterFunc(greetingTime, greeted)}, nil
		}
		select {
		case <-l.closed:
			greeted()
			return nil, net.ErrClosed
		case err := <-l.failures:
			greeted()
			return nil, err
		case <-l.arrived:
		}
	}
}

// Close also hangs up on those that wait.
func (l *line) Close() error {
	err := l.Listener.Close()
	l.closing.Do(func() { close(l.closed) })
	l.admitting.Wait()
	for conn := l.newest(); conn != nil; conn = l.newest() {
		conn.Close()
	}
	return err
}

// newcomer is a connection from a line.
type newcomer struct {
	net.Conn
	greeting *time.Timer // makes room for the next
}

// noteState ends a greeting with the first request, or with the connection.
func noteState(conn net.Conn, state http.ConnState) {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	if n, ok := conn.(*newcomer); ok && state != http.StateNew && n.greeting.Stop() {
		n.greeting.Reset(0)
	}
}
