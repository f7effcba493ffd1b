//go:build linux

package faults

import (
	"context"
	"log"
	"slices"
	"time"

	"github.com/reeve/reeve/e2e/internal/history"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// sight is what the database held at one moment.
type sight struct {
	env  state.Environment
	rows []model.Resource
	view history.View
}

// look reads the database directly: one transaction shows all that the environment knows,
// even while no controller answers.
func (e *environment) look(ctx context.Context) (sight, error) {
	e.looking.Lock()
	defer e.looking.Unlock()
	from := e.now()
	snapshot, env, err := resourcedb.SnapshotWithEnvironment(ctx, e.cluster.db, e.id)
	if err != nil {
		return sight{}, err
	}
	s := sight{env, snapshot.Resources, history.View{
		From: from, To: e.now(), Revision: env.Revision, Release: env.Progress.Release, Resources: map[string]history.Resource{},
	}}
	for _, row := range s.rows {
		r := history.Resource{
			Status: string(row.Status), Reason: row.Reason, Open: row.Running != nil || len(row.Lost) > 0,
			Uncertain: row.UnknownCreate != nil,
		}
		if row.Current != nil && row.Current.Source != model.HostProvider {
			r.Current, r.Revision = identify(*row.Current)
		}
		for _, object := range row.Deposed {
			id, _ := identify(object)
			if r.Deposed = append(r.Deposed, id); object.Stray {
				r.Strays = append(r.Strays, id)
			}
		}
		s.view.Resources[nameAt(string(row.Address))] = r
	}

	e.mu.Lock()
	defer e.mu.Unlock()
	if last := e.latest.view; last.Revision != s.view.Revision || last.From != s.view.From {
		e.history.Views = append(e.history.Views, s.view)
	}
	e.latest = s
	return s, nil
}

func identify(object model.Object) (id string, revision int64) {
	value, err := codec.Decode(object.State.Value)
	if err != nil {
		panic(err)
	}
	if value.Type().HasAttribute("revision") { // a data source has none
		revision, _ = value.GetAttr("revision").AsBigFloat().Int64()
	}
	return value.GetAttr("id").AsString(), revision
}

func (s sight) isAtRest() bool {
	return s.isCurrent() && !slices.ContainsFunc(s.rows, func(row model.Resource) bool { return row.Status != model.Deployed })
}

// isCurrent reports whether the scheduler has taken up all that it was given.
func (s sight) isCurrent() bool {
	return s.env.Progress.Release == s.env.LastRelease && s.env.Progress.Request == s.env.LastRequest
}

func (e *environment) watch(ctx context.Context) {
	for sleep(ctx, 100*time.Millisecond) {
		// Reading the revision alone is far cheaper. A read fails while the database is down.
		if env, err := e.cluster.db.Environment(ctx, e.id); err == nil {
			if last := e.lastSight(); env.Revision != last.env.Revision || env.Owner != last.env.Owner || e.now() != last.view.From {
				_, _ = e.look(ctx)
			}
		}
	}
}

func (e *environment) lastSight() sight {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.latest
}

// follow listens to the stream of ended actions, as `reeve action list --follow` does.
func (e *environment) follow(ctx context.Context, cursor string) {
	for ; ctx.Err() == nil; sleep(ctx, 100*time.Millisecond) {
		request := &adminv1.FollowActionsRequest{Filter: &adminv1.ListActionsRequest{Environment: e.name}, Cursor: cursor}
		for update, err := range e.api().ActionUpdates(ctx, request) {
			if err != nil {
				continue
			}
			cursor = update.GetCursor()
			e.record(func(h *history.History) {
				for _, action := range update.GetActions() {
					h.Followed = append(h.Followed, actionOf(action))
				}
			})
		}
		log.Printf("%s: the stream of actions has ended", e.name)
	}
}

func actionOf(action *adminv1.Action) history.Action {
	return history.Action{ID: action.GetId(), Status: action.GetStatus(), Change: action.GetChange()}
}
