package eval_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/encoding/unicode"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/language/pack"
	"github.com/reeve/reeve/internal/model"
)

const upstream = `
resource "x_t" "a" {
  for_each = toset(["p", "q"])
  name     = each.key
}
resource "x_t" "n" {
  count = 2
  name  = count.index
}
locals {
  plain    = x_t.a
  mapped   = { for k, v in local.plain : k => v.id }
  filtered = { for k, v in x_t.a : k => v.id if k != "q" }
  by_value = { for k, v in x_t.a : k => v.id if v.id != "" }
  listed   = { for k in ["p", "q"] : k => x_t.a[k].id }
  rekeyed  = { for k, v in x_t.a : upper(k) => v.id }
}
module "one" {
  source = "./child"
  ids    = local.mapped
}
module "many" {
  source   = "./child"
  for_each = x_t.a
  ids      = { z = each.value.id }
}
`

const child = `
variable "ids" { type = map(string) }
resource "x_t" "c" {
  for_each = var.ids
  name     = each.value
}
output "ids" { value = { for k, c in x_t.c : k => c.id } }
output "constant" { value = "c" }
`

func TestDependenciesArePerInstance(t *testing.T) {
	for body, want := range map[string]string{
		`name = x_t.a[each.key].id`:                               `x_t.a["p"]`,
		`name = x_t.a["q"].id`:                                    `x_t.a["q"]`,
		`name = x_t.n[length(each.key) - 1].id`:                   `x_t.n[0]`,
		`name = "${x_t.a[each.key].id}${x_t.a["q"].id}"`:          `x_t.a["p"] x_t.a["q"]`,
		`name = local.plain[each.key].id`:                         `x_t.a["p"]`,
		`name = local.mapped[each.key]`:                           `x_t.a["p"]`,
		`name = local.mapped.q`:                                   `x_t.a["q"]`,
		`name = local.filtered[each.key]`:                         `x_t.a["p"]`,
		`name = try(local.filtered["q"], "none")`:                 ``,
		`name = local.listed[each.key]`:                           `x_t.a["p"]`,
		`name = module.one.ids[each.key]`:                         `module.one.x_t.c["p"]`,
		`name = module.one.constant`:                              ``,
		`name = module.many[each.key].ids["z"]`:                   `module.many["p"].x_t.c["z"] x_t.a["p"]`,
		`name = local.by_value[each.key]`:                         `x_t.a[*]`,
		`name = local.rekeyed["P"]`:                               `x_t.a[*]`,
		`name = join("", x_t.n[*].id)`:                            `x_t.n[*]`,
		`name = join("", [for k in ["p"] : x_t.a[k].id])`:         `x_t.a[*]`,
		`name = join("", [for m in module.many : m.constant])`:    `module.many[*] module.many[*].x_t.c[*] x_t.a[*]`,
		"name = \"n\"\ndepends_on = [x_t.a[each.key], x_t.n]":     `x_t.a["p"] x_t.n[*]`,
		"name = \"n\"\ndepends_on = [module.one]":                 `module.one module.one.x_t.c[*]`,
		"name = \"n\"\nreeve { subscribe = [x_t.a[each.key]] }\n": `x_t.a["p"]`,
	} {
		t.Run(body, func(t *testing.T) {
			source := upstream + "resource \"x_t\" \"b\" {\nfor_each = toset([\"p\"])\n" + body + "\n}\n"
			e := evaluateFiles(t, map[string]string{"main.tf": source, "child/main.tf": child}, nil)
			if got := fmt.Sprint(e.instance(`x_t.b["p"]`).Needs); got != "["+want+"]" {
				t.Errorf("it needs %s, not [%s]", got, want)
			}
			// The tie holds through the module's variable too.
			if got := fmt.Sprint(e.instance(`module.one.x_t.c["q"]`).Needs); got != `[x_t.a["q"]]` {
				t.Errorf("the module's instance needs %s", got)
			}
		})
	}
}

