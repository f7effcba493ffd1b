package config

import (
	"strings"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

var thing = &model.Schema{Block: &model.Block{
	Attributes: map[string]*model.Attribute{
		"name":   {Type: cty.String, Required: true},
		"value":  {Type: cty.String, Optional: true},
		"tags":   {Type: cty.Map(cty.String), Optional: true},
		"routes": {Type: cty.List(cty.Object(map[string]cty.Type{"to": cty.String, "via": cty.String})), Optional: true},
		"id":     {Type: cty.String, Computed: true},
		"key":    {Type: cty.String, Computed: true, Sensitive: true},
	},
	Blocks: map[string]*model.NestedBlock{"rule": {Nesting: model.NestList, Block: &model.Block{
		Attributes: map[string]*model.Attribute{"port": {Type: cty.String, Required: true}},
	}}},
}}

func testInputs(variables map[string]cty.Value) Inputs {
	inputs := Inputs{
		Release: model.Release{Number: 1, Seed: []byte("seed"), Created: time.Unix(1e9, 0), Variables: map[string]model.Value{}},
		Builds: map[model.ProviderSource]model.ProviderBuild{
			model.HostProvider: builtin.Builds()[model.HostProvider],
			"hashicorp/x": {Version: "1.0.0", Build: "b", Schema: &model.ProviderSchema{
				Config:    &model.Block{Attributes: map[string]*model.Attribute{"region": {Type: cty.String, Optional: true}}},
				Resources: map[string]*model.Schema{"x_t": thing}, DataSources: map[string]*model.Schema{"x_t": thing},
			}},
		},
	}
	for name, value := range variables {
		inputs.Release.Variables[name], _ = codec.Encode(value)
	}
	return inputs
}

func mustLoad(t testing.TB, files map[string]string) *Config {
	t.Helper()
	cfg, err := load(bundle.FromFiles(".", files))
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

// evaluation is a live evaluator, with the state that it reads and the instances that it gave.
type evaluation struct {
	*Evaluator
	t         *testing.T
	state     map[model.Address]Known
	instances map[model.Address]*Instance
}

func evaluateFiles(t *testing.T, files map[string]string, variables map[string]cty.Value) *evaluation {
	t.Helper()
	e := &evaluation{t: t, state: map[model.Address]Known{}, instances: map[model.Address]*Instance{}}
	e.Evaluator = NewEvaluator(func(address model.Address) Known { return e.state[address] })
	e.release(files, testInputs(variables))
	return e
}

// release and the others return how many instances were evaluated.
func (e *evaluation) release(files map[string]string, inputs Inputs) int {
	e.t.Helper()
	cfg := mustLoad(e.t, files)
	if _, err := Check(cfg, inputs); err != nil {
		e.t.Fatal(err)
	}
	e.SetRelease(cfg, inputs)
	return e.flush()
}

func (e *evaluation) flush() int {
	before := e.evaluations
	changes := e.Changes()
	for _, address := range changes.Removed {
		delete(e.instances, address)
	}
	for _, instance := range changes.Instances {
		e.instances[instance.Address] = instance
	}
	return e.evaluations - before
}

func (e *evaluation) deploy(address model.Address, id string) int {
	value, _ := codec.Encode(cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal(id)}))
	e.state[address] = Known{Value: value}
	e.Touch(address)
	return e.flush()
}

func (e *evaluation) instance(address model.Address) *Instance {
	e.t.Helper()
	if e.instances[address] == nil {
		e.t.Fatalf("there is no %s", address)
	}
	return e.instances[address]
}

// argument returns an argument as JSON, without the quotes of a string.
func (e *evaluation) argument(address model.Address, name string) string {
	e.t.Helper()
	config, err := codec.Decode(e.instance(address).Config)
	if err != nil {
		e.t.Fatalf("%s: %v (%s)", address, err, e.instance(address).Err)
	}
	text, err := ctyjson.SimpleJSONValue{Value: config.GetAttr(name)}.MarshalJSON()
	if err != nil {
		return "unknown"
	}
	return strings.Trim(string(text), `"`)
}

func mainFile(source string) map[string]string { return map[string]string{"main.tf": source} }
