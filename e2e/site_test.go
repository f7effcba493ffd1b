package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// site is a rig whose agents have the test provider, and whose configuration is in "site".
type site struct {
	*rig.Rig
	t      *testing.T
	ledger *testprovider.Ledger
}

// newSite makes its test parallel.
func newSite(t *testing.T) *site {
	t.Parallel()
	// The ledger comes first, so that it outlasts the processes that write to it.
	s := &site{t: t, ledger: testprovider.NewLedger(t)}
	s.Rig = rig.New(t)
	s.Setenv("REEVE_PROVIDER_DIR", testprovider.Install(t))
	s.Setenv("TF_VAR_out", s.Path("out"))
	return s
}

// dev and controller use the tests' shared PostgreSQL server, which starts sooner than a private one.
func (s *site) dev() *rig.Server {
	s.t.Helper()
	return s.Dev("--database", postgrestest.URL(s.t))
}

func (s *site) controller(args ...string) *rig.Server {
	s.t.Helper()
	return s.Controller(append(args, "--database", postgrestest.URL(s.t))...)
}

// shortLease makes a test wait less for an agent that is gone. It is long enough that no
// healthy agent loses its link on a busy machine.
const shortLease = "--agent-lease=5s"

// declare writes site/main.tf. It can use the test provider, and var.out for the folder "out".
func (s *site) declare(source string) {
	s.t.Helper()
	s.Write("site/main.tf", source)
	s.Write("site/setup.tf", fmt.Sprintf(`
terraform {
  required_providers { test = { source = "reeve/test" } }
}
provider "test" { ledger = %q }
variable "out" { type = string }
`, s.ledger.Dir))
}

// apply starts an apply of "site".
func (s *site) apply(args ...string) *rig.Process {
	s.t.Helper()
	return s.Start(append([]string{"apply", "site", "--yes"}, args...)...)
}

// applyUntilHang starts an apply, and returns when the change of one object hangs on a fault.
func (s *site) applyUntilHang(name string, fault testprovider.Fault, args ...string) *rig.Process {
	s.t.Helper()
	before := s.ledger.Count(testprovider.Hang, name)
	s.ledger.Inject(name, fault)
	apply := s.apply(args...)
	s.ledger.Await(testprovider.Hang, name, before+1)
	return apply
}

// object returns the one object of a name.
func (s *site) object(name string) testprovider.Object {
	s.t.Helper()
	objects := s.ledger.Named(name)
	if len(objects) != 1 {
		s.t.Fatalf("there are %d objects named %q, want 1; the changes were %q", len(objects), name, s.ledger.Changes())
	}
	return objects[0]
}

// wantChanges checks every change that the provider has begun, in any order.
func (s *site) wantChanges(want ...string) {
	s.t.Helper()
	same(s.t, "the provider's changes", s.ledger.Changes(), want, anyOrder)
}

// wantTracked proves that Reeve knows every object that exists: a destroy leaves none.
func (s *site) wantTracked() {
	s.t.Helper()
	s.Run("destroy", "--yes")
	same(s.t, "the objects that a destroy left", s.ledger.Objects(), nil)
}

// wantStatuses checks the status of every resource.
func (s *site) wantStatuses(want map[string]string) {
	s.t.Helper()
	got := map[string]string{}
	for address, resource := range s.Resources() {
		got[address] = resource.Status
	}
	same(s.t, "the statuses", got, want)
}

// pair is a create that a test makes hang, and one that waits for it.
const pair = `
resource "test_object" "first" { name = "first" }
resource "test_object" "second" {
  name  = "second"
  value = test_object.first.id
}`

// wantPair checks that pair is complete and tracked, by its two creates and no other
// changes than those given.
func wantPair(s *site, further ...string) {
	s.t.Helper()
	s.wantChanges(append(further, "create first", "create second")...)
	same(s.t, "what the second was told", s.object("second").Value, s.object("first").ID)
	s.wantTracked()
}

// approveHeld waits until a resource is held, and approves that.
func (s *site) approveHeld(address string) {
	s.t.Helper()
	s.AwaitStatus(address, "held")
	s.Run("deploy", "--yes")
}

var anyOrder = cmpopts.SortSlices(func(a, b string) bool { return a < b })

func same[T any](t *testing.T, what string, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(options, cmpopts.EquateEmpty())...); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// file differs after any write, even one of the same content.
type file struct {
	Content  string
	Modified time.Time
}

// snapshot returns the files below a folder, by their paths in it.
func snapshot(t *testing.T, dir string) map[string]file {
	t.Helper()
	files, root := map[string]file{}, os.DirFS(dir)
	check(t, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		content, err := fs.ReadFile(root, path)
		files[path] = file{string(content), info.ModTime()}
		return err
	}))
	return files
}
