package oracle

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// stack is one folder, "site", that tofu and Reeve take turns to manage.
type stack struct {
	*rig.Rig
	tofu  *rig.Tofu
	world *side
}

func newStack(t *testing.T) *stack {
	world := newSide(t, "both", t.TempDir()) // first, so that it outlasts the providers
	s := &stack{Rig: dev(t), world: world}
	s.tofu = newTofu(t, s.Path("site")).With(world.variables()...)
	setenv(s.Rig, world.variables()...)
	s.Write("site/setup.tf", rootSetup)
	return s
}

func (s *stack) tofuApply(source string) {
	s.Write("site/main.tf", source)
	s.tofu.Run("init")
	s.tofu.Run("apply", "-auto-approve")
}

func (s *stack) apply(source string) {
	s.Write("site/main.tf", source)
	s.Run("apply", "site", "--yes")
}

const certified = `
resource "tls_private_key" "key" { algorithm = "ED25519" }
resource "random_password" "password" { length = 24 }
resource "tls_self_signed_cert" "cert" {
  for_each              = toset(%s)
  private_key_pem       = tls_private_key.key.private_key_pem
  validity_period_hours = 1000
  allowed_uses          = ["server_auth"]
  subject { common_name = each.key }
}
resource "local_file" "cert" {
  for_each = tls_self_signed_cert.cert
  filename = "${var.out}/${each.key}.pem"
  content  = each.value.cert_pem
}
resource "test_object" "account" {
  name   = "account"
  secret = random_password.password.result
  value  = %q
}
output "key" { value = tls_private_key.key.public_key_pem }
`

func TestMovingInAndOutAgain(t *testing.T) {
	s := newStack(t)
	s.tofuApply(fmt.Sprintf(certified, `["a", "b"]`, "by tofu"))
	files, password := s.world.files(), s.world.ledger.Named("account")[0].Secret
	s.world.newChanges()

	contains(t, s.Run("state", "import", "site/terraform.tfstate"), "Resources: 7.", "inert until the next release")
	same(t, "the outputs", s.Run("output", "--raw", "key"), s.tofu.Run("output", "-raw", "key"))
	s.tofu.FindsNoChange(s.Run("state", "export"))
	s.Run("plan", "site", "--detailed-exitcode")
	s.Run("apply", "site", "--yes")
	same(t, "the files after Reeve took over", s.world.files(), files)
	for _, action := range s.Actions() {
		same(t, "the change to "+action.Address, action.Change, "none")
	}

	before := header(t, s.Run("state", "export"))
	s.apply(fmt.Sprintf(certified, `["b", "c"]`, "by Reeve"))
	same(t, "the changes", s.world.newChanges(), []string{"update account"})
	same(t, "a file that no edit touched", s.world.files()["b.pem"], files["b.pem"])
	s.Run("env", "halt")
	s.Write("exported.tfstate", s.Run("state", "export"))
	if after := header(t, s.Read("exported.tfstate")); after.Lineage != before.Lineage || after.Serial <= before.Serial {
		t.Fatalf("the state went from %+v to %+v", before, after)
	}

	s.tofu.Run("state", "push", "-force", s.Path("exported.tfstate"))
	s.tofu.Run("plan", "-detailed-exitcode")
	same(t, "the password", s.world.ledger.Named("account")[0].Secret, password)
	s.tofu.Run("destroy", "-auto-approve")
	same(t, "the files that tofu's destroy left", s.world.files(), nil)
	same(t, "the objects that it left", s.world.ledger.Objects(), nil)
}

// OpenTofu 1.12 writes skip_destroy for a resource with destroy = false.
func TestAnObjectThatMustNotBeDestroyedMovesInAndOut(t *testing.T) {
	s := newStack(t)
	const other = `resource "test_object" "other" { name = "other" }`
	s.tofuApply(other + "\n" + `resource "test_object" "kept" { name = "kept" }`)
	s.world.newChanges()
	s.Write("newer.tfstate", strings.Replace(s.Read("site/terraform.tfstate"), `"schema_version"`, `"skip_destroy":true,"schema_version"`, 1))
	s.Run("state", "import", "newer.tfstate")
	contains(t, s.Run("state", "export"), `"skip_destroy": true`)

	s.Write("site/main.tf", other)
	contains(t, s.Run("plan", "site"), "1 to forget")
	s.apply(other)
	same(t, "its status", s.Resources()["test_object.kept"].Status, "orphaned")
	s.Run("destroy", "--yes")
	same(t, "the changes", s.world.newChanges(), []string{"delete other"})
}

type stateHeader struct {
	Lineage string
	Serial  int
}

func header(t *testing.T, state string) (h stateHeader) {
	check(t, json.Unmarshal([]byte(state), &h))
	return h
}

