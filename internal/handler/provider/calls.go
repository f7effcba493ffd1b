package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// ErrAbandon, as the cause of Apply's context, cancels only that call. The process goes on, and the call's
// answer is lost.
const ErrAbandon = errors.ConstError("the call is given up")

// readOnlyCall makes a call that changes nothing, and so may be cancelled at any time. It logs the
// answer's warnings, and returns its other diagnostics as an error.
func readOnlyCall[Request any](ctx context.Context, w *Worker, call handler.Call, method rpc[Request, response], request Request) (response, error) {
	if err := w.enter(ctx, call.Log); err != nil {
		return response{}, err
	}
	defer w.process.leave(call.Log)
	answer, err := method.invoke(ctx, w.process.link, request)
	if err != nil {
		w.process.noteCutOff(ctx)
		return response{}, w.process.explain(ctx, err)
	}
	if err := answer.Diagnostics.report(call.Log); err != nil {
		// The value that comes with an error is dropped, but the error may quote its secrets.
		if dropped, err := answer.State.decode(call.Type.Codec); err == nil {
			call.Log.ConcealParts(dropped, call.Type.Schema.Block.SensitivePaths(dropped))
		}
		return response{}, err
	}
	if answer.Deferred != nil {
		return response{}, errors.New("the provider put its answer off, which it was not allowed to")
	}
	return answer, nil
}

// Schema implements handler.Handler.
func (w *Worker) Schema() *handler.Catalog { return w.info.catalog }

// Validate implements handler.Handler.
func (w *Worker) Validate(ctx context.Context, call handler.Call, config cty.Value) error {
	encoded, err := encode(call.Type.Codec, config)
	if err != nil {
		return err
	}
	switch call.Type.Mode {
	case handler.Data:
		_, err = askOnce(ctx, w, call, encoded, validateData, validateDataRequest{call.Type.Name, encoded})
	case handler.Ephemeral:
		_, err = readOnlyCall(ctx, w, call, validateEphemeral, validateDataRequest{call.Type.Name, encoded})
	default:
		_, err = readOnlyCall(ctx, w, call, validateResource, validateResourceRequest{call.Type.Name, encoded, capabilities})
	}
	return err
}

// Upgrade implements handler.Handler. The legacy SDK normalises a state in this
// call even at the same version, so it is skipped only for a type known not to use that.
func (w *Worker) Upgrade(ctx context.Context, call handler.Call, state model.State) (object handler.Object, err error) {
	if state.SchemaVersion > call.Type.Schema.Version {
		return object, errors.NewNotSupported(nil, fmt.Sprintf(
			"it has schema version %d, and provider %s knows only up to %d; use a later version of the provider",
			state.SchemaVersion, w.config.Binary, call.Type.Schema.Version))
	}
	current := len(state.Raw) == 0 && state.SchemaVersion == call.Type.Schema.Version && call.Type.Matches(state.Value)
	if _, nonLegacy := w.nonLegacy.Load(call.Type.Name); nonLegacy && current {
		object.Value, err = codec.Decode(state.Value)
	} else {
		object.Value, err = w.upgradeValue(ctx, call, state)
	}
	if err != nil {
		return object, err
	}
	object.Private = state.Private
	err = w.upgradeIdentity(ctx, call, state, &object)
	return object, errors.Annotate(err, "its identity")
}

func (w *Worker) upgradeValue(ctx context.Context, call handler.Call, state model.State) (cty.Value, error) {
	attributes, err := handler.Attributes(state)
	if err != nil {
		return cty.NilVal, err
	}
	answer, err := readOnlyCall(ctx, w, call, upgradeState, upgradeRequest{call.Type.Name, state.SchemaVersion, wireRaw{attributes}})
	if err != nil {
		return cty.NilVal, err
	}
	value, err := decodeState(call, answer.State)
	if err == nil && value.IsNull() {
		err = providerBug("answered with no state")
	}
	return value, err
}

func (w *Worker) upgradeIdentity(ctx context.Context, call handler.Call, state model.State, object *handler.Object) error {
	schema, ok := w.info.identities[call.Type.Name]
	switch {
	case !ok || state.Identity.IsZero():
		return nil
	case state.IdentityVersion == schema.version && len(state.Raw) == 0:
		object.Identity, object.IdentityVersion = state.Identity, state.IdentityVersion
		return nil
	case state.IdentityVersion > schema.version:
		return errors.NewNotSupported(nil, "it was written by a later version of the provider than "+w.config.Binary.Version)
	}
	raw, err := rawJSON(state.Identity)
	if err != nil {
		return err
	}
	if state.IdentityVersion == schema.version {
		// It comes from a state file, and lacks only its type.
		return w.setIdentity(call, wireIdentity{wireValue{JSON: raw.JSON}}, object)
	}
	answer, err := readOnlyCall(ctx, w, call, upgradeIdentity, upgradeRequest{call.Type.Name, state.IdentityVersion, raw})
	if err != nil {
		return err
	}
	return w.setIdentity(call, answer.Identity, object)
}

