package eval_test

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

func TestPreventDestroyFollowsItsVariable(t *testing.T) {
	files := map[string]string{
		"main.tf": `variable "protected" {}
			module "m" {
				source    = "./child"
				for_each  = var.protected
				protected = each.value
			}
			resource "x_t" "late" { name = "late" }
			resource "x_t" "unsure" {
				name = "unsure"
				lifecycle { prevent_destroy = x_t.late.id == "production" }
			}`,
		"child/main.tf": `variable "protected" {}
			resource "x_t" "db" {
				count = 1
				name  = "db"
				lifecycle { prevent_destroy = var.protected }
			}`,
	}
	given := map[string]cty.Value{"protected": cty.ObjectVal(map[string]cty.Value{"a": cty.True, "b": cty.False})}
	e := evaluateFiles(t, files, given)
	for address, want := range map[model.Address]bool{`module.m["a"].x_t.db[0]`: true, `module.m["b"].x_t.db[0]`: false, "x_t.unsure": true} {
		if got := e.instance(address).PreventDestroy; got != want {
			t.Errorf("%s: got %v", address, got)
		}
	}
	if e.deploy("x_t.late", "staging"); e.instance("x_t.unsure").PreventDestroy {
		t.Error("it is still protected, although its value is known to be false")
	}

	// An instance that is gone follows its block. Where its module is gone too, what its object has stands.
	for address, want := range map[model.Address]model.Choice{
		`module.m["a"].x_t.db[1]`: model.Yes, `module.m["b"].x_t.db[1]`: model.No, `module.m["gone"].x_t.db[0]`: "",
	} {
		if got := e.Absent(address).PreventDestroy; got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}
