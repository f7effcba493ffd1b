// Package evaltest has a small provider schema and configurations, for tests of the language.
package evaltest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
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

// Inputs returns the inputs of a first release with the given variables. It has the schemas of the host
// resources, and of a provider "x" whose one type is x_t.
func Inputs(variables map[string]cty.Value) eval.Inputs {
	inputs := eval.Inputs{
		Release: model.Release{Number: 1, Seed: []byte("seed"), Created: time.Unix(1e9, 0), Variables: map[string]model.Value{}},
		Builds: map[model.ProviderSource]model.ProviderBuild{
			model.HostProvider: builtin.Builds()[model.HostProvider],
			"hashicorp/x": {Version: "1.0.0", Build: "b", Schema: &model.ProviderSchema{
				Config:    &model.Block{Attributes: map[string]*model.Attribute{"region": {Type: cty.String, Optional: true}}},
				Resources: model.Types{"x_t": thing}, DataSources: model.Types{"x_t": thing},
			}},
		},
	}
	for name, value := range variables {
		inputs.Release.Variables[name], _ = codec.Encode(value)
	}
	return inputs
}

// Load loads files that are given by their paths, and fails the test if they are refused.
func Load(t testing.TB, files map[string]string) *config.Config {
	t.Helper()
	cfg, err := config.NewLoader().Load(bundle.FromFiles(".", files))
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

// MainFile returns a configuration of one file.
func MainFile(source string) map[string]string { return map[string]string{"main.tf": source} }

// ManyBlocks returns a configuration of n resource blocks in one file.
func ManyBlocks(n int) map[string]string {
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, "resource \"x_t\" \"r%d\" {\n  name = \"${path.module}/%d\"\n  value = \"text %d\"\n}\n", i, i, i)
	}
	return map[string]string{"main.tf": source.String()}
}
