package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model"
)

func TestAgentsAreSelectedByLabelsAndName(t *testing.T) {
	list := model.AgentList{
		"default": {"role": "admin"}, "db-1": {"role": "db", "zone": "a"}, "new": {},
		"web-1": {"role": "web", "zone": "a"}, "web-2": {"role": "web", "zone": ""},
	}
	for arguments, want := range map[string]string{
		``:                                      "db-1 new web-1 web-2",
		`labels = {}`:                           "db-1 new web-1 web-2",
		`labels = { role = "web" }`:             "web-1 web-2",
		`labels = { role = "web", zone = "a" }`: "web-1",
		`labels = { zone = "" }`:                "web-2",
		`labels = { role = "mail" }`:            "",
		`name = "*-1"`:                          "db-1 web-1",
		`name = "d*"`:                           "db-1",
		`name = "default"`:                      "default",
		`labels = { role = "admin" }`:           "default",
		`name = x_t.later.id`:                   "unknown",
	} {
		e := evaluateFiles(t, evaltest.MainFile(`
			data "reeve_agents" "some" { `+arguments+` }
			resource "x_t" "later" { name = "later" }
			resource "x_t" "a" { name = join(" ", data.reeve_agents.some.names) }`), nil)
		if got := e.argument("x_t.a", "name"); got != "unknown" {
			t.Errorf("before there is a list, %s gives %q", arguments, got)
		}
		e.SetAgents(list)
		e.flush()
		if got := e.argument("x_t.a", "name"); got != want || len(e.instances) != 2 {
			t.Errorf("%s gives %q and %d instances, want %q and 2", arguments, got, len(e.instances), want)
		}
	}
}

func TestASelectionThatNoAgentCouldMatchIsRefused(t *testing.T) {
	for arguments, want := range map[string]string{
		`name = "web-[12]"`:          "Invalid reeve_agents name",
		`labels = { role = "web*" }`: "Invalid reeve_agents labels",
		`labels = { role = null }`:   "Invalid reeve_agents labels",
		`label = { role = "web" }`:   `Did you mean "labels"`,
	} {
		if err := refusal(evaltest.MainFile(`data "reeve_agents" "some" { `+arguments+` }`), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", arguments, err, want)
		}
	}
}

func TestAHostThatJoinsHasOnlyItsOwnResourcesEvaluated(t *testing.T) {
	e := evaluateFiles(t, map[string]string{
		"role/main.tf": `
			variable "zone" {}
			resource "x_t" "conf" { name = var.zone }`,
		"main.tf": `
			data "reeve_agents" "web" {}
			data "reeve_agents" "zone" {
				for_each = toset(["a", "b"])
				labels   = { zone = each.key }
			}
			module "role" {
				source   = "./role"
				for_each = data.reeve_agents.web.agents
				zone     = each.value.labels.zone
			}
			resource "x_t" "direct" {
				for_each = data.reeve_agents.web.names
				name     = data.reeve_agents.web.agents[each.key].labels.zone
			}
			resource "x_t" "next" {
				for_each   = data.reeve_agents.web.names
				name       = x_t.direct[each.key].id
				reeve { subscribe = [module.role[each.key]] }
			}
			resource "x_t" "in_b" { name = join(" ", data.reeve_agents.zone["b"].names) }`,
	}, nil)
	list := model.AgentList{}
	for i := range 100 {
		list[fmt.Sprint("web-", i)] = model.Labels{"zone": "a"}
	}
	e.SetAgents(list)
	e.flush()

	const lists = 2 // nothing reads that of the zone a
	list["web-new"] = model.Labels{"zone": "b"}
	e.SetAgents(list)
	if got := e.flush(); got != lists+4 || e.argument(`x_t.direct["web-new"]`, "name") != "b" || e.argument("x_t.in_b", "name") != "web-new" {
		t.Errorf("a join took %d evaluations, want %d", got, lists+4)
	}
	list["web-7"] = model.Labels{"zone": "c"}
	e.SetAgents(list)
	if got := e.flush(); got != lists+2 || e.argument(`module.role["web-7"].x_t.conf`, "name") != "c" {
		t.Errorf("a new label took %d evaluations, want %d", got, lists+2)
	}
	if e.SetAgents(list) || e.flush() != 0 {
		t.Error("the same list counts as a change")
	}
}

func TestAFailedPostconditionOfAListKeepsWhatWasMadeForIt(t *testing.T) {
	e := evaluateFiles(t, evaltest.MainFile(`
		data "reeve_agents" "web" {
			lifecycle {
				postcondition {
					condition     = length(self.names) >= 2
					error_message = "Too few hosts."
				}
			}
		}
		resource "x_t" "lb" { name = join(" ", data.reeve_agents.web.names) }
		resource "x_t" "each" {
			for_each = data.reeve_agents.web.names
			name     = each.key
		}`), nil)
	e.SetAgents(model.AgentList{"a": {}, "b": {}})
	e.flush()
	if got := e.argument("x_t.lb", "name"); got != "a b" {
		t.Errorf("got %q", got)
	}
	e.SetAgents(model.AgentList{"a": {}})
	e.flush()
	if lb := e.instance("x_t.lb"); lb.Known || !strings.Contains(lb.Err, "Too few hosts.") || !e.Absent(`x_t.each["b"]`).Undecided {
		t.Errorf("got %+v and %+v", lb, e.Absent(`x_t.each["b"]`))
	}
}
