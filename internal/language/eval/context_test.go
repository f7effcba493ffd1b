package eval_test

import (
	"maps"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// contextOf returns the context of x_t.a, where any data source has the given value.
func contextOf(t *testing.T, files map[string]string, build, read string) model.Digest {
	t.Helper()
	text := &model.Attribute{Type: cty.String, Optional: true}
	thing := model.Types{"x_t": &model.Schema{Block: &model.Block{Attributes: map[string]*model.Attribute{"text": text}}}}
	schema := &model.ProviderSchema{Resources: thing, DataSources: thing, Config: &model.Block{Attributes: map[string]*model.Attribute{
		"region": text, "headers": {Type: cty.Map(cty.String), Optional: true},
	}}}
	value, err := codec.Encode(cty.ObjectVal(map[string]cty.Value{"text": cty.StringVal(read)}))
	if err != nil {
		t.Fatal(err)
	}
	e := eval.NewEvaluator(func(model.Address) eval.ResourceState { return eval.ResourceState{Value: value} })
	e.SetRelease(evaltest.Load(t, files), eval.Inputs{
		Release: model.Release{Manifest: bundle.FromFiles(".", files).Manifest},
		Builds: map[model.ProviderSource]model.ProviderBuild{
			"hashicorp/x": {Version: "1.0.0", Build: build, Schema: schema},
		},
	})
	for _, instance := range e.Changes().Instances {
		if instance.Address == "x_t.a" && instance.Context != "" {
			return instance.Context
		}
	}
	t.Fatal("x_t.a has no context")
	return ""
}

func TestAContextHasTheFilesOnlyIfOneIsNamed(t *testing.T) {
	for text, want := range map[string]bool{
		"${path.module}/chart": true, "chart/values.yaml": true, "sh ./chart/values.yaml --now": true, "file://chart/values.yaml": true,
		".": true, "charts": false, "/chart": false, "main.tf": false, "": false,
	} {
		files := map[string]string{"main.tf": `resource "x_t" "a" { text = "` + text + `" }`, "chart/values.yaml": "1"}
		changed := func(name, content string) bool {
			next := maps.Clone(files)
			next[name] += content
			return contextOf(t, files, "b", "") != contextOf(t, next, "b", "")
		}
		if got := changed("chart/values.yaml", "2"); got != want {
			t.Errorf("with the argument %q, a changed file counts: %t", text, got)
		}
		if changed("main.tf", "\n# a comment") {
			t.Errorf("with the argument %q, a comment counts", text)
		}
	}
}

func TestAContextHasTheProviderButNotItsRenewedCredentials(t *testing.T) {
	with := func(argument string) map[string]string {
		return map[string]string{"main.tf": `
			provider "x" { alias = "login" }
			data "x_t" "d" { provider = x.login }
			provider "x" { ` + argument + ` }
			resource "x_t" "a" {}`}
	}
	for argument, want := range map[string]bool{
		`region = data.x_t.d.text`:                      true,
		`region = sensitive(data.x_t.d.text)`:           false,
		`headers = { Authorization = data.x_t.d.text }`: false,
		`headers = { X-Team = data.x_t.d.text }`:        true,
	} {
		if got := contextOf(t, with(argument), "b", "1") != contextOf(t, with(argument), "b", "2"); got != want {
			t.Errorf("with %s, a new value counts: %t", argument, got)
		}
	}
	files := with("")
	if contextOf(t, files, "b", "") == contextOf(t, files, "c", "") {
		t.Error("another binary does not count")
	}
	if contextOf(t, files, "b", "") != contextOf(t, files, "b-demands", "") {
		t.Error("the same binary counts as another")
	}
}
