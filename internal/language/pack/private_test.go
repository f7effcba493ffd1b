package pack_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/pack"
)

// ignoredFiles lie in a root module, and its .gitignore covers each of them.
var ignoredFiles = []string{
	".env", "app.zip", "chart/charts/dep.tgz", "deploy.pem", "dist/a.zip", "dist/b.txt", "mod/built.zip", "secrets/token", "tfplan",
}

func writeWithIgnoredFiles(t *testing.T, main string) string {
	files := fetchtest.Files{
		"main.tf": main, "chart/Chart.yaml": "", "mod/main.tf": "",
		".gitignore": ".env\n*.zip\n*.tgz\n*.pem\n/dist/\nsecrets/\ntfplan\noverride.tf\n.terraform*\n",
	}
	for _, name := range ignoredFiles {
		files[name] = "private"
	}
	return files.Write(t, t.TempDir())
}

func git(t *testing.T, dir string, args ...string) {
	t.Helper()
	if out, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

// wantReleased compares which of some files a bundle has.
func wantReleased(t *testing.T, b *bundle.Bundle, among []string, want string) {
	t.Helper()
	got := slices.DeleteFunc(slices.Clone(among), func(name string) bool {
		_, err := fs.Stat(b.FS(), filepath.Join(b.Manifest.Root, name))
		return err != nil
	})
	if strings.Join(got, " ") != want {
		t.Errorf("the release has %q, want %q", got, want)
	}
}

func TestAnIgnoredFileIsReleasedOnlyIfItIsNamed(t *testing.T) {
	t.Parallel()
	resource := func(body string) string { return "resource \"any_thing\" \"a\" {\n" + body + "\n}" }
	const each = "for_each = toset([\"a\"])\n"
	for main, want := range map[string]string{
		resource(`name = "secrets"`):                                "",
		resource(`user_data = "source .env"`):                       "",
		resource(`working_dir = path.module`):                       "",
		resource(each + `path = "${path.module}/${each.key}"`):      "",
		resource(each + `path = "${each.key}/.env"`):                "",
		`module "m" { source = "./mod" }`:                           "",
		`variable "unused" { default = "deploy.pem" }`:              "",
		resource(`source_dir = path.module`):                        strings.Join(ignoredFiles, " "),
		resource(`zip = "app.zip"`):                                 "app.zip",
		resource(`chart = "${path.module}/chart"`):                  "chart/charts/dep.tgz",
		resource(`source_dir = "dist"`):                             "dist/a.zip dist/b.txt",
		resource(`key = file("deploy.pem")`):                        "deploy.pem",
		resource(`count = length(fileset(".", "*/*.txt"))`):         "dist/b.txt",
		resource(each + `x = "./dist/${each.key}.zip"`):             "dist/a.zip",
		resource(each + `x = filemd5("dist/${each.key}.zip")`):      "dist/a.zip",
		resource(`provisioner "local-exec" { command = ". .env" }`): ".env",

		`variable "f" { default = { a = { code = "dist/a.zip" } } }` + "\n" + resource("for_each = var.f\nx = each.value.code"): "dist/a.zip",
	} {
		t.Run(main, func(t *testing.T) {
			b, _, err := pack.Folder(t.Context(), writeWithIgnoredFiles(t, main), pack.Options{})
			if err != nil {
				t.Fatal(err)
			}
			wantReleased(t, b, ignoredFiles, want)
		})
	}
}

func TestGitSaysWhatIsIgnored(t *testing.T) {
	t.Parallel()
	files := fetchtest.Files{
		".gitignore": "*.pem\n*.zip\noverride.tf\n.terraform*\ngenerated/\n", ".git/info/exclude": "notes\n",
		"root/main.tf.json": `{"module": {"m": {"source": "../mod"}}, "locals": {"zip": "${path.module}/json.zip"}}`,
		"mod/main.tf":       `locals { zip = "${path.module}/built.zip" }`,
		"generated/main.tf": "", "generated/helper.sh": "", "generated/.gitignore": ".env", "generated/.env": "",
	}
	among := []string{
		"../mod/built.zip", "../mod/key.pem", ".terraform.lock.hcl", "ca.pem", "json.zip", "key.pem", "notes", "override.tf", "prod.json", "sub/key",
	}
	for _, name := range among {
		files[filepath.Join("root", name)] = ""
	}
	files["root/sub/.gitignore"] = "key"
	top := files.Write(t, t.TempDir())
	git(t, top, "init", "--quiet")
	git(t, top, "add", "--force", "root/ca.pem")
	git(t, filepath.Join(top, "root/sub"), "init", "--quiet")

	b, _, err := pack.Folder(t.Context(), filepath.Join(top, "root"), pack.Options{VariableFiles: []string{filepath.Join(top, "root/prod.json")}})
	if err != nil {
		t.Fatal(err)
	}
	wantReleased(t, b, among, "../mod/built.zip .terraform.lock.hcl ca.pem json.zip override.tf")

	if b, _, err = pack.Folder(t.Context(), filepath.Join(top, "generated"), pack.Options{}); err != nil {
		t.Fatal(err)
	}
	wantReleased(t, b, []string{".env", "helper.sh"}, "helper.sh")
}

func TestAModuleByAbsolutePathKeepsItsIgnoredFiles(t *testing.T) {
	t.Parallel()
	module := writeWithIgnoredFiles(t, `
	locals { zip = "${path.module}/app.zip" }
	output "out" { value = tostring(fileexists("${path.module}/deploy.pem")) }`)
	dir := fetchtest.Files{"main.tf": `module "m" { source = "` + module + `" }` + "\n" + `output "out" { value = module.m.out }`}.Write(t, t.TempDir())
	p, err := packAndEvaluate(t, fetchtest.NewServer(t), dir)
	if err != nil || p.out != "true" {
		t.Fatalf("got %q, %v", p.out, err)
	}
	p.bundle.Manifest.Root = ".terraform/modules/m"
	wantReleased(t, p.bundle, ignoredFiles, "app.zip deploy.pem")
}

// OpenTofu would see these files, so no answer may pretend that they are not there.
func TestAnIgnoredFileThatIsNamedTooLateIsAnError(t *testing.T) {
	t.Parallel()
	s := fetchtest.NewServer(t)
	for _, c := range []struct{ expr, lacks string }{
		{`file("${each.key}plan")`, "tfplan"},
		{`fileexists("${each.key}plan")`, "tfplan"},
		{`fileset(".", "${each.key}*")`, "tfplan"},
		{`fileexists(sensitive("${each.key}plan"))`, "a file at this sensitive path"},
		{`"${path.module}/${each.value}"`, "chart/charts/"},
	} {
		dir := writeWithIgnoredFiles(t, `
		output "out" { value = "" }
		resource "terraform_data" "a" {
		  for_each = { tf = "chart" }
		  input    = `+c.expr+`
		}`)
		git(t, dir, "init", "--quiet")
		_, err := packAndEvaluate(t, s, dir)
		if err == nil || !strings.Contains(err.Error(), "the release lacks "+c.lacks+", since git ignores it") {
			t.Errorf("%s: got %v", c.expr, err)
		}
		if err := os.WriteFile(filepath.Join(dir, "paths.tf"), []byte(`locals { paths = ["tfplan", "chart"] }`), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := packAndEvaluate(t, s, dir); err != nil {
			t.Errorf("%s, once a local names the files: %v", c.expr, err)
		}
	}
}
