package e2e

import (
	"testing"
)

func TestFunctionsSeeTheAgentsHomeAndNotTheCallers(t *testing.T) {
	r := newSite(t)
	r.Write("home/.ssh/id.pub", "the caller's")
	r.Write("agents-home/.ssh/id.pub", "the agent's")
	r.Write("agents-home/motd.tftpl", "hello ${who}")
	r.controller()
	r.Setenv("HOME", r.Path("agents-home"))
	r.Agent("default")
	r.Setenv("HOME", r.Path("home"))
	r.Write("site/main.tf", `
variable "key" { default = "~/.ssh/id.pub" }
locals { home = pathexpand("~") }
resource "host_file" "copy" {
  path    = "${local.home}/copy"
  content = file(var.key)
}
output "seen" {
  value = join(", ", [templatefile("${local.home}/motd.tftpl", { who = "all" }), fileexists("~/absent"), one(fileset("~/.ssh", "*"))])
}`)
	r.Run("plan", "site", "--out", "saved")
	r.Run("apply", "saved")
	same(t, "the copy", r.Read("agents-home/copy"), "the agent's")
	same(t, "the output", r.Run("output", "--raw", "seen"), "hello all, false, id.pub")

	r.Write("agents-home/.ssh/id.pub", "rotated")
	r.Run("apply", "site", "--yes")
	same(t, "the copy after another release", r.Read("agents-home/copy"), "rotated")
	failed := r.Exits(1, "plan", "site", "--var", "key=~/absent")
	contains(t, failed.Stderr, `there is no file "~/absent"`)
}
