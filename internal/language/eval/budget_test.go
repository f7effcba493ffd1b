package eval_test

import (
	"flag"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit/limittest"
)

var defaultLimits = flag.Bool("default-limits", false, "run TestExcessIsRefused under the default limits, and log what each refusal cost")

// ladder declares local.v0 to local.vN, each made from the one before, which is written as @.
func ladder(first, next string, n int) string {
	var source strings.Builder
	fmt.Fprintf(&source, "locals {\n  v0 = %s\n", first)
	for i := range n {
		fmt.Fprintf(&source, "  v%d = %s\n", i+1, strings.ReplaceAll(next, "@", fmt.Sprint("local.v", i)))
	}
	return source.String() + "}\n"
}

const prelude = "locals {\n  r = range(1000)\n  k = format(\"%1000s\", \"\")\n  s = join(\"\", [for i in range(200) : local.k])\n}\n"

func expressionFile(expr string) map[string]string {
	return evaltest.MainFile(prelude + "locals {\n  x = " + expr + "\n}\n")
}

func with(files map[string]string, name, content string) map[string]string {
	files[name] = content
	return files
}

func jsonFile(source string) map[string]string {
	return with(evaltest.MainFile(prelude), "more.tf.json", source)
}

// tower is n modules, each of which has these blocks. In them @ is the source of the next.
func tower(n int, blocks string) map[string]string {
	files := map[string]string{}
	for i := range n {
		files[strings.Repeat("m/", i)+"main.tf"] = strings.ReplaceAll(blocks, "@", `source = "./m"`)
	}
	return with(files, strings.Repeat("m/", n)+"main.tf", "")
}

