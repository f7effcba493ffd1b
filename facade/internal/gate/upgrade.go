package gate

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"
)

// upgrades owns the connections that have left HTTP, which their server has forgotten.
type upgrades struct {
	life    context.Context
	logger  *zap.Logger
	serving sync.WaitGroup
}

type upgradesKey struct{}

// AllowUpgrades returns the base context of a server whose handlers may call Upgrade. Once
// ctx has ended and no handler runs, wait returns when all those connections are closed.
func AllowUpgrades(ctx context.Context, logger *zap.Logger) (_ context.Context, wait func()) {
	u := &upgrades{life: ctx, logger: logger}
	return context.WithValue(ctx, upgradesKey{}, u), u.serving.Wait
}

// Upgrade switches an HTTP/1.1 connection to a protocol, and has serve speak that until it
// returns. Its context holds the Caller, and ends when the server stops.
//
// The handler is to return at once, which frees the request and the server's buffers.
func Upgrade(w http.ResponseWriter, r *http.Request, protocol string, serve func(context.Context, net.Conn) error) {
	if r.Header.Get("Upgrade") != protocol {
		Refuse(w, r, errors.NewNotValid(nil, fmt.Sprintf(`this needs HTTP/1.1 and "Upgrade: %s"`, protocol)))
		return
	}
	conn, buffer, err := http.NewResponseController(w).Hijack()
	if err != nil {
		Refuse(w, r, errors.NewNotValid(err, "switching to "+protocol))
		return
	}
	_ = conn.SetDeadline(time.Time{}) // if it is gone, the write says so
	_, err = fmt.Fprintf(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: %s\r\n\r\n", protocol)
	if err != nil || buffer.Reader.Buffered() > 0 { // or it did not wait for this answer
		Cut(r.Context())
		return
	}
	u := r.Context().Value(upgradesKey{}).(*upgrades)
	ctx := ConnContext(context.WithValue(u.life, callerKey{}, Caller(r.Context())), conn)
	u.serving.Go(func() {
		defer Cut(ctx)
		defer func() {
			if cause := recover(); cause != nil {
				logPanic(u.logger, protocol, cause)
			}
		}()
		_ = Gate{Logger: u.logger}.Encode(protocol, serve(ctx, conn)) // it is only logged
	})
}