// setIdentity gives an object the identity in an answer, if there is one.
func (w *Worker) setIdentity(call handler.Call, identity wireIdentity, object *handler.Object) error {
	schema, ok := w.info.identities[call.Type.Name]
	if !ok {
		return nil
	}
	value, err := identity.Data.decode(schema.encoder)
	if err != nil || value.IsNull() {
		return err
	}
	encoded, err := schema.encoder.Encode(value)
	if err == nil {
		object.Identity, object.IdentityVersion = encoded, schema.version
	}
	return err
}

// decodeState decodes the answer to a call that reads.
func decodeState(call handler.Call, state wireValue) (cty.Value, error) {
	if state.isEmpty() {
		// Only an explicit null says that an object is gone.
		return cty.NilVal, providerBug("answered with no value")
	}
	value, err := state.decode(call.Type.Codec)
	if err != nil {
		return cty.NilVal, err
	}
	if !value.IsWhollyKnown() {
		return cty.NilVal, providerBug("left values unknown")
	}
	return normalize(call.Type.Schema.Block, value), nil
}

// Import implements handler.Handler. Objects of other types that come with the
// one asked for have no address to go to, and are left out.
func (w *Worker) Import(ctx context.Context, call handler.Call, id string, _ cty.Value) (found handler.Imported, err error) {
	answer, err := readOnlyCall(ctx, w, call, importResource, importRequest{call.Type.Name, id, capabilities})
	if err != nil {
		return found, err
	}
	own := slices.DeleteFunc(answer.Imported, func(r importedResource) bool { return r.Type != call.Type.Name })
	if len(own) == 0 {
		return found, nil
	} else if len(own) > 1 {
		return found, errors.Errorf("the provider finds %d objects by that id; give one that names only one", len(own))
	}
	value, err := own[0].State.decode(call.Type.Codec)
	if err != nil {
		return found, err
	}
	// What an importer leaves unknown is for the read to fill in.
	found.Value, found.Private = normalize(call.Type.Schema.Block, cty.UnknownAsNull(value)), own[0].Private
	err = w.setIdentity(call, own[0].Identity, &found.Object)
	return found, err
}

// Read implements handler.Handler.
func (w *Worker) Read(ctx context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	state, err := encode(call.Type.Codec, prior.Value)
	if err != nil {
		return handler.Object{}, err
	}
	answer, err := readOnlyCall(ctx, w, call, readResource, readRequest{
		Type: call.Type.Name, State: state, Private: prior.Private, Identity: identityOf(prior),
		Meta: w.info.meta, Capabilities: capabilities,
	})
	if err != nil {
		return handler.Object{}, err
	}
	return w.objectIn(call, answer, prior)
}

// objectIn decodes the object in the answer to a read or a move. It keeps the identity of prior unless the
// answer has one.
func (w *Worker) objectIn(call handler.Call, answer response, prior handler.Object) (_ handler.Object, err error) {
	object := prior
	object.Private = answer.Private
	if object.Value, err = decodeState(call, answer.State); err != nil {
		return handler.Object{}, err
	}
	err = w.setIdentity(call, answer.Identity, &object)
	return object, err
}

// Move implements handler.Handler.
func (w *Worker) Move(ctx context.Context, call handler.Call, state model.State) (object handler.Object, err error) {
	request := moveStateRequest{
		Provider: string(state.Origin.Source), From: state.Origin.Address.Type(), To: call.Type.Name,
		Version: state.SchemaVersion, Private: state.Private, IdentityVersion: state.IdentityVersion,
	}
	if strings.Count(request.Provider, "/") == 1 {
		// A provider that looks at the host at all expects Terraform's registry.
		request.Provider = "registry.terraform.io/" + request.Provider
	}
	if request.State.JSON, err = handler.Attributes(state); err != nil {
		return object, err
	}
	if !state.Identity.IsZero() {
		identity, err := rawJSON(state.Identity)
		if err != nil {
			return object, err
		}
		request.Identity = &identity
	}
	answer, err := readOnlyCall(ctx, w, call, moveState, request)
	if err != nil {
		return object, err
	}
	object, err = w.objectIn(call, answer, handler.Object{})
	if err == nil && !object.Exists() {
		err = providerBug("answered with no state")
	}
	return object, err
}

