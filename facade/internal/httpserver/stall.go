package httpserver

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reeve/reeve/internal/model/limit"
)

// writeSize is how much of a response a caller must take within limit.Stall.
const writeSize = 64 << 10

// dropStalledCallers makes a server end the calls of those who stop sending or reading. The
// server's Handler and HTTP2 must be set. It sets ConnContext.
func dropStalledCallers(server *http.Server) {
	server.ConnContext = withConn
	server.HTTP2.WriteByteTimeout = limit.Stall.Duration()
	server.Handler = limitStalls(server.Handler)
}

// limitStalls ends a call in which one read or write waits for longer than limit.Stall. The
// time between them does not count, so a quiet stream stays open.
func limitStalls(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		call := &watchedCall{ResponseWriter: w, request: r, control: http.NewResponseController(w)}
		body := &watchedBody{ReadCloser: r.Body, call: call}
		defer call.end(body)
		inner := *r
		if r.Body != http.NoBody {
			inner.Body = body
		}
		next.ServeHTTP(call, &inner)
	})
}

type watchedCall struct {
	http.ResponseWriter
	request *http.Request
	control *http.ResponseController

	mu    sync.Mutex
	ended bool // after which control must not be used
}

// watch interrupts a wait unless the timer is stopped in time.
func (c *watchedCall) watch(interrupt func()) *time.Timer {
	return time.AfterFunc(limit.Stall.Duration(), func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if !c.ended {
			interrupt()
		}
	})
}

var longAgo = time.Unix(1, 0)

func (c *watchedCall) interruptWrite() {
	// Before it writes, HTTP/1 may wait for the rest of the request.
	if c.request.ProtoMajor < 2 || c.control.SetWriteDeadline(longAgo) != nil {
		Cut(c.request.Context())
	}
}

// end sets deadlines for what net/http does after the handler: sending what is buffered, and reading
// what is left of the request. Setting one fails only on a connection that is gone.
func (c *watchedCall) end(body *watchedBody) {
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

// Hijack stops watching for stalls, which is then up to the protocol that takes over.
func (c *watchedCall) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	conn, buffer, err := c.control.Hijack()
	c.ended = err == nil
	return conn, buffer, err
}

func (c *watchedCall) Unwrap() http.ResponseWriter { return c.ResponseWriter }

func (c *watchedCall) Write(data []byte) (written int, err error) {
	for more := true; more; more = err == nil && written < len(data) {
		timer := c.watch(c.interruptWrite)
		var n int
		n, err = c.ResponseWriter.Write(data[written:min(len(data), written+writeSize)])
		timer.Stop()
		written += n
	}
	return written, err
}

func (c *watchedCall) FlushError() error {
	defer c.watch(c.interruptWrite).Stop()
	return c.control.Flush()
}

func (c *watchedCall) Flush() { _ = c.FlushError() } // the next Write has the error

type watchedBody struct {
	io.ReadCloser
	call *watchedCall
	over atomic.Bool // a read has returned an error or io.EOF
}

func (b *watchedBody) interrupt() {
	if b.call.control.SetReadDeadline(longAgo) != nil {
		Cut(b.call.request.Context())
	}
}

func (b *watchedBody) Read(data []byte) (int, error) {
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

// Close is watched too, because it may read the rest of the request.
func (b *watchedBody) Close() error {
	defer b.call.watch(b.interrupt).Stop()
	return b.ReadCloser.Close()
}
