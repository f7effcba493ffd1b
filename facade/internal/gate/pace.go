package gate

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reeve/reeve/internal/model/limit"
)

const (
	maxHeaderBytes = 128 << 10
	// writeSize is how much of an answer a caller must take within limit.Stall.
	writeSize = 64 << 10
)

// Protect makes a server that is set up, HTTP2 included, let go of callers who stall,
// and limit failed sign-ins. It sets ConnContext and ConnState.
func Protect(server *http.Server) {
	record := new(signIns)
	server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ConnContext(ctx, conn), originKey{}, origin{record, networkOf(conn.RemoteAddr().String())})
	}
	server.ConnState = noteState
	server.MaxHeaderBytes = maxHeaderBytes
	server.HTTP2.WriteByteTimeout = limit.Stall.Duration()
	server.Handler = paced(server.Handler)
}

// paced ends a call in which one read or write waits for longer than limit.Stall. The
// time between them is the handler's own, so a quiet stream lasts.
func paced(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		call := &pacedCall{ResponseWriter: w, request: r, control: http.NewResponseController(w)}
		body := &pacedBody{ReadCloser: r.Body, call: call}
		defer call.end(body)
		inner := *r
		if r.Body != http.NoBody {
			inner.Body = body
		}
		next.ServeHTTP(call, &inner)
	})
}

type pacedCall struct {
	http.ResponseWriter
	request *http.Request
	control *http.ResponseController

	mu    sync.Mutex
	ended bool // after which control must not be used
}

// watch interrupts a wait unless the timer is stopped in time.
func (c *pacedCall) watch(interrupt func()) *time.Timer {
	return time.AfterFunc(limit.Stall.Duration(), func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if !c.ended {
			interrupt()
		}
	})
}

var longAgo = time.Unix(1, 0)

func (c *pacedCall) interruptWrite() {
	// Before it writes, HTTP/1 may wait for the rest of the request.
	if c.request.ProtoMajor < 2 || c.control.SetWriteDeadline(longAgo) != nil {
		Cut(c.request.Context())
	}
}

// end bounds what the server still does: it sends what is buffered, and reads what is left.
// The errors are those of a connection that is gone.
func (c *pacedCall) end(body *pacedBody) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended {
		return
	}
	c.ended = true
	deadline := time.Now().Add(limit.Stall.Duration())
	_ = c.control.SetWriteDeadline(deadline)
	if c.request.ProtoMajor < 2 && c.request.Body != http.NoBody && !body.over.Load() {
		_ = c.control.SetReadDeadline(deadline)
	}
}

// Hijack ends the pacing, which is then up to the protocol that takes over.
func (c *pacedCall) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	conn, buffer, err := c.control.Hijack()
	c.ended = err == nil
	return conn, buffer, err
}

func (c *pacedCall) Unwrap() http.ResponseWriter { return c.ResponseWriter }

func (c *pacedCall) Write(data []byte) (written int, err error) {
	for more := true; more; more = err == nil && written < len(data) {
		timer := c.watch(c.interruptWrite)
		var n int
		n, err = c.ResponseWriter.Write(data[written:min(len(data), written+writeSize)])
		timer.Stop()
		written += n
	}
	return written, err
}

func (c *pacedCall) FlushError() error {
	defer c.watch(c.interruptWrite).Stop()
	return c.control.Flush()
}

func (c *pacedCall) Flush() { _ = c.FlushError() } // the next Write has the error

type pacedBody struct {
	io.ReadCloser
	call *pacedCall
	over atomic.Bool // it has ended, well or not
}

func (b *pacedBody) interrupt() {
	if b.call.control.SetReadDeadline(longAgo) != nil {
		Cut(b.call.request.Context())
	}
}

func (b *pacedBody) Read(data []byte) (int, error) {
	timer := b.call.watch(b.interrupt)
	n, err := b.ReadCloser.Read(data)
	if !timer.Stop() {
		err = limit.Stall.Exceeded("the rest of the request did not come")
	}
	if err != nil {
		b.over.Store(true)
	}
	return n, err
}

// Close may read what is left.
func (b *pacedBody) Close() error {
	defer b.call.watch(b.interrupt).Stop()
	return b.ReadCloser.Close()
}
