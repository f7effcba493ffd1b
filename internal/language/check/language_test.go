package check

import (
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
)

func TestWhatMustBeConstantIsRefusedIfItIsNot(t *testing.T) {
	const child = "variable \"size\" { const = true }\n"
	call := func(size string) string { return "module \"m\" {\nsource = \"./child\"\nsize = " + size + "\n}\n" }
	for source, want := range map[string]string{
		"variable \"v\" { default = 1 }\nlocals { l = var.v + 1 }\n" + call("local.l"):                           "",
		"resource \"x_t\" \"a\" { name = \"a\" }\nlocals { l = x_t.a.id }\n" + call("local.l"):                   "it depends on x_t.a at main.tf:2",
		"variable \"v\" {\ndefault = 1\nconst = false\n}\n" + call("var.v"):                                      "it depends on var.v",
		"language {\nedition = tofu2024\nexperiments = []\n}\n":                                                  "",
		"language { edition = tofu2040 }\n":                                                                      "Unsupported language edition",
		"resource \"x_t\" \"a\" {\nname = \"a\"\ncount = 1\nlifecycle { prevent_destroy = count.index == 0 }\n}": "Invalid reference to count.index",
	} {
		err := refusal(map[string]string{"main.tf": source, "child/main.tf": child}, nil)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", source, err, want)
		}
	}
}

func TestEachNoteComesOnce(t *testing.T) {
	const meta = "terraform {\nprovider_meta \"x\" {}\n}\n"
	cfg := evaltest.Load(t, map[string]string{
		"main.tf": meta + `variable "given" { deprecated = "Leave it out." }
			variable "absent" {
				default    = 1
				deprecated = "Leave this out too."
			}
			module "a" { source = "./child" }
			module "b" {
				source   = "./child"
				for_each = toset(["k"])
				old      = 1
			}
			output "o" { value = [module.a.name, module.b["k"].name] }`,
		"child/main.tf": meta + `variable "old" {
				default    = null
				deprecated = "Use new."
			}
			output "name" {
				value      = "n"
				deprecated = "Use id."
			}`,
	})
	report, err := Release(cfg, evaltest.Inputs(map[string]cty.Value{"given": cty.True}))
	want := []string{
		"main.tf:2:1: provider_meta is ignored (2 places in all)",
		"main.tf:13:5: the variable old is deprecated: Use new.",
		"main.tf:15:26: the output name is deprecated: Use id. (2 places in all)",
		"the variable given is deprecated: Leave it out.",
	}
	if err != nil || !slices.Equal(report.Notes, want) {
		t.Errorf("got %v and %q", err, report.Notes)
	}
}

// A scheduler must be able to load whatever an earlier version has accepted.
func TestAnObjectionRefusesANewReleaseButNotTheLoad(t *testing.T) {
	const required = "terraform {\nrequired_providers { x = { source = \"hashicorp/x\" } }\n}\n"
	cfg, err := config.NewLoader().Load(bundle.FromFiles(".", map[string]string{"a.tf": required, "b.tf": required, "override.tf": required}))
	if err != nil {
		t.Fatal(err)
	}
	_, err = Release(cfg, evaltest.Inputs(nil))
	if err == nil || !strings.HasPrefix(err.Error(), "b.tf:2:1: Duplicate required_providers") || strings.Contains(err.Error(), "override.tf") {
		t.Errorf("got %v", err)
	}
}
