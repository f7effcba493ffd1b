package vars_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

var declared = map[string]cty.Type{
	"a": cty.NilType, "b": cty.NilType, "c": cty.NilType, "d": cty.NilType, "e": cty.NilType, "f": cty.NilType,
	"region": cty.String, "size": cty.Number, "on": cty.Bool,
	"anything": cty.DynamicPseudoType, "zones": cty.List(cty.String), "tags": cty.Map(cty.String),
	"disk": cty.Object(map[string]cty.Type{"gb": cty.Number}),
}

// input is everything that Read reads. The root module is the working directory.
type input struct {
	files   map[string]string
	environ []string
	flags   []vars.Flag
}

func set(text string) vars.Flag  { return vars.Flag{Text: text} }
func file(name string) vars.Flag { return vars.Flag{File: true, Text: name} }

func (in input) enter(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range in.files {
		must(t, os.WriteFile(name, []byte(content), 0o600))
	}
}

// read returns each value in JSON, after conversion to its declared type.
func (in input) read(t *testing.T) (map[string]string, []string, error) {
	t.Helper()
	values, warnings, err := vars.Read(".", declared, in.environ, in.flags)
	if err != nil {
		return nil, nil, err
	}
	texts := map[string]string{}
	for name, value := range values {
		v, err := codec.Decode(value)
		must(t, err)
		if ty := declared[name]; ty != cty.NilType {
			v, err = convert.Convert(v, ty)
			must(t, err)
		}
		text, err := ctyjson.SimpleJSONValue{Value: v}.MarshalJSON()
		must(t, err)
		texts[name] = string(text)
	}
	return texts, warnings, nil
}

// readWithTofu returns the values that are not null, in JSON.
func (in input) readWithTofu(t *testing.T) (map[string]string, error) {
	t.Helper()
	var config strings.Builder
	for name, ty := range declared {
		constraint := ""
		if ty != cty.NilType {
			constraint = "type = " + typeexpr.TypeString(ty)
		}
		fmt.Fprintf(&config, "variable %q {\n%s\ndefault = null\n}\n", name, constraint)
		fmt.Fprintf(&config, "output %q { value = var.%[1]s == null ? null : jsonencode(var.%[1]s) }\n", name)
	}
	must(t, os.WriteFile("main.tf", []byte(config.String()), 0o600))
	args := []string{"apply", "-auto-approve", "-no-color"}
	for _, flag := range in.flags {
		args = append(args, map[bool]string{false: "-var", true: "-var-file"}[flag.File], flag.Text)
	}
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "tofu"), args...)
	cmd.Env = slices.Concat(in.environ, []string{"HOME=" + t.TempDir(), "TF_CLI_CONFIG_FILE=" + os.DevNull, "CHECKPOINT_DISABLE=1"})
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, errors.Annotate(err, string(out))
	}
	content, err := os.ReadFile("terraform.tfstate")
	must(t, err)
	var state struct {
		Outputs map[string]struct{ Value string }
	}
	must(t, json.Unmarshal(content, &state))
	texts := map[string]string{}
	for name, output := range state.Outputs {
		texts[name] = output.Value
	}
	return texts, nil
}

