package command

import (
	"context"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
)

const (
	defaultReadyTimeout = 30 * time.Second
	// The pauses between two runs of a ready command.
	firstReadyPause, longestReadyPause = 10 * time.Millisecond, 500 * time.Millisecond
)

// CheckReady checks the arguments "ready" and "ready_timeout".
func CheckReady(c *resource.Checker) {
	c.Value("ready", Check)
	c.Text("ready_timeout", func(text string) error { _, err := parseTimeout(text); return err })
}

// AwaitReady runs a configuration's ready command until it passes, with the folder, user and environment
// of base. If ctx ends first, the error is resource.ErrStopped.
func AwaitReady(ctx context.Context, call handler.Call, config cty.Value, base Command) (err error) {
	if base.Words, err = Words(config.GetAttr("ready")); err != nil {
		return errors.Annotate(err, "ready")
	}
	bound := defaultReadyTimeout
	if timeout := resource.Text(config, "ready_timeout"); timeout != "" {
		if bound, err = parseTimeout(timeout); err != nil {
			return errors.Annotate(err, "ready_timeout")
		}
	}
	begun := time.Now()
	bounded, cancel := context.WithTimeout(ctx, bound)
	defer cancel()
	last := errors.New("it never ended")
	for pause := firstReadyPause; bounded.Err() == nil; pause = min(2*pause, longestReadyPause) {
		// Failures are expected at first, so only the last one is shown.
		if _, err = base.Run(bounded, new(handler.Log)); err == nil {
			call.Log.Infof("ready after %s", time.Since(begun).Round(time.Millisecond))
			return nil
		} else if !errors.Is(err, resource.ErrStopped) {
			last = err
		}
		select {
		case <-time.After(pause):
		case <-bounded.Done():
		}
	}
	if ctx.Err() != nil {
		return resource.ErrStopped
	}
	return errors.Annotatef(last, "ready did not pass within %s", bound)
}
