package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
)

func manyBlocks(n int) map[string]string {
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, "resource \"x_t\" \"r%d\" {\n  name = \"${path.module}/%d\"\n  value = \"text %d\"\n}\n", i, i, i)
	}
	return map[string]string{"main.tf": source.String()}
}

func BenchmarkLoad1000Blocks(b *testing.B) {
	files := bundle.FromFiles(".", manyBlocks(1000))
	for b.Loop() {
		if _, err := load(files); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCheck1000Instances(b *testing.B) {
	cfg := mustLoad(b, map[string]string{"main.tf": `
		resource "x_t" "a" {
			count = 1000
			name  = "a${count.index}"
		}`})
	for b.Loop() {
		if _, err := Check(cfg, testInputs(nil)); err != nil {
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
		"blocks":   manyBlocks(5000)["main.tf"],
		"for_each": "locals {\n  m = {\n" + entries.String() + "  }\n}\nresource \"x_t\" \"a\" {\n  for_each = local.m\n  name = each.value\n}\n",
	} {
		b.Run(name, func(b *testing.B) {
			var checker Checker[int]
			loader := NewLoader()
			live, releases := NewEvaluator(func(model.Address) Known { return Known{} }), 0
			release := func() {
				releases++
				cfg, err := loader.Load(bundle.FromFiles(".", mainFile(strings.Replace(source, `"text 7"`, fmt.Sprint(releases), 1))))
				if err != nil {
					b.Fatal(err)
				}
				if _, err := checker.Check(0, cfg, testInputs(nil)); err != nil {
					b.Fatal(err)
				}
				live.SetRelease(cfg, testInputs(nil))
				live.Changes()
			}
			for release(); b.Loop(); {
				release()
			}
		})
	}
}
