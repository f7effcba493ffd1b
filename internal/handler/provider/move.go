package provider

import (
	"context"
	"strings"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// Move implements handler.Handler.
func (w *Worker) Move(ctx context.Context, call handler.Call, state model.State) (object handler.Object, err error) {
	request := moveStateRequest{
		Provider: fullAddress(state.Origin.Source), From: state.Origin.Address.Type(), To: call.Type.Name,
		Version: state.SchemaVersion, Private: state.Private, IdentityVersion: state.IdentityVersion,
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
	if err := answerError(call, answer.Diagnostics, nil, answer.State); err != nil {
		return object, err
	}
	if object.Value, err = decodeState(call, answer.State); err != nil {
		return object, err
	}
	if !object.Exists() {
		return object, providerBug("answered with no state")
	}
	object.Private = answer.Private
	err = w.setIdentity(call, answer.Identity, &object)
	return object, err
}

// fullAddress names a public provider under Terraform's registry, which is the host
// that a provider expects if it looks at the host at all.
func fullAddress(source model.ProviderSource) string {
	if strings.Count(string(source), "/") == 1 {
		return "registry.terraform.io/" + string(source)
	}
	return string(source)
}
