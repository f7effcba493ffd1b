package state

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// hostTimeout is how long one of several hosts may be silent before the next is tried.
	hostTimeout = 2 * time.Second
	// maxOwnName leaves room for the process in the 63 bytes of an application_name.
	maxOwnName = 40
)

// membership is what this process keeps as one of the controllers that share the
// database: the state of its lease, and all of its open connections.
type membership struct {
	// pool is for the lease alone, which therefore never waits behind other work.
	pool *pgxpool.Pool

	mu                sync.Mutex
	hostname, version string
	renewed           bool
	controllers       ControllerList
	server            string // the address of the server that took the last renewal
	sockets           map[*socket]struct{}
}

// configure makes every connection carry the process's id in its application_name,
// go only to a server that takes writes, and be listed in sockets.
func (m *membership) configure(config *pgconn.Config, process string) {
	m.sockets = map[*socket]struct{}{}
	name := cmp.Or(config.RuntimeParams["application_name"], "reeve")
	config.RuntimeParams["application_name"] = strings.ToValidUTF8(name[:min(len(name), maxOwnName)], "") + " " + process
	config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	for _, other := range config.Fallbacks {
		if config.ConnectTimeout == connectTimeout && (other.Host != config.Host || other.Port != config.Port) {
			config.ConnectTimeout = hostTimeout
		}
	}
	dial := config.DialFunc
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		s := &socket{conn, m}
		m.mu.Lock()
		defer m.mu.Unlock()
		m.sockets[s] = struct{}{}
		return s, nil
	}
}

func (m *membership) connect(ctx context.Context, config *pgxpool.Config) (err error) {
	config = config.Copy()
	// One is in use at a time, but one to a silent server takes long to close.
	config.MaxConns, config.MinConns, config.MinIdleConns = 3, 0, 0
	// A renewal finds a dead connection as well as a ping would.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
	m.pool, err = pgxpool.NewWithConfig(ctx, config)
	return err
}

// closeAllBut closes every connection but one. A server that vanished closes none, and each would
// keep its caller waiting until a timeout.
func (m *membership) closeAllBut(spared net.Conn) {
	if secure, ok := spared.(*tls.Conn); ok {
		spared = secure.NetConn()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for s := range m.sockets {
		if s != spared {
			_ = s.Conn.Close() // its owner finds out at the next use
		}
	}
}

// socket is a connection that is listed in its owner's sockets while it is open.
type socket struct {
	net.Conn
	owner *membership
}

func (s *socket) Close() error {
	s.owner.mu.Lock()
	delete(s.owner.sockets, s)
	s.owner.mu.Unlock()
	return s.Conn.Close()
}
