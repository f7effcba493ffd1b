package e2e

import (
	"os"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

func TestPathsFromTheCurrentFolderLeadToTheReleaseAndNotToTheCheckout(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Setenv("REEVE_PROVIDER_DIR", testenv.Providers(t))
	r.Controller("--database", postgrestest.URL(t))
	r.Agent("default")
	r.Write("repo/src/code.txt", "one")
	r.Write("repo/net/terraform.tfstate", `{"version": 4, "outputs": {"vpc": {"value": "vpc-1", "type": "string"}}}`)
	r.Write("repo/prod/main.tf", `
variable "agent" { default = "default" }
data "local_file" "code" { filename = abspath("../src/code.txt") }
data "terraform_remote_state" "net" {
  backend = "local"
  config  = { path = "${path.cwd}/../net/terraform.tfstate" }
}
resource "local_file" "made" {
  filename = "${path.cwd}/made.txt"
  content  = "made of ${data.local_file.code.content} in ${path.cwd}"
  reeve { agent = var.agent }
}
resource "terraform_data" "elsewhere" {
  triggers_replace = local_file.made.id
  provisioner "local-exec" { command = "cd / && cp ${local_file.made.filename} ${abspath("../copy.txt")}" }
}
output "name" { value = "${basename(dirname(path.cwd))}-${basename(path.cwd)}-${data.terraform_remote_state.net.outputs.vpc}" }
output "released" { value = fileset(abspath("../src"), "*") }
output "made" { value = file("${substr(local_file.made.id, 0, 0)}${local_file.made.filename}") }
output "cwd" { value = path.cwd }`)
	release := func(code string) {
		r.Write("repo/src/code.txt", code)
		checkout := snapshot(t, r.Path("repo"))
		contains(t, r.Run("plan", "repo/prod", "--out", "saved"), "made of "+code)
		r.Run("apply", "saved")
		r.Run("plan", "repo/prod", "--refresh", "--detailed-exitcode")
		same(t, "the checkout", snapshot(t, r.Path("repo")), checkout)

		cwd := r.Run("output", "--raw", "cwd")
		copied, err := os.ReadFile(cwd + "/../copy.txt")
		check(t, err)
		want := "made of " + code + " in " + cwd
		same(t, "the copy, and what file() read", []string{string(copied), r.Run("output", "--raw", "made")}, []string{want, want})
	}
	release("one")
	same(t, "the name", r.Run("output", "--raw", "name"), "repo-prod-vpc-1")
	contains(t, r.Run("output", "released"), "code.txt")
	release("two")

	// A plan that is not released leaves no trace in what is deployed.
	r.Write("repo/src/code.txt", "three")
	contains(t, r.Run("plan", "repo/prod"), "made of three")
	code, err := os.ReadFile(r.Run("output", "--raw", "cwd") + "/../src/code.txt")
	check(t, err)
	same(t, "the agent's copy", string(code), "two")
}
