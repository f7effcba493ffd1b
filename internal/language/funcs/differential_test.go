package funcs_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/crypto/ssh"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model/codec"
)

func TestSignaturesMatchTofu(t *testing.T) {
	type parameter struct {
		Type     cty.Type
		Nullable bool `json:"is_nullable"`
	}
	var listed struct {
		Signatures map[string]struct {
			Parameters []parameter
			Variadic   *parameter `json:"variadic_parameter"`
		} `json:"function_signatures"`
	}
	must(t, json.Unmarshal(runTofu(t, t.TempDir(), "metadata", "functions", "-json"), &listed))
	same := func(ours function.Parameter, theirs parameter) bool {
		// The expressions that try and can take are listed as dynamic.
		return ours.Type.IsCapsuleType() || ours.Type.Equals(theirs.Type) && ours.AllowNull == theirs.Nullable
	}
	table, cases := funcs.Table(funcs.Env{}), readCases(t)
	for name, want := range listed.Signatures {
		f, ok := table[name]
		if !ok {
			t.Errorf("the table lacks %s", name)
			continue
		}
		delete(table, name)
		if rest := f.VarParam(); !slices.EqualFunc(f.Params(), want.Parameters, same) ||
			(rest == nil) != (want.Variadic == nil) || rest != nil && !same(*rest, *want.Variadic) {
			t.Errorf("%s has other parameters than in OpenTofu", name)
		}
		if !slices.ContainsFunc(cases, func(c string) bool { return strings.HasPrefix(c, strings.TrimPrefix(name, "core::")+"(") }) {
			t.Errorf("no case calls %s", name)
		}
	}
	for name := range table {
		t.Errorf("OpenTofu has no %s", name)
	}
}

// crashesTofu matches the variations on which OpenTofu panics: templatestring with
// variables that are sensitive as a whole.
var crashesTofu = regexp.MustCompile(`^templatestring\(.*", sensitive\(`)

func TestResultsMatchTofu(t *testing.T) {
	dir, env := sampleModule(t)
	table := funcs.Table(env)
	var cases []string
	for _, c := range readCases(t) {
		cases = append(cases, c)
		if _, diags := evaluate(t, table, c); !diags.HasErrors() && !strings.Contains(c, "local.") {
			cases = append(cases, variations(t, c)...)
		}
	}
	cases = slices.DeleteFunc(cases, crashesTofu.MatchString)
	// A plan shows no values if it has an error, so a call that fails here is only
	// asked whether it fails there.
	for i, c := range cases {
		if _, diags := evaluate(t, table, c); diags.HasErrors() {
			cases[i] = "can(" + c + ")"
		}
	}
	// A few small plans take a third of the time of one big one.
	for batch := range slices.Chunk(cases, 400) {
		var want []cty.Value
		want, env.Now = planWithTofu(t, dir, batch)
		table = funcs.Table(env)
		for i, c := range batch {
			got, _ := evaluate(t, table, c)
			if got = asPlanned(t, got); !agrees(got, want[i]) {
				t.Errorf("%s\n  reeve: %#v\n  tofu:  %#v", c, got, want[i])
			}
		}
	}
	t.Logf("compared %d expressions", len(cases))
}

// agrees demands the same value, type and marks. Of a result that is unknown to both,
// Reeve may tell more: a narrower type, that it is not null, or that it is sensitive.
func agrees(got, want cty.Value) bool {
	if got.IsKnown() || want.IsKnown() {
		return got.RawEquals(want)
	}
	if want.IsMarked() && !got.IsMarked() {
		return false
	}
	got, _ = got.Unmark()
	want, _ = want.Unmark()
	if unrefined := cty.UnknownVal(want.Type()); want.RawEquals(unrefined) {
		return got.Type().TestConformance(want.Type()) == nil
	}
	return got.RawEquals(want)
}

func readCases(t *testing.T) []string {
	t.Helper()
	text, err := os.ReadFile("testdata/cases.txt")
	must(t, err)
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

// variations returns a call with each of its arguments in turn null, unknown and sensitive.
func variations(t *testing.T, call string) (varied []string) {
	t.Helper()
	for _, form := range []string{
		"null", "(true ? null : ARG)", "local.any", "tolist([ARG])[local.number]",
		"sensitive(ARG)", "sensitive(tolist([ARG])[local.number])",
	} {
		varied = append(varied, withEachArgument(t, call, form)...)
	}
	return varied
}

// withEachArgument puts form in the place of one argument at a time. In form, ARG
// stands for that argument.
func withEachArgument(t *testing.T, call, form string) (varied []string) {
	t.Helper()
	for _, arg := range parse(t, call).(*hclsyntax.FunctionCallExpr).Args {
		start, end := arg.Range().Start.Byte, arg.Range().End.Byte
		varied = append(varied, call[:start]+strings.ReplaceAll(form, "ARG", call[start:end])+call[end:])
	}
	return varied
}

func parse(t testing.TB, source string) hclsyntax.Expression {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(source), "case", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("%s: %v", source, diags)
	}
	return expr
}

func evaluate(t testing.TB, table map[string]function.Function, source string) (cty.Value, hcl.Diagnostics) {
	t.Helper()
	return parse(t, source).Value(&hcl.EvalContext{
		Functions: table,
		Variables: map[string]cty.Value{"local": cty.ObjectVal(map[string]cty.Value{
			"any":    cty.DynamicVal,
			"string": cty.UnknownVal(cty.String),
			"number": cty.UnknownVal(cty.Number),
			"bool":   cty.UnknownVal(cty.Bool),
		})},
	})
}

// asPlanned passes a value through the encoding that a plan uses.
func asPlanned(t *testing.T, v cty.Value) cty.Value {
	t.Helper()
	encoded, err := codec.Encode(v)
	must(t, err)
	encoded.Inner = nil // which a plan's JSON does not show
	v, err = codec.DecodeMarked(encoded)
	must(t, err)
	return v
}

// sampleModule copies the test data, adds what is better not kept in git, and returns
// the root module's folder and the same files as a release.
func sampleModule(t *testing.T) (string, funcs.Env) {
	t.Helper()
	top := t.TempDir()
	must(t, os.CopyFS(top, os.DirFS("testdata")))
	dir := filepath.Join(top, "module")

	key, err := rsa.GenerateKey(rand.Reader, 1024)
	must(t, err)
	ciphertext, err := rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, []byte("message")) //nolint:staticcheck // The language fixes the padding.
	must(t, err)
	pkcs8, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	openSSH, err := ssh.MarshalPrivateKey(key, "")
	must(t, err)
	edwards, err := ssh.MarshalPrivateKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), "")
	must(t, err)
	must(t, os.Mkdir(filepath.Join(dir, "keys"), 0o700))
	for name, content := range map[string][]byte{
		"files/binary":    {0xff, 0x00, 0x80},
		"files/windows":   []byte("\uFEFFone\r\ntwo\r\n"),
		"keys/ciphertext": base64.StdEncoding.AppendEncode(nil, ciphertext),
		"keys/pkcs1":      pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		"keys/pkcs8":      pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: pkcs8}),
		"keys/openssh":    pem.EncodeToMemory(openSSH),
		"keys/ed25519":    pem.EncodeToMemory(edwards),
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	b, err := bundle.Collect(dir, []string{"../common"})
	must(t, err)
	return dir, funcs.Env{Files: b.FS(), Root: b.Manifest.Root, Searched: []string{"../common", "../../none"}}
}
