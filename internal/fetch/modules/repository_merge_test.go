package modules_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/fetch/modules"
)

func TestAMergedCheckOutHasBothSides(t *testing.T) {
	s := fetchtest.NewServer(t)
	served := s.NewRepository("infra")
	r := follow(t, s, served.URL, "")
	served.Commit(fetchtest.Files{"main.tf": "a\n\n\nz\n"})
	served.Git("switch", "--create", "topic")
	served.Git("commit", "--allow-empty", "--message=Work", "--author=Alice <alice@example.com>")
	clean := served.Commit(fetchtest.Files{"main.tf": "topic\n\n\nz\n"})
	conflicting := served.Commit(fetchtest.Files{"main.tf": "topic\n\n\ntopic\n"})
	served.Git("switch", "main")
	base := served.Commit(fetchtest.Files{"main.tf": "a\n\n\nmain\n"})

	for _, later := range []int{0, 50} { // the second is more than is fetched at first
		for range later {
			base = served.Git("commit-tree", "-p", base, "-m", "Later", "main^{tree}")
		}
		served.Git("reset", "--hard", base)
		dir := t.TempDir()
		commit, err := r.CheckOut(t.Context(), modules.Wanted{Ref: clean, Since: base, Merged: true}, dir)
		merged, _ := os.ReadFile(filepath.Join(dir, "main.tf"))
		if err != nil || commit.ID != clean || len(commit.Authors) != 2 || !slices.Contains(commit.Authors, modules.Person{Name: "Alice", Email: "alice@example.com"}) ||
			string(merged) != "topic\n\n\nmain\n" {
			t.Errorf("%d commits later, got %+v, %q and %v", later, commit, merged, err)
		}
	}
	_, err := r.CheckOut(t.Context(), modules.Wanted{Ref: conflicting, Since: base, Merged: true}, t.TempDir())
	wantRefusal(t, "a conflict", err, "it conflicts with the branch in main.tf")
}