func TestOnlyWhatReadsAChangeIsEvaluated(t *testing.T) {
	source := `
		variable "values" { type = map(string) }
		resource "x_t" "a" {
			for_each = var.values
			name     = each.value
		}
		resource "x_t" "b" {
			for_each = x_t.a
			name     = "${each.value.id} ${var.values[each.key]}"
		}
		resource "x_t" "all" { name = join(",", [for a in x_t.a : a.id]) }
	`
	values := map[string]cty.Value{}
	for i := range 100 {
		values[fmt.Sprintf("k%02d", i)] = cty.StringVal("v")
	}
	variables := func() map[string]cty.Value { return map[string]cty.Value{"values": cty.MapVal(values)} }
	e := evaluateFiles(t, evaltest.MainFile(source), variables())
	for i := range 99 {
		if n := e.deploy(model.Address(fmt.Sprintf(`x_t.a["k%02d"]`, i)), "id"); n != 1 {
			t.Fatalf("result %d had %d instances evaluated", i, n)
		}
	}
	if n := e.deploy(`x_t.a["k99"]`, "id"); n != 2 || !e.instance("x_t.all").Known {
		t.Errorf("the last result had %d instances evaluated", n)
	}
	if n := e.release(evaltest.MainFile("# moved down\n"+source), evaltest.Inputs(variables())); n != 0 {
		t.Errorf("a comment had %d instances evaluated", n)
	}
	values["k07"] = cty.StringVal("new")
	if n := e.release(evaltest.MainFile(source), evaltest.Inputs(variables())); n != 2 || e.argument(`x_t.b["k07"]`, "name") != "id new" {
		t.Errorf("one value had %d instances evaluated", n)
	}
}

func TestALateErrorTouchesOnlyItsReaders(t *testing.T) {
	source := upstream + `resource "x_t" "b" {
		for_each = x_t.a
		name     = tonumber(each.value.id)
	}`
	files := map[string]string{"main.tf": source, "child/main.tf": child}
	e := evaluateFiles(t, files, nil)
	e.deploy(`x_t.a["p"]`, "7")
	e.deploy(`x_t.a["q"]`, "seven")
	if got := e.instance(`x_t.b["q"]`).Err; !strings.HasPrefix(got, "main.tf:29:") || !e.instance(`x_t.b["p"]`).Known {
		t.Errorf("the error is %q", got)
	}
	files["main.tf"] = "\n" + source
	if e.release(files, evaltest.Inputs(nil)); !strings.HasPrefix(e.instance(`x_t.b["q"]`).Err, "main.tf:30:") {
		t.Errorf("the error did not move with its line: %q", e.instance(`x_t.b["q"]`).Err)
	}
}

func TestRandomFunctionsAreFixedPerReleaseSiteAndInstance(t *testing.T) {
	files := evaltest.MainFile(`resource "x_t" "a" {
		count = 2
		name  = uuid()
		value = "${uuid()} ${uuid()} ${x_t.b.id}"
		tags  = { at = timestamp() }
	}
	resource "x_t" "b" { name = "b" }`)
	draw := func(e *evaluation) (ids []string) {
		e.deploy("x_t.b", "b")
		for _, address := range []model.Address{"x_t.a[0]", "x_t.a[1]"} {
			ids = append(ids, e.argument(address, "name"))
			ids = append(ids, strings.Fields(e.argument(address, "value"))[:2]...)
		}
		return ids
	}
	e := evaluateFiles(t, files, nil)
	first := draw(e)
	if len(slices.Compact(slices.Sorted(slices.Values(first)))) != 6 {
		t.Errorf("some are alike: %v", first)
	}
	if again := draw(evaluateFiles(t, files, nil)); !slices.Equal(first, again) {
		t.Errorf("another evaluator drew %v, not %v", again, first)
	}
	if got := e.argument("x_t.a[0]", "tags"); got != `{"at":"2001-09-09T01:46:40Z"}` {
		t.Errorf("the time is %s", got)
	}
	inputs := evaltest.Inputs(nil)
	inputs.Release.Seed = []byte("another")
	if e.release(files, inputs); draw(e)[0] == first[0] {
		t.Error("the next release drew the same")
	}
}

