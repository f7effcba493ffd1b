package deploy

import (
	"context"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// planRequest checks a request against the present state, and says what it would do in the form of a plan,
// so that it is reviewed as a release is. It asks no agent. A request that approves is narrowed to
// what the plan shows, and so approves nothing if that is empty.
func (s *Service) planRequest(ctx context.Context, env state.Environment, request model.Request) (releasedb.Change, error) {
	if err := await.TakenUp(ctx, s.db, env.ID, env.LastRelease, env.LastRequest); err != nil {
		return releasedb.Change{}, err
	}
	if err := s.checkFeasible(ctx, env, request.Kind, request.Address); err != nil {
		return releasedb.Change{}, err
	}
	snapshot, err := resourcedb.Snapshot(ctx, s.db, env.ID)
	if err != nil {
		return releasedb.Change{}, err
	}
	changes, err := changesOf(env, request, snapshot)
	if err != nil {
		return releasedb.Change{}, err
	}
	if request.Approve {
		request.Shown = listing.Map(changes, func(change model.PlannedChange) model.Address { return change.Address })
		slices.Sort(request.Shown)
		request.Approve = len(changes) > 0
	}
	effects := &releasedb.Effects{Plan: model.Plan{Changes: changes}, Made: time.Now()}
	return releasedb.Change{Request: &request, Base: new(releasedb.BaseOf(env)), Effects: effects}, nil
}

// changesOf returns what a request would do to each resource, or why it cannot be carried out.
func changesOf(env state.Environment, request model.Request, snapshot model.Snapshot) (changes []model.PlannedChange, err error) {
	rows := snapshot.Resources
	switch request.Kind {
	case model.RequestAdopt:
		rows, err = request.Adopted, checkVacant(env, request.Adopted, snapshot)
	case model.RequestMove:
		_, err = rowsAfterMove(env, request, snapshot)
	}
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		needsObject := request.Kind == model.RequestForget || request.Kind == model.RequestMove
		if !request.Covers(row.Address) || needsObject && !mayHaveObject(row, row) {
			continue
		}
		change := model.PlannedChange{Address: row.Address, Type: row.Type, Agent: row.Agent, Intent: model.IntentKeep}
		if row.Current != nil {
			change.Before = mask.Presentable(row.Current.State)
		}
		switch request.Kind {
		case model.RequestDeploy:
			if row.Status != model.Held || row.Preview == nil || row.Preview.Intent == "" || !request.Approves(row.Address) {
				continue
			}
			if change, err = inspect.HeldChange(&row); err != nil {
				return nil, err
			}
		case model.RequestReplace:
			change.Intent, change.After, change.Destroys = model.IntentReplace, change.Before, true
			change.CreateFirst = row.Current != nil && row.Current.CreateBeforeDestroy
		case model.RequestForget:
			change.Intent = model.IntentForget
			if row.Declared {
				change.Reason = "it is still declared, so it will be created again"
			}
		case model.RequestMove:
			change.Address, change.MovedFrom = request.Destination(row.Address), row.Address
		case model.RequestImport:
			change.ImportID = request.ImportID
		case model.RequestUntaint:
			change.Reason = "its tainted object is kept, and brought to its declaration"
		case model.RequestAdopt:
			change.Reason = "it is taken over from a state file, and nothing is done with it until the next release"
		default:
			return nil, errkind.Invalidf("a request to %s has no plan", request.Kind)
		}
		changes = append(changes, change)
	}
	return changes, nil
}
