package gate

import (
	"io"
	"net"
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

func TestTheLineHangsUpOnWhoeverWaitedTooLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inner := pipes{conns: make(chan net.Conn)}
		line := Line(inner)
		dial := func() (client, server net.Conn) {
			client, server = net.Pipe()
			inner.conns <- server
			return client, server
		}
		late, _ := dial()
		time.Sleep(longestWait + time.Millisecond)
		_, prompt := dial()
		left, _ := dial()
		if got, err := line.Accept(); got != prompt || err != nil {
			t.Errorf("got %v (%v), and not the connection that had just come", got, err)
		}
		if err := line.Close(); err != nil {
			t.Error(err)
		}
		for name, client := range map[string]net.Conn{"late": late, "left": left} {
			if _, err := client.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
				t.Errorf("the %s caller read %v, and no end", name, err)
			}
		}
		if _, err := line.Accept(); !errors.Is(err, net.ErrClosed) {
			t.Errorf("a closed line gave %v", err)
		}
	})
}