func yamlBomb() string {
	text := "a0: &a0 [x, x]\n"
	for i := range 60 {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	return text
}

func TestExcessIsRefused(t *testing.T) {
	deep, long := 12_000, 200
	if *defaultLimits {
		deep, long = 400_000, 50_000
	} else {
		limittest.Set(t, "value-size=1MiB,evaluation-memory=4MiB,instances=300,module-calls=100,reference-depth=100,nesting=50,"+
			"file-tokens=150000,release-tokens=200000")
	}
	repeat := strings.Repeat
	var outputs strings.Builder
	for i := range long {
		fmt.Fprintf(&outputs, "output \"o%d\" { value = local.s }\n", i)
	}
	const cube = "[for a in local.r : [for b in local.r : [for c in local.r : 0]]]"
	const resource = "resource \"x_t\" \"a\" {\nname = \"a\"\n"
	const mixed = `flatten([for a in range(100) : [for b in range(50) : [1, "a", true]]])`
	list := "[" + repeat("0,", 1000) + "]"
	for _, c := range []struct {
		name, limit string
		files       map[string]string
	}{
		{"brackets", "nesting", expressionFile(repeat("[", deep))},
		{"brackets that strings seem to close", "nesting", expressionFile(repeat(`["]",`, deep/2))},
		{"negations", "nesting", expressionFile(repeat("!", deep) + "true")},
		{"negations on lines of their own", "nesting", expressionFile("{for k in [] : k => " + repeat("-\n", deep) + "1}")},
		{"conditionals", "nesting", expressionFile(repeat("true ? 1 : ", deep) + "1")},
		{"sums", "nesting", expressionFile(repeat("1+", deep) + "1")},
		{"splats", "nesting", expressionFile("local.r" + repeat("[*]", deep))},
		{"interpolations", "nesting", expressionFile(repeat(`"${`, deep))},
		{"directives", "nesting", expressionFile(`"` + repeat("%{if true}", deep/2) + `"`)},
		{"blocks", "nesting", evaltest.MainFile(repeat("a {\n", deep))},
		{"JSON", "nesting", jsonFile(repeat(`["]",`, deep/2))},
		{"JSON with a quote that HCL misses", "nesting", jsonFile(`["\u0600",` + "\"\u0600\",\"," + repeat("[", deep) + `"]`)},
		{"a template in JSON", "nesting", jsonFile(`{"locals": {"x": "${` + repeat(`\u0028`, deep) + `"}}`)},
		{"a type in JSON", "nesting", jsonFile(`{"variable": {"x": {"type": "` + repeat("list(", deep) + `"}}}`)},
		{"a template's file", "nesting", with(expressionFile(`try(templatefile("t", {}), "")`), "t", "${"+repeat("(", deep))},
		{"jsondecode", "nesting", with(expressionFile(`jsondecode(file("t"))`), "t", repeat("[", deep))},
		{"yamldecode", "nesting", with(expressionFile(`yamldecode(file("t"))`), "t", repeat(`["]",`, deep/2))},
		{"yamldecode of dashes", "nesting", with(expressionFile(`yamldecode(file("t"))`), "t", repeat("- ", deep))},
		{"a value", "nesting", evaltest.MainFile(ladder("1", "[[[[[[[[[[[[[[[[@]]]]]]]]]]]]]]]]", 80))},
		{"templates within templates", "nesting", with(expressionFile(`templatefile("t", {})`), "t",
			"${"+repeat("upper(", 40)+`templatefile("t", {})`+repeat(")", 40)+"}")},
		{"references", "reference-depth", evaltest.MainFile(ladder("1", "@", long))},

		{"a file", "file-tokens", evaltest.MainFile(repeat(",", 2_000_001))},
		{"a module that is called often", "release-tokens", with(tower(3, "module \"a\" { @ }\nmodule \"b\" { @ }\nmodule \"c\" { @ }\n"),
			"m/m/m/main.tf", "#"+repeat(" a", deep))},
		{"modules within modules", "module-depth", tower(40, "module \"a\" { @ }\n")},
		{"modules that fan out", "module-calls", tower(30, "module \"a\" { @ }\nmodule \"b\" { @ }\n")},
		{"count", "instances", evaltest.MainFile(resource + "count = 1e12\n}")},
		{"counts that multiply", "instances", tower(5, "module \"a\" {\n@\ncount = 100\n}\n")},
		{"instances of a large module", "evaluation-memory", with(tower(1, fmt.Sprintf("module \"a\" {\n@\ncount = %d\n}\n", long)),
			"m/main.tf", ladder("1", "1", 100))},
		{"outputs that repeat a long string", "evaluation-memory", evaltest.MainFile(prelude + outputs.String())},
		{"large instances", "evaluation-memory", evaltest.MainFile(prelude + resource + fmt.Sprintf("count = %d\nvalue = \"${local.s}${count.index}\"\n}", long))},

		{"nested for", "value-size", expressionFile(cube)},
		{"nested for under try", "value-size", expressionFile("try(" + cube + ", {})")},
		{"nested for under can", "value-size", expressionFile("can(" + cube + ")")},
		{"nested for in JSON", "value-size", jsonFile(`{"locals": {"x": ["${` + cube + `}"]}}`)},
		{"nested for in a JSON block", "value-size", jsonFile(`{"resource": {"x_t": {"a": {"name": "${length(` + cube + `)}"}}}}`)},
		{"nested for in a default", "value-size", evaltest.MainFile("variable \"v\" {\ndefault = " + strings.ReplaceAll(cube, "local.r", list) + "\n}")},
		{"nested for of errors", "value-size", expressionFile(strings.Replace(cube, ": 0", ": c.nothing", 1))},
		{"nested for in a template", "value-size", with(expressionFile(`templatefile("t", { r = local.r })`), "t",
			repeat("%{for i in r}", 4)+repeat("text", 500)+repeat("%{endfor}", 4))},
		{"dynamic blocks", "value-size", evaltest.MainFile(prelude + resource + "dynamic \"rule\" {\nfor_each = local.r\ncontent {\nport = local.s\n}\n}\n}")},
		{"a string that doubles", "value-size", evaltest.MainFile(ladder(`"ab"`, `"${@}${@}"`, 60))},
		{"a tuple that doubles", "value-size", evaltest.MainFile(ladder("1", "[@, @]", 60))},
		{"a list that doubles", "value-size", evaltest.MainFile(ladder("[1]", "concat(@, @)", 60))},
		{"a type that doubles", "value-size", evaltest.MainFile(resource + "}\n" + ladder("1", `x_t.a.id == "" ? [@, @] : [@, @]`, 60))},
		{"escapes that double", "value-size", evaltest.MainFile(ladder(`"\\"`, "jsonencode(@)", 60))},
		{"many arguments", "value-size", expressionFile("coalesce(" + repeat("local.s, ", 1000) + ")")},
		{"setproduct", "value-size", expressionFile("setproduct(local.r, local.r, local.r)")},
		{"setproduct, spread", "value-size", expressionFile("setproduct([for i in range(80) : [1, 2]]...)")},
		{"a width", "value-size", expressionFile(`format("%99999999999s", "")`)},
		{"a precision", "value-size", expressionFile(`format("%.999999999f", 1)`)},
		{"a width in a list", "value-size", expressionFile(`formatlist("%900000s", local.r)`)},
		{"an argument that is named often", "value-size", expressionFile(`format(replace(local.k, " ", "%[1]s"), local.s)`)},
		{"indent", "value-size", expressionFile(`indent(1e11, "a\nb")`)},
		{"join", "value-size", expressionFile(`join(local.s, local.r)`)},
		{"replace", "value-size", expressionFile(`replace(local.s, " ", local.s)`)},
		{"replace by a pattern", "value-size", expressionFile(`replace(local.s, "/./", local.s)`)},
		{"regexall", "value-size", expressionFile(`regexall(replace(substr(local.k, 0, 40), " ", "()"), local.s)`)},
		{"aliases", "value-size", with(expressionFile(`yamldecode(file("t"))`), "t", yamlBomb())},
		{"one type for unlike values", "value-size", expressionFile("tolist(" + mixed + ")")},
		{"one type for two results", "value-size", expressionFile("true ? " + mixed + " : []")},
		{"a pattern of files", "evaluation-time", expressionFile(`fileset(".", "` + repeat("{a,b}", 60) + `")`)},

		{"an exponent", "number-digits", expressionFile(`"n${1e600000000}"`)},
		{"an exponent in a key", "number-digits", expressionFile(`local.r[1e600000000]`)},
		{"an exponent in a string", "number-digits", expressionFile(`"1e600000000" + 1`)},
		{"an exponent in an argument", "number-digits", expressionFile(`ceil("1e600000000")`)},
		{"an exponent in a format", "number-digits", expressionFile(`format("%s %d", "", "1e600000000")`)},
		{"an exponent in a variable", "number-digits", evaltest.MainFile("variable \"v\" {\ntype = set(number)\ndefault = [\"1e600000000\"]\n}")},
		{"an exponent in jsondecode", "number-digits", expressionFile(`jsondecode("[1e600000000]")`)},
		{"a number that is squared", "number-digits", evaltest.MainFile(ladder("10", "@ * @", 60))},
		{"digits", "number-digits", expressionFile(repeat("7", 200_000))},
	} {
		t.Run(c.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			start := time.Now()
			err := refusal(c.files, nil)
			runtime.ReadMemStats(&after)
			allocated := (after.TotalAlloc - before.TotalAlloc) >> 20
			if *defaultLimits {
				t.Logf("%v, %d MiB allocated, %d MiB taken from the system so far", time.Since(start), allocated, after.Sys>>20)
				c.limit = "(" + c.limit + "|evaluation-time)" // which may run out first
			} else if allocated > 256 {
				t.Errorf("the refusal allocated %d MiB", allocated)
			}
			wantRefusal(t, err, c.limit)
		})
	}
}

