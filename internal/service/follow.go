package service

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Subject is what is followed: either a release or a request.
type Subject struct {
	Release int
	Request int64
	// WithRunning asks for Update.Running, and for an update when only that changes.
	WithRunning bool
}

// Update is what happened since the update before it.
type Update struct {
	Actions  []resourcedb.EndedAction // in that order; they may lack their logs
	Cursor   string                   // resumes after this update
	Progress model.Progress
	Running  []resourcedb.Action // the oldest open actions, each with its last log line
	Fault    string              // with Running: why nothing can be deployed for now, if that is so
	Outcome  *Outcome            // in the last update only
}

// Follow sends what a release or a request leads to, until nothing can move. The first
// update comes at once. Calling again with the last cursor loses and repeats nothing;
// with none, it starts from the present.
func (s *Service) Follow(ctx context.Context, caller Caller, environment string, subject Subject, cursor string, send func(Update) error) error {
	env, err := s.enter(ctx, caller, environment, viewer)
	if err != nil {
		return err
	}
	f := &follower{service: s, send: send, running: running{service: s, env: env.ID}, faultSought: time.Now()}
	if f.position, err = followFrom(env, cursor); err != nil {
		return err
	}
	switch {
	case subject.Release > 0 && subject.Request == 0:
		f.look = s.lookAtRelease(env.ID, subject.Release)
	case subject.Request > 0 && subject.Release == 0:
		request, err := releasedb.GetRequest(ctx, s.db, env.ID, subject.Request)
		if err != nil {
			return err
		}
		f.look = s.lookAtRequest(env.ID, request)
	default:
		return invalid("name either a release or a request to follow")
	}
	if !subject.WithRunning {
		return s.onProgress(ctx, env.ID, f.step)
	}
	ticker := time.NewTicker(glancePeriod)
	defer ticker.Stop()
	return s.onProgressOrTick(ctx, env.ID, ticker.C, func() error { return f.glance(ctx) }, f.step)
}

// followFrom returns the position after which following starts.
func followFrom(env state.Environment, cursor string) (state.Position, error) {
	key, err := followCursor.decode(cursor)
	switch {
	case key == nil:
		return env.LastPosition, err
	case keyPosition(key) > env.LastPosition:
		return 0, invalid("the cursor is ahead of the environment %s, so it is another's", env.Name)
	}
	return keyPosition(key), nil
}

// look returns an environment as it is now, and an outcome if the subject is at rest.
type look func(context.Context) (state.Environment, *Outcome, error)

type follower struct {
	service  *Service
	look     look
	send     func(Update) error
	position state.Position  // of the last action that was sent
	progress *model.Progress // that was sent last
	running  running

	fault       string
	faultSought time.Time
}

// glance sends an update if what runs has changed, or a fault has come or gone.
func (f *follower) glance(ctx context.Context) error {
	before := f.fault
	if env := f.running.env; time.Since(f.faultSought) >= faultPeriod {
		f.fault, f.faultSought = f.service.controller.Faults(ctx, []state.EnvironmentID{env})[env], time.Now()
	}
	if changed, err := f.running.refresh(ctx); !changed && f.fault == before || err != nil {
		return err
	}
	return f.send(Update{Cursor: followCursor.encode(positionKey(f.position)), Progress: *f.progress, Running: f.running.actions, Fault: f.fault})
}

// step sends the actions up to the moment of its look, so an outcome comes after all
// that led to it.
func (f *follower) step(ctx context.Context) (done bool, err error) {
	env, outcome, err := f.look(ctx)
	if err != nil {
		return false, err
	}
	for more := true; more; {
		update := Update{Progress: env.Progress, Fault: f.fault}
		if f.position < env.LastPosition {
			query := resourcedb.EndedQuery{After: f.position, Through: env.LastPosition, Limit: MaxPageSize, WithDiff: true}
			if update.Actions, err = resourcedb.EndedActions(ctx, f.service.db, env.ID, query); err != nil {
				return false, err
			}
		}
		f.running.committed(update.Actions)
		update.Running = f.running.actions
		if more = len(update.Actions) == MaxPageSize; more {
			f.position = update.Actions[MaxPageSize-1].Position
		} else {
			f.position, update.Outcome = env.LastPosition, outcome
		}
		if len(update.Actions) == 0 && update.Outcome == nil && f.progress != nil && sameProgress(*f.progress, env.Progress) {
			break
		}
		update.Cursor, f.progress = followCursor.encode(positionKey(f.position)), &env.Progress
		if err := f.send(update); err != nil {
			return false, err
		}
	}
	return outcome != nil, nil
}

func sameProgress(a, b model.Progress) bool {
	return a.Release == b.Release && a.Request == b.Request && a.Status == b.Status && a.Reason == b.Reason &&
		maps.Equal(a.Counts, b.Counts) && slices.Equal(a.Warnings, b.Warnings)
}

const (
	// longestRest bounds how long onProgress leaves a commit unread.
	longestRest = 250 * time.Millisecond
	// Whoever has waited for a while will not notice this share of it more, up to patientRest.
	patientShare = 50
	patientRest  = 50 * time.Millisecond
)

// onProgress calls step now and after the environment's commits, until it is done.
// After a costly step it rests as long again, and for longer the longer it has gone on,
// so that watching a busy environment leaves the database time to serve it.
func (s *Service) onProgress(ctx context.Context, env state.EnvironmentID, step func(context.Context) (done bool, err error)) error {
	return s.onProgressOrTick(ctx, env, nil, nil, step)
}

// onProgressOrTick is onProgress that also calls tick, between steps, for each of ticks.
func (s *Service) onProgressOrTick(ctx context.Context, env state.EnvironmentID, ticks <-chan time.Time, tick func() error, step func(context.Context) (done bool, err error)) error {
	watcher := s.db.WatchProgress(env)
	defer watcher.Kill()
	for first := time.Now(); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticks:
			if err := tick(); err != nil {
				return err
			}
			continue
		case <-watcher.Changes():
		}
		began := time.Now()
		if done, err := step(ctx); done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(max(time.Since(began), min(time.Since(first)/patientShare, patientRest)), longestRest)):
		}
	}
}
