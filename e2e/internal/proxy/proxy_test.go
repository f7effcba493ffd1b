package proxy

import (
	"io"
	"net"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// setUp returns a proxy, and a function that returns both ends of a new connection through it.
func setUp(t *testing.T) (*Proxy, func() (client, server net.Conn)) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	p, err := New("tcp", listener.Addr().String())
	check(t, err)
	t.Cleanup(p.Close)
	return p, func() (client, server net.Conn) {
		client, err := net.Dial("tcp", p.Address())
		check(t, err)
		server, err = listener.Accept()
		check(t, err)
		t.Cleanup(func() { client.Close(); server.Close() })
		return client, server
	}
}

func sendAndClose(t *testing.T, conn net.Conn, text string) {
	t.Helper()
	_, err := io.WriteString(conn, text)
	check(t, err)
	check(t, conn.Close())
}

func wantAll(t *testing.T, conn net.Conn, want string) {
	t.Helper()
	if got, _ := io.ReadAll(conn); string(got) != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestWhatIsDelayedIsOvertakenAndOutlivesItsSender(t *testing.T) {
	p, connect := setUp(t)
	oldClient, oldServer := connect()
	heal := p.Delay(Both)
	sendAndClose(t, oldClient, "late")

	client, server := connect()
	sendAndClose(t, client, "prompt")
	wantAll(t, server, "prompt")
	heal()
	wantAll(t, oldServer, "late")
}

func TestACutDropsWhatAPartitionHeld(t *testing.T) {
	p, connect := setUp(t)
	defer p.Partition(Answers)()
	client, server := connect()
	_, err := io.WriteString(server, "lost")
	check(t, err)
	_, err = io.WriteString(client, "!")
	check(t, err)
	_, err = io.ReadFull(server, make([]byte, 1))
	check(t, err)
	if n := p.Cut(); n != 1 {
		t.Errorf("%d connections were cut", n)
	}
	wantAll(t, client, "")
}