func TestEverySpellingGivesTheSameValue(t *testing.T) {
	const native = `
variable "ports" { default = [80, 443] }
resource "x_t" "a" {
  name  = <<-EOT
    one
    two
  EOT
  value = "cr\r"
  dynamic "rule" {
    for_each = var.ports
    content { port = rule.value }
  }
  routes = [{ to = "t", via = null }]
}`
	want := evaluateFiles(t, evaltest.MainFile(native), nil)
	if got := want.argument("x_t.a", "name") + want.argument("x_t.a", "value"); got != `one\ntwo\ncr\r` {
		t.Fatalf("the text is %s", got)
	}
	for name, files := range map[string]map[string]string{
		"CRLF":     evaltest.MainFile(strings.ReplaceAll(native, "\n", "\r\n")),
		"BOM":      evaltest.MainFile("\ufeff" + native),
		"UTF-16LE": evaltest.MainFile(inUTF16(t, unicode.LittleEndian, native)),
		"UTF-16BE": evaltest.MainFile(inUTF16(t, unicode.BigEndian, native)),
		"tofu":     {"main.tofu": native, "main.tf": "hidden by main.tofu"},
		"blocks":   evaltest.MainFile(strings.Replace(native, `routes = [{ to = "t", via = null }]`, `routes { to = "t" }`, 1)),
		"override": {"override.tf": native, "main.tf": `
			variable "ports" { default = [] }
			resource "x_t" "a" {
				name = x_t.gone.id
				rule { port = 1 }
			}`},
		"JSON": {"main.tf.json": `{"variable": {"ports": {"default": [80, 443]}}, "resource": {"x_t": {"a": {
			"//": "${a comment}", "name": "one\ntwo\n", "value": "cr\r", "routes": [{"to": "t", "via": null}],
			"dynamic": {"rule": {"for_each": "${var.ports}", "iterator": "it", "content": {"port": "${it.value}"}}}}}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			if got := evaluateFiles(t, files, nil); got.instance("x_t.a").Inputs != want.instance("x_t.a").Inputs {
				t.Errorf("it has the rules %s and the routes %s", got.argument("x_t.a", "rule"), got.argument("x_t.a", "routes"))
			}
		})
	}
}

func TestEverydayIdioms(t *testing.T) {
	e := evaluateFiles(t, map[string]string{"child/main.tf": `output "o" { value = 1 }`, "main.tf": `
		locals { ports = { http = "80", ssh = "22" } }
		module "m" { source = "./child" }
		resource "x_t" "optional" {
			count      = 0
			name       = "optional"
			depends_on = [x_t.first]
		}
		resource "x_t" "first" { name = "first" }
		resource "x_t" "a" {
			name       = try(module.m.missing, "fallback")
			depends_on = [x_t.optional[0]]
			dynamic "rule" {
				for_each = [{ name = "ssh" }]
				content { port = try(local.ports[try(rule.value.name, "http")], "0") }
			}
		}`}, nil)
	got := fmt.Sprint(e.argument("x_t.a", "name"), e.argument("x_t.a", "rule"), e.instance("x_t.a").Needs)
	if got != `fallback[{"port":"22"}][x_t.first x_t.optional[*]]` {
		t.Errorf("got %s", got)
	}
}

func TestIgnoredChangesAreNoInputs(t *testing.T) {
	inputs := func(tags string) model.Digest {
		return evaluateFiles(t, evaltest.MainFile(`resource "x_t" "a" {
			name = "a"
			tags = `+tags+`
			lifecycle { ignore_changes = [tags["owner"]] }
		}`), nil).instance("x_t.a").Inputs
	}
	if base := inputs(`{ team = "t" }`); base != inputs(`{ team = "t", owner = "o" }`) || base == inputs(`{ team = "u" }`) {
		t.Error("only the owner should be ignored")
	}
}

func TestProvidersAreInheritedAndPassed(t *testing.T) {
	e := evaluateFiles(t, map[string]string{
		"main.tf": `
			provider "x" { region = "east" }
			provider "x" {
				alias  = "west"
				region = x_t.a.id
			}
			resource "x_t" "a" { name = "a" }
			module "inherits" { source = "./child" }
			module "given" {
				source    = "./child"
				providers = { x = x.west }
				reeve { agent = "web-1" }
			}`,
		"child/main.tf": `resource "x_t" "c" { name = path.module }`,
	}, nil)
	if i := e.instance("module.inherits.x_t.c"); i.Provider.Name != "hashicorp/x" || !i.Known || i.Agent != "default" {
		t.Errorf("%+v", i)
	}
	if i := e.instance("module.given.x_t.c"); i.Known || fmt.Sprint(i.Needs) != "[x_t.a]" {
		t.Errorf("%+v", i)
	}
	e.deploy("x_t.a", "west")
	if i := e.instance("module.given.x_t.c"); i.Provider.Name != "hashicorp/x.west" || !i.Known || i.Agent != "web-1" {
		t.Errorf("%+v", i)
	}
}

func inUTF16(t *testing.T, order unicode.Endianness, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestFileFunctionsSeeExactBytes(t *testing.T) {
	source := inUTF16(t, unicode.LittleEndian, `resource "x_t" "a" {
		name  = filesha256("main.tf")
		value = "${filebase64("wide")} ${base64encode(file("marked"))}"
	}`)
	e := evaluateFiles(t, map[string]string{"main.tf": source, "wide": "\xff\xfea\x00", "marked": "\ufeffa\r\n"}, nil)
	if got, want := e.argument("x_t.a", "name"), fmt.Sprintf("%x", sha256.Sum256([]byte(source))); got != want {
		t.Errorf("the hash of main.tf is %s, not %s", got, want)
	}
	if got := e.argument("x_t.a", "value"); got != "//5hAA== 77u/YQ0K" {
		t.Errorf("the files hold %s", got)
	}
}

func TestAModuleMayBeGivenItsOwnOutput(t *testing.T) {
	e := evaluateFiles(t, map[string]string{
		"main.tf": "module \"m\" {\nsource = \"./child\"\nin = module.m.out\n}",
		"child/main.tf": `variable "in" {}
			output "out" { value = "o" }
			resource "x_t" "a" { name = var.in }`,
	}, nil)
	if got := e.argument("module.m.x_t.a", "name"); got != "o" {
		t.Errorf("got %s", got)
	}
}

func TestABodyKeepsWhatItsSchemaCallsSensitive(t *testing.T) {
	secret := &model.Attribute{Type: cty.String, Optional: true, Sensitive: true}
	inputs := evaltest.Inputs(nil)
	inputs.Builds["hashicorp/x"].Schema.Resources["x_vault"] = &model.Schema{Block: &model.Block{Attributes: map[string]*model.Attribute{
		"token": secret,
		"users": {Optional: true, Nested: &model.Nested{Nesting: model.NestList, Attributes: map[string]*model.Attribute{"password": secret}}},
	}}}
	for body, want := range map[string][]model.Path{
		`token = "a"`:                  {{"token"}},
		`users = [{ password = "a" }]`: {{"token"}, {"users", "0", "password"}},
	} {
		e := eval.NewEvaluator(func(model.Address) eval.ResourceState { return eval.ResourceState{} })
		e.SetRelease(evaltest.Load(t, evaltest.MainFile(`resource "x_vault" "a" { `+body+` }`)), inputs)
		if got := e.Changes().Instances[0]; !reflect.DeepEqual(got.Config.Sensitive, want) {
			t.Errorf("%s gives %+v, want the sensitive paths %v", body, got, want)
		}
	}
}

func TestAConfigurationKnowsItsFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "site")
	for name, content := range map[string]string{"../above.txt": "above", "here.txt": "here", "main.tf": `
		resource "x_t" "a" {
			name  = "${basename(path.cwd)} ${file("${path.cwd}/here.txt")} ${file(abspath("../above.txt"))}"
			value = abspath("${path.module}/out")
		}`} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	_, cfg, err := pack.Folder(t.Context(), dir, pack.Options{})
	if err != nil {
		t.Fatal(err)
	}
	e := evaluateFiles(t, evaltest.MainFile(""), nil)
	e.SetRelease(cfg, evaltest.Inputs(nil))
	e.flush()
	if name, value := e.argument("x_t.a", "name"), e.argument("x_t.a", "value"); name != "site here above" || value != dir+"/out" {
		t.Errorf("got %q and %q", name, value)
	}
}

func TestATrialEvaluatesOnlyWhatDiffers(t *testing.T) {
	trial, files := eval.NewTrial(), evaltest.ManyBlocks(20)
	trial.Run(evaltest.Load(t, files), evaltest.Inputs(nil))
	files["main.tf"] = strings.Replace(files["main.tf"], `"text 7"`, `"a longer text"`, 1)
	instances, problems := trial.Run(evaltest.Load(t, files), evaltest.Inputs(nil))
	if got := trial.Evaluations(); got != 21 || len(instances) != 20 || len(problems) > 0 {
		t.Errorf("%d instances were evaluated, want 20 and then 1; it found %d, and %v", got, len(instances), problems)
	}
}
