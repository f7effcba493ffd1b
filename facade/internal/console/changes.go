package console

import (
	"io"
	"net/http"
	"time"

	"github.com/reeve/reeve/internal/service"
)

// writePatience is how long a browser that does not read keeps its stream.
const writePatience = 30 * time.Second

// changes is a stream of server-sent events that say only "look again". However it
// ends, the script fetches its page once more, and that shows the cause.
func (c *console) changes(w http.ResponseWriter, r *http.Request) {
	v := c.visit(r, "")
	interest := service.Interest{Environment: v.get("env"), Workers: v.Query.Has("workers"), Logs: v.Query.Has("logs")}
	stream, begun := http.NewResponseController(w), false
	err := c.Service.WatchChanges(v.ctx, v.caller, interest, func() error {
		if !begun {
			begun = true
			w.Header().Set("Content-Type", "text/event-stream")
			w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the events back
		}
		// Under HTTP/2 a deadline that passes ends the stream even between writes.
		_ = stream.SetWriteDeadline(time.Now().Add(writePatience))
		defer func() { _ = stream.SetWriteDeadline(time.Time{}) }()
		if _, err := io.WriteString(w, "data: changed\n\n"); err != nil {
			return err
		}
		return stream.Flush()
	})
	if !begun {
		c.fail(w, r, v, err)
	}
}
