package httpserver

import (
	"net"
	"net/netip"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/system/memory"
)

const (
	// capPerConnection is how much of the memory cap there must be for each connection of a listener.
	capPerConnection = 128 << 10
	// warningInterval is the least time between two lines about refused connections.
	warningInterval = time.Minute
)

// WithQuota returns a listener that hangs up on a caller if too many connections are open, in all or from the
// caller's address. Those that are open are not harmed, and an agent dials again.
func WithQuota(listener net.Listener, logger *zap.Logger) net.Listener {
	return &quota{Listener: listener, logger: logger, byNetwork: map[netip.Prefix]int{}}
}

type quota struct {
	net.Listener
	logger *zap.Logger

	mu        sync.Mutex
	open      int
	byNetwork map[netip.Prefix]int
	warnedAt  time.Time
}

func (q *quota) Accept() (net.Conn, error) {
	for {
		conn, err := q.Listener.Accept()
		if err != nil {
			return nil, err
		}
		network := NetworkOf(conn.RemoteAddr().String())
		if q.admit(network) {
			return &countedConn{conn, sync.OnceFunc(func() { q.release(network) })}, nil
		}
		conn.Close()
	}
}

func (q *quota) admit(network netip.Prefix) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	most := min(limit.Connections.Get(), memory.Process().Cap()/capPerConnection)
	var why string
	switch {
	case q.open >= limit.Connections.Int():
		why = limit.Connections.Advice()
	case int64(q.open) >= most:
		why = "the memory cap allows no more; raise GOMEMLIMIT"
	case q.byNetwork[network] >= limit.AddressConnections.Int():
		why = limit.AddressConnections.Advice()
	default:
		q.open++
		q.byNetwork[network]++
		return true
	}
	if time.Since(q.warnedAt) >= warningInterval {
		q.warnedAt = time.Now()
		q.logger.Warn("refusing connections, since too many are open", zap.Stringer("from", network), zap.Int("open", q.open), zap.String("why", why))
	}
	return false
}

func (q *quota) release(network netip.Prefix) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.open--
	if q.byNetwork[network]--; q.byNetwork[network] == 0 {
		delete(q.byNetwork, network)
	}
}

type countedConn struct {
	net.Conn
	release func()
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}

// NetworkOf returns what counts as one caller's address. For IPv6 that is a /64, since a single host is often
// given a whole one.
func NetworkOf(remote string) netip.Prefix {
	parsed, _ := netip.ParseAddrPort(remote) // whatever has no address counts as one
	address := parsed.Addr().Unmap()
	network, _ := address.Prefix(min(64, address.BitLen()))
	return network
}