func wantRefusal(t *testing.T, err error, name string) {
	t.Helper()
	want := regexp.MustCompile(`(?m)^\S+:\d+:\d+: .*the limit is ` + name + `=\w+; to raise it, set --limit or REEVE_LIMIT to ` + name + `=`)
	if !errors.Is(err, errors.NotValid) || !want.MatchString(err.Error()) {
		t.Errorf("got %.600v, want a refusal by %s with its place", err, name)
	}
}

func TestEndlessWorkIsStopped(t *testing.T) {
	limittest.Set(t, "evaluation-time=30ms")
	for name, files := range map[string]map[string]string{
		"loops that keep nothing": expressionFile(strings.Repeat("length([for i in local.r : ", 5) + "0" + strings.Repeat("])", 5)),
		"try within try":          expressionFile(strings.Repeat("try(", 60) + "1" + strings.Repeat(")", 60)),
		"a template that renders itself twice": with(expressionFile(`templatefile("t", { n = 60 })`), "t",
			`%{for i in range(min(2, n))}${templatefile("t", { n = n - 1 })}%{endfor}`),
		"matchkeys": expressionFile("[for l in [concat(local.r, local.r, local.r)] : matchkeys(l, l, l)]"),
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, refusal(files, nil), "evaluation-time") })
	}
}

