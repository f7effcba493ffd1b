package rows

import (
	"cmp"

	"github.com/reeve/reeve/internal/model"
)

// ActionOf returns a run as history shows it, which has fewer kinds than tasks do.
func ActionOf(run *model.Run, status model.Status, durable bool) model.Action {
	task := run.Task
	kind := task.Kind
	switch {
	case run.Reports && !run.Renews:
		kind = model.KindRepair
	case kind == model.KindPlan:
		kind = model.KindRead
	case kind == model.KindProvision:
		kind = model.KindDeploy
	}
	return model.Action{
		ID: task.Action, Resource: task.Resource, Address: task.Address, Type: task.Type, Agent: run.Agent, Kind: kind,
		Cause: run.Cause, Actor: run.Actor, Release: cmp.Or(run.Credit.Release, task.Release), Started: run.Started, Status: status, Durable: durable,
		Ending: model.Ending{Change: model.Unchanged},
	}
}
