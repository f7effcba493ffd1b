package inspect

import (
	"context"

	"github.com/juju/errors"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// Output is one output value, written as `tofu output -json` does.
type Output struct {
	JSON      string // empty if it is sensitive and was not asked for
	Type      string
	Sensitive bool
}

// GetOutputs returns the outputs whose values are known and, as in OpenTofu, not null.
func (s *Service) GetOutputs(ctx context.Context, caller access.Caller, environment string, showSensitive bool) (map[string]Output, error) {
	needed := auth.Viewer
	if showSensitive {
		needed = auth.Operator
	}
	env, err := access.Enter(ctx, s.db, caller, environment, needed)
	if err != nil {
		return nil, err
	}
	return s.outputs(ctx, env.ID, showSensitive)
}

func (s *Service) outputs(ctx context.Context, env state.EnvironmentID, showSensitive bool) (map[string]Output, error) {
	stored, err := resourcedb.Outputs(ctx, s.db, env)
	if err != nil {
		return nil, err
	}
	outputs := make(map[string]Output, len(stored))
	for name, output := range stored {
		shown, known, err := showOutput(output, showSensitive)
		if err != nil {
			return nil, errors.Annotatef(err, "reading the output %q", name)
		}
		if known {
			outputs[name] = shown
		}
	}
	return outputs, nil
}

func showOutput(output model.Output, showSensitive bool) (shown Output, known bool, err error) {
	if output.Value.IsZero() {
		return Output{}, false, nil
	}
	value, err := codec.Decode(output.Value)
	if err != nil || !value.IsWhollyKnown() || value.IsNull() {
		return Output{}, false, err
	}
	ty, err := ctyjson.MarshalType(value.Type())
	if err != nil {
		return Output{}, false, err
	}
	shown = Output{Type: string(ty), Sensitive: output.Sensitive || len(output.Value.Sensitive) > 0}
	if showSensitive || !shown.Sensitive {
		shown.JSON = diff.ToJSON(value)
	}
	return shown, true, nil
}
