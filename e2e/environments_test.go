package e2e

import (
	"fmt"
	"os"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

func TestOneAgentProcessServesSeveralEnvironments(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Controller("--database", postgrestest.URL(t))
	r.Write("own.token", r.Run("agent", "token", "web"))
	for _, env := range []string{"base", "shop"} {
		r.Run("env", "create", env)
		r.Write("tokens/"+env+".token", "\ufeff"+r.Run("agent", "token", "web", "-e", env)+"\r\n")
	}
	r.Write("tokens/broken.token", "not a token")
	r.Write("site/main.tf", fmt.Sprintf(`
variable "text" {}
resource "host_exec" "note" {
  command = "echo ${var.text} >>notes; cp notes %s/${var.text}"
  reeve { agent = "web" }
}`, r.Path(".")))
	deploy := func(env, text string) string {
		t.Helper()
		r.Run("apply", "site", "--yes", "--no-wait", "-e", env, "--var", "text="+text)
		r.Eventually(text+" is written", func() bool { return r.Exists(text) })
		r.Run("wait", "-e", env)
		return r.Read(text)
	}

	agent := r.Start("agent", "run", "--data", "host", "--token-file", "own.token", "--token-dir", "tokens")
	agent.AwaitLog("broken.token: the token is not one of Reeve's")
	for _, env := range []string{"default", "base", "shop"} {
		same(t, "the work folder's notes", deploy(env, "in-"+env), "in-"+env+"\n")
	}

	agent.Kill()
	check(t, os.RemoveAll(r.Path("tokens")))
	agent = r.Start("agent", "run", "--data", "host")
	same(t, "the notes after a restart with no token", deploy("base", "again"), "in-base\nagain\n")

	r.Run("agent", "revoke", "web", "-e", "base")
	agent.AwaitLog("environment base: ")
	same(t, "the notes after another environment's revocation", deploy("shop", "still"), "in-shop\nstill\n")
	r.Run("agent", "revoke", "web", "-e", "shop")
	r.Run("agent", "revoke", "web")
	agent.Exits(1)
}
