package deploy

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// MoveResources gives the objects of an instance, a block or a module another address, and returns how many they are
// once that is done. Nothing acts on either address until the next release.
func (s *Service) MoveResources(ctx context.Context, caller access.Caller, environment, from, to string) (int, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return 0, err
	}
	request, err := moveRequest(Move{from, to})
	if err != nil {
		return 0, err
	}
	request.Actor = caller.Name()
	return s.move(ctx, env, releasedb.Change{Request: &request}, nil)
}

func moveRequest(move Move) (model.Request, error) {
	source, badSource := model.ParseAddress(move.From)
	destination, badDestination := model.ParseAddress(move.To)
	return model.Request{Kind: model.RequestMove, Address: source, To: destination}, cmp.Or(badSource, badDestination)
}

// move is commit for a move. It also waits until that is done, and returns how many objects it took along.
func (s *Service) move(ctx context.Context, env state.Environment, change releasedb.Change, review *state.Review) (int, error) {
	if err := await.TakenUp(ctx, s.db, env.ID, env.LastRelease, env.LastRequest); err != nil {
		return 0, err
	}
	before, err := resourcedb.Snapshot(ctx, s.db, env.ID)
	if err != nil {
		return 0, err
	}
	moved, err := rowsAfterMove(env, *change.Request, before)
	if err != nil {
		return 0, err
	}
	committed, err := s.commit(ctx, env, change, review)
	if err == nil {
		err = await.TakenUp(ctx, s.db, env.ID, 0, committed.Request)
	}
	if err != nil {
		return 0, err
	}
	after, err := resourcedb.Snapshot(ctx, s.db, env.ID)
	if passed := addressesWhere(moved, after, func(want, row model.Resource) bool { return want.ID == row.ID }); err == nil && len(passed) < len(moved) {
		err = errkind.Errorf(errkind.Stale, "only %d of %d objects were moved, since work began on the others meanwhile; see `reeve resource list`", len(passed), len(moved))
	}
	return len(moved), err
}

// rowsAfterMove returns the rows that a move takes along, with their new addresses, or why it cannot be made.
func rowsAfterMove(env state.Environment, request model.Request, snapshot model.Snapshot) (moved []model.Resource, _ error) {
	if err := checkSameKind(request.Address, request.To); err != nil {
		return nil, err
	}
	for _, row := range snapshot.Resources {
		if !request.Address.Contains(row.Address) || !mayHaveObject(row, row) {
			continue
		}
		if row.Running != nil {
			return nil, errkind.Errorf(errkind.Stale, "nothing was moved, since an agent is working on %s; try again after `reeve wait`", row.Address)
		}
		from := row.Address
		row.Address = request.Destination(from)
		if _, err := model.ParseAddress(string(row.Address)); err != nil {
			return nil, errkind.Invalidf("%s is one instance, and %s has instances of its own, such as %s", request.To, request.Address, from)
		}
		moved = append(moved, row)
	}
	if len(moved) == 0 {
		return nil, inspect.NoResource(env, request.Address)
	}
	if taken := addressesWhere(moved, snapshot, mayHaveObject); len(taken) > 0 {
		slices.Sort(taken)
		return nil, errkind.Errorf(errors.AlreadyExists, "nothing was moved, since there are objects at these addresses: %s", tfstate.Enumerate(taken))
	}
	return moved, nil
}

// checkSameKind accepts a move from one module to another, and from one resource to another of its type.
func checkSameKind(from, to model.Address) error {
	kind := func(address model.Address) string {
		steps := address.Steps()
		name := steps[len(steps)-1].Name
		return name[:strings.LastIndexByte(name, '.')]
	}
	if kind(from) != kind(to) {
		return errkind.Invalidf("%s and %s must both be modules, or resources of one type; only a moved block can change a type", from, to)
	}
	return nil
}
