// Package planner carries out the dry run of a release: it sends the tasks of a
// schedule.DryRun to the agents, past the scheduler, and saves nothing.
package planner

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/relationdb"
	"github.com/reeve/reeve/state/resourcedb"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
	"github.com/reeve/reeve/workers/internal/controller/environment"
)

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
	account, end := memory.AccountOf(ctx)
	defer end()
	var stopped error
	r.Inputs.OnFailure = func(err error) { stopped = err }
	r.Inputs.Permit = func(bytes int64) error { return cmp.Or(ctx.Err(), account.Need(bytes)) }
	fork := r.Worker.Dispatcher.Fork(ctx)
	snapshot, env, err := resourcedb.SnapshotWithRows(memory.WithAccount(ctx, account), r.DB, r.Environment, fork.Rows, (*model.Footprint).RowBytes)
	if err != nil {
		return model.Plan{}, errors.Annotate(err, "reading the environment")
	}
	exchange, err := relationdb.GetExchange(ctx, r.DB, r.Environment)
	if err != nil {
		return model.Plan{}, errors.Annotate(err, "reading the environment")
	}
	exchange.Assume(r.Assumed)
	controls, err := r.DB.Controls(ctx, r.Environment)
	if err != nil {
		return model.Plan{}, errors.Annotate(err, "reading settings")
	}
	var agents model.AgentList
	if r.Config.ListsAgents() {
		if agents, err = agentdb.List(ctx, r.DB, r.Environment); err != nil {
			return model.Plan{}, err
		}
	}
	r.awaitAgents(ctx, snapshot.Presence)
	connected := r.Worker.Dispatcher.Connected()
	for i := range snapshot.Presence {
		snapshot.Presence[i].Connected = false
	}
	for _, name := range connected { // a later entry wins
		snapshot.Presence = append(snapshot.Presence, r.Worker.Dispatcher.AgentQueue(name).Presence())
	}

	run := &run{Request: r, DryRunner: r.Worker.Dispatcher.BeginDryRun(r.Files), unanswered: map[model.ActionID]sentTask{}}
	defer run.End(ctx)
	defer r.Worker.Dispatcher.SetLog(r.Log)
	dryRun := schedule.NewDryRun(schedule.Config{
		Environment: model.Hop{ID: env.UUID, Name: env.Name}, Snapshot: snapshot, Exchange: exchange, Controls: controls,
		Agents: agents, Now: time.Now(), NewID: uuid.NewString, Fork: fork.Evaluation,
	}, r.Config, r.Inputs, r.Refresh)
	for ticks := time.Tick(waitsPeriod); ; {
		tasks := dryRun.Next()
		if err := cmp.Or(stopped, account.Need(dryRun.Memory())); err != nil {
			return model.Plan{}, err
		}
		run.send(ctx, tasks)
		if len(run.unanswered) == 0 {
			plan := dryRun.Plan(snapshot.Outputs)
			return plan, stopped
		}
		select {
		case <-run.Arrived():
		case <-ticks:
			run.logWaits()
		case <-ctx.Done():
			return model.Plan{}, ctx.Err()
		}
		for _, report := range run.Take() {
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
	*dispatcher.DryRunner
	unanswered map[model.ActionID]sentTask
}

func (r *run) send(ctx context.Context, assignments []schedule.Assignment) {
	now := time.Now()
	for _, assignment := range assignments {
		r.unanswered[assignment.Task.Action] = sentTask{assignment.Task.Address, assignment.Agent, now}
	}
	r.Send(ctx, assignments)
}
