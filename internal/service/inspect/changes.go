package inspect

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/operate"
	"github.com/reeve/reeve/state"
)

// Interest says which changes a caller wants to hear of.
type Interest struct {
	Environment string // empty for all that the caller may see
	// Changes to these two are not in the database, so WatchChanges polls for them in memory.
	Workers bool
	Logs    bool // new lines of Environment's open actions
}

// faultPeriod is how often a watcher looks for a fault. No commit announces one.
const faultPeriod = time.Second

// changePeriod is the least time between two calls of WatchChanges' send, and how
// often it looks in memory.
const changePeriod = 250 * time.Millisecond

// WatchChanges calls send at once, and then whenever something of interest may have
// changed, until ctx ends or send fails. It says nothing of what changed, and makes no
// query while nothing does.
func (s *Service) WatchChanges(ctx context.Context, caller access.Caller, interest Interest, send func() error) error {
	watched, _, err := s.environmentsToWatch(ctx, caller, interest)
	if err != nil {
		return err
	}
	watcher := s.db.WatchAnything(watched)
	defer func() { watcher.Kill() }()
	var logging bool // the environment has open actions, whose lines are wanted
	var seen memoryState
	poll := func() (g memoryState) {
		g.faults = s.controller.Faults(ctx, watched)
		maps.DeleteFunc(g.faults, func(_ state.EnvironmentID, fault string) bool { return fault == "" })
		if interest.Workers {
			g.workers = operate.VisibleWorkers(caller, s.controller.Report())
		} else if logging {
			g.logs = s.controller.LiveLogs(watched[0])
		}
		return g
	}
	for {
		tick := time.After(faultPeriod)
		if interest.Workers || logging {
			tick = time.After(changePeriod)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick:
			if poll().equal(seen) {
				continue
			}
		case <-watcher.Changes():
			var now []state.EnvironmentID
			if now, logging, err = s.environmentsToWatch(ctx, caller, interest); err != nil {
				return err
			} else if !slices.Equal(now, watched) {
				watcher.Kill()
				watched, watcher = now, s.db.WatchAnything(now)
				continue // its first event comes at once
			}
		}
		seen = poll()
		if err := send(); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(changePeriod):
		}
	}
}

// environmentsToWatch returns the environments that an interest covers,
// and whether their live logs must be polled.
func (s *Service) environmentsToWatch(ctx context.Context, caller access.Caller, interest Interest) (_ []state.EnvironmentID, logging bool, _ error) {
	if interest.Workers {
		return nil, false, caller.RequireAnywhere(auth.Viewer)
	}
	if interest.Environment != "" {
		env, err := access.Enter(ctx, s.db, caller, interest.Environment, auth.Viewer)
		return []state.EnvironmentID{env.ID}, interest.Logs && env.Progress.Counts[model.Deploying] > 0, err
	}
	all, err := access.Visible(ctx, s.db, caller)
	return state.IDs(all), false, err
}

// memoryState holds enough of what is not in the database to tell whether that has changed.
type memoryState struct {
	workers []actors.Status
	faults  map[state.EnvironmentID]string
	logs    map[model.ActionID][]model.LogLine
}

func (g memoryState) equal(other memoryState) bool {
	return slices.Equal(g.workers, other.workers) && maps.EqualFunc(g.logs, other.logs, slices.Equal) && maps.Equal(g.faults, other.faults)
}
