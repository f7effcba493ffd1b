package oracle

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

const shownBefore = `
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
resource "random_password" "kept" { length = 8 }
resource "terraform_data" "updated" { input = { size = 1, tags = ["a"] } }
resource "null_resource" "secret" { triggers = { password = var.secret, plain = "x" } }
resource "terraform_data" "replaced" { triggers_replace = 1 }
resource "random_pet" "first" {
  length = 1
  lifecycle { create_before_destroy = true }
}
resource "null_resource" "destroyed" { count = 2 }
resource "null_resource" "old_name" {}
resource "null_resource" "forgotten" {}
module "m" {
  source   = "./m"
  for_each = toset(["a"])
}
output "kept" { value = { a = [1, true] } }
output "updated" { value = 1 }
output "removed" { value = "x" }
output "secret" {
  value     = var.secret
  sensitive = true
}`

const shownAfter = `
variable "secret" {
  default   = "hunter3"
  sensitive = true
}
resource "random_password" "kept" { length = 8 }
resource "random_password" "created" { length = 8 }
resource "terraform_data" "updated" { input = { size = 2, tags = ["a", random_pet.first.id] } }
resource "null_resource" "secret" { triggers = { password = var.secret, plain = "x" } }
resource "terraform_data" "replaced" { triggers_replace = 2 }
resource "random_pet" "first" {
  length = 2
  lifecycle { create_before_destroy = true }
}
resource "null_resource" "destroyed" { count = 1 }
resource "null_resource" "new_name" {}
moved {
  from = null_resource.old_name
  to   = null_resource.new_name
}
removed {
  from = null_resource.forgotten
  lifecycle { destroy = false }
}
resource "random_integer" "imported" {
  min = 1
  max = 9
}
import {
  to = random_integer.imported
  id = "5,1,9"
}
data "null_data_source" "deferred" { inputs = { pet = random_pet.first.id } }
module "m" {
  source   = "./m"
  for_each = toset(["a", "b"])
}
output "kept" { value = { a = [1, true] } }
output "updated" { value = 2 }
output "unknown" { value = random_pet.first.id }
output "secret" {
  value     = var.secret
  sensitive = true
}`

const shownPolicy = `package main

deny contains msg if {
	some r in input.resource_changes
	"delete" in r.change.actions
	msg := sprintf("%s would be destroyed", [r.address])
}

deny contains msg if {
	walk(input.planned_values, [_, r])
	r.type == "random_password"
	r.values.length < 12
	msg := sprintf("%s is too short", [r.address])
}`

func TestAPlansJSONIsOpenTofus(t *testing.T) {
	r := dev(t)
	r.Write("site/m/main.tf", `resource "terraform_data" "inner" { input = "x" }`)
	r.Write("site/main.tf", shownBefore)
	tofu := newTofu(t, r.Path("site"))
	tofu.Run("init")
	state := "-state=" + r.Path("shared.tfstate")
	tofu.Run("apply", "-auto-approve", state)
	r.Run("state", "import", "shared.tfstate")
	r.Run("apply", "site", "--yes")

	r.Write("site/main.tf", shownAfter)
	tofu.Run("plan", state, "-out="+r.Path("tofu.plan"))
	r.Write("tofu.json", tofu.Run("show", "-json", r.Path("tofu.plan")))
	r.Run("plan", "site", "--out", "reeve.plan")
	r.Write("reeve.json", r.Run("show", "reeve.plan", "--json"))
	if strings.Contains(r.Read("reeve.json"), "hunter") {
		t.Errorf("a secret is in:\n%s", r.Read("reeve.json"))
	}

	var got, want tfjson.Plan // which checks the format's version as it is read
	check(t, json.Unmarshal([]byte(r.Read("reeve.json")), &got))
	check(t, json.Unmarshal([]byte(r.Read("tofu.json")), &want))
	same(t, "the format", got.FormatVersion, want.FormatVersion)
	same(t, "the resources' changes", changesByAddress(&got), changesByAddress(&want))
	for _, c := range want.OutputChanges {
		maskChange(c)
	}
	same(t, "the outputs' changes", got.OutputChanges, want.OutputChanges)
	same(t, "the planned values", objectsByPlace(got.PlannedValues.RootModule), objectsByPlace(want.PlannedValues.RootModule))
	same(t, "the prior state", objectsByPlace(got.PriorState.Values.RootModule), objectsByPlace(want.PriorState.Values.RootModule))

	r.Write("policy/main.rego", shownPolicy)
	failures := func(file string) (messages []string) {
		command := exec.CommandContext(t.Context(), testenv.Program(t, "conftest"), "test", "--output", "json", file)
		command.Dir = r.Dir
		output, _ := command.Output() // it exits with 1 for the failures
		var results []struct{ Failures []struct{ Msg string } }
		check(t, json.Unmarshal(output, &results))
		for _, failure := range results[0].Failures {
			messages = append(messages, failure.Msg)
		}
		return messages
	}
	same(t, "how many failures conftest finds", len(failures("tofu.json")), 6)
	same(t, "conftest's failures", failures("reeve.json"), failures("tofu.json"))

	r.Run("apply", "reeve.plan", "--propose")
	contains(t, r.Run("show", "1"), "# random_pet.first must be replaced", "Plan: ")
	var proposed tfjson.Plan
	check(t, json.Unmarshal([]byte(r.Run("show", "1", "--json")), &proposed))
	same(t, "a proposal's changes", changesByAddress(&proposed), changesByAddress(&got))
}

// changesByAddress returns a plan's changes, masked as Reeve masks them.
func changesByAddress(plan *tfjson.Plan) map[string]*tfjson.ResourceChange {
	all := map[string]*tfjson.ResourceChange{}
	for _, c := range plan.ResourceChanges {
		maskChange(c.Change)
		c.ActionReason = ""
		for i, path := range c.Change.ReplacePaths { // Reeve's go on to the part that differs
			c.Change.ReplacePaths[i] = path.([]any)[:1]
		}
		all[c.Address] = c
	}
	return all
}

func maskChange(c *tfjson.Change) {
	c.Before, c.After = masked(c.Before, c.BeforeSensitive), masked(c.After, c.AfterSensitive)
}

// objectsByPlace returns the objects of a module and those below it, by their modules and addresses.
func objectsByPlace(module *tfjson.StateModule) map[string]*tfjson.StateResource {
	all := map[string]*tfjson.StateResource{}
	for _, r := range module.Resources {
		var flags any
		_ = json.Unmarshal(r.SensitiveValues, &flags) // it was read as JSON
		masked(r.AttributeValues, flags)
		r.SensitiveValues, r.DependsOn = nil, nil
		all[module.Address+" "+r.Address] = r
	}
	for _, child := range module.ChildModules {
		for place, r := range objectsByPlace(child) {
			all[module.Address+" > "+place] = r
		}
	}
	return all
}

// masked replaces the parts of a JSON value for which flags has true.
func masked(value, flags any) any {
	switch flags := flags.(type) {
	case bool:
		if flags && value != nil {
			return mask.Shown
		}
	case map[string]any:
		parts, _ := value.(map[string]any)
		for name, part := range parts {
			parts[name] = masked(part, flags[name])
		}
	case []any:
		parts, _ := value.([]any)
		for i, part := range parts {
			parts[i] = masked(part, flags[i])
		}
	}
	return value
}
