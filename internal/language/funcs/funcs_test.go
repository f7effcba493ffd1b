package funcs_test

import (
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/crypto/bcrypt"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/funcs"
)

var release = funcs.Env{
	Files: bundle.FromFiles("stacks/web", map[string]string{
		"stacks/web/a.txt":      "a",
		"stacks/web/ids.tftpl":  `${uuid()} ${core::uuid()} ${templatestring("$${bcrypt(p, 4)}", { p = "a" })}`,
		"stacks/web/bad.tftpl":  "one\n  ${v.nothing}",
		"stacks/web/loop.tftpl": `${templatefile("loop.tftpl", {})}`,
	}).FS(),
	Root: "stacks/web",
	Now:  time.Date(2030, 1, 2, 4, 4, 5, 999, time.FixedZone("", 3600)),
}

// seeded evaluates a string with the randomness that follows from seed.
func seeded(t *testing.T, seed, source string) string {
	t.Helper()
	draws := 0
	next := func() [32]byte {
		draws++
		return sha256.Sum256(fmt.Append(nil, seed, draws))
	}
	table := funcs.Table(release)
	for name := range table {
		if f, ok := release.Seeded(name, next); ok {
			table[name] = f
		}
	}
	v, diags := evaluate(t, table, source)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return v.AsString()
}

func TestRandomnessFollowsFromTheSeed(t *testing.T) {
	for _, source := range []string{
		`uuid()`, `core::uuid()`, `bcrypt("a", 4)`, `templatefile("ids.tftpl", {})`, `core::templatestring("$${uuid()}", {})`,
	} {
		first := seeded(t, "one", source)
		if again := seeded(t, "one", source); again != first {
			t.Errorf("%s gave %q and then %q", source, first, again)
		}
		if seeded(t, "two", source) == first {
			t.Errorf("%s gave %q for two seeds", source, first)
		}
		if v, diags := evaluate(t, funcs.Table(release), source); diags.HasErrors() || v.IsKnown() {
			t.Errorf("%s without a seed gave %#v, %v", source, v, diags)
		}
	}
	ids := strings.Fields(seeded(t, "one", `templatefile("ids.tftpl", {})`))
	version4 := regexp.MustCompile(`^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$`)
	if ids[0] == ids[1] || !version4.MatchString(ids[0]) {
		t.Errorf("a template's two UUIDs are %q", ids[:2])
	}
}

func TestBcryptHashesVerify(t *testing.T) {
	for _, c := range []struct {
		password, costArg string
		cost              int
	}{{"", ", 4", 4}, {"pässword", ", 5", 5}, {strings.Repeat("x", 72), ", 4", 4}, {"a", "", 10}, {"a", ", 1", 10}} {
		hash := []byte(seeded(t, "seed", fmt.Sprintf("bcrypt(%q%s)", c.password, c.costArg)))
		if err := bcrypt.CompareHashAndPassword(hash, []byte(c.password)); err != nil {
			t.Errorf("%s for %q: %v", hash, c.password, err)
		}
		if cost, _ := bcrypt.Cost(hash); cost != c.cost {
			t.Errorf("%s has cost %d, want %d", hash, cost, c.cost)
		}
	}
}

// These are the results that OpenTofu takes from its machine, or gets wrong.
func TestResultsOfReeveAlone(t *testing.T) {
	for source, want := range map[string]string{
		`timestamp()`:                   "2030-01-02T03:04:05Z",
		`plantimestamp()`:               "2030-01-02T03:04:05Z",
		`abspath("./b/../a.txt")`:       "a.txt",
		`file("${abspath(".")}/a.txt")`: "a",
		`file("../web/a.txt")`:          "a",

		`join(" ", cidrsubnets("0.0.0.0/0", 1, 1))`:                    "0.0.0.0/1 128.0.0.0/1",
		`nonsensitive(templatestring("$${a}!", sensitive({ a = 1 })))`: "1!",
	} {
		if got := seeded(t, "", source); got != want {
			t.Errorf("%s gave %q, want %q", source, got, want)
		}
	}
}

