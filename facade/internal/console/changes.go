package console

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/service/inspect"
)

const (
	// writeTimeout is how long a browser that does not read keeps its stream.
	writeTimeout = 30 * time.Second
	// heartbeat is the longest silence on a stream. That keeps proxies from closing it, and
	// lets the script tell a quiet controller from one that is frozen or cut off.
	heartbeat = 15 * time.Second
)

// changes serves a stream of server-sent events, each of which only says that the page should be fetched
// again. When the stream ends, the script fetches its page once more, and that page shows the cause.
func (c *console) changes(w http.ResponseWriter, r *http.Request) {
	v := c.visit(r, "")
	interest := inspect.Interest{Environment: v.get("env"), Workers: v.Query.Has("workers"), Logs: v.Query.Has("logs")}
	begun, err := stream(v.ctx, w, func(ctx context.Context, send func() error) error {
		return c.Service.Inspect.WatchChanges(ctx, v.caller, interest, send)
	})
	if !begun {
		c.fail(w, r, v, cmp.Or(err, context.Canceled))
	}
}

// stream writes an event whenever watch says so, and a heartbeat when it has long been
// silent. It reports whether it wrote anything; if not, the error is watch's.
func stream(ctx context.Context, w http.ResponseWriter, watch func(ctx context.Context, send func() error) error) (begun bool, err error) {
	changed := make(chan struct{}, 1)
	ctx, end := context.WithCancel(ctx)
	watching := catacomb.Go(func(life context.Context) error {
		defer end()
		return watch(life, func() error {
			select {
			case changed <- struct{}{}:
			default:
			}
			return nil
		})
	})
	defer func() { err = catacomb.Stop(watching) }()
	control := http.NewResponseController(w)
	for {
		event := "event: heartbeat\ndata:\n\n"
		select {
		case <-ctx.Done():
			return begun, nil
		case <-changed:
			event = "data: changed\n\n"
		case <-time.After(heartbeat):
		}
		if !begun {
			begun = true
			w.Header().Set("Content-Type", "text/event-stream")
			w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the events back
		}
		_ = control.SetWriteDeadline(time.Now().Add(writeTimeout)) // it outlasts the next heartbeat
		if _, err := io.WriteString(w, event); err != nil || control.Flush() != nil {
			return true, nil
		}
	}
}
