package httpserver

import (
	"io"
	"net"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/reeve/reeve/internal/model/limit"
)

func TestConnectionsPastTheQuotaAreClosed(t *testing.T) {
	defer func(before string) { _ = limit.Set(before) }(limit.Settings())
	if err := limit.Set("connections=3,address-connections=2"); err != nil {
		t.Fatal(err)
	}
	inner, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	core, logged := observer.New(zap.WarnLevel)
	listener, accepted := WithQuota(inner, zap.New(core)), make(chan net.Conn, 10)
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			accepted <- conn
			_, _ = conn.Write([]byte{1})
		}
	}()
	dial := func(from byte, admitted bool) {
		t.Helper()
		conn, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, from)}}).Dial("tcp", inner.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.Close() })
		if _, err := io.ReadFull(conn, []byte{0}); (err == nil) != admitted {
			t.Fatalf("from 127.0.0.%d: %v", from, err)
		}
	}
	dial(1, true)
	dial(1, true)
	dial(1, false)
	dial(2, true)
	dial(3, false)

	first := <-accepted
	first.Close()
	first.Close() // which frees no second place
	dial(1, true)
	dial(3, false)
	if logged.Len() != 1 {
		t.Errorf("the log has %v", logged.All())
	}
}
