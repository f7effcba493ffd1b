package pack_test

import (
	"path/filepath"
	"testing"

	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/language/pack"
)

func TestWhatAnArgumentNamesOutsideTheFolderIsReleased(t *testing.T) {
	t.Parallel()
	outside := []string{"../build/app.zip", "../net/main.tf", "../net/terraform.tfstate", "../src/a/index.js", "../.git/HEAD"}
	resource := func(body string) string { return "resource \"any_thing\" \"a\" {\n" + body + "\n}" }
	for main, want := range map[string]string{
		resource(`source_dir = "${path.module}/../src"`):                            "../src/a/index.js",
		resource(`source_dir = abspath("../src")`):                                  "../src/a/index.js",
		resource(`filename = "../build/app.zip"`):                                   "../build/app.zip",
		resource("for_each = toset([\"a\"])\nsource_dir = \"../src/${each.key}\""):  "../src/a/index.js",
		resource(`provisioner "local-exec" { command = "node ../src/a/index.js" }`): "../src/a/index.js",
		resource(`description = "../src"`):                                          "",
		resource(`working_dir = ".."`):                                              "",
		resource(`git_dir = "../.git"`):                                             "",
		resource(`path = "../net/terraform.tfstate"`):                               "",
		resource(`path = "../absent"`):                                              "",
		`locals { network_dir = "../net" }`:                                         "",
		`module "a" { source = "./modules/a" }`:                                     "",
	} {
		files := fetchtest.Files{
			"infra/main.tf": main, "infra/modules/a/main.tf": `module "net" { source = "../net" }`, "infra/modules/net/main.tf": "",
		}
		for _, name := range outside {
			files[filepath.Join("infra", name)] = ""
		}
		t.Run(main, func(t *testing.T) {
			b, _, err := pack.Folder(t.Context(), filepath.Join(files.Write(t, t.TempDir()), "infra"), pack.Options{})
			if err != nil {
				t.Fatal(err)
			}
			wantReleased(t, b, outside, want)
		})
	}
}
