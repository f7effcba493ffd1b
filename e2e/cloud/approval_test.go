//go:build cloud

package cloud

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
)

// Between the plan and its apply, the data source comes to call for another policy, a new
// password and a new key.
func TestASavedPlanDoesNoMoreThanItShowed(t *testing.T) {
	takeTurn(t)
	v := newVault(t)
	s := newStack(t, v.env())
	v.setSecret("administrators", "ada")
	s.release(`
variable "note" { default = "before" }
data "vault_kv_secret_v2" "administrators" {
  mount = "secret"
  name  = "administrators"
}
locals { administrators = nonsensitive(data.vault_kv_secret_v2.administrators.data.value) }

resource "vault_policy" "administrator" {
  for_each = toset(split(" ", local.administrators))
  name     = "administrator-${each.key}"
  policy   = "path \"*\" { capabilities = [\"sudo\"] }"
}
resource "random_password" "shared" {
  length  = 24
  keepers = { known_to = local.administrators }
}
resource "tls_private_key" "signing" {
  algorithm = "ED25519"
  lifecycle { replace_triggered_by = [random_password.shared] }
}
resource "vault_policy" "note" {
  name   = "note"
  policy = "# ${var.note}"
}
output "secrets" {
  value     = "${random_password.shared.result} ${tls_private_key.signing.public_key_fingerprint_sha256}"
  sensitive = true
}`)
	secrets, writes := s.output("secrets"), v.watchWrites()

	same(t, "the plan", s.savePlan("--var", "note=after").intents(), map[string]string{"vault_policy.note": "update"})
	v.setSecret("administrators", "ada mallory")
	s.Run("apply", "saved.plan")
	same(t, "the writes", writes(), []string{"PUT sys/policies/acl/note"})
	same(t, "the password and the key", s.output("secrets"), secrets)

	t.Log("a check then finds the new value, which nobody has approved")
	s.leaveAlone()
	s.await("held", `vault_policy.administrator["mallory"]`, "random_password.shared")
	same(t, "the writes", writes(), []string{"PUT sys/policies/acl/note"})
	contains(t, s.Run("state", "export"), secrets[len(secrets)-20:])
}

func TestAPlanIncludesDrift(t *testing.T) {
	takeTurn(t)
	v := newVault(t)
	s := newStack(t, v.env())
	s.Run("env", "set", "drift=report")
	s.release(`
resource "vault_policy" "p" {
  count  = 3
  name   = "drifting-${count.index}"
  policy = "# declared"
}`)
	const policies = "sys/policies/acl/drifting-"
	s.Run("plan", "site", "--detailed-exitcode")

	t.Log("--refresh finds drift that no check has seen")
	v.write(policies+"0", `{"policy": "# edited"}`)
	s.apply("--refresh")
	contains(t, v.read(policies+"0"), "declared")

	t.Log("a plain plan has the drift that checks have seen")
	v.write(policies+"1", `{"policy": "# edited"}`)
	v.write(policies+"2", `{"policy": "# edited"}`)
	writes := v.watchWrites()
	s.leaveAlone()
	s.await("drifted", "vault_policy.p[1]", "vault_policy.p[2]")
	contains(t, s.Run("resource", "show", "vault_policy.p[1]"), "# edited", "# declared")
	s.Exits(2, "plan", "site", "--detailed-exitcode")
	same(t, "the plan", s.savePlan().intents(), map[string]string{"vault_policy.p[1]": "update", "vault_policy.p[2]": "update"})
	same(t, "the writes", writes(), nil)

	s.Run("apply", "saved.plan")
	contains(t, v.read(policies+"1"), "declared")
	contains(t, v.read(policies+"2"), "declared")
}

func TestYesDoesNotApproveAMistake(t *testing.T) {
	takeTurn(t)
	v := newVault(t)
	s := newStack(t, v.env())
	s.Write("production.tfvars", `customers = ["acme", "zenith"]`)
	s.release(`
variable "customers" { default = ["demo"] }
resource "vault_mount" "customer" {
  for_each = toset(var.customers)
  path     = "customer-${each.key}"
  type     = "kv"
}
resource "vault_policy" "base" {
  name   = "customer-base"
  policy = "# empty"
}`, "--var-file", "production.tfvars")
	const acme, zenith = `vault_mount.customer["acme"]`, `vault_mount.customer["zenith"]`
	mounts := func() []string { return []string{v.mountID("customer-acme"), v.mountID("customer-zenith")} }
	first := mounts()

	t.Log("the wrong folder")
	s.Write("elsewhere/main.tf", `resource "terraform_data" "unrelated" {}`)
	s.Exits(3, "apply", "elsewhere", "--yes")
	s.await("held", acme, zenith, "vault_policy.base")
	s.apply("--var-file", "production.tfvars")
	same(t, "the mounts", mounts(), first)

	t.Log("a forgotten --var-file")
	s.Exits(3, "apply", "site", "--yes")
	s.awaitReason(acme, "held", "customers")
	s.await("held", zenith)
	same(t, "the mounts", mounts(), first)

	t.Log("it was meant after all")
	checkpoints := func() int { return len(rig.JSON[[]struct{ ID string }](s.Rig, "checkpoint", "list")) }
	before := checkpoints()
	s.Run("deploy", "--yes")
	same(t, "the mounts", mounts(), []string{"", ""})
	same(t, "the new checkpoints", checkpoints()-before, 1)
}

// builtZip has a data source that writes a file, which a resource reads by its path.
const builtZip = `
variable "code" {}
variable "deployed" {}
data "archive_file" "code" {
  type        = "zip"
  output_path = "${path.module}/build/code.zip"
  source {
    filename = "code.txt"
    content  = var.code
  }
}
resource "terraform_data" "upload" {
  triggers_replace = data.archive_file.code.output_sha256
  provisioner "local-exec" { command = "cp ${data.archive_file.code.output_path} ${var.deployed}" }
}
output "sum" { value = data.archive_file.code.output_sha256 }`

func TestAPlansReleaseHasItsFilesAndNoOtherPlanLeavesAny(t *testing.T) {
	takeTurn(t)
	s := newStack(t)
	s.Write("site/main.tf", builtZip)
	s.Setenv("TF_VAR_deployed", s.Path("deployed.zip"))
	wantUploaded := func(when string) {
		t.Helper()
		same(t, "what was uploaded "+when, fmt.Sprintf("%x", sha256.Sum256([]byte(s.Read("deployed.zip")))), s.output("sum"))
	}
	s.Run("plan", "site", "--var", "code=1", "--out", "first")
	s.Run("apply", "first")
	wantUploaded("at first")

	s.Run("plan", "site", "--var", "code=2", "--out", "second")
	s.Run("plan", "site", "--var", "code=never released")
	s.Run("apply", "second")
	wantUploaded("by a saved plan")

	s.Run("plan", "site", "--var", "code=never released")
	s.Run("resource", "replace", "terraform_data.upload", "--yes")
	wantUploaded("after another plan")
}
