package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

func TestARemoteStateStaysFreshAcrossRestarts(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	controller := r.Controller("--database", postgrestest.URL(t))
	agent := r.Agent("default")
	publish := func(vpc string) {
		r.Write("next.tfstate", fmt.Sprintf(`{"version": 4, "outputs": {
			"vpc": {"value": %q, "type": "string"}, "password": {"value": "hunter-%[1]s", "type": "string", "sensitive": true}}}`, vpc))
		if err := os.Rename(r.Path("next.tfstate"), r.Path("network/terraform.tfstate")); err != nil {
			t.Fatal(err)
		}
	}
	arrives := func(vpc string) {
		r.Eventually("the file has "+vpc, func() bool { return r.Read("conf") == vpc+" hunter-"+vpc })
	}
	r.Write("network/main.tf", "")
	r.Write("app/main.tf", fmt.Sprintf(`
data "terraform_remote_state" "network" {
  backend  = "local"
  config   = { path = "../network/terraform.tfstate" }
  defaults = { vpc = "default", password = "default" }
}
resource "host_file" "conf" {
  path    = %q
  content = "${data.terraform_remote_state.network.outputs.vpc} ${data.terraform_remote_state.network.outputs.password}"
}
output "all" { value = data.terraform_remote_state.network.outputs }`, r.Path("conf")))
	publish("one")
	r.Run("env", "set", "repair_interval=200ms")
	r.Run("plan", "app")
	r.Run("apply", "app", "--yes")
	arrives("one")
	publish("two")
	arrives("two")

	controller.Kill()
	publish("three")
	controller.Restart()
	arrives("three")

	agent.Kill()
	publish("four")
	agent.Restart()
	arrives("four")

	const address = "data.terraform_remote_state.network"
	if err := os.Remove(r.Path("network/terraform.tfstate")); err != nil {
		t.Fatal(err)
	}
	if reason := r.AwaitStatus(address, "unverified").Reason; !strings.Contains(reason, "no stored state was found") {
		t.Fatalf("the reason is %q", reason)
	}
	arrives("four")
	publish("five")
	arrives("five")

	if shown := r.Run("resource", "show", address); !strings.Contains(shown, "five") {
		t.Fatalf("the output that is not sensitive is missing from:\n%s", shown)
	}
	r.Run("resource", "show", "host_file.conf")
	r.Run("output")
	for _, action := range r.Actions() {
		r.Run("action", "show", action.ID)
	}
	if transcript := r.Transcript(); strings.Contains(transcript, "hunter") {
		t.Fatal("a sensitive output was shown")
	}
}

func TestOneEnvironmentReadsTheOutputsOfAnother(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Dev("--database", postgrestest.URL(t))
	var endpoints struct {
		Admin string `json:"admin_listen"`
	}
	if err := json.Unmarshal([]byte(r.Read("data/endpoints.json")), &endpoints); err != nil {
		t.Fatal(err)
	}
	r.Write("network/main.tf", `
variable "vpc" {}
output "vpc" { value = { id = var.vpc, ports = toset([443]) } }
output "password" {
  value     = "hunter2"
  sensitive = true
}`)
	r.Run("env", "create", "network")
	r.Run("apply", "network", "-e", "network", "--yes", "--var", "vpc=one")
	r.Write("reader.token", r.Run("user", "add", "reader"))
	token := strings.TrimSpace(r.Read("reader.token"))
	before := strings.Count(r.Transcript(), token)

	// The token is not marked sensitive, and the first plan cannot read the state yet and so shows the block.
	writeApp := func(query string) {
		r.Write("app/main.tf", fmt.Sprintf(`
resource "terraform_data" "first" {}
data "terraform_remote_state" "network" {
  backend    = "http"
  config     = { address = "http://%s/state/network/outputs%s", username = "reeve", password = %q }
  depends_on = [terraform_data.first]
}
resource "host_file" "seen" {
  path    = %q
  content = jsonencode(data.terraform_remote_state.network.outputs)
}`, endpoints.Admin, query, token, r.Path("seen")))
	}
	refused := func(want string) {
		t.Helper()
		if result := r.Exits(1, "apply", "app", "--yes"); !strings.Contains(result.Stdout+result.Stderr, want) {
			t.Fatalf("%q is missing from:\n%s%s", want, result.Stdout, result.Stderr)
		}
	}
	sees := func(want string) {
		r.Eventually("the file has "+want, func() bool { return r.Read("seen") == want })
	}
	writeApp("")
	if plan := r.Run("plan", "app", "--json"); !strings.Contains(plan, "/state/network/outputs") {
		t.Fatalf("the plan lacks the block:\n%s", plan)
	}
	r.Run("plan", "app")
	refused("no stored state was found")

	r.Run("user", "grant", "reader", "viewer", "-e", "network")
	r.Run("env", "set", "repair_interval=200ms")
	r.Run("apply", "app", "--yes")
	sees(`{"vpc":{"id":"one","ports":[443]}}`)
	r.Run("apply", "network", "-e", "network", "--yes", "--var", "vpc=two")
	sees(`{"vpc":{"id":"two","ports":[443]}}`)

	writeApp("?sensitive=yes")
	refused("400 Bad Request")
	writeApp("?sensitive=true")
	refused("403 Forbidden")
	r.Run("user", "grant", "reader", "operator", "-e", "network")
	r.Run("apply", "app", "--yes")
	sees(`{"password":"hunter2","vpc":{"id":"two","ports":[443]}}`)
	if trail := r.Run("audit", "--actor", "reader"); !strings.Contains(trail, "GetOutputs") {
		t.Fatalf("the trail lacks the read of a secret:\n%s", trail)
	}

	r.Run("resource", "show", "data.terraform_remote_state.network")
	r.Run("resource", "show", "host_file.seen")
	if transcript := r.Transcript(); strings.Contains(transcript, "hunter2") || strings.Count(transcript, token) != before {
		t.Fatal("a secret was shown")
	}
}
