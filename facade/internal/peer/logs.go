package peer

import (
	"context"
	"maps"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	"github.com/reeve/reeve/facade/internal/wire"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	peerv1 "github.com/reeve/reeve/facade/proto/reeve/peer/v1"
	"github.com/reeve/reeve/facade/proto/reeve/peer/v1/peerv1connect"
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

// logs holds the last lines of each open action.
type logs = map[model.ActionID][]model.LogLine

// mirror is a copy of the live logs of an environment that runs elsewhere.
type mirror struct {
	idle *time.Timer // ends the mirror once nobody reads it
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
		// These lines may be lost: each action's result has them all.
		_ = r.route(ctx, env, routedCall{
			here:  func(context.Context) error { return errRunsHere },
			there: func(ctx context.Context, to remote) error { return r.fill(ctx, m, env, to) },
		})
		select { // pause, so that the next reader does not try again at once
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

// fill keeps a mirror up to date until the stream from the owner ends.
func (r *Router) fill(ctx context.Context, m *mirror, env state.EnvironmentID, to remote) error {
	t := to.dial()
	defer t.Close()
	stream, err := peerv1connect.NewPeerServiceClient(t, transport.BaseURL).WatchLogs(ctx, &peerv1.WatchLogsRequest{EnvironmentId: int64(env)})
	if err != nil {
		return to.explain(apierror.Decode(ctx, err))
	}
	defer stream.Close()
	for all := (logs{}); stream.Receive(); {
		all = maps.Clone(all)
		for _, changed := range stream.Msg().GetLogs() {
			log := wire.DecodeLiveLog(changed)
			all[log.Action] = log.Lines
		}
		maps.DeleteFunc(all, func(_ model.ActionID, lines []model.LogLine) bool { return len(lines) == 0 })
		r.mu.Lock()
		m.logs = all
		r.mu.Unlock()
	}
	return to.explain(apierror.Decode(ctx, stream.Err()))
}

func (s server) WatchLogs(ctx context.Context, r *peerv1.WatchLogsRequest, stream *connect.ServerStream[peerv1.WatchLogsResponse]) error {
	ticker := time.NewTicker(logsPeriod)
	defer ticker.Stop()
	var sent logs
	for {
		now := s.Local.LiveLogs(state.EnvironmentID(r.GetEnvironmentId()))
		if changed := changedLogs(sent, now); len(changed) > 0 {
			if err := stream.Send(&peerv1.WatchLogsResponse{Logs: changed}); err != nil {
				return err
			}
		}
		sent = now
		select {
		case <-ctx.Done():
			return apierror.Encode(ctx.Err())
		case <-ticker.C:
		}
	}
}

// changedLogs returns the logs that have new lines, and an empty one for each action that has ended.
func changedLogs(before, now logs) (changed []*agentv1.LiveLog) {
	for id := range before {
		if _, open := now[id]; !open {
			changed = append(changed, wire.EncodeLiveLog(model.LiveLog{Action: id}))
		}
	}
	for id, lines := range now {
		if !lastLineTime(lines).Equal(lastLineTime(before[id])) {
			changed = append(changed, wire.EncodeLiveLog(model.LiveLog{Action: id, Lines: lines}))
		}
	}
	return changed
}

func lastLineTime(lines []model.LogLine) time.Time {
	if len(lines) == 0 {
		return time.Time{}
	}
	return lines[len(lines)-1].Time
}
