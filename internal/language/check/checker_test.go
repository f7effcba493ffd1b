package check

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model/limit/limittest"
)

// variants holds, for each part of a release, the ways to write it. The first ones go together.
var variants = [][]string{
	{`locals { m = { a = "1", b = "2" } }`, `locals { m = { a = "1", c = "3" } }`, `locals { m = { a = "1", b = "1" } }`, `locals { m = {} }`, `locals { m = ["a"] }`},
	{"resource \"host_file\" \"f\" {\nfor_each = local.m\npath = \"/${each.value}\"\ncontent = file(\"text\")\n}", "resource \"host_file\" \"f\" {\nfor_each = local.m\npath = \"/f/${each.key}\"\ncontent = \"\"\n}"},
	{"", "resource \"host_file\" \"g\" {\npath = \"/3\"\ncontent = \"\"\n}", "\n\n# only lines move"},
	{"resource \"x_t\" \"a\" {\ncount = var.n\nname = \"a\"\n}", "resource \"x_t\" \"a\" {\ncount = var.n\nname = local.m.b\n}", "resource \"x_t\" \"a\" {\ncount = 0\nnamez = 1\n}"},
	{"variable \"n\" {\nvalidation {\ncondition = var.n != 3\nerror_message = \"three\"\n}\n}", `variable "n" {}`, `variable "n" { type = bool }`},
	{"", `output "o" { value = x_t.a[0].id }`, `output "o" { value = x_t.a[*].key }`, `output "o" { value = jsondecode(file("text")) }`},
	{"", "moved {\nfrom = x_t.a[1]\nto = x_t.a[0]\n}", "import {\nto = x_t.a[1]\nid = \"i\"\n}", "terraform {\nbackend \"s3\" {}\n}"},
	{"", "module \"m\" {\nsource = \"./m\"\ncount = var.n\nv = \"x\"\n}", "module \"m\" {\nsource = \"./m\"\nfor_each = local.m\nv = each.value\n}"},
	{"variable \"v\" {}\nresource \"x_t\" \"in\" { name = var.v }", "variable \"v\" { type = number }", "variable \"v\" {}\nresource \"host_directory\" \"d\" { path = \"/${var.v}\" }"},
	{"1", "not JSON"},
	{"2", "0", "1", "3", "9"},
	{"the same schema", "a schema without the type"},
}

func TestACheckerAnswersAsACheckFromNothing(t *testing.T) {
	limittest.Set(t, "instances=12")
	var checker Checker[int]
	random, chosen := rand.New(rand.NewPCG(1, 2)), make([]int, len(variants))
	accepted, refused := 0, 0
	for release := range 500 {
		part := random.IntN(len(variants))
		before := chosen[part]
		chosen[part] = random.IntN(len(variants[part]))
		var texts []string
		for i, choice := range chosen {
			texts = append(texts, variants[i][choice])
		}
		root, rest := strings.Join(texts[:8], "\n"), texts[8:]
		cfg := evaltest.Load(t, map[string]string{"main.tf": root, "m/main.tf": rest[0], "text": rest[1]})
		inputs := evaltest.Inputs(map[string]cty.Value{"n": cty.MustParseNumberVal(rest[2])})
		inputs.Release.Number = release
		if build := inputs.Builds["hashicorp/x"]; chosen[len(chosen)-1] == 1 {
			build.Build, build.Schema.Resources = "another", nil
			inputs.Builds["hashicorp/x"] = build
		}

		want, wantErr := Release(cfg, inputs)
		got, err := checker.Check(0, cfg, inputs)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
			t.Fatalf("release %d, %q:\ngot  %v, %v\nwant %v, %v", release, texts, got, err, want, wantErr)
		}
		if err == nil {
			accepted++
		} else {
			refused++
			chosen[part] = before
		}
	}
	if accepted < 100 || refused < 50 {
		t.Errorf("%d releases were accepted and %d refused, which tests too little", accepted, refused)
	}
}

func TestACheckerKeepsOneTrialForEachSeriesAndFewInAll(t *testing.T) {
	var checker Checker[int]
	files := evaltest.ManyBlocks(20)
	check := func(series int) {
		t.Helper()
		cfg, err := config.NewLoader().Load(bundle.FromFiles(".", files))
		if err == nil {
			_, err = checker.Check(series, cfg, evaltest.Inputs(nil))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	check(0)
	first := checker.kept[0].trial
	check(1)
	files["main.tf"] = strings.Replace(files["main.tf"], `"text 7"`, `"a longer text"`, 1)
	check(0)
	if checker.kept[0].trial != first {
		t.Error("the next release of a series was evaluated from nothing")
	}
	files = evaltest.ManyBlocks(1)
	for series := range 2 * maxKept {
		check(series)
	}
	if len(checker.kept) != maxKept+1 {
		t.Errorf("%d evaluations are kept", len(checker.kept))
	}
}
