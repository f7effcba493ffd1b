package config_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit/limittest"
)

// verdict is all that can be seen of a load.
type verdict struct {
	refusal, fault string
	symbols        []string
	instances      []*eval.Instance
}

func verdictOn(cfg *config.Config, err error) verdict {
	if err != nil {
		return verdict{refusal: err.Error()}
	}
	var v verdict
	report, err := check.Release(cfg, evaltest.Inputs(nil))
	v.fault = fmt.Sprint(report, err)
	cfg.Root.Walk(func(m *config.Module) {
		for _, s := range m.Ordered {
			v.symbols = append(v.symbols, fmt.Sprintf("%s %#v %q %t", s.ID(), s.At, s.Fingerprint, s.PerRelease))
		}
	})
	e := eval.NewEvaluator(func(model.Address) eval.ResourceState { return eval.ResourceState{} })
	e.SetRelease(cfg, evaltest.Inputs(nil))
	v.instances = e.Changes().Instances
	return v
}

func TestALoadAfterOthersIsLikeAFirst(t *testing.T) {
	// In each, N is the block's own number, and P that of the block before it.
	forms := []string{
		"resource \"x_t\" \"rN\" {\n  name = \"a\"\n}\n",
		"resource \"x_t\" \"rN\" {\n  name = \"a much longer name\"\n}\n",
		"resource \"x_t\" \"rN\" {\n  name = x_t.rP.id\n}\n",
		"resource \"x_t\" \"rN\" {\n  name = uuid()\n}\n",
		"resource \"x_t\" \"rN\" {\n  name = \"é${1 + \"x\"}\"\n}\n",
		"resource \"x_t\" \"rN\" {\n  nome = 1\n}\n",
		"resource \"x_t\" \"rN\" {\n  name = <<E\n}\nE\n}\n",
		"resource \"x_t\" \"rN\" {\n  name = x_t.rP.id\n  lifecycle { create_before_destroy = true }\n}\n",
		"resource \"x_t\" \"rN\" { name = \"one line\" }\n\n\n",
		"resource \"x_t\" \"rN\" {\n  name = \"a\"\n} # and a comment\n",
		"import {\n  to = x_t.rP\n  id = \"i\" }\n",
		"import {\n  to = x_t.rP\n  id = \"i\"\n}\nresource \"x_t\" \"rN\" {\n  name = \"a\"\n}\n",
		"/*\nresource \"x_t\" \"rN\" {\n  name = \"a\"\n}\n*/\nresource \"x_t\" \"rN\" { name = 1 }\n",
		"resource \"x_t\" \"rP\" {\n  name = \"a\"\n}\n",
	}
	var last *config.Config
	random, reused := rand.New(rand.NewPCG(1, 2)), 0
	loader, blocks := config.NewLoader(), make([]int, 6)
	for range 500 {
		if i := 1 + random.IntN(len(blocks)-1); random.IntN(3) == 0 {
			blocks[i] = random.IntN(len(forms))
		} else {
			blocks[i] = random.IntN(3)
		}
		var source strings.Builder
		for i, form := range blocks {
			source.WriteString(strings.NewReplacer("rN", fmt.Sprint("r", i), "rP", fmt.Sprint("r", i-1)).Replace(forms[form]))
		}
		files := evaltest.MainFile(source.String())
		switch random.IntN(8) {
		case 0:
			files["override.tf"] = "resource \"x_t\" \"r0\" {\n  name = \"other\"\n}\n"
		case 1, 2:
			files = map[string]string{"m/main.tf": source.String(), "main.tf": "module \"a\" { source = \"./m\" }\nmodule \"b\" { source = \"./m\" }\n"}
		}
		files["same.tf"] = "variable \"v\" { default = [1] }\nresource \"x_t\" \"same\" { name = \"${uuid()}${var.v[0]}\" }"
		b := bundle.FromFiles(".", files)
		cfg, err := loader.Load(b)
		if got, want := verdictOn(cfg, err), verdictOn(config.NewLoader().Load(b)); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s\ngot  %+v\nwant %+v", &source, got, want)
		}
		if err != nil {
			continue
		}
		// The calls are nodes of the syntax tree.
		call := func(c *config.Config) *hclsyntax.FunctionCallExpr {
			return c.Root.Symbols["x_t.same"].Resource.Body.Calls[0]
		}
		if last != nil && last != cfg && call(last) == call(cfg) {
			reused++
		}
		last = cfg
	}
	if reused < 100 {
		t.Errorf("only %d files were not parsed again", reused)
	}
}

func TestAFileThatIsParsedOnceCountsForEachUse(t *testing.T) {
	limittest.Set(t, "evaluation-memory=64KiB")
	// Without a validation, all calls would share one copy of the default.
	module := "variable \"v\" {\n default = [" + strings.Repeat("1,", 300) + "]\n validation {\n condition = var.v != null\n error_message = \"No.\"\n}\n}"
	loader := config.NewLoader()
	withCalls := func(n, release int) error {
		calls := fmt.Sprintln("#", release)
		for i := range n {
			calls += fmt.Sprintf("module \"m%d\" { source = \"./m\" }\n", i)
		}
		_, err := loader.Load(bundle.FromFiles(".", map[string]string{"main.tf": calls, "m/main.tf": module}))
		return err
	}
	for release := range 20 {
		if err := withCalls(1, release); err != nil {
			t.Fatalf("release %d: %v", release, err)
		}
	}
	if err := withCalls(20, 20); err == nil || !strings.Contains(err.Error(), "the limit is evaluation-memory=") {
		t.Errorf("with 20 calls: %v", err)
	}
}
