package console

import (
	"context"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/juju/errors"
)

func TestAQuietStreamHasAHeartbeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*heartbeat+time.Second)
		defer cancel()
		w := httptest.NewRecorder()
		begun, _ := stream(ctx, w, func(ctx context.Context, send func() error) error {
			err := send()
			<-ctx.Done()
			return err
		})
		equal(t, "it has begun", begun, true)
		equal(t, "the events", w.Body.String(), "data: changed\n\nevent: heartbeat\ndata:\n\nevent: heartbeat\ndata:\n\n")
	})
}

func TestARefusedStreamWritesNothing(t *testing.T) {
	w := httptest.NewRecorder()
	begun, err := stream(t.Context(), w, func(context.Context, func() error) error { return errors.Forbidden })
	if begun || !errors.Is(err, errors.Forbidden) || w.Body.Len() > 0 {
		t.Errorf("begun is %v, the error is %v, and the body is %q", begun, err, w.Body)
	}
}
