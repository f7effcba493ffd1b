package e2e

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

type checkpoint struct {
	ID, State, Cause string
	Size             int
	Files            map[string]int
	Metadata         map[string]string
	Registered       []string
}

func refusal(t *testing.T, r *rig.Rig, words string, args ...string) {
	t.Helper()
	if result := r.Exits(1, args...); !strings.Contains(result.Stderr, words) {
		t.Fatalf("%q said %q, want %q", args, result.Stderr, words)
	}
}

func archiveWith(t *testing.T, path string) string {
	var archive strings.Builder
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	check(t, files.WriteHeader(&tar.Header{Name: path, Typeflag: tar.TypeReg}))
	check(t, files.Close())
	check(t, zipped.Close())
	return archive.String()
}

func TestACheckpointIsPromotedByAUserWithOnlyAGrant(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.Run("env", "create", "staging")
	s.Run("env", "create", "prod")
	s.Write("site/main.tf", `
variable "out" { type = string }
variable "ports" { type = list(number) }
resource "host_file" "conf" {
  path    = "${var.out}/conf"
  content = "good ${jsonencode(var.ports)}"
}`)
	s.Run("apply", "site", "-y", "-e", "staging", "--var", "out="+s.Path("staging"), "--var", "ports=[80]")
	id := strings.TrimSpace(s.Run("checkpoint", "create", "-e", "staging", "commit=abc"))
	same(t, "the version", s.Run("checkpoint", "register", id, "web"), "web@1\n")

	s.Write("promoter.token", s.Run("user", "add", "promoter"))
	s.Run("user", "grant", "promoter", "operator", "-e", "prod")
	promoter := func(args ...string) []string { return append(args, "--token-file", "promoter.token") }
	promote := promoter("apply", "--checkpoint", "web@1", "-y", "-e", "prod")
	refusal(t, s.Rig, "there is no checkpoint web@1", promote...)
	s.Run("user", "grant", "promoter", "viewer", "--checkpoint", "web")
	refusal(t, s.Rig, "ports", promote...)
	s.Run(append(promote, "--var", "ports=[443]")...)
	same(t, "production's file", s.Read("out/conf"), "good [443]")
	refusal(t, s.Rig, "needs the operator role", promoter("checkpoint", "download", "web@1", "stolen")...)

	type release struct {
		Environment, Author, Result string
		Counts                      struct{ Created, Updated int }
	}
	promotion := release{Environment: "prod", Author: "promoter", Result: "deployed"}
	promotion.Counts.Created = 1
	same(t, "the metrics", rig.JSON[[]release](s.Rig, promoter("checkpoint", "metrics", "web@1")...), []release{promotion})

	// A rollback brings its own variables, whatever TF_VAR_out says.
	s.Write("site/main.tf", strings.Replace(s.Read("site/main.tf"), "good", "bad", 1))
	s.Run("apply", "site", "-y", "-e", "staging", "--var", "out="+s.Path("staging"), "--var", "ports=[]")
	s.Exits(2, "plan", "--checkpoint", id, "-e", "staging", "--detailed-exitcode", "--out", "back.plan")
	s.Run("apply", "back.plan", "-e", "staging")
	same(t, "staging's file", s.Read("staging/conf"), "good [80]")
	rollback := release{Environment: "staging", Author: "admin", Result: "deployed"}
	rollback.Counts.Updated = 1
	same(t, "the metrics of staging", rig.JSON[[]release](s.Rig, "checkpoint", "metrics", id, "-e", "staging", "--result", "deployed"), []release{rollback})

	s.Write("old.tfstate", `{"version": 4, "serial": 1, "lineage": "l", "resources": [{"mode": "managed", "type": "terraform_data", "name": "old",
	  "provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"attributes": {"id": "1"}}]}]}`)
	s.Run("state", "import", "old.tfstate", "-e", "staging")
	s.Run("env", "destroy", "staging", "-y")
	var causes []string
	for _, c := range rig.JSON[[]checkpoint](s.Rig, "checkpoint", "list", "-e", "staging") {
		if causes = append(causes, c.Cause); c.State != "completed" || c.Files["release/main.tf"] == 0 {
			t.Errorf("a checkpoint is %+v", c)
		}
	}
	same(t, "the checkpoints of a destroyed environment", causes, []string{"destroy", "import", "request"})
}