func TestValuesMatchTofu(t *testing.T) {
	for name, in := range map[string]input{
		"order": {
			environ: []string{"TF_VAR_a=env", "TF_VAR_b=env", "tf_var_size=1", "TF_VAR_ON=true", "on=true", "TF_VAR_other=1"},
			files: map[string]string{
				"terraform.tfvars":      "b = \"tfvars\"\nc = \"tfvars\"",
				"terraform.tfvars.json": `{"c": "json", "d": "json"}`,
				"Z.auto.tfvars":         "d = \"Z\"\ne = \"Z\"",
				"a.auto.tfvars.json":    `{"e": "a", "f": "a"}`,
				"b.auto.tfvars":         "f = \"b\"\nregion = \"b\"\ntags = { x = 1 }",
				"unnamed.tfvars":        `a = "unnamed"`,
				"named.tfvars":          "region = \"named\"\nanything = \"named\"\ntags = { y = 2 }",
			},
			flags: []vars.Flag{set("region=flag"), file("named.tfvars"), set(`anything="flag"`)},
		},
		"text": {
			environ: []string{"TF_VAR_a=[1]", "TF_VAR_b=", "TF_VAR_zones=[\"x\",\n2]", "TF_VAR_size=1e3", `TF_VAR_disk={"gb": 0.1}`},
			flags: []vars.Flag{
				set(`c="q" ${x}`), set("d==x= "), set("e=null"), set("region={"), set("on=true"),
				set("anything=[for n in [1, 2] : n * 2]"), set(`tags={ a = "b" }`),
			},
		},
		"files": {
			files: map[string]string{
				"terraform.tfvars":    "\uFEFF# note\na = <<-END\n  one\n    two\n  END\nb = 12345678901234567890.5\nc = [1, null, {}]\nother = x",
				"empty.auto.tfvars":   "",
				".hidden.auto.tfvars": `on = true`,
				"json.txt":            ` {"//": "note", "d": "${x}", "e": {"k": [null]}}`,
				"hcl.txt":             `f = "$${x}\r"`,
			},
			flags: []vars.Flag{file("json.txt"), file("hcl.txt")},
		},
		"wrong but overridden": {
			environ: []string{"TF_VAR_zones=["},
			files:   map[string]string{"terraform.tfvars": `a = upper("x")`},
			flags:   []vars.Flag{set("zones=[]"), set("a=1"), set("tags={"), set("tags={}")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			in.enter(t)
			got, _, err := in.read(t)
			must(t, err)
			want, err := in.readWithTofu(t)
			must(t, err)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-tofu +reeve)\n%s", diff)
			}
		})
	}
}

func TestRefusalsMatchTofuAndQuoteNoValue(t *testing.T) {
	tfvars := func(content string) input { return input{files: map[string]string{"terraform.tfvars": content}} }
	inJSON := func(content string) input { return input{files: map[string]string{"x.auto.tfvars.json": content}} }
	flag := func(f vars.Flag) input { return input{flags: []vars.Flag{f}} }
	for want, in := range map[string]input{
		`--var regoin: the root module declares no variable "regoin"; did you mean "region"?`: flag(set("regoin=s3cr3t")),
		`no variable "zzz"; remove it, or add a variable block`:                               flag(set("zzz=s3cr3t")),

		"--var takes NAME=VALUE":                           flag(set("s3cr3t")),
		"no space around the =":                            flag(set("a = s3cr3t")),
		"--var zones:1:2: Variables not allowed; put a":    flag(set("zones=[s3cr3t]")),
		"--var anything:1:1: Missing expression":           flag(set("anything=")),
		"cannot read variables from none: no such file":    flag(file("none")),
		"TF_VAR_tags:1:":                                   {environ: []string{`TF_VAR_tags={ for x in [1, 2] : "s3cr3t" => x }`}},
		"terraform.tfvars:2:5: Variables not allowed":      tfvars("\na = s3cr3t"),
		"terraform.tfvars:1:5: Function calls not allowed": tfvars(`a = upper("s3cr3t")`),
		"terraform.tfvars:2:1: Attribute redefined; set":   tfvars("a = 1\na = \"s3cr3t\""),
		"terraform.tfvars:1:1: Unexpected block; write":    tfvars(`variable "a" { default = "s3cr3t" }`),
		"terraform.tfvars:1:5: Invalid character; strings": tfvars(`a = 's3cr3t'`),
		"Invalid escape sequence; write":                   tfvars(`a = "C:\s3cr3t"`),
		"Invalid multi-line string; close":                 tfvars("a = \"s3cr3t\n"),
		"Unterminated template string; close":              tfvars("a = <<END\ns3cr3t\nEND"),
		"Invalid argument name; write":                     tfvars(`"a" = "s3cr3t"`),
		"Missing newline after argument; put":              tfvars(`a = my s3cr3t`),
		"Unexpected comma after argument; put":             tfvars(`a = "s3cr3t",`),
		"a name that ends in .json":                        tfvars(`{"a": "s3cr3t"}`),
		"terraform.tfvars:1:2: ":                           tfvars("a\x00=\x001\x00"),
		"x.auto.tfvars.json:2:6: Invalid JSON keyword":     inJSON("{\n\"a\": secret}"),
		"Duplicate attribute definition; set":              inJSON(`{"a": 1, "a": "s3cr3t"}`),
		"x.auto.tfvars.json:1:1: Missing value":            inJSON(""),
	} {
		t.Run(want, func(t *testing.T) {
			in.enter(t)
			_, _, err := in.read(t)
			if !errors.Is(err, errors.NotValid) && !errors.Is(err, errors.NotFound) {
				t.Fatalf("got %v", err)
			}
			if got := err.Error(); !strings.Contains(got, want) || strings.Contains(got, "s3cr3t") || strings.Contains(got, "secret") {
				t.Errorf("got %s", got)
			}
			if _, err := in.readWithTofu(t); err == nil {
				t.Error("OpenTofu accepts it")
			}
		})
	}
}