func TestAnImportIsInertAndAllOrNothing(t *testing.T) {
	s := newStack(t)
	const own = `resource "test_object" "own" { name = "own" }`
	s.apply(own)
	s.tofuApply(`
resource "test_object" "own" { name = "clash" }
resource "test_object" "base" { name = "base" }
data "test_object" "base" { name = test_object.base.name }
resource "test_object" "top" {
  name   = "top"
  value  = data.test_object.base.id
  secret = "hunter2"
}`)
	s.world.newChanges()

	contains(t, s.Exits(1, "state", "import", "site/terraform.tfstate").Stderr, "nothing was imported", "addresses: test_object.own;")
	s.tofu.Run("state", "rm", "test_object.own")
	// Earlier versions did not mark what the schema calls sensitive.
	state := strings.ReplaceAll(s.Read("site/terraform.tfstate"), "sensitive_attributes", "ignored")
	s.Write("half.tfstate", state[:len(state)/2])
	contains(t, s.Exits(1, "state", "import", "half.tfstate").Stderr, "half.tfstate: line 1", "cut off")
	same(t, "the number of resources", len(s.Resources()), 1)

	s.Write("whole.tfstate", state)
	s.Run("state", "import", "whole.tfstate")
	contains(t, s.Exits(1, "state", "import", "whole.tfstate").Stderr, "data.test_object.base, test_object.base, test_object.top")
	if shown := s.Run("resource", "show", "test_object.top"); strings.Contains(shown, "hunter2") {
		t.Fatalf("a secret is shown:\n%s", shown)
	}

	// Today's release declares none of them, yet nothing but the next one may act on that.
	s.Run("workers", "restart", "env/default/scheduler")
	s.Exits(3, "deploy", "--yes")
	s.Exits(3, "repair")
	same(t, "the changes before a release", s.world.newChanges(), nil)
	s.apply(own)
	same(t, "the changes", s.world.newChanges(), []string{"delete top", "delete base"})
}

func TestTaintedAndDeposedObjectsCrossBothWays(t *testing.T) {
	const source = `
variable "n" {}
resource "test_object" "a" {
  name = "a${var.n}"
  lifecycle { create_before_destroy = true }
}`
	s := newStack(t)
	s.tofu = s.tofu.With("TF_VAR_n=1")
	s.tofuApply(source)
	s.world.ledger.Inject("a2", testprovider.FailPartly)
	same(t, "tofu's exit code", s.tofu.Try("apply", "-auto-approve", "-var=n=2").Code, 1)
	s.world.newChanges()

	s.Run("state", "import", "site/terraform.tfstate")
	s.Run("apply", "site", "--yes", "--var=n=3")
	changes := s.world.newChanges()
	same(t, "the first change", changes[0], "create a3")
	same(t, "the others", slices.Sorted(slices.Values(changes[1:])), []string{"delete a1", "delete a2"})

	s.world.ledger.Inject("a3", testprovider.Fail)
	s.Exits(1, "apply", "site", "--yes", "--var=n=4")
	s.Run("env", "halt")
	s.Write("exported.tfstate", s.Run("state", "export"))
	contains(t, s.tofu.Run("plan", "-var=n=4", "-state="+s.Path("exported.tfstate")), "test_object.a (deposed object", "0 to add, 0 to change, 1 to destroy")
}

func TestAnotherStackReadsOutputs(t *testing.T) {
	s := newStack(t)
	const platform = `
resource "host_file" "motd" {
  path    = "${var.out}/motd"
  content = "hello"
}
resource "test_object" "db" { name = %q }
output "db" { value = { name = test_object.db.name, ports = toset([5432]) } }
output "password" {
  value     = "hunter2"
  sensitive = true
}`
	s.apply(fmt.Sprintf(platform, "first"))
	contains(t, s.Exits(0, "state", "export").Stderr, "Warning: left out", "host_file.motd")
	var endpoints struct {
		Admin string `json:"admin_listen"`
	}
	check(t, json.Unmarshal([]byte(s.Read("data/endpoints.json")), &endpoints))
	address := "http://" + endpoints.Admin + "/state/default"

	s.Write("reader/main.tf", fmt.Sprintf(`
data "terraform_remote_state" "platform" {
  backend = "http"
  config  = { address = %q, username = "reeve" }
}
output "seen" { value = jsonencode(data.terraform_remote_state.platform.outputs) }`, address))
	reader := newTofu(t, s.Path("reader")).With("TF_HTTP_PASSWORD=" + s.Token())
	for _, name := range []string{"first", "second"} {
		s.apply(fmt.Sprintf(platform, name))
		reader.Run("apply", "-auto-approve")
		same(t, "what the reader saw", reader.Run("output", "-raw", "seen"), `{"db":{"name":"`+name+`","ports":[5432]},"password":"hunter2"}`)
	}
	contains(t, reader.With("TF_HTTP_PASSWORD=wrong").Try("plan").Stderr, "requires auth")

	s.Write("writer/main.tf", fmt.Sprintf(`
terraform {
  backend "http" {
    address      = %[1]q
    lock_address = %[1]q
    username     = "reeve"
  }
}`, address))
	writer := newTofu(t, s.Path("writer")).With("TF_HTTP_PASSWORD=" + s.Token())
	writer.Run("init", "-lock=false")
	same(t, "the state's resources", writer.Run("state", "list"), "test_object.db\n")
	contains(t, writer.Try("apply", "-auto-approve").Stderr, "Reeve serves this state read-only")

	for _, c := range []struct {
		path, token, body string
		code              int
		text              string
	}{
		{"/state/default", s.Token(), "", http.StatusOK, "hunter2"},
		{"/state/default", "", "", http.StatusUnauthorized, "needs a token"},
		{"/state/default", strings.TrimSpace(s.Run("agent", "token", "web")), "", http.StatusUnauthorized, "kind"},
		{"/state/other", s.Token(), "", http.StatusNotFound, "no environment"},
		{"/state/default", s.Token(), "{}", http.StatusMethodNotAllowed, "read-only"},
	} {
		code, answer := s.HTTP(c.path, c.token, c.body)
		same(t, "the status of the answer "+answer, code, c.code)
		contains(t, answer, c.text)
	}
}
