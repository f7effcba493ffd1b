package rig

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

// Tofu runs the real OpenTofu in one folder. It can reach no registry.
type Tofu struct {
	Dir string

	t   testing.TB
	env []string
}

// NewTofu returns a Tofu that takes providers from the given filesystem mirrors.
func NewTofu(t testing.TB, dir string, mirrors []string) *Tofu {
	t.Helper()
	home := t.TempDir()
	settings := "provider_installation {\n"
	for _, mirror := range mirrors {
		settings += fmt.Sprintf("  filesystem_mirror { path = %q }\n", mirror)
	}
	if err := os.WriteFile(filepath.Join(home, "tofurc"), []byte(settings+"}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return &Tofu{Dir: dir, t: t, env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TF_CLI_CONFIG_FILE=" + filepath.Join(home, "tofurc"),
		"CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0", "TF_CLI_ARGS=-no-color",
		// These halve the cost of a run.
		"TF_DISABLE_PLUGIN_TLS=1", "TF_LOG_SDK=off", "GOGC=400",
	}}
}

// With returns a Tofu that has more variables, each as NAME=VALUE.
func (o *Tofu) With(env ...string) *Tofu {
	return &Tofu{o.Dir, o.t, slices.Concat(o.env, env)}
}

// Try runs a command to its end, whatever that is.
func (o *Tofu) Try(args ...string) Result {
	o.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(o.t.Context(), testenv.Program(o.t, "tofu"), args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = o.Dir, o.env, &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.HasType[*exec.ExitError](err) {
		o.t.Fatal(err)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}
}

// Run runs a command that must succeed, and returns its standard output.
func (o *Tofu) Run(args ...string) string {
	o.t.Helper()
	result := o.Try(args...)
	if result.Code != 0 {
		o.t.Fatalf("tofu %q exited with %d:\n%s%s", args, result.Code, result.Stdout, result.Stderr)
	}
	return result.Stdout
}

// FindsNoChange plans on a state, without taking it as its own.
func (o *Tofu) FindsNoChange(state string, args ...string) {
	o.t.Helper()
	file := filepath.Join(o.t.TempDir(), "exported.tfstate")
	if err := os.WriteFile(file, []byte(state), 0o600); err != nil {
		o.t.Fatal(err)
	}
	if plan := o.Run(append([]string{"plan", "-detailed-exitcode", "-state=" + file}, args...)...); !strings.Contains(plan, "No changes.") {
		o.t.Fatalf("tofu plans a change:\n%s", plan)
	}
}
