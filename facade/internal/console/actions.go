package console

import (
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

func (v *visit) listActions(filter inspect.ActionFilter, paging listing.Paging) (inspect.ActionPage, error) {
	return v.service.Inspect.ListActions(v.ctx, v.caller, v.Env.Name, filter, paging)
}

// addOpenLogs gives the actions that still run the lines that they have logged so far.
func (v *visit) addOpenLogs(actions []resourcedb.Action) error {
	if !slices.ContainsFunc(actions, func(a resourcedb.Action) bool { return a.Status == model.Deploying }) {
		return nil
	}
	logs, err := v.service.Inspect.GetOpenLogs(v.ctx, v.caller, v.Env.Name)
	for i, action := range actions {
		if action.Status == model.Deploying {
			actions[i].Logs = logs[action.ID]
		}
	}
	return err
}

type actionsPage struct {
	listing.Page[resourcedb.Action]
	Problem string // with a filter
}

// actionFilter reads the query's filters.
func (v *visit) actionFilter() inspect.ActionFilter {
	return inspect.ActionFilter{
		Address: v.get("address"), Search: v.get("q"), Agent: v.get("agent"), Status: model.Status(v.get("status")),
		Change: model.Change(v.get("change")), Cause: model.Cause(v.get("cause")),
	}
}

func (v *visit) actions() (actionsPage, error) {
	v.Title = "Actions"
	listed, err := v.listActions(v.actionFilter(), v.paging())
	if errors.Is(err, errors.NotValid) {
		return actionsPage{Problem: err.Error()}, nil
	}
	return actionsPage{Page: listed.Page}, err
}

func (v *visit) action() (resourcedb.Action, error) {
	action, err := v.service.Inspect.GetAction(v.ctx, v.caller, v.Env.Name, v.get("id"))
	if err != nil {
		return action, err
	}
	v.Title = string(action.Kind) + " " + string(action.Address)
	actions := []resourcedb.Action{action}
	err = v.addOpenLogs(actions)
	actions[0].Logs = v.selectLines(actions[0].Logs)
	return actions[0], err
}
