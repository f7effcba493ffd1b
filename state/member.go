package state

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/juju/errors"
)

const (
	// hostTimeout is how long one of several hosts may be silent before the next is tried.
	hostTimeout = 2 * time.Second
	// maxOwnName leaves room for the process in the 63 bytes of an application_name.
	maxOwnName = 40
)

// member is this process as one of those that share the database.
type member struct {
	process string
	// pool is for the lease alone, which therefore never waits behind other work.
	pool *pgxpool.Pool

	mu                sync.Mutex
	hostname, version string
	renewed           bool
	roster            Roster
	server            string // that took the last renewal
	sockets           map[*socket]struct{}
}

// mark sets up every connection: it names this process, goes only to a server that
// takes writes, and can be cut.
func (m *member) mark(config *pgconn.Config) {
	m.process, m.sockets = strings.ToLower(rand.Text()[:16]), map[*socket]struct{}{}
	name := cmp.Or(config.RuntimeParams["application_name"], "reeve")
	config.RuntimeParams["application_name"] = strings.ToValidUTF8(name[:min(len(name), maxOwnName)], "") + " " + m.process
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

func (m *member) connect(ctx context.Context, config *pgxpool.Config) (err error) {
	config = config.Copy()
	// One is in use at a time, but one to a silent server takes long to close.
	config.MaxConns, config.MinConns, config.MinIdleConns = 3, 0, 0
	// A renewal is its own ping.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
	m.pool, err = pgxpool.NewWithConfig(ctx, config)
	return err
}

// cut closes every connection but one. A server that vanished closes none, and each would
// keep its caller waiting until a timeout.
func (m *member) cut(spared net.Conn) {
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

// socket is a connection that its member knows of while it is open.
type socket struct {
	net.Conn
	member *member
}

func (s *socket) Close() error {
	s.member.mu.Lock()
	delete(s.member.sockets, s)
	s.member.mu.Unlock()
	return s.Conn.Close()
}

// isReadOnly reports whether the server refused a write because it takes none.
func isReadOnly(err error) bool {
	answer, ok := errors.AsType[*pgconn.PgError](err)
	return ok && answer.Code == "25006"
}
