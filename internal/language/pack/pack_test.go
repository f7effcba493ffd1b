package pack_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/fetch/modules"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/language/pack"
	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// packed is a folder that went the way of a release: packed, and loaded again from
// nothing but its bundle.
type packed struct {
	bundle *bundle.Bundle
	out    string // the output of that name
}

func packAndEvaluate(t *testing.T, s *fetchtest.Server, dir string, variables ...string) (p packed, err error) {
	var flags []vars.Flag
	for _, text := range variables {
		flags = append(flags, vars.Flag{Text: text})
	}
	inputs := eval.Inputs{Builds: builtin.Builds()}
	reads := 0
	p.bundle, _, err = pack.Folder(t.Context(), dir, pack.Options{
		Modules: modules.NewFetcher(s.Client(), "", func(string) {}),
		Variables: func(types map[string]cty.Type) (_ map[string]model.Value, err error) {
			reads++
			inputs.Release.Variables, _, err = vars.Read(dir, types, nil, flags)
			return inputs.Release.Variables, err
		},
	})
	if err != nil {
		return p, err
	} else if reads != 1 {
		t.Errorf("the variables were read %d times", reads)
	}
	loaded, err := config.NewLoader().Load(p.bundle)
	if err != nil {
		t.Fatalf("what Pack accepted does not load: %v", err)
	}
	if _, err := check.Release(loaded, inputs); err != nil {
		return p, err
	}
	e := eval.NewEvaluator(func(model.Address) eval.ResourceState { return eval.ResourceState{} })
	e.SetRelease(loaded, inputs)
	e.Changes()
	outputs, _ := e.Outputs()
	value, err := codec.Decode(outputs[0].Value)
	if err != nil {
		return p, err
	}
	p.out = value.AsString()
	return p, nil
}