func TestUndeclaredInAFileIsAWarning(t *testing.T) {
	in := input{
		environ: []string{"TF_VAR_other=1"},
		files:   map[string]string{"terraform.tfvars": "zone = \"s3cr3t\"\n  Size = 1\na = null"},
	}
	in.enter(t)
	got, warnings, err := in.read(t)
	must(t, err)
	if diff := cmp.Diff([]string{
		`terraform.tfvars:1:1: the root module declares no variable "zone"; did you mean "zones"?`,
		`terraform.tfvars:2:3: the root module declares no variable "Size"; did you mean "size"?`,
	}, warnings); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(map[string]string{"a": "null"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestWindowsFilesGiveTheSameValues(t *testing.T) {
	in := input{files: map[string]string{
		"terraform.tfvars":      "\uFEFFa = <<END\r\none\r\ntwo\r\nEND\r\nb = \"\\r\"\r\n",
		"terraform.tfvars.json": "\uFEFF{\r\n\"c\": 0}\r\n",
		"utf16.auto.tfvars":     "\xff\xfec\x00=\x001\x00\r\x00\n\x00",
	}}
	in.enter(t)
	got, _, err := in.read(t)
	must(t, err)
	if diff := cmp.Diff(map[string]string{"a": `"one\ntwo\n"`, "b": `"\r"`, "c": "1"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFlagsNameFilesFromTheWorkingDirectory(t *testing.T) {
	input{files: map[string]string{"x.tfvars": "a = 1", "terraform.tfvars": "b = 1"}}.enter(t)
	must(t, os.Mkdir("module", 0o700))
	must(t, os.WriteFile(filepath.Join("module", "terraform.tfvars"), []byte("c = 1"), 0o600))
	values, _, err := vars.Read("module", declared, nil, []vars.Flag{file("x.tfvars")})
	must(t, err)
	if len(values) != 2 || values["a"].IsZero() || values["c"].IsZero() {
		t.Errorf("got %v, want a and c", values)
	}
}

func TestOddFiles(t *testing.T) {
	read := func(in input) error { _, _, err := in.read(t); return err }
	input{}.enter(t)
	must(t, os.Symlink("user@host.1", ".#x.auto.tfvars"))
	must(t, read(input{}))

	if err := read(input{flags: []vars.Flag{set("a=\xff")}}); !errors.Is(err, errors.NotValid) {
		t.Errorf("a value that is not UTF-8: got %v", err)
	}
	must(t, os.Symlink("gone", "terraform.tfvars"))
	if err := read(input{}); !errors.Is(err, errors.NotFound) {
		t.Errorf("a link to nothing: got %v", err)
	}
	must(t, syscall.Mkfifo("pipe.auto.tfvars", 0o600))
	if err := read(input{}); !errors.Is(err, errors.NotValid) {
		t.Errorf("a pipe: got %v", err)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
