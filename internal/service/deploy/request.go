package deploy

import (
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Request is what an operator asks for, before it has been checked.
type Request struct {
	Kind     model.RequestKind
	Address  string // of an instance, a block or a module; empty for every resource
	Approve  bool   // a deploy also approves what is held
	ImportID string
	// Shown, unless it is empty, narrows Approve to these resources. It holds the
	// fingerprint of each one's preview, as the operator saw it.
	Shown map[model.Address]string
	// OnlyShown has a deploy do nothing else than approve those or, without Approve, undo their drift.
	OnlyShown bool
	// CheckOnly commits nothing, so that nobody is asked to confirm what would be refused.
	CheckOnly bool
}

// Submitted identifies a committed request.
type Submitted struct {
	ID     int64
	Cursor string // where Follow starts
}

var requestKinds = []model.RequestKind{
	model.RequestDeploy, model.RequestRepair, model.RequestRead, model.RequestPause, model.RequestResume, model.RequestRetry,
	model.RequestImport, model.RequestReplace, model.RequestUntaint, model.RequestForget,
}

// SubmitRequest commits a request, without waiting for it. An address that contains
// no resource is errors.NotFound.
func (s *Service) SubmitRequest(ctx context.Context, caller access.Caller, environment string, request Request) (Submitted, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return Submitted{}, err
	}
	checked, err := s.requestOf(ctx, env, request)
	if err != nil {
		return Submitted{}, err
	}
	checked.Actor = caller.Name()
	if request.CheckOnly {
		if checked.IsChange() {
			_, err = s.checkRules(ctx, env, state.ActRequest, nil)
		}
		return Submitted{}, err
	}
	change := releasedb.Change{Request: &checked}
	if len(checked.Shown) > 0 { // a release may change what was shown
		change.Base = new(releasedb.BaseOf(env))
	}
	committed, err := s.commit(ctx, env, change, nil)
	return Submitted{committed.Request, committed.Cursor}, err
}

// requestOf checks what an operator asks for, and returns it as the scheduler takes it, with no Actor yet.
func (s *Service) requestOf(ctx context.Context, env state.Environment, request Request) (_ model.Request, err error) {
	checked := model.Request{Kind: request.Kind, Approve: request.Approve, ImportID: request.ImportID, OnlyShown: request.OnlyShown}
	if err := listing.OneOf("kind of request", request.Kind, requestKinds); err != nil {
		return checked, err
	}
	if request.Approve && request.Kind != model.RequestDeploy {
		return checked, errkind.Invalidf("only a deploy can approve what is held, not a %s", request.Kind)
	}
	if request.OnlyShown && (len(request.Shown) == 0 || request.Kind != model.RequestDeploy) {
		return checked, errkind.Invalidf("nothing was shown that a %s could be limited to", request.Kind)
	}
	if len(request.Shown) > 0 && !request.Approve && !request.OnlyShown {
		return checked, errkind.Invalidf("only a request that approves can say what was shown")
	}
	if (request.ImportID != "") != (request.Kind == model.RequestImport) {
		return checked, errkind.Invalidf("an import needs the ID of its object, and no other request takes one")
	}
	if request.Address != "" {
		if checked.Address, err = s.existingAddress(ctx, env, request.Address); err != nil {
			return checked, err
		}
	}
	if len(request.Shown) > 0 {
		status := model.Drifted
		if request.Approve {
			status = model.Held
		}
		if checked.Shown, err = inspect.StillAsShown(ctx, s.db, env, status, request.Shown); err != nil {
			return checked, err
		}
	}
	return checked, s.checkFeasible(ctx, env, checked.Kind, checked.Address)
}

// checkFeasible refuses a request that cannot be carried out in the present state. The state may
// change before the scheduler takes the request up, so this guarantees nothing. It gives the
// operator a reason where the scheduler would do nothing without a word.
func (s *Service) checkFeasible(ctx context.Context, env state.Environment, kind model.RequestKind, address model.Address) error {
	single := kind == model.RequestReplace || kind == model.RequestImport || kind == model.RequestUntaint
	if address == "" && (single || kind == model.RequestForget) {
		return errkind.Invalidf("a request to %s needs an address", kind)
	}
	if kind == model.RequestRetry && address != "" {
		found, err := resourcedb.HasResource(ctx, s.db, env.ID, resourcedb.ResourceFilter{Address: state.Within(address), Statuses: []model.Status{model.Uncertain}})
		if err == nil && !found {
			err = errkind.Invalidf("nothing in %s is uncertain; `reeve deploy` retries what has failed", address)
		}
		return err
	}
	if !single {
		return nil
	}
	r, err := resourcedb.GetResource(ctx, s.db, env.ID, address)
	switch {
	case errors.Is(err, errors.NotFound):
		return errkind.Invalidf("%s is a block or a module; name one of its instances, which `reeve resource list` shows", address)
	case err != nil:
		return err
	case kind == model.RequestImport && r.Status != model.Uncertain:
		return errkind.Invalidf("%s is %s, not uncertain; to adopt an object that exists, release an import block", address, r.Status)
	case kind == model.RequestUntaint && (r.Current == nil || !r.Current.State.Tainted):
		return errkind.Invalidf("%s is not tainted; it is %s", address, r.Status)
	case kind == model.RequestImport, kind == model.RequestUntaint:
		return nil
	case address.IsData():
		return errkind.Invalidf("%s is a data source, and has no object to replace", address)
	case r.Current == nil:
		return errkind.Invalidf("%s has no object to replace; it is %s", address, r.Status)
	case !r.Declared:
		return errkind.Invalidf("%s is no longer declared, so nothing would take its place", address)
	case r.Current.PreventDestroy:
		return errkind.Invalidf("%s has prevent_destroy; release its block with prevent_destroy = false first", address)
	}
	return nil
}

// existingAddress parses an address that contains at least one resource.
func (s *Service) existingAddress(ctx context.Context, env state.Environment, text string) (model.Address, error) {
	address, err := model.ParseAddress(text)
	if err != nil {
		return "", err
	}
	found, err := resourcedb.HasResource(ctx, s.db, env.ID, resourcedb.ResourceFilter{Address: state.Within(address)})
	if err == nil && !found {
		err = inspect.NoResource(env, address)
	}
	return address, err
}
