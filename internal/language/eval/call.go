package eval

import (
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// This file turns the calls that only an agent can make into data sources: see model.CallType. A call's
// address comes from all that it is made of. The caller reads the state at that address, so it is unknown
// until the agent has answered. The data source is declared for as long as some cell makes that call.

// callKeyLength is how many digits of a digest tell calls apart.
const callKeyLength = 20

// call is one such call.
type call struct {
	source    model.ProviderSource // model.HostProvider for a file function
	name      string
	arguments []cty.Value
	// after holds the resources that must be deployed first, since they may write the file.
	after []model.Address
}

var callType = func() *blockType {
	encoder, _ := codec.NewEncoder(model.CallSchema.Block.Type()) // which has no capsule
	return &blockType{schema: model.CallSchema, encoder: encoder}
}()

// declaredCall is a call with its arguments as a data source has them.
type declaredCall struct {
	call
	config model.Value
}

// callOnAgent returns the result of a call whose arguments are wholly known. It has their marks.
func (e *Evaluator) callOnAgent(c call, t *trace) (cty.Value, error) {
	arguments := cty.TupleVal(c.arguments)
	_, marks := arguments.UnmarkDeep()
	if marks.Has(model.Ephemeral) {
		return cty.NilVal, errors.New("its arguments and its result are stored, so no argument can be ephemeral")
	}
	if e.mode != liveMode {
		return cty.DynamicVal.WithMarks(marks), nil
	}
	address, err := e.declareCall(c, arguments)
	if err != nil {
		return cty.NilVal, err
	}
	t.needs = append(t.needs, address)
	state, ok := e.graph.Get(cell{kind: stateCell, name: string(address)}).detail.(*objectState)
	if !ok {
		return cty.DynamicVal.WithMarks(marks), nil
	}
	answer, err := codec.Decode(state.encoded)
	if err != nil {
		return cty.NilVal, err
	}
	switch refusal := (model.Path{"error"}).Follow(answer); {
	case refusal.IsNull() || !refusal.IsKnown():
		return model.Path{"result"}.Follow(answer).WithMarks(marks), nil
	case len(marks) > 0:
		return cty.NilVal, errors.New(funcs.Withheld)
	default:
		return cty.NilVal, errors.New(refusal.AsString())
	}
}

// declareCall makes the cell that is being computed one of those that keep a call's data source declared.
func (e *Evaluator) declareCall(c call, arguments cty.Value) (model.Address, error) {
	config, err := callType.encoder.Encode(cty.ObjectVal(map[string]cty.Value{
		"name": cty.StringVal(c.name), "arguments": arguments, "result": cty.NullVal(cty.DynamicPseudoType), "error": cty.NullVal(cty.String),
	}))
	if err != nil {
		return "", err
	}
	words := []string{string(c.source), fmt.Sprint(c.after)}
	if len(config.Sensitive) > 0 {
		words = append(words, hex.EncodeToString(e.inputs.Release.Seed)) // or the address would let a secret be guessed
	}
	address := model.Address("").Child("data."+model.CallType+"."+c.name, model.StringKey(string(model.DigestOf(config, words...)[:callKeyLength])))
	e.calls[address] = declaredCall{c, config}
	e.graph.Get(cell{kind: callCell, name: string(address)})
	return address, nil
}

// computeCall returns the data source of a call.
func (e *Evaluator) computeCall(address model.Address) *Instance {
	c := e.calls[address]
	e.changedCalls[address] = struct{}{}
	e.readRelease()
	i := &Instance{
		Address: address, Type: model.CallType, Data: true, Agent: model.DefaultAgent, Repeatable: true, Config: c.config,
		Needs: c.after, Subscribes: c.after, Provider: &model.Provider{Name: c.source.Name("", ""), Source: c.source},
	}
	if c.source.IsBuiltIn() { // a file is read again with each release
		i.Inputs = model.DigestOf(c.config, strconv.Itoa(e.inputs.Release.Number))
	} else {
		build := e.inputs.Builds[c.source]
		i.Provider.Name, i.Provider.Version, i.Provider.Hashes = c.source.FunctionsName(), build.Version, e.config.Hashes[c.source]
		i.Inputs, i.Unplanned = model.DigestOf(c.config, build.Version, build.Binary()), build.Schema == nil
	}
	i.AllInputs, i.Known, i.ProviderKnown = i.Inputs, !i.Unplanned, !i.Unplanned
	return i
}

// addCalls adds the calls that were made or given up since the last Changes.
func (e *Evaluator) addCalls(changes *Changes, instances map[model.Address]*Instance) {
	for _, address := range slices.Sorted(maps.Keys(e.changedCalls)) {
		c := cell{kind: callCell, name: string(address)}
		if !e.graph.Has(c) {
			changes.Removed, changes.Expanded = append(changes.Removed, address), true
			delete(e.calls, address)
			continue
		}
		i, _ := e.graph.Get(c).detail.(*Instance)
		instances[address] = i
		if i.Known && i.Provider.Name.IsForFunctions() {
			changes.Providers = append(changes.Providers, model.StoredProvider{Provider: *i.Provider})
		}
	}
	clear(e.changedCalls)
}
