package httpserver

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/facade/internal/apierror"
)

// upgrades owns the connections that have left HTTP, which net/http no longer tracks.
type upgrades struct {
	life    context.Context
	logger  *zap.Logger
	serving sync.WaitGroup
}

type upgradesKey struct{}

// Upgrade switches an HTTP/1.1 connection to a protocol, and has serve speak that until it
// returns. The context that serve gets ends when the server stops.
//
// The handler should return at once, which frees the request and the server's buffers.
func Upgrade(w http.ResponseWriter, r *http.Request, protocol string, serve func(context.Context, net.Conn) error) {
	if r.Header.Get("Upgrade") != protocol {
		apierror.Write(w, r, errors.NewNotValid(nil, fmt.Sprintf(`this needs HTTP/1.1 and "Upgrade: %s"`, protocol)))
		return
	}
	conn, buffer, err := http.NewResponseController(w).Hijack()
	if err != nil {
		apierror.Write(w, r, errors.NewNotValid(err, "switching to "+protocol))
		return
	}
	_ = conn.SetDeadline(time.Time{}) // if it is gone, the write says so
	_, err = fmt.Fprintf(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: %s\r\n\r\n", protocol)
	if err != nil || buffer.Reader.Buffered() > 0 { // buffered bytes mean that the caller did not wait for this answer
		Cut(r.Context())
		return
	}
	u := r.Context().Value(upgradesKey{}).(*upgrades)
	ctx := withConn(u.life, conn)
	u.serving.Go(func() {
		defer Cut(ctx)
		defer func() {
			if cause := recover(); cause != nil {
				apierror.LogPanic(u.logger, protocol, cause)
			}
		}()
		_ = apierror.EncodeAndLog(u.logger, protocol, serve(ctx, conn)) // it is only logged
	})
}