// OpenTofu says where each module lies, and Reeve must agree.
func TestFetchedModulesLieWhereOpenTofuPutsThem(t *testing.T) {
	t.Parallel()
	s := fetchtest.NewServer(t)
	const leaf = `output "out" { value = "${path.module}=${file("${path.module}/../note")}" }`
	const plain = `output "out" { value = path.module }`
	simple := fetchtest.Files{"top/leaf/main.tf": leaf, "top/note": "archive"}
	archive := s.Serve("/simple.tar.gz", simple.TarGz(t))
	registry := s.PublishModule("acme/simple/any", "1.2.0", archive+"//top")
	repo := s.NewRepository("nested")
	repo.Commit(fetchtest.Files{"note": "git", "leaf/main.tf": leaf, "entry/main.tf": fmt.Sprintf(`
		variable "wanted" {}
		module "sibling" { source = "../leaf" }
		module "remote" {
		  source  = "%s//leaf"
		  version = var.wanted
		}
		output "out" { value = "${module.sibling.out} ${module.remote.out}" }`, registry)})
	repo.Git("tag", "v1")

	dir := fetchtest.Files{
		"local/main.tf": fmt.Sprintf("module \"deep\" { source = %q }\noutput \"out\" { value = module.deep.out }", archive+"//*/leaf"),
		"json.tf.json":  `{"module": {"json": {"source": "./${var.folder}"}}}`,
		"main.tf": fmt.Sprintf(`
		variable "ref" {}
		variable "folder" { default = "local" }
		locals { repository = "git::%s" }
		module "git" {
		  source = "${local.repository}//entry?ref=${var.ref}"
		  count  = 2
		  wanted = "~> 1.0"
		}
		module "local" { source = "./local" }
		module "page" { source = %q }
		module "absolute" { source = %q }
		output "out" { value = join(" ", [module.git[1].out, module.local.out, module.json.out, module.page.out, module.absolute.out]) }`,
			repo.URL, s.Refer("/page", archive+"//top")+"//leaf", fetchtest.Files{"main.tf": plain}.Write(t, t.TempDir())),
	}.Write(t, t.TempDir())

	p, err := packAndEvaluate(t, s, dir, "ref=v1")
	if err != nil {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 3 {
		t.Errorf("the user's folder now holds %v", entries)
	}
	again, err := packAndEvaluate(t, s, dir, "ref=v1")
	if err != nil || again.bundle.Digest() != p.bundle.Digest() {
		t.Errorf("a second Pack gave another bundle: %v", err)
	}

	var output []byte
	for _, args := range [][]string{{"init"}, {"apply", "-auto-approve"}, {"output", "-json", "out"}} {
		tofu := exec.Command(testenv.Program(t, "tofu"), args...)
		tofu.Dir, tofu.Env = dir, append(s.Environ(), "SSL_CERT_FILE="+s.CertificateFile, "CHECKPOINT_DISABLE=1", "TF_VAR_ref=v1")
		if output, err = tofu.CombinedOutput(); err != nil {
			t.Fatalf("tofu %s: %v\n%s", args[0], err, output)
		}
	}
	var want string
	if err := json.Unmarshal(output, &want); err != nil || p.out != want {
		t.Errorf("%v\nreeve: %s\ntofu:  %s", err, p.out, want)
	}
	// What `tofu init` has left in the folder changes nothing.
	if after, err := packAndEvaluate(t, s, dir, "ref=v1"); err != nil || after.bundle.Digest() != p.bundle.Digest() {
		t.Errorf("after tofu, Pack gave another bundle: %v", err)
	}
}

func TestPackRefusesCalls(t *testing.T) {
	t.Parallel()
	s := fetchtest.NewServer(t)
	serve := func(name, main string) string {
		return fmt.Sprintf(`module "m" { source = %q }`, s.Serve(name, fetchtest.Files{"main.tf": main}.Zip(t)))
	}
	call := func(source string) string { return "module \"m\" {\nsource = " + source + "\n}\n" }
	for main, want := range map[string]string{
		call("\"./child\"\nversion = \"1.0\""):    "main.tf:3:1: Version on a local module",
		call(`"gcs::https://corp.example/m.zip"`): `main.tf:2:10: Cannot fetch module "m": Reeve does not support gcs`,
		call(`"child"`):                   "a local path starts with ./",
		call(`""`):                        "this is not a module source",
		call(`["./child"]`):               "It must be a string",
		call(`"./none"`):                  "There is no .tf file in none",
		call(`"./"`):                      "may not call itself",
		call(`var.nope`):                  "main.tf:2:10: Unknown variable",
		call(`terraform_data.a.id`):       "It must be known before anything is deployed",
		call(`"./${timestamp()}"`):        `no function named "timestamp"`,
		call(`var.v`) + `variable "v" {}`: "variables that have a value",
		call(`local.a`) + "locals {\na = local.b\nb = local.a\n}":                           "It must be known",
		call(`"./${var.v}"`) + "variable \"v\" {\ndefault = \"child\"\nsensitive = true\n}": "must not be sensitive",

		serve("/out.zip", call(`"../../../child"`)):         ".terraform/modules/m/main.tf:2:10: Module path leaves its package",
		serve("/self.zip", call(`"`+s.URL+`/self.zip"`)):    "may not call itself",
		serve("/broken.zip", `resource {`):                  ".terraform/modules/m/main.tf:1:",
		call(`"` + s.URL + `/none.zip"`):                    "404 Not Found",
		call(`"./hiding"`):                                  `"more.tf" hides hiding/more.tf`,
		call(`"./hidden"`):                                  `"hidden/" hides hidden`,
		`output "out" { value = fileexists("secret.pem") }`: `"*.pem" hides secret.pem`,
	} {
		dir := fetchtest.Files{
			"main.tf": main, "child/main.tf": "", "hiding/main.tf": "", "hiding/more.tf": "", "hidden/main.tf": "", "secret.pem": "",
			".terraformignore": "more.tf\nhidden/\n*.pem",
		}.Write(t, t.TempDir())
		if _, err := packAndEvaluate(t, s, dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n  got  %v\n  want %s", main, err, want)
		}
	}

	dir := fetchtest.Files{"main.tf": call(`var.v`) + `variable "v" { default = "` + s.URL + `/default.zip" }`}.Write(t, t.TempDir())
	s.Requests()
	if _, err := packAndEvaluate(t, s, dir, "w=1"); err == nil || !strings.Contains(err.Error(), `no variable "w"`) || len(s.Requests()) > 0 {
		t.Errorf("with a misspelt variable: %v", err)
	}
	_, err := config.NewLoader().Load(bundle.FromFiles(".", map[string]string{"main.tf": call(`"` + s.URL + `/out.zip"`)}))
	if err == nil || !strings.Contains(err.Error(), "Module is not in the release") {
		t.Errorf("a bundle that Pack did not make: %v", err)
	}
}

func TestFileFunctionsOutsideTheRoot(t *testing.T) {
	t.Parallel()
	s := fetchtest.NewServer(t)
	const unknown = "could not be worked out"
	for _, c := range []struct{ expr, want, lacks string }{
		{`file("../conf/${var.stage}.txt")`, "for prod", "conf/dev.txt"},
		{`file(local.paths.fixed)`, "for dev", "conf/prod.txt"},
		{`file(file("../pointer"))`, "for dev", "conf/prod.txt"},
		{`fileexists("../conf/${var.stage}.txt")`, "true", ""},
		{`fileexists("../conf/${var.stage}.json")`, "false", "conf/prod.txt"},
		{`join(" ", [for f in fileset("..", "conf/*.txt") : file("../${f}")])`, "for dev for prod", "pointer"},
		{`length(fileset("../none", "*"))`, "0", ""},
		{`one(fileset("../conf", "*.tfvars"))`, "a.tfvars", ""},
		{`module.m.found`, "true false", ""},
		{`[for n in ["dev"] : fileexists("../conf/${n}.txt")][0]`, unknown, ""},
		// The bundle has a part of this folder, which must not pass for all of it.
		{`[for d in ["conf"] : "${file("../conf/dev.txt")}${length(fileset("../${d}", "*"))}"][0]`, unknown, ""},
	} {
		top := fetchtest.Files{
			"conf/prod.txt": "for prod", "conf/dev.txt": "for dev", "conf/a.tfvars": "", "pointer": "../conf/dev.txt",
			"common/main.tf": `output "found" { value = join(" ", [for n in ["main.tf", "none"] : fileexists("${path.module}/${n}")]) }`,
			"root/main.tf": `
			variable "stage" { default = "dev" }
			locals { paths = { fixed = "../conf/dev.txt", late = terraform.workspace } }
			module "m" { source = "../common" }
			output "out" { value = tostring(` + c.expr + `) }`,
		}.Write(t, t.TempDir())
		p, err := packAndEvaluate(t, s, filepath.Join(top, "root"), "stage=prod")
		if c.want == unknown && err != nil && strings.Contains(err.Error(), unknown) {
			continue
		}
		if err != nil || p.out != c.want {
			t.Errorf("%s gave %q, %v; want %s", c.expr, p.out, err, c.want)
		} else if slices.ContainsFunc(p.bundle.Manifest.Files, func(f model.File) bool { return f.Path == c.lacks }) {
			t.Errorf("%s took in %s", c.expr, c.lacks)
		}
	}
}
