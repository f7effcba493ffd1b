package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestGatherMakesTheBundleThatPackDoes(t *testing.T) {
	padding := manyBlocks(skimFrom / 50)["main.tf"]
	resource := func(name string) string { return "resource \"x_t\" \"a\" {\n  name = " + name + "\n}\n" }
	for _, source := range []string{
		resource(`x_t.r1.id`), resource(`file("../data")`), resource(`"${core::filemd5("../${local.n}")}"`), resource(`path.cwd`),
		resource(`path["\u0063wd"]`), resource(`abspath(".")`), resource("<<E\n}\n${file(\"../data\")}\nE"),
		"resource \"x_t\" \"a\" {}\nmodule \"m\" {\n  source = \"../m\"\n  v = file(\"../data\")\n}\n",
		"module \"m\" {\n  source = \"../m\"\n  v = x_t.r1.id\n}\n",
		resource(`local.nothing`) + "variable \"v\" {\n  wrong = 1\n}\n" + strings.Replace(resource(`word`), `"a"`, `"b"`, 1),
	} {
		top := t.TempDir()
		for name, content := range map[string]string{
			"root/main.tf": padding + "locals { n = \"data\" }\n" + source, "data": "text", "m/main.tf": "variable \"v\" {}\n" + padding,
		} {
			path := filepath.Join(top, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, _, wantErr := Pack(t.Context(), filepath.Join(top, "root"), PackOptions{})
		got, err := Gather(t.Context(), filepath.Join(top, "root"), PackOptions{})
		if !reflect.DeepEqual(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Errorf("%s: the bundles differ, or got %v and want %v", source, err, wantErr)
		}
	}
}

func FuzzBlockLength(f *testing.F) {
	for _, body := range []string{
		`a = 1`, `a = "}"`, `a = "\"}"`, `a = "${"}"}"`, `a = "$${"`, `a = "%{if true}{%{endif}"`, `a = "$"`, "# }", "// \"", "/*\n}\n*/",
		"a = <<E\n}\nE", "b {\n}", "a = \"${{\n}\n}\"", "}\nc {", "} # \nc {",
	} {
		f.Add("resource \"a\" \"b\" {\n" + body + "\n}\nlocals {\n}\n")
	}
	f.Fuzz(func(t *testing.T, source string) {
		length := needless(source)
		if length == 0 || len(source) > 1<<10 {
			return
		}
		file, diags := hclsyntax.ParseConfig([]byte(source), "main.tf", hcl.InitialPos)
		if diags.HasErrors() {
			return
		}
		if want := file.Body.(*hclsyntax.Body).Blocks[0].CloseBraceRange.End.Byte + 1; length != want {
			t.Errorf("got %d, want %d", length, want)
		}
	})
}