// Plan implements handler.Handler.
func (w *Worker) Plan(ctx context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	block := call.Type.Schema.Block
	plan := handler.Plan{Planned: goal.Prior, Replace: goal.Triggered}
	plan.Planned.Value = call.Type.Null()
	if goal.Config.IsNull() && !w.info.planDestroy {
		return plan, nil
	}
	request := planRequest{
		Type: call.Type.Name, Private: goal.Prior.Private, Identity: identityOf(goal.Prior),
		Meta: w.info.meta, Capabilities: capabilities,
	}
	if err := encodeAll(call.Type.Codec, map[*wireValue]cty.Value{
		&request.Prior: goal.Prior.Value, &request.Config: goal.Config,
		&request.Proposed: propose(block, goal.Prior.Value, goal.Config),
	}); err != nil {
		return handler.Plan{}, err
	}
	answer, err := readOnlyCall(ctx, w, call, planChange, request)
	if err != nil {
		return handler.Plan{}, err
	}
	planned, err := answer.State.decode(call.Type.Codec)
	switch {
	case err != nil:
		return handler.Plan{}, err
	case planned.IsNull() && !goal.Config.IsNull():
		return handler.Plan{}, providerBug("planned no object")
	case !planned.IsNull() && goal.Config.IsNull():
		return handler.Plan{}, providerBug("planned to keep the object that it is to delete")
	case !answer.Legacy && !planned.IsNull():
		w.nonLegacy.Store(call.Type.Name, true)
		if err := checkPlan(block, goal.Prior.Value, goal.Config, planned, nil); err != nil {
			return handler.Plan{}, err
		}
	}
	plan.Planned.Value, plan.Planned.Private, plan.Loose = normalize(block, planned), answer.Private, answer.Legacy
	for _, path := range answer.Replace {
		plan.ReplaceOn = append(plan.ReplaceOn, path.path())
	}
	err = w.setIdentity(call, answer.Identity, &plan.Planned)
	return plan, err
}

// Apply implements handler.Handler. Cancelling ctx kills the worker and so stops all of its calls, since
// the protocol cannot stop a single call and still get its answer. ErrAbandon is the exception.
func (w *Worker) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	request := applyRequest{Type: call.Type.Name, Private: plan.Planned.Private, Identity: identityOf(plan.Planned), Meta: w.info.meta}
	if err := encodeAll(call.Type.Codec, map[*wireValue]cty.Value{
		&request.Prior: goal.Prior.Value, &request.Config: goal.Config, &request.Planned: plan.Planned.Value,
	}); err != nil {
		return handler.Object{}, err
	}
	if err := w.enter(ctx, call.Log); err != nil {
		return handler.Object{}, err
	}
	p := w.process
	defer p.leave(call.Log)
	// A cancelled gRPC call loses the answer, and with it the object.
	uncancelled, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	defer context.AfterFunc(ctx, func() {
		if errors.Is(context.Cause(ctx), ErrAbandon) {
			abandon()
		} else {
			w.Kill()
		}
	})()
	answer, err := applyChange.invoke(uncancelled, p.link, request)
	p.noteCutOff(ctx)
	if err != nil {
		return handler.Object{}, errors.WithType(p.explain(uncancelled, err), handler.ErrNoAnswer)
	}

	failure := answer.Diagnostics.report(call.Log)
	value, err := answer.State.decode(call.Type.Codec)
	if err != nil {
		if failure != nil {
			err = errors.Annotate(err, failure.Error())
		}
		return handler.Object{}, errors.WithType(err, handler.ErrNoAnswer)
	}
	object := goal.Prior
	object.Value, object.Private = normalize(call.Type.Schema.Block, value), answer.Private
	if err := w.setIdentity(call, answer.Identity, &object); failure == nil {
		failure = err
	}
	if failure == nil && !answer.Legacy && object.Exists() && !goal.Config.IsNull() {
		failure = checkApplied(plan.Planned.Value, object.Value, nil)
	}
	return object, failure
}

// ReadData implements handler.Handler.
func (w *Worker) ReadData(ctx context.Context, call handler.Call, config cty.Value) (cty.Value, error) {
	encoded, err := encode(call.Type.Codec, config)
	if err != nil {
		return cty.NilVal, err
	}
	answer, err := askOnce(ctx, w, call, encoded, readData, readDataRequest{call.Type.Name, encoded, w.info.meta, capabilities})
	if err != nil {
		return cty.NilVal, err
	}
	return decodeState(call, answer.State)
}
