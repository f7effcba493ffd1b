package httpserver

import (
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/juju/errors"
)

type pipes struct {
	net.Listener
	conns chan net.Conn
}

func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error {
	close(p.conns)
	return nil
}

func (p pipes) dial() (client, server net.Conn) {
	client, server = net.Pipe()
	p.conns <- server
	synctest.Wait()
	return client, server
}

func TestTheQueueTakesTheNewestAndHangsUpOnWhoeverWaitedTooLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inner := pipes{conns: make(chan net.Conn)}
		queue := NewAcceptQueue(inner, func() bool { return false })
		late, _ := inner.dial()
		time.Sleep(longestWait + time.Millisecond)
		left, _ := inner.dial()
		wantEnd(t, "late", late)
		_, prompt := inner.dial()
		if got, err := queue.Accept(); err != nil || got.(*newConn).Conn != prompt {
			t.Errorf("got %v (%v), and not the connection that had just come", got, err)
		}
		if err := queue.Close(); err != nil {
			t.Error(err)
		}
		wantEnd(t, "left", left)
		if _, err := queue.Accept(); !errors.Is(err, net.ErrClosed) {
			t.Errorf("a closed queue gave %v", err)
		}
	})
}

func wantEnd(t *testing.T, name string, client net.Conn) {
	t.Helper()
	if _, err := client.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("the %s caller read %v, and no end", name, err)
	}
}

func TestTheQueueKeepsPaceWithItsServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inner, busy := pipes{conns: make(chan net.Conn)}, false
		queue := NewAcceptQueue(inner, func() bool { return busy })
		defer queue.Close()
		accept := func(after time.Duration) net.Conn {
			t.Helper()
			inner.dial()
			began := time.Now()
			conn, err := queue.Accept()
			if err != nil || time.Since(began) != after {
				t.Fatalf("a caller waited %v, want %v (%v)", time.Since(began), after, err)
			}
			return conn
		}
		for range maxHandshakes - 1 {
			endHandshake(accept(0), http.StateNew)
		}
		endHandshake(accept(0), http.StateActive)
		accept(0)
		accept(handshakeTime) // the others are silent
		busy = true
		accept(longestPause)
	})
}
