package guard

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// plainSource needs no help from HCL, which is only asked where a line is a closing brace.
const plainSource = `  # é
locals {
  a = { "k" = "v", b-c : 12, n = null // é
    list = [true, false,
      f(x.y, "", ), # more
      [], {}
    ]
  }
	t = "${a.b}/\n\"${ g("${h}") }${1}"
 }

variable "out" { type = string }
resource "x" "" {
  nested {}
 }
top = "${x}"
`

const mixedSource = `a "b" {
  c = <<-END
    é ${x[0]}
    END
  d = [for k in l : -k * 1.5e3] /* one
  two */
}

b { c = 1 }
c {
  d = "$${e} %{ if f }é%{ endif }"
}
`

// agreesWithHCL reports whether the source was read quickly, and fails if HCL reads it otherwise.
func agreesWithHCL(t *testing.T, source string) bool {
	t.Helper()
	got := parseQuickly([]byte(source), "main.tf", nil)
	if got == nil {
		return false
	}
	want, diags := hclsyntax.ParseConfig([]byte(source), "main.tf", hcl.InitialPos)
	if len(diags) > 0 {
		t.Fatalf("HCL refuses %q: %v", source, diags)
	}
	if !reflect.DeepEqual(hcl.Body(got), want.Body) {
		t.Fatalf("HCL makes another tree of %q", source)
	}
	return true
}

func TestQuickParsingGivesHCLsTree(t *testing.T) {
	for _, source := range []string{"", "\n", plainSource, mixedSource, plainSource + mixedSource} {
		if !agreesWithHCL(t, source) {
			t.Errorf("all of this was left to HCL:\n%s", source)
		}
	}
	read := 0
	err := filepath.WalkDir("../../../examples", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".tf" {
			return err
		}
		source, err := os.ReadFile(path)
		if agreesWithHCL(t, string(source)) {
			read++
		}
		return err
	})
	if err != nil || read == 0 {
		t.Errorf("%d examples were read quickly: %v", read, err)
	}
}

func TestQuickParsingAgreesAfterAnyEdit(t *testing.T) {
	pieces := append(strings.Split("\"\\$%{}[]()=:,.#/*-~!?<> \t\r\n\x00é\ufeffe0_", ""), "", "for ", "\n}\n", "${", "/*", "*/", "<<END\n", "\xff", "...")
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	for range 4000 {
		source := []string{plainSource, plainSource, mixedSource}[random.IntN(3)]
		for range 1 + random.IntN(2) {
			at := random.IntN(len(source))
			source = source[:at] + pieces[random.IntN(len(pieces))] + source[at+random.IntN(2):]
		}
		if agreesWithHCL(t, source) {
			read++
		}
	}
	if read < 400 {
		t.Errorf("only %d edited texts were read quickly", read)
	}
}

func FuzzQuickParsing(f *testing.F) {
	f.Add(plainSource)
	f.Add(mixedSource)
	f.Fuzz(func(t *testing.T, source string) {
		if new(Parser).admit([]byte(source), "main.tf", hcl.InitialPos, hclsyntax.LexConfig) == nil {
			agreesWithHCL(t, source)
		}
	})
}
