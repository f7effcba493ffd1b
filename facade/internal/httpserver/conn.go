package httpserver

import (
	"context"
	"crypto/tls"
	"net"
)

type connKey struct{}

// withConn puts a connection into the context of its calls.
func withConn(ctx context.Context, conn net.Conn) context.Context {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn() // closing the TLS layer would write, and so could block
	}
	return context.WithValue(ctx, connKey{}, conn)
}

// Cut closes the connection that a call came on.
func Cut(ctx context.Context) {
	if conn, ok := ctx.Value(connKey{}).(net.Conn); ok {
		_ = conn.Close() // it may have ended already
	}
}

// RemoteAddress returns the host and port that a call came from, or "" outside a call.
func RemoteAddress(ctx context.Context) string {
	if conn, ok := ctx.Value(connKey{}).(net.Conn); ok {
		return conn.RemoteAddr().String()
	}
	return ""
}
