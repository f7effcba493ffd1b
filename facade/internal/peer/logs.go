package peer

import (
	"context"
	"maps"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

const (
	// logsPeriod is how often an owner looks for new lines, in memory, while they are followed.
	logsPeriod = 100 * time.Millisecond
	// mirrorLinger is how long a mirror outlasts its last reader.
	mirrorLinger = 2 * time.Second
)

var errRunsHere = errors.New("the environment runs here")

// mirror is a copy of the live logs of an environment that runs elsewhere.
type mirror struct {
	idle *time.Timer // ends it
	logs logs        // is replaced, and never changed; the router's mutex guards it
}

// LiveLogs implements service.Controller. For an environment that runs elsewhere, the
// first call begins to fetch them, and that goes on for as long as calls keep coming.
func (r *Router) LiveLogs(env state.EnvironmentID) map[model.ActionID][]model.LogLine {
	if here := r.config.Local.LiveLogs(env); here != nil {
		return here
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if m := r.mirrors[env]; m != nil {
		m.idle.Reset(mirrorLinger)
		return m.logs
	}
	if r.life.Err() != nil {
		return nil
	}
	ctx, cancel := context.WithCancel(r.life)
	m := &mirror{idle: time.AfterFunc(mirrorLinger, cancel)}
	r.mirrors[env] = m
	r.mirroring.Go(func() {
		defer cancel()
		// These lines may be lost: each action's result brings its own.
		_ = r.route(ctx, env, errand{
			here:  func(context.Context) error { return errRunsHere },
			there: func(ctx context.Context, to remote) error { return r.fill(ctx, m, env, to) },
		})
		select { // before a reader begins the next try
		case <-ctx.Done():
		case <-time.After(retryPause):
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		m.idle.Stop()
		delete(r.mirrors, env)
	})
	return nil
}

func (r *Router) fill(ctx context.Context, m *mirror, env state.EnvironmentID, to remote) error {
	t := to.dial()
	defer t.Close()
	stream, err := connect.NewClient[logsRequest, logs](t, transport.BaseURL+logsPath, connect.WithCodec(codec{})).
		CallServerStream(ctx, connect.NewRequest(&logsRequest{env}))
	if err != nil {
		return to.explain(apierror.Decode(ctx, err))
	}
	defer stream.Close()
	for all := (logs{}); stream.Receive(); {
		all = maps.Clone(all)
		maps.Copy(all, *stream.Msg())
		maps.DeleteFunc(all, func(_ model.ActionID, lines []model.LogLine) bool { return len(lines) == 0 })
		r.mu.Lock()
		m.logs = all
		r.mu.Unlock()
	}
	return to.explain(apierror.Decode(ctx, stream.Err()))
}

func (s server) logs(ctx context.Context, r *logsRequest, stream *connect.ServerStream[logs]) error {
	ticker := time.NewTicker(logsPeriod)
	defer ticker.Stop()
	for sent := (logs{}); ; {
		now, changes := s.Local.LiveLogs(r.Environment), logs{}
		for id := range sent {
			changes[id] = nil
		}
		for id, lines := range now {
			if changes[id] = lines; lastLine(lines).Equal(lastLine(sent[id])) {
				delete(changes, id)
			}
		}
		if sent = now; len(changes) > 0 {
			if err := stream.Send(&changes); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return apierror.Encode(ctx.Err())
		case <-ticker.C:
		}
	}
}

func lastLine(lines []model.LogLine) time.Time {
	if len(lines) == 0 {
		return time.Time{}
	}
	return lines[len(lines)-1].Time
}
