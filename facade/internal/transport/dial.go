package transport

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/security/auth"
)

// ErrUnreachable means that no connection could be made, so nothing was sent.
const ErrUnreachable = errors.ConstError("no controller answers")

const (
	dialTimeout = 5 * time.Second
	// headStart is how long an address is tried alone before the next one joins in.
	headStart = 200 * time.Millisecond
)

type attempt struct {
	index int
	conn  *tls.Conn
	err   error
}

// dialAny returns a connection to the first address that completes a handshake. ctx bounds the dial, and
// the connection is closed when life ends.
func dialAny(ctx, life context.Context, addresses []string, config *tls.Config) (*tls.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	attempts := make(chan attempt)
	failures := make([]error, len(addresses))
	var winner *tls.Conn
	for started, ended := 0, 0; ; {
		var next <-chan time.Time
		if winner == nil && started < len(addresses) {
			go func(index int) {
				conn, err := dial(ctx, life, addresses[index], config)
				attempts <- attempt{index, conn, err}
			}(started)
			started++
			next = time.After(headStart)
		} else if ended == started {
			break
		}
		select {
		case <-next:
		case a := <-attempts:
			ended++
			switch {
			case a.err != nil:
				failures[a.index] = a.err
			case winner == nil:
				winner = a.conn
				cancel()
			default:
				_ = a.conn.Close() // it came second
			}
		}
	}
	if winner == nil {
		return nil, dialError(addresses, failures)
	}
	return winner, nil
}

// dial is dialAny for one address.
func dial(ctx, life context.Context, address string, config *tls.Config) (*tls.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	plain, err := (&net.Dialer{}).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	// A proxy in between may route by the name.
	config = config.Clone()
	config.ServerName, _, _ = net.SplitHostPort(address)
	conn := tls.Client(Bind(life, plain), config)
	if err := conn.HandshakeContext(ctx); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// boundConn is closed when a context ends.
type boundConn struct {
	net.Conn
	unbind func() bool
}

// Bind returns a connection that is also closed when life ends.
func Bind(life context.Context, conn net.Conn) net.Conn {
	return boundConn{conn, context.AfterFunc(life, func() { conn.Close() })}
}

func (c boundConn) Close() error {
	c.unbind()
	return c.Conn.Close()
}

// DialError says why each address failed. It is ErrUnreachable, or
// errors.Unauthorized if there are servers but none is the token's controller.
type DialError struct {
	message string
	kind    errors.ConstError
}

func (e *DialError) Error() string { return e.message }
func (e *DialError) Unwrap() error { return e.kind }

func dialError(addresses []string, failures []error) *DialError {
	if len(addresses) == 0 {
		return &DialError{"the token names no controller's address", errors.NotValid}
	}
	var causes, untrusted []string
	mayReturn := false
	for i, err := range failures {
		if errors.Is(err, auth.ErrUntrusted) {
			untrusted = append(untrusted, addresses[i])
		} else if lookup, ok := errors.AsType[*net.DNSError](err); !ok || !lookup.IsNotFound {
			mayReturn = true
		}
		causes = append(causes, fmt.Sprintf("%s (%s)", addresses[i], shortCause(err)))
	}
	// An address that is merely down may still be the right controller's.
	if len(untrusted) > 0 && !mayReturn {
		return &DialError{fmt.Sprintf(
			"the server at %s is not the controller that made this token; get a token from the one that runs there now",
			strings.Join(untrusted, ", ")), errors.Unauthorized}
	}
	return &DialError{fmt.Sprintf("%s at %s", ErrUnreachable, strings.Join(causes, ", ")), ErrUnreachable}
}

func shortCause(err error) string {
	if errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE) {
		return "it hung up, and may be stopping or have lost its database"
	}
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		return call.Err.Error()
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return lookup.Err
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return "silent for " + dialTimeout.String()
	}
	return err.Error()
}
