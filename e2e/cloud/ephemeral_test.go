//go:build cloud

package cloud

import (
	"encoding/base64"
	"testing"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

func TestAVaultSecretGoesIntoAWriteOnlyArgumentAndNowhereElse(t *testing.T) {
	takeTurn(t)
	v, database := newVault(t), postgrestest.URL(t)
	s := prepareStack(t, v.env())
	controller := s.Controller("--database", database, "--log-level", "debug")
	agent := s.Agent("default", "--log-level", "debug")
	const marker = "marker-of-the-secret"
	v.setSecret("ephemeral-source", marker+"-1")
	s.release(`
variable "revision" { default = 1 }
ephemeral "vault_kv_secret_v2" "source" {
  mount = "secret"
  name  = "ephemeral-source"
}
resource "vault_kv_secret_v2" "copy" {
  mount                = "secret"
  name                 = "ephemeral-copy"
  data_json_wo         = jsonencode({ copied = ephemeral.vault_kv_secret_v2.source.data.value })
  data_json_wo_version = var.revision
}`)
	contains(t, v.read("secret/data/ephemeral-copy"), marker+"-1")

	v.setSecret("ephemeral-source", marker+"-2")
	s.Run("plan", "site", "--detailed-exitcode")
	s.Run("plan", "site", "--var", "revision=2", "--out", "saved")
	s.Run("apply", "saved")
	contains(t, v.read("secret/data/ephemeral-copy"), marker+"-2")
	s.Run("checkpoint", "create")
	tofu := s.tofu("site")
	tofu.Run("init")
	tofu.FindsNoChange(s.Run("state", "export"), "-var=revision=2")

	agent.Stop()
	stored := s.UnsealedDatabase(database) + s.UnsealedJournal("agent1-default") + controller.Log() + agent.Log() + s.Transcript()
	contains(t, stored, "vault_kv_secret_v2.copy")
	lacks(t, stored, marker)
	for skip := range 3 { // values are in base64 there, at any alignment
		lacks(t, stored, base64.StdEncoding.EncodeToString([]byte(marker[skip:skip+18])))
	}
}