func TestErrorsSayWhatIsWrong(t *testing.T) {
	table := funcs.Table(release)
	for source, want := range map[string]string{
		`file("funcs_test.go")`:                    `the release has no file "funcs_test.go", and only the release's own files can be read`,
		`file("../../../a.txt")`:                   `the release has no file "../../../a.txt"`,
		`file("/stacks/web/a.txt")`:                `"/stacks/web/a.txt" is outside the release`,
		`fileexists("/a.txt")`:                     `is outside the release`,
		`fileexists("~/a.txt")`:                    `is outside the release`,
		`fileexists("../db/a.txt")`:                `cannot tell whether "../db/a.txt" exists`,
		`fileset("..", "*/a.txt")`:                 `could not be worked out`,
		`fileset("/stacks", "*")`:                  `is outside the release`,
		`fileset("../db", "*")`:                    `the release has no folder in which to look for "*" from "../db"`,
		`fileset(".", "../../../**")`:              `the release has no folder`,
		`pathexpand("~/.ssh")`:                     `~ cannot be expanded`,
		`templatefile("bad.tftpl", {})`:            `bad.tftpl:2:5: Missing template variable: The vars argument has no key "v".`,
		`templatefile("bad.tftpl", { v = {} })`:    `bad.tftpl:2:6: Unsupported attribute: This object does not have an attribute named "nothing".`,
		`templatefile("loop.tftpl", {})`:           `Call to function "templatefile" failed: templates are nested too deeply`,
		`lookup({ a = sensitive(1) }, "b")`:        `no element with the key "b"`,
		`bcrypt("a", 31)`:                          `at most 18`,
		`bcrypt("a", 4, 4)`:                        `at most one cost`,
		`bcrypt(format("%73s", ""))`:               `at most 72 bytes`,
		`log(-1, 2)`:                               `there is no result for these arguments`,
		`cidrsubnets("10.0.0.0/8", 1, 1, 1)`:       `10.0.0.0/8 has no room for a /9 subnet after 10.128.0.0/9`,
		`parseint(sensitive("x"), 10)`:             `Invalid value for "number" parameter: the reason is not shown`,
		`templatefile("bad.tftpl", sensitive({}))`: `has no key "v"`,
		`templatestring(sensitive("\n$${a}"), {})`: `(sensitive value):2:3: Missing template variable`,
	} {
		_, diags := evaluate(t, table, source)
		if got := details(diags); !strings.Contains(got, want) || len(got) > 400 {
			t.Errorf("%s\n  failed with: %s\n  want: %s", source, got, want)
		}
	}
}

func TestFilesetTakesTheRootLiterally(t *testing.T) {
	for _, root := range []string{".", "web [old]", "a/{b,c}/*?"} {
		files := bundle.FromFiles(root, map[string]string{path.Join(root, "a.txt"): "", path.Join(root, "sub/b.txt"): ""})
		table := funcs.Table(funcs.Env{Files: files.FS(), Root: root})
		v, diags := evaluate(t, table, `join(" ", fileset(".", "**/*.txt"), fileset("sub", "b.txt"), fileset(".", "{a,z}.txt"))`)
		if diags.HasErrors() || v.AsString() != "a.txt sub/b.txt b.txt a.txt" {
			t.Errorf("%s: got %#v, %v", root, v, diags)
		}
	}
}

func TestNoFiles(t *testing.T) {
	v, diags := evaluate(t, funcs.Table(funcs.Env{}), `fileexists("a") || can(file("a")) || length(fileset(".", "**")) > 0`)
	if diags.HasErrors() || !v.RawEquals(cty.False) {
		t.Errorf("got %#v, %v", v, diags)
	}
}

func TestErrorsQuoteNoSecretAndShowNoStack(t *testing.T) {
	_, env := sampleModule(t)
	table := funcs.Table(env)
	secrets := []string{
		`"s3cr3t"`, `"%s3cr3t(["`, `"/(s3cr3t/"`, `"$${s3cr3t}"`, `"*s3cr3t"`, `"s3cr3t,s3cr3t"`, `"2020-01-01Ts3cr3t"`,
		`["s3cr3t"]`, `{ name = ["s3cr3t"], items = { a = ["s3cr3t"] } }`, `-7654321`, `7654321.5`,
	}
	failures := 0
	for _, c := range readCases(t) {
		if strings.Contains(c, "endless") || strings.HasPrefix(c, "rsadecrypt(file") && !strings.Contains(c, "pkcs1") {
			continue // slow, and no different
		}
		for _, secret := range secrets {
			for _, source := range withEachArgument(t, c, "sensitive("+secret+")") {
				_, diags := evaluate(t, table, source)
				got := details(diags)
				if strings.Contains(got, "s3cr3t") || strings.Contains(got, "7654321") || strings.Contains(got, "goroutine") {
					t.Errorf("%s: %.300s", source, got)
				}
				failures += len(diags)
			}
		}
	}
	if failures == 0 {
		t.Error("no call failed")
	}
}

func details(diags hcl.Diagnostics) string {
	var all []string
	for _, d := range diags {
		all = append(all, d.Detail)
	}
	return strings.Join(all, "\n")
}

func TestWhatFunctionsDependOn(t *testing.T) {
	for name := range funcs.Table(funcs.Env{}) {
		bare := strings.TrimPrefix(name, "core::")
		files := strings.HasPrefix(bare, "file") || bare == "templatefile"
		random := bare == "uuid" || bare == "bcrypt" || strings.HasPrefix(bare, "template")
		want := [...]bool{files, random, random, files || random || strings.HasSuffix(bare, "timestamp") || bare == "abspath" || bare == "pathexpand"}
		_, ok := release.Seeded(name, nil)
		if got := [...]bool{funcs.ReadsFiles(name), funcs.IsSeeded(name), ok, funcs.DependsOnRelease(name)}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
