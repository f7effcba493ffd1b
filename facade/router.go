package facade

import (
	"context"
	"net"

	"github.com/reeve/reeve/facade/internal/peer"
	"github.com/reeve/reeve/facade/internal/transport"
)

// Router is a service.Controller that reaches every environment, on whichever
// controller it runs. Config.Router serves the other controllers' calls.
type Router = peer.Router

// RouterConfig is what a Router needs.
type RouterConfig = peer.Config

// NewRouter returns a router, which must be closed.
func NewRouter(config RouterConfig) (*Router, error) { return peer.NewRouter(config) }

// Admit wraps a listener. For each connection it calls admission, and closes the connection when the
// returned context ends. A caller that is turned away before the handshake tries the next address by
// itself, and knows that it has sent nothing.
func Admit(listener net.Listener, admission func() context.Context) net.Listener {
	return admitting{listener, admission}
}

type admitting struct {
	net.Listener
	admission func() context.Context
}

func (l admitting) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if ctx := l.admission(); ctx.Err() == nil {
			return transport.Bind(ctx, conn), nil
		}
		conn.Close()
	}
}
