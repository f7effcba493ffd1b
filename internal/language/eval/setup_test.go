package eval_test

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// evaluation is a live evaluator, with the state that it reads and the instances that it gave.
type evaluation struct {
	*eval.Evaluator
	t         *testing.T
	state     map[model.Address]eval.ResourceState
	instances map[model.Address]*eval.Instance
}

func evaluateFiles(t *testing.T, files map[string]string, variables map[string]cty.Value) *evaluation {
	t.Helper()
	e := &evaluation{t: t, state: map[model.Address]eval.ResourceState{}, instances: map[model.Address]*eval.Instance{}}
	e.Evaluator = eval.NewEvaluator(func(address model.Address) eval.ResourceState { return e.state[address] })
	e.release(files, evaltest.Inputs(variables))
	return e
}

// release and the others return how many instances were evaluated.
func (e *evaluation) release(files map[string]string, inputs eval.Inputs) int {
	e.t.Helper()
	cfg := evaltest.Load(e.t, files)
	if _, err := check.Release(cfg, inputs); err != nil {
		e.t.Fatal(err)
	}
	e.SetRelease(cfg, inputs)
	return e.flush()
}

func (e *evaluation) flush() int {
	before := e.Evaluations()
	changes := e.Changes()
	for _, address := range changes.Removed {
		delete(e.instances, address)
	}
	for _, instance := range changes.Instances {
		e.instances[instance.Address] = instance
	}
	return e.Evaluations() - before
}

func (e *evaluation) deploy(address model.Address, id string) int {
	value, _ := codec.Encode(cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal(id)}))
	e.state[address] = eval.ResourceState{Value: value}
	e.Touch(address)
	return e.flush()
}

func (e *evaluation) instance(address model.Address) *eval.Instance {
	e.t.Helper()
	if e.instances[address] == nil {
		e.t.Fatalf("there is no %s", address)
	}
	return e.instances[address]
}

// argument returns an argument as JSON, without the quotes of a string.
func (e *evaluation) argument(address model.Address, name string) string {
	e.t.Helper()
	cfg, err := codec.Decode(e.instance(address).Config)
	if err != nil {
		e.t.Fatalf("%s: %v (%s)", address, err, e.instance(address).Err)
	}
	text, err := ctyjson.SimpleJSONValue{Value: cfg.GetAttr(name)}.MarshalJSON()
	if err != nil {
		return "unknown"
	}
	return strings.Trim(string(text), `"`)
}

func refusal(files map[string]string, variables map[string]cty.Value) error {
	cfg, err := config.NewLoader().Load(bundle.FromFiles(".", files))
	if err == nil {
		_, err = check.Release(cfg, evaltest.Inputs(variables))
	}
	return err
}
