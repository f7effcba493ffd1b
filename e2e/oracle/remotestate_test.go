package oracle

import (
	"fmt"
	"testing"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

func TestBothReadTheWorkspacesThatTofuKeepsInPostgreSQL(t *testing.T) {
	s := newStack(t)
	database := postgrestest.URL(t)
	s.Write("network/main.tf", `
terraform {
  backend "pg" { schema_name = "Net work" }
}
output "where" { value = { workspace = terraform.workspace, ports = toset([443, 80]) } }`)
	network := newTofu(t, s.Path("network")).With("PG_CONN_STR=" + database)
	network.Run("init")
	network.Run("apply", "-auto-approve")
	network.Run("workspace", "new", "blue")
	network.Run("apply", "-auto-approve")

	source := fmt.Sprintf(`
data "terraform_remote_state" "network" {
  for_each  = toset(["default", "blue"])
  backend   = "pg"
  workspace = each.key
  config    = { conn_str = %q, schema_name = "Net work" }
}
output "seen" { value = jsonencode([for state in data.terraform_remote_state.network : state.outputs.where]) }`, database)
	s.tofuApply(source)
	s.apply(source)
	const want = `[{"ports":[80,443],"workspace":"blue"},{"ports":[80,443],"workspace":"default"}]`
	same(t, "what tofu saw", s.tofu.Run("output", "-raw", "seen"), want)
	same(t, "what Reeve saw", s.Run("output", "--raw", "seen"), want)
}

func TestAStateThatTofuEncryptedIsRefused(t *testing.T) {
	s := newStack(t)
	s.Write("network/main.tf", `
terraform {
  encryption {
    key_provider "pbkdf2" "key" {
      passphrase = "correct horse battery staple"
      iterations = 200000
    }
    method "aes_gcm" "method" { keys = key_provider.pbkdf2.key }
    state { method = method.aes_gcm.method }
  }
}
output "vpc" { value = "vpc-1" }`)
	newTofu(t, s.Path("network")).Run("apply", "-auto-approve")
	s.Write("site/main.tf", `
data "terraform_remote_state" "network" {
  backend  = "local"
  config   = { path = "../network/terraform.tfstate" }
  defaults = { vpc = "default" }
}`)
	result := s.Exits(1, "apply", "site", "--yes")
	contains(t, result.Stdout+result.Stderr, "network/terraform.tfstate: the state is encrypted, and Reeve cannot decrypt it")
}
