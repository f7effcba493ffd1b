package tfstate

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// madeByTofu returns the state that the real OpenTofu leaves for testdata/module.
func madeByTofu(t *testing.T) []byte {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/module")))
	settings := fmt.Sprintf("provider_installation {\n  filesystem_mirror { path = %q }\n}\n", testenv.Providers(t))
	check(t, os.WriteFile(filepath.Join(dir, "tofurc"), []byte(settings), 0o600))
	for i, args := range []string{"init", "apply -auto-approve -var generation=1", "apply -auto-approve -var generation=2"} {
		cmd := exec.CommandContext(t.Context(), testenv.Program(t, "tofu"), strings.Fields(args)...)
		cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TF_CLI_CONFIG_FILE=tofurc", "CHECKPOINT_DISABLE=1"}
		if output, err := cmd.CombinedOutput(); (err != nil) != (i == 2) {
			t.Fatalf("tofu %s: %v\n%s", args, err, output)
		}
	}
	content, err := os.ReadFile(filepath.Join(dir, "terraform.tfstate"))
	check(t, err)
	return content
}

func parsed(t *testing.T, content []byte) (tree map[string]any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(string(content)))
	decoder.UseNumber()
	check(t, decoder.Decode(&tree))
	return tree
}

func TestAgainstOpenTofu(t *testing.T) {
	content := madeByTofu(t)
	read, err := Read(content)
	check(t, err)
	rows := map[model.Address]model.Resource{}
	for _, row := range read.Resources {
		rows[row.Address] = row
	}

	t.Run("writing gives back what was read", func(t *testing.T) {
		export, err := Write(model.Snapshot{Resources: read.Resources, Outputs: read.Outputs}, "lineage", 7)
		check(t, err)
		same(t, "warnings", export.Warnings, nil)
		got, want := parsed(t, export.Content), parsed(t, content)
		same(t, "resources", got["resources"], want["resources"])
		same(t, "outputs", got["outputs"], want["outputs"])
		same(t, "the header", fmt.Sprint(got["version"], " ", got["lineage"], " ", got["serial"]), "4 lineage 7")
	})

	t.Run("placements", func(t *testing.T) {
		same(t, "in a module", rows["module.inner[0].terraform_data.counted[10]"].Current.Placement, model.Placement{
			Agent: "default", Provider: "terraform.io/builtin/terraform", Source: model.TerraformProvider,
			Dependencies: []model.Dependency{{On: "data.local_file.self[*]"}, {On: "null_resource.keyed[*]"}, {On: "terraform_data.secretive[*]"}},
		})
		same(t, "with an alias", rows[`null_resource.keyed["a.b[\"c\"]\\ $${d}\n"]`].Current.Placement, model.Placement{
			Agent: "default", Provider: "hashicorp/null.spare", Source: "hashicorp/null",
			Dependencies: []model.Dependency{{On: "terraform_data.secretive[*]"}},
		})
		same(t, "a data source's type", rows["data.local_file.self"].Type, "local_file")
	})

	t.Run("tainted and deposed", func(t *testing.T) {
		stuck := rows["terraform_data.stuck"]
		if !stuck.Current.State.Tainted || !stuck.Current.CreateBeforeDestroy || stuck.Current.Key != "" ||
			len(stuck.Deposed) != 1 || stuck.Deposed[0].Key == "" || stuck.Deposed[0].State.Tainted {
			t.Errorf("current %+v, deposed %+v", stuck.Current, stuck.Deposed)
		}
	})

	t.Run("every sensitive path finds its secret", func(t *testing.T) {
		var secrets []string
		for _, address := range []model.Address{"terraform_data.secretive", `null_resource.keyed["0"]`} {
			value, err := codec.DecodeMarked(rows[address].Current.State.Value)
			check(t, err)
			plain, marked := value.UnmarkDeepWithPaths()
			for _, part := range marked {
				secret, err := part.Path.Apply(plain)
				check(t, err)
				text, err := ctyjson.Marshal(secret, cty.String)
				check(t, err)
				secrets = append(secrets, string(text))
			}
		}
		slices.Sort(secrets)
		same(t, "secrets", secrets, []string{`"in-a-list"`, `"in-a-map"`, `"in-triggers"`})
	})

	t.Run("every cut is noticed", func(t *testing.T) {
		for end := 1; end < len(strings.TrimSpace(string(content))); end += 7 {
			if _, err := Read(content[:end]); err == nil || !strings.Contains(err.Error(), "cut off") {
				t.Fatalf("cut at byte %d: %v", end, err)
			}
		}
	})
}
