package handler

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Resource is one built-in type. Its methods are those of Handler.
type Resource interface {
	Read(ctx context.Context, call Call, prior Object) (Object, error)
	Plan(ctx context.Context, call Call, goal Goal) (Plan, error)
	Apply(ctx context.Context, call Call, goal Goal, plan Plan) (Object, error)
}

// Importer is a Resource whose objects can be imported. Its method is that of Handler.
type Importer interface {
	Import(ctx context.Context, call Call, id string, config cty.Value) (Imported, error)
}

// Mover is a Resource that takes over objects of other types. Its method is that of Handler.
type Mover interface {
	Move(ctx context.Context, call Call, state model.State) (Object, error)
}

// DataSource is one built-in data source. Its method is that of Handler.
type DataSource interface {
	ReadData(ctx context.Context, call Call, config cty.Value) (cty.Value, error)
}

// Native is a Handler made of built-in types, which their schemas' Rules validate.
// It must have an entry for each type in its catalog.
type Native struct {
	Catalog     *Catalog
	Resources   map[string]Resource
	DataSources map[string]DataSource
}

// Schema implements Handler.
func (n Native) Schema() *Catalog { return n.Catalog }

// Validate implements Handler.
func (Native) Validate(_ context.Context, call Call, config cty.Value) error {
	var faults []string
	for name, attribute := range call.Type.Schema.Block.Attributes {
		if attribute.Required && config.GetAttr(name).IsNull() {
			return errors.NewNotValid(nil, name+": must be set")
		}
	}
	for _, problem := range call.Type.Schema.Rules.Check(config) {
		faults = append(faults, strings.TrimPrefix(problem.Attribute+": "+problem.Detail, ": "))
	}
	if len(faults) > 0 {
		return errors.NewNotValid(nil, strings.Join(faults, "; "))
	}
	return nil
}

// Upgrade implements Handler. Built-in types only ever gain optional attributes.
func (Native) Upgrade(_ context.Context, call Call, state model.State) (Object, error) {
	if state.SchemaVersion > call.Type.Schema.Version {
		return Object{}, errors.NewNotSupported(nil, "it was written by a later version of Reeve; upgrade this agent")
	}
	if len(state.Raw) > 0 {
		value, err := decodeRaw(call.Type, state.Raw)
		return Object{Value: value, Private: state.Private}, err
	}
	value, err := call.Type.Decode(state.Value)
	return Object{Value: value, Private: state.Private}, err
}

// decodeRaw reads the attributes of a state file. Those that the type lacks must be null.
func decodeRaw(t *Type, raw []byte) (cty.Value, error) {
	var attributes map[string]json.RawMessage
	if json.Unmarshal(raw, &attributes) != nil || attributes == nil {
		return cty.NilVal, errors.NewNotValid(nil, "the imported attributes are not a JSON object")
	}
	parts := EmptyBlock(t.Schema.Block).AsValueMap()
	for name, text := range attributes {
		if string(text) == "null" {
			continue
		}
		if _, ok := parts[name]; !ok {
			return cty.NilVal, errors.NewNotValid(nil, fmt.Sprintf("the imported state sets %q, which this agent's %s does not have", name, t.Name))
		}
		var err error
		if parts[name], err = ctyjson.Unmarshal(text, t.Codec.Type().AttributeType(name)); err != nil {
			return cty.NilVal, errors.NewNotValid(err, fmt.Sprintf("the imported %q does not fit %s", name, t.Name))
		}
	}
	return cty.ObjectVal(parts), nil
}

// Move implements Handler.
func (n Native) Move(ctx context.Context, call Call, state model.State) (Object, error) {
	mover, ok := n.Resources[call.Type.Name].(Mover)
	if !ok {
		return Object{}, errors.NewNotSupported(nil, call.Type.Name+" takes over no other type")
	}
	return mover.Move(ctx, call, state)
}

// Attributes returns a stored object as JSON, the form in which it is read without its schema.
func Attributes(state model.State) ([]byte, error) {
	if len(state.Raw) > 0 {
		return state.Raw, nil
	}
	ty, err := codec.TypeOf(state.Value)
	if err != nil {
		return nil, err
	}
	value, err := codec.Decode(state.Value)
	if err != nil {
		return nil, err
	}
	data, err := ctyjson.Marshal(value, ty)
	return data, errors.Trace(err)
}

// Import implements Handler.
func (n Native) Import(ctx context.Context, call Call, id string, config cty.Value) (Imported, error) {
	importer, ok := n.Resources[call.Type.Name].(Importer)
	if !ok {
		return Imported{}, errors.NewNotSupported(nil, call.Type.Name+" cannot be imported, as it has no object to find; declare it without an import")
	}
	return importer.Import(ctx, call, id, config)
}

// Read implements Handler.
func (n Native) Read(ctx context.Context, call Call, prior Object) (Object, error) {
	return n.Resources[call.Type.Name].Read(ctx, call, prior)
}

// Plan implements Handler. A delete needs no plan, so no Resource is asked for one.
func (n Native) Plan(ctx context.Context, call Call, goal Goal) (Plan, error) {
	if goal.Config.IsNull() {
		return Plan{Planned: Object{Value: goal.Config}}, nil
	}
	return n.Resources[call.Type.Name].Plan(ctx, call, goal)
}

// Apply implements Handler.
func (n Native) Apply(ctx context.Context, call Call, goal Goal, plan Plan) (Object, error) {
	return n.Resources[call.Type.Name].Apply(ctx, call, goal, plan)
}

// ReadData implements Handler.
func (n Native) ReadData(ctx context.Context, call Call, config cty.Value) (cty.Value, error) {
	return n.DataSources[call.Type.Name].ReadData(ctx, call, config)
}
