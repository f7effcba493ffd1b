package oracle

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

var (
	fencedBlock = regexp.MustCompile("(?s)```(hcl|sh)\n(.*?)```")
	// The first line of each hcl block in the guide says where it goes.
	destination = regexp.MustCompile(`^# ([\w/.]+)(, at the end)?\n`)
)

// repository is the folder "live", in which a shell runs the guide's commands.
type repository struct {
	*rig.Rig
	t   *testing.T
	env []string
}

func newRepository(t *testing.T) *repository {
	r := dev(t)
	noCloud := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(noCloud.Close)
	check(t, os.Mkdir(r.Path("bin"), 0o755))
	for name, program := range map[string]string{
		"reeve": testenv.Reeve(t), "tofu": testenv.Program(t, "tofu"), "terragrunt": testenv.Program(t, "terragrunt"),
	} {
		check(t, os.Symlink(program, r.Path("bin/"+name)))
	}
	r.Write("live/modules/network/main.tf", `
variable "cidr" { type = string }
resource "terraform_data" "vpc" { input = var.cidr }
output "cidr" { value = terraform_data.vpc.output }
output "id" { value = terraform_data.vpc.id }`)
	r.Write("live/modules/app/main.tf", `
variable "cidr" { type = string }
output "seen" { value = "app in ${var.cidr}" }`)
	return &repository{Rig: r, t: t, env: []string{
		"PATH=" + r.Path("bin") + string(os.PathListSeparator) + os.Getenv("PATH"), "HOME=" + r.Path("home"), "TMPDIR=" + r.Path("tmp"),
		"REEVE_DATA=" + r.Path("data"), "CHECKPOINT_DISABLE=1", "NO_COLOR=1", "GOGC=400",
		"AWS_ACCESS_KEY_ID=dummy", "AWS_SECRET_ACCESS_KEY=dummy", "AWS_ENDPOINT_URL=" + noCloud.URL, "AWS_EC2_METADATA_DISABLED=true",
	}}
}

// shell runs commands until one fails, and returns what they printed. The token that they export lasts
// for the next call, as it would in one terminal.
func (r *repository) shell(code int, commands string) string {
	r.t.Helper()
	cmd := exec.CommandContext(r.t.Context(), "sh", "-ec", commands+"\nprintf %s \"$TF_HTTP_PASSWORD\" > "+r.Path("exported"))
	cmd.Dir, cmd.Env = r.Path("live"), r.env
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		r.t.Fatalf("%s\nended with %v, want the exit code %d:\n%s", commands, err, code, printed)
	}
	r.env = append(r.env, "TF_HTTP_PASSWORD="+r.Read("exported"))
	return string(printed)
}

// follow writes the files and runs the commands in a part of the guide.
func (r *repository) follow(text string) {
	r.t.Helper()
	for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
		switch to := destination.FindStringSubmatch(block[2]); {
		case block[1] == "sh":
			r.shell(0, block[2])
		case to == nil:
			r.t.Fatalf("this block names no file:\n%s", block[2])
		case to[2] == "":
			r.Write("live/"+to[1], block[2])
		default:
			r.Write("live/"+to[1], r.Read("live/"+to[1])+block[2])
		}
	}
}

func TestTheTerragruntGuide(t *testing.T) {
	r := newRepository(t)
	var endpoints struct {
		Admin string `json:"admin_listen"`
	}
	check(t, json.Unmarshal([]byte(r.Read("data/endpoints.json")), &endpoints))
	guide := strings.ReplaceAll(r.Read(filepath.Join(testenv.Root(), "docs/guides/terragrunt.md")), "127.0.0.1:7421", endpoints.Admin)
	example, steps, _ := strings.Cut(guide, "\n## 1.")

	r.follow(example)
	r.shell(0, "terragrunt run --all --non-interactive -- apply")
	contains(t, r.Read("live/states/app.tfstate"), "app in 10.1.0.0/16")
	before, unit := r.Read("live/states/network.tfstate"), r.Read("live/network/terragrunt.hcl")
	r.shell(0, "cp -R network/.terragrunt-cache ../old-cache")

	r.follow(steps)
	contains(t, r.Read("live/states/app.tfstate"), "app in 10.2.0.0/16")
	contains(t, before, r.Run("output", "-e", "network", "--raw", "id"))
	contains(t, r.shell(1, "terragrunt run --working-dir network -- apply -auto-approve"), "Reeve serves this state read-only")

	// A checkout that still has the old cache, or the old unit too, fails and gets no stale outputs.
	const oldCache = "rm -rf network/.terragrunt-cache; cp -R ../old-cache network/.terragrunt-cache\n"
	const applyApp = "terragrunt run --working-dir app -- apply -auto-approve"
	contains(t, r.shell(1, oldCache+applyApp), "Unsupported state file format")
	r.Write("live/network/terragrunt.hcl", unit)
	contains(t, r.shell(1, oldCache+applyApp), "Unsupported state file format")
	contains(t, r.Read("live/states/app.tfstate"), "app in 10.2.0.0/16")
}
