package gate

import (
	"net"
	"runtime"
	"sync"
	"time"
)

const (
	// longestWait leaves a caller half of its patience for the handshake.
	longestWait = 2500 * time.Millisecond
	lineLength  = 1 << 14
	// turnSize is how many connections are let in before all other work has had a turn.
	turnSize = 4
)

// Line returns a listener that hands connections on only as fast as the process gets round
// to them, and hangs up on those that have waited too long. Callers try again.
//
// Without it, a fleet that returns at once starts more handshakes than can end in time. They
// also hold up the heartbeats of the links that got through, whose agents then join the crowd.
func Line(listener net.Listener) net.Listener {
	l := &line{Listener: listener, waiting: make(chan arrival, lineLength), failures: make(chan error), closed: make(chan struct{})}
	l.admitting.Go(l.admit)
	return l
}

type line struct {
	net.Listener
	waiting   chan arrival
	failures  chan error
	closed    chan struct{}
	closing   sync.Once
	admitting sync.WaitGroup
	accepted  int // Accept's, which is for one goroutine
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
		select {
		case l.waiting <- arrival{conn, time.Now()}:
		default:
			conn.Close()
		}
	}
}

func (l *line) Accept() (net.Conn, error) {
	if l.accepted++; l.accepted%turnSize == 0 {
		runtime.Gosched()
	}
	for {
		select {
		case <-l.closed:
			return nil, net.ErrClosed
		case err := <-l.failures:
			return nil, err
		case next := <-l.waiting:
			if time.Since(next.at) <= longestWait {
				return next.Conn, nil
			}
			next.Close()
		}
	}
}

// Close also hangs up on those that wait.
func (l *line) Close() error {
	err := l.Listener.Close()
	l.closing.Do(func() { close(l.closed) })
	l.admitting.Wait()
	for {
		select {
		case next := <-l.waiting:
			next.Close()
		default:
			return err
		}
	}
}
