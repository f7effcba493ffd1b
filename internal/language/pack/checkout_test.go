package pack_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/language/pack"
	"github.com/reeve/reeve/internal/model"
)

func TestACheckoutIsPackedWithoutWhatLiesAboveIt(t *testing.T) {
	t.Parallel()
	const refused = "outside the repository"
	for main, want := range map[string]string{
		`locals { a = file("../shared.txt") }`:                             "shared.txt",
		`locals { a = 1 }`:                                                 "ignored.log", // since it was committed
		`resource "any_thing" "a" { source_dir = "../../own" }`:            "main.tf",
		`locals { a = file("../../own/key.txt") }`:                         refused,
		`locals { a = fileexists("../../absent") }`:                        refused,
		`locals { a = file("../../own") }`:                                 refused,
		`locals { a = file("../../top/shared.txt") }`:                      refused,
		`locals { a = fileset("..", "../own/*") }`:                         refused,
		`locals { a = fileset(".", "../../own/*.tfvars") }`:                refused,
		`locals { a = templatefile("${path.cwd}/../../own/key.txt", {}) }`: refused,
		`module "a" { source = "../../own" }`:                              refused,
	} {
		dir := fetchtest.Files{
			"own/key.txt": "", "own/main.tf": "", "own/a.tfvars": "",
			"top/shared.txt": "", "top/prod/main.tf": main, "top/prod/.gitignore": "*.log", "top/prod/ignored.log": "",
		}.Write(t, t.TempDir())
		b, _, err := pack.Folder(t.Context(), filepath.Join(dir, "top", "prod"), pack.Options{InCheckout: "prod"})
		if err != nil {
			if want != refused || !strings.Contains(err.Error(), refused) {
				t.Errorf("%s: %v", main, err)
			}
			continue
		}
		has := func(text string) bool {
			return slices.ContainsFunc(b.Manifest.Files, func(f model.File) bool { return strings.Contains(f.Path, text) })
		}
		if !has(want) || has("own/") {
			t.Errorf("%s: want %s, and the files are %v", main, want, b.Manifest.Files)
		}
	}
}