func TestACheckpointRestoresOnAFreshController(t *testing.T) {
	old := newSite(t)
	controller := old.dev()
	const stable = `
resource "test_object" "a" {
  name = "a"
  lifecycle { prevent_destroy = true }
}
resource "test_object" "b" {
  name   = "b"
  secret = test_object.a.key
}
resource "host_file" "f" {
  path    = "${var.out}/f"
  content = test_object.b.id
}
offer "db" { data = test_object.a.id }
resource "test_object" "role" {
  for_each = offer.db.requests
  name     = each.key
}
output "id" { value = test_object.a.id }`
	old.declare(stable)
	old.apply().Exits(0)
	old.Run("checkpoint", "download", strings.TrimSpace(old.Run("checkpoint", "create")), "settled.tar.gz")
	info, err := os.Stat(old.Path("settled.tar.gz"))
	check(t, err)
	same(t, "the archive's mode", info.Mode(), 0o600)

	// The second checkpoint has an object for a consumer, and a create that has made its object and not answered.
	old.Write("shop/main.tf", `relation "db" { offer = "default.db" }`)
	old.Run("env", "create", "shop")
	old.Run("offer", "grant", "default.db", "--to", "shop")
	old.Run("apply", "shop", "-y", "-e", "shop")
	old.AwaitStatus(`test_object.role["shop.db"]`, "deployed")
	old.declare(stable + `
resource "test_object" "c" {
  name       = "c"
  depends_on = [test_object.random]
}
resource "test_object" "random" {
  name  = "random"
  value = "${uuid()} ${timestamp()}"
}`)
	apply := old.applyUntilHang("c", testprovider.HangAfter)
	old.Run("checkpoint", "download", strings.TrimSpace(old.Run("checkpoint", "create")), "busy.tar.gz")
	old.ledger.Clear("c", testprovider.HangAfter)
	apply.Exits(0)
	outputs := old.Run("output", "--json")
	controller.Stop()
	old.declare(stable)
	changes := old.ledger.Changes()

	fresh := rig.New(t)
	fresh.Setenv("REEVE_PROVIDER_DIR", testprovider.Install(t))
	fresh.Setenv("TF_VAR_out", old.Path("out"))
	fresh.Dev("--database", postgrestest.URL(t))
	archive := old.Read("settled.tar.gz")
	middle := len(archive) / 2
	for words, content := range map[string]string{
		"cut short":            archive[:len(archive)-1],
		"nothing was restored": archive[:middle] + string([]byte{^archive[middle]}) + archive[middle+1:],
		"within its folder":    archiveWith(t, "../escaped"),
	} {
		fresh.Write("bad.tar.gz", content)
		refusal(t, fresh, words, "checkpoint", "restore", "bad.tar.gz", "-e", "bad")
	}
	refusal(t, fresh, "there is no environment", "env", "show", "bad")

	fresh.Run("checkpoint", "restore", old.Path("settled.tar.gz"))
	same(t, "whether it is halted", rig.JSON[struct{ Halted bool }](fresh, "env", "show").Halted, true)
	same(t, "the outputs", fresh.Run("output", "--json"), outputs)
	fresh.Run("plan", old.Path("site"), "--refresh", "--detailed-exitcode")
	refusal(t, fresh, "prevent_destroy", "plan", "--destroy")
	refusal(t, fresh, "is in use", "checkpoint", "restore", old.Path("busy.tar.gz"))
	check(t, os.Remove(old.Path("out/f")))
	fresh.Run("env", "resume")
	fresh.Run("repair")
	same(t, "the file, repaired", old.Read("out/f"), old.object("b").ID)
	same(t, "the failures of the scheduler that had it as empty", fresh.Workers()["env/default/scheduler"].Restarts, 0)

	fresh.Setenv("REEVE_ENV", "busy")
	fresh.Run("checkpoint", "restore", old.Path("busy.tar.gz"))
	fresh.Run("env", "resume")
	fresh.AwaitStatus("test_object.c", "uncertain")
	fresh.AwaitStatus(`test_object.role["shop.db"]`, "held")
	same(t, "the provider's changes", old.ledger.Changes(), changes)
}

func TestControllerKilledInADeletionThatRacesARegistration(t *testing.T) {
	s, ctx := newSite(t), t.Context()
	url := postgrestest.URL(t)
	controller := s.Controller("--database", url)
	var ids []string
	for n := range 3 {
		s.Write("site/main.tf", fmt.Sprintf(`output "n" { value = %d }`, n))
		s.apply().Exits(0)
		ids = append(ids, strings.TrimSpace(s.Run("checkpoint", "create")))
	}
	whole, partly, contested := ids[0], ids[1], ids[2]
	db, err := pgx.Connect(ctx, url)
	check(t, err)
	defer db.Close(ctx)
	count := func(rows string, args ...any) (n int) {
		check(t, db.QueryRow(ctx, "SELECT count(*) FROM "+rows, args...).Scan(&n))
		return n
	}

	// This stops the janitor in the middle of its first job.
	_, err = db.Exec(ctx, `BEGIN; SELECT FROM pins FOR SHARE`)
	check(t, err)
	s.Run("checkpoint", "delete", whole)
	s.Run("checkpoint", "delete", partly, "--glob", "**/*.tf", "--glob", "*.tfstate")
	s.Eventually("the janitor waits", func() bool {
		return count(`pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))`) > 0
	})
	deleting, registering := s.Start("checkpoint", "delete", contested), s.Start("checkpoint", "register", contested, "web")
	s.Eventually("one of them is done", func() bool { return !deleting.Running() || !registering.Running() })
	controller.Kill()
	deleted, registered := deleting.Wait().Code == 0, registering.Wait().Code == 0
	_, err = db.Exec(ctx, `ROLLBACK`)
	check(t, err)
	controller.Restart()
	s.Eventually("the jobs are done", func() bool { return count(`checkpoints WHERE deletions > 0`) == 0 })

	for _, c := range []checkpoint{
		rig.JSON[checkpoint](s.Rig, "checkpoint", "show", whole), rig.JSON[checkpoint](s.Rig, "checkpoint", "show", partly),
		rig.JSON[checkpoint](s.Rig, "checkpoint", "show", contested),
	} {
		want := map[string]string{whole: "deleted", partly: "partially_deleted", contested: "deleted"}[c.ID]
		if c.ID == contested && (registered || len(c.Registered) > 0) {
			want = "completed"
			same(t, "whether it was deleted too", deleted, false)
			s.Run("plan", "--checkpoint", "web@1", "--detailed-exitcode")
		}
		same(t, "the state", c.State, want)
		size := 0
		for _, n := range c.Files {
			size += n
		}
		same(t, "the size", c.Size, size)
		delete(c.Files, "metadata.json") // which is in the checkpoint's own row
		same(t, "stored files", count(`pins WHERE checkpoint = $1`, c.ID), len(c.Files))
	}
	same(t, "content that nothing uses", count(`contents WHERE hash NOT IN (SELECT content FROM pins UNION SELECT content FROM holdings)`), 0)
}
