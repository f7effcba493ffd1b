// Package planner carries out the dry run of a release: it sends the tasks of a
// schedule.DryRun to the agents, past the scheduler, and saves nothing.
package planner

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
	"github.com/reeve/reeve/state/resourcedb"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
	"github.com/reeve/reeve/workers/internal/controller/environment"
)

// timeout is how long a plan waits for an agent's worker.
const timeout = 5 * time.Second

var lastID atomic.Uint64

// Request is a release to plan.
type Request struct {
	DB          *state.DB
	Environment state.EnvironmentID
	Worker      *environment.Environment
	Expected    []string // agents that this process starts

	Files  *bundle.Bundle
	Config *config.Config
	Inputs eval.Inputs
	model.PlanOptions
}

// Plan returns what the release would change.
func Plan(ctx context.Context, r Request) (model.Plan, error) {
	snapshot, env, err := resourcedb.SnapshotWithEnvironment(ctx, r.DB, r.Environment)
	if err != nil {
		return model.Plan{}, errors.Annotate(err, "reading the environment")
	}
	exchange, err := relationdb.GetExchange(ctx, r.DB, r.Environment)
	if err != nil {
		return model.Plan{}, errors.Annotate(err, "reading the environment")
	}
	controls, err := r.DB.Controls(ctx, r.Environment)
	if err != nil {
		return model.Plan{}, errors.Annotate(err, "reading settings")
	}
	r.awaitAgents(ctx, snapshot.Presence)
	connected := r.Worker.Dispatcher.Connected()
	for i := range snapshot.Presence {
		snapshot.Presence[i].Connected = false
	}
	for _, name := range connected { // a later entry wins
		snapshot.Presence = append(snapshot.Presence, r.Worker.Dispatcher.AgentQueue(name).Presence())
	}

	run := &run{Request: r, id: lastID.Add(1), inbox: dispatcher.NewInbox(), involved: map[string]bool{}, unanswered: map[model.ActionID]sentTask{}}
	defer run.end(ctx)
	dryRun := schedule.NewDryRun(schedule.Config{
		Environment: model.Hop{ID: env.UUID, Name: env.Name}, Snapshot: snapshot, Exchange: exchange, Controls: controls,
		Now: time.Now(), NewID: uuid.NewString,
	}, r.Config, r.Inputs, r.Refresh)
	for ticks := time.Tick(waitsPeriod); ; {
		run.send(ctx, dryRun.Next())
		if len(run.unanswered) == 0 {
			return dryRun.Plan(snapshot.Outputs), nil
		}
		select {
		case <-run.inbox.Arrived():
		case <-ticks:
			run.logWaits()
		case <-ctx.Done():
			return model.Plan{}, ctx.Err()
		}
		for _, report := range run.inbox.Take() {
			for _, result := range report.Results {
				if err := dryRun.Report(report.Agent, result); err != nil {
					return model.Plan{}, errors.Annotatef(err, "agent %s", report.Agent)
				}
				delete(run.unanswered, result.Action)
			}
		}
	}
}

// awaitAgents waits a moment for the agents that should be about to connect, if the controller has just
// started.
func (r Request) awaitAgents(ctx context.Context, saved []model.Presence) {
	expected := slices.Clone(r.Expected)
	for _, presence := range saved {
		if presence.Connected && !presence.Draining {
			expected = append(expected, presence.Agent)
		}
	}
	r.Worker.AwaitAgents(ctx, expected)
}

// run is one dry run that is under way.
type run struct {
	Request
	id         uint64
	inbox      *dispatcher.Inbox
	involved   map[string]bool
	unanswered map[model.ActionID]sentTask
}

func (r *run) send(ctx context.Context, assignments []schedule.Assignment) {
	tasks, now := map[string][]model.Task{}, time.Now()
	for _, assignment := range assignments {
		tasks[assignment.Agent] = append(tasks[assignment.Agent], *assignment.Task)
		r.unanswered[assignment.Task.Action] = sentTask{assignment.Task.Address, assignment.Agent, now}
	}
	for agent, list := range tasks {
		r.involved[agent] = true
		if !r.deliver(ctx, agent, model.DryRun{ID: r.id, Tasks: list}) {
			for _, task := range list {
				r.inbox.Put(agent, model.Result{Action: task.Action, Outcome: model.Withdrawn})
			}
		}
	}
}

func (r *run) deliver(ctx context.Context, agent string, part model.DryRun) bool {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	select {
	case r.Worker.Dispatcher.AgentQueue(agent).DryRuns <- &dispatcher.DryRun{DryRun: part, Draft: r.Files, Inbox: r.inbox}:
		return true
	case <-ctx.Done():
		return false
	}
}

// end tells the agents that the dry run is over. A worker that does not take the message has lost its
// links, which ends the dry run too.
func (r *run) end(ctx context.Context) {
	r.Worker.Dispatcher.SetLog(r.Log)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	for agent := range r.involved {
		r.deliver(ctx, agent, model.DryRun{ID: r.id, Done: true})
	}
}
