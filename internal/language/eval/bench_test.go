package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model"
)

func BenchmarkLoad1000Blocks(b *testing.B) {
	files := bundle.FromFiles(".", evaltest.ManyBlocks(1000))
	for b.Loop() {
		if _, err := config.NewLoader().Load(files); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCheck1000Instances(b *testing.B) {
	cfg := evaltest.Load(b, map[string]string{"main.tf": `
		resource "x_t" "a" {
			count = 1000
			name  = "a${count.index}"
		}`})
	for b.Loop() {
		if _, err := check.Release(cfg, evaltest.Inputs(nil)); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkOneChange is what a controller spends on a release that edits one of 5,000 values.
func BenchmarkOneChange(b *testing.B) {
	var entries strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&entries, "    \"%d\" = \"text %[1]d\"\n", i)
	}
	for name, source := range map[string]string{
		"blocks":   evaltest.ManyBlocks(5000)["main.tf"],
		"for_each": "locals {\n  m = {\n" + entries.String() + "  }\n}\nresource \"x_t\" \"a\" {\n  for_each = local.m\n  name = each.value\n}\n",
	} {
		b.Run(name, func(b *testing.B) {
			var checker check.Checker[int]
			loader := config.NewLoader()
			live, releases := eval.NewEvaluator(func(model.Address) eval.ResourceState { return eval.ResourceState{} }), 0
			release := func() {
				releases++
				cfg, err := loader.Load(bundle.FromFiles(".", evaltest.MainFile(strings.Replace(source, `"text 7"`, fmt.Sprint(releases), 1))))
				if err != nil {
					b.Fatal(err)
				}
				if _, err := checker.Check(0, cfg, evaltest.Inputs(nil)); err != nil {
					b.Fatal(err)
				}
				live.SetRelease(cfg, evaltest.Inputs(nil))
				live.Changes()
			}
			for release(); b.Loop(); {
				release()
			}
		})
	}
}
