package inspect

import (
	"context"
	"reflect"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Subject says what Follow follows: either a release or a request.
type Subject struct {
	Release int
	Request int64
	// WithRunning asks for Update.Running, and for an update when only that changes.
	WithRunning bool
}

// Update is what happened since the update before it.
type Update struct {
	Actions  []resourcedb.Action // in that order; without their logs
	Cursor   string              // resumes after this update
	Progress model.Progress
	Running  []resourcedb.Action // the oldest open actions, each with its last log line
	Fault    string              // with Running: why nothing can be deployed for now, if that is so
	Outcome  *Outcome            // in the last update only
}

// Follow sends the actions and the progress that a release or a request leads to, until the
// scheduler can do nothing more for it. The first update comes at once. Calling again with the last
// cursor loses and repeats nothing; with no cursor, it starts from the present.
func (s *Service) Follow(ctx context.Context, caller access.Caller, environment string, subject Subject, cursor string, send func(Update) error) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return err
	}
	f := &follower{service: s, send: send, running: running{service: s, env: env.ID}, faultChecked: time.Now()}
	if f.position, err = listing.FollowFrom(env, cursor); err != nil {
		return err
	}
	switch {
	case subject.Release > 0 && subject.Request == 0:
		f.read = s.releaseReader(env.ID, subject.Release)
	case subject.Request > 0 && subject.Release == 0:
		request, err := releasedb.GetRequest(ctx, s.db, env.ID, subject.Request)
		if err != nil {
			return err
		}
		f.read = s.requestReader(env.ID, request)
	default:
		return errkind.Invalidf("name either a release or a request to follow")
	}
	if !subject.WithRunning {
		return await.Progress(ctx, s.db, env.ID, f.step)
	}
	return await.ProgressOrTick(ctx, s.db, env.ID, time.Tick(refreshPeriod), func() error { return f.sendIfChanged(ctx) }, f.step)
}

// statusReader returns the environment as it is now, and the outcome of the
// followed release or request, which is nil while that is under way.
type statusReader func(context.Context) (state.Environment, *Outcome, error)

// follower is the state of one call of Follow.
type follower struct {
	service  *Service
	read     statusReader
	send     func(Update) error
	position state.Position  // of the last action that was sent
	progress *model.Progress // that was sent last
	running  running

	fault        string
	faultChecked time.Time
}

// sendIfChanged sends an update if what runs has changed, or a fault has come or gone.
func (f *follower) sendIfChanged(ctx context.Context) error {
	before := f.fault
	if env := f.running.env; time.Since(f.faultChecked) >= faultPeriod {
		f.fault, f.faultChecked = f.service.controller.Faults(ctx, []state.EnvironmentID{env})[env], time.Now()
	}
	if changed, err := f.running.refresh(ctx); !changed && f.fault == before || err != nil {
		return err
	}
	return f.send(Update{Cursor: listing.FollowCursor(f.position), Progress: *f.progress, Running: f.running.actions, Fault: f.fault})
}

// step reads the status, and sends the actions that had ended by then. So an
// outcome is sent after all the actions that led to it.
func (f *follower) step(ctx context.Context) (done bool, err error) {
	env, outcome, err := f.read(ctx)
	if err != nil {
		return false, err
	}
	for more := true; more; {
		update := Update{Progress: env.Progress, Fault: f.fault}
		if f.position < env.LastPosition {
			query := resourcedb.EndedQuery{After: f.position, Through: env.LastPosition, Limit: listing.MaxPageSize, WithDiff: true}
			if update.Actions, err = resourcedb.EndedActions(ctx, f.service.db, env.ID, query); err != nil {
				return false, err
			}
		}
		f.running.committed(update.Actions)
		update.Running = f.running.actions
		more = len(update.Actions) == listing.MaxPageSize
		if more {
			f.position = update.Actions[listing.MaxPageSize-1].EndPosition
		} else {
			f.position, update.Outcome = env.LastPosition, outcome
		}
		progressSent := reflect.DeepEqual(f.progress, &env.Progress)
		if progressSent && len(update.Actions) == 0 && update.Outcome == nil {
			break
		}
		update.Cursor, f.progress = listing.FollowCursor(f.position), &env.Progress
		if err := f.send(update); err != nil {
			return false, err
		}
	}
	return outcome != nil, nil
}
