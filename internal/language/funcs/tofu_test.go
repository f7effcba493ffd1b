package funcs_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

func runTofu(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "tofu"), args...)
	cmd.Dir = dir
	cmd.Env = []string{"HOME=" + t.TempDir(), "TF_CLI_CONFIG_FILE=" + os.DevNull, "CHECKPOINT_DISABLE=1"}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("tofu %s: %v\n%s%s", args[0], err, stderr.Bytes(), out)
	}
	return out
}

// planWithTofu evaluates expressions in one plan of the module in dir, and returns
// their marked values and the plan's time. Only a plan has unknown values, and only
// its file, not its JSON, has their types and what is known about them.
func planWithTofu(t *testing.T, dir string, expressions []string) ([]cty.Value, time.Time) {
	t.Helper()
	config := fmt.Sprintf(`
resource "terraform_data" "unknown" {}
locals {
  any    = jsondecode(terraform_data.unknown.id)
  string = tostring(local.any)
  number = tonumber(local.any)
  bool   = tobool(local.any)
  results = [
    %s
  ]
}
resource "terraform_data" "marks" { triggers_replace = local.results }
output "values" {
  value     = local.results
  sensitive = true
}
`, strings.Join(expressions, ",\n    "))
	must(t, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(config), 0o600))
	runTofu(t, dir, "plan", "-json", "-out=plan.zip")

	var plan struct {
		Timestamp time.Time
		Changes   []struct {
			Name   string
			Change struct {
				Sensitive map[string]any `json:"after_sensitive"`
			}
		} `json:"resource_changes"`
	}
	must(t, json.Unmarshal(runTofu(t, dir, "show", "-json", "plan.zip"), &plan))
	var sensitive []model.Path
	for _, c := range plan.Changes {
		if c.Name == "marks" {
			sensitive = truePaths(nil, c.Change.Sensitive["triggers_replace"])
		}
	}

	archive, err := zip.OpenReader(filepath.Join(dir, "plan.zip"))
	must(t, err)
	defer archive.Close()
	data, err := fs.ReadFile(archive, "tfplan")
	must(t, err)
	for _, number := range []protowire.Number{4, 2, 2, 1} { // output, change, value, msgpack
		data = protoField(t, data, number)
	}
	values, err := msgpack.Unmarshal(data, cty.DynamicPseudoType)
	must(t, err)
	return codec.MarkPaths(values, sensitive).AsValueSlice(), plan.Timestamp
}

// truePaths lists where decoded JSON holds true.
func truePaths(at model.Path, v any) (paths []model.Path) {
	switch v := v.(type) {
	case bool:
		if v {
			paths = append(paths, at)
		}
	case []any:
		for i, part := range v {
			paths = append(paths, truePaths(at.Child(strconv.Itoa(i)), part)...)
		}
	case map[string]any:
		for key, part := range v {
			paths = append(paths, truePaths(at.Child(key), part)...)
		}
	}
	return paths
}

func protoField(t *testing.T, message []byte, want protowire.Number) []byte {
	t.Helper()
	for {
		number, _, size := protowire.ConsumeField(message)
		if size < 0 {
			t.Fatalf("the plan has no field %d", want)
		}
		if number == want {
			field, _ := protowire.ConsumeBytes(message[protowire.SizeTag(number):])
			return field
		}
		message = message[size:]
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
