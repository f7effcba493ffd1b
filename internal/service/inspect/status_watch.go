package inspect

import (
	"context"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// StatusUpdate is where an environment stands now. It does not build on earlier updates.
type StatusUpdate struct {
	EnvironmentStatus
	// Resources holds those that are not deployed, root causes first; at most MaxPageSize.
	Resources []resourcedb.Summary
	// Running holds the oldest open actions, each with its last log line.
	Running []resourcedb.Action
}

var notDeployed = slices.DeleteFunc(model.Statuses(), func(status model.Status) bool { return status == model.Deployed })

// WatchStatus sends where an environment stands, at once and whenever that may have
// changed, until ctx ends. While nothing is committed it makes no query.
func (s *Service) WatchStatus(ctx context.Context, caller access.Caller, environment string, send func(StatusUpdate) error) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return err
	}
	watcher := s.db.WatchAnything([]state.EnvironmentID{env.ID})
	defer watcher.Kill()
	open := &running{service: s, env: env.ID}
	var update StatusUpdate
	faults := time.Tick(faultPeriod)
	for {
		var refresh <-chan time.Time
		if len(open.actions) > 0 {
			refresh = time.After(refreshPeriod)
		}
		committed := true
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-watcher.Changes():
		case <-faults:
			if s.controller.Faults(ctx, []state.EnvironmentID{env.ID})[env.ID] == update.Fault {
				continue
			}
		case <-refresh:
			committed = false
		}
		began := time.Now()
		if committed {
			open.committed(nil)
			if update, err = s.statusUpdate(ctx, env.ID); err != nil {
				return err
			}
		}
		changed, err := open.refresh(ctx)
		if err != nil {
			return err
		}
		update.Running = open.actions
		if !committed && !changed {
			continue
		}
		if err := send(update); err != nil {
			return err
		}
		// One watcher takes at most a fifth of the time of one connection.
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(max(refreshPeriod, 4*time.Since(began))):
		}
	}
}

func (s *Service) statusUpdate(ctx context.Context, id state.EnvironmentID) (update StatusUpdate, err error) {
	env, err := s.db.Environment(ctx, id)
	if err != nil {
		return update, err
	}
	status, err := s.status(ctx, []state.Environment{env})
	if err != nil {
		return update, err
	}
	update.EnvironmentStatus = status.Environments[0]
	if slices.ContainsFunc(notDeployed, func(status model.Status) bool { return env.Progress.Counts[status] > 0 }) {
		update.Resources, err = resourcedb.ResourcesByStatus(ctx, s.db, id, resourcedb.ResourceFilter{Statuses: notDeployed}, listing.MaxPageSize)
	}
	return update, err
}