func TestWhatUsersBringIsWithinTheLimits(t *testing.T) {
	var lines, locals strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&lines, "%%{if true}-(%d%%{endif}\n", i)
		fmt.Fprintf(&locals, "  \"k%d\" : !true ? -1 : \"[(\" # {\n", i)
	}
	files := evaltest.MainFile("locals {\n" +
		"many = {\n" + locals.String() + "}\n" +
		`text    = templatefile("t", {})
		commit  = { "12e45678" = "1e999999" }["12e45678"]
		named   = format("%s-%d", local.commit, 1)
		pairs   = length(setproduct(range(100), range(100)))
		garbage = [for i in range(20) : length(format("%500000s", "") == "" ? [] : [i])]
		aliases = yamldecode("base: &b {a: [1, 2]}\none: {<<: *b}\ntwo: *b")
		hash    = parseint(sha512("a"), 16) % 7
	}`)
	limittest.Set(t, "value-size=8MiB") // which the garbage passes many times over
	if err := refusal(with(files, "t", lines.String()), nil); err != nil {
		t.Errorf("%.1000v", err)
	}
}

func TestALimitThatIsPassedLaterFailsOnlyItsReadersAndRemovesNothing(t *testing.T) {
	limittest.Set(t, "value-size=1MiB")
	e := evaluateFiles(t, evaltest.MainFile(`
		resource "x_t" "source" { name = "s" }
		resource "x_t" "other"  { name = "o" }
		resource "x_t" "reader" {
			for_each = toset(try([substr(format("%${x_t.source.id}s", "k"), -1, 1)], []))
			name     = each.key
		}`), nil)
	const reader = model.Address(`x_t.reader["k"]`)
	e.deploy("x_t.source", "1")
	e.instance(reader)

	e.deploy("x_t.source", "99999999999")
	if got := e.instance("x_t.reader[*]").Err; !strings.Contains(got, "main.tf:5:") || !strings.Contains(got, "value-size=1MiB") {
		t.Errorf("the reader's error is %q", got)
	}
	if got := e.instance("x_t.other").Err; got != "" {
		t.Errorf("a bystander failed: %s", got)
	}
	e.deploy("x_t.source", "2")
	if got := e.instance(reader).Err; got != "" {
		t.Errorf("the reader did not recover: %s", got)
	}
}

func TestTheBudgetIsRefunded(t *testing.T) {
	limittest.Set(t, "instances=20,evaluation-memory=64KiB")
	named := func(i int) map[string]string {
		return evaltest.MainFile(fmt.Sprintf("resource \"x_t\" \"r%d\" {\ncount = 20\nname = format(\"%%2000d\", %[1]d)\n}", i))
	}
	e := evaluateFiles(t, named(0), nil)
	for i := 1; i < 6; i++ {
		e.release(named(i), evaltest.Inputs(nil))
		if got := e.instance(model.Address(fmt.Sprintf("x_t.r%d[19]", i))).Err; got != "" {
			t.Fatalf("release %d: %s", i, got)
		}
	}
	e.SetRelease(evaltest.Load(t, nil), evaltest.Inputs(nil))
	e.flush()
	if instances, bytes := e.Charged(); bytes != 0 || instances != 0 {
		t.Errorf("with nothing declared, %d bytes and %d instances are charged", bytes, instances)
	}
}

func TestAProvidersNumberIsCheckedBeforeItIsConverted(t *testing.T) {
	inputs := evaltest.Inputs(nil)
	inputs.Builds["hashicorp/x"].Schema.Resources["x_n"] = &model.Schema{Block: &model.Block{
		Blocks: map[string]*model.NestedBlock{"rule": {Nesting: model.NestSet, Block: &model.Block{
			Attributes: map[string]*model.Attribute{"ports": {Type: cty.Set(cty.Number), Required: true}},
		}}},
	}}
	cfg, err := config.NewLoader().Load(bundle.FromFiles(".", evaltest.MainFile(`resource "x_n" "a" {
		dynamic "rule" {
			for_each = ["1e600000000"]
			content { ports = [rule.value] }
		}
	}`)))
	if err == nil {
		_, err = check.Release(cfg, inputs)
	}
	wantRefusal(t, err, "number-digits")
}

func BenchmarkCheckExpressions(b *testing.B) {
	cfg := evaltest.Load(b, evaltest.MainFile(`
		locals {
			hosts = { for i in range(500) : format("web-%03d", i) => { zone = "z${i % 3}", tags = { index = i, role = "web" } } }
			zones = distinct([for host in local.hosts : host.zone])
		}
		resource "x_t" "a" {
			for_each = local.hosts
			name     = "${each.key}.${each.value.zone}"
			value    = each.value.zone == "z0" ? jsonencode(each.value) : join(",", local.zones)
			tags     = merge(each.value.tags, { name = upper(each.key) })
		}`))
	for b.Loop() {
		if _, err := check.Release(cfg, evaltest.Inputs(nil)); err != nil {
			b.Fatal(err)
		}
	}
}
