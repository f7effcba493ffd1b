package provider

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func startReal(t testing.TB, name, workDir string) *Worker {
	return start(t, Config{Binary: find(t, testenv.Providers(t), model.ProviderSource("hashicorp/"+name)), WorkDir: workDir})
}

func TestRealProviders(t *testing.T) {
	for _, c := range []struct {
		typeName, first, second string
		change                  model.Change
	}{
		{"null_resource", `triggers = {a = "1"}`, `triggers = {a = "2"}`, model.Replaced},
		{"local_file", `filename = "f", content = "1"`, `filename = "f", content = "2"`, model.Replaced},
		{"random_password", `length = 12`, `length = 13`, model.Replaced},
		{"time_offset", `offset_days = 1`, `offset_days = 2`, model.Updated},
		{"tls_private_key", `algorithm = "ED25519"`, `algorithm = "ECDSA"`, model.Replaced},
	} {
		t.Run(c.typeName, func(t *testing.T) {
			name, _, _ := strings.Cut(c.typeName, "_")
			dir := t.TempDir()
			a := handlertest.New(t, startReal(t, name, dir), c.typeName)
			a.Task.MayReplace = true
			state := a.Deploy(c.first).Did(model.Created).Hides("PRIVATE KEY").State
			a.Deploy(c.first).Did(model.Unchanged).Leaves(state)
			a.Handler = startReal(t, name, dir) // a fresh one also upgrades the state
			a.Deploy(c.first).Did(model.Unchanged).Leaves(state)
			a.Deploy(c.second).Did(c.change)
			a.Destroy().Did(model.Destroyed)
		})
	}
}

func TestLocalFileInWorkDir(t *testing.T) {
	dir := t.TempDir()
	w := startReal(t, "local", dir)
	a := handlertest.New(t, w, "local_file")
	a.Deploy(`filename = "f", content = "mine"`).Did(model.Created)
	if err := os.WriteFile(filepath.Join(dir, "f"), []byte("theirs"), 0o600); err != nil {
		t.Fatal(err)
	}
	a.Deploy(`filename = "f", content = "mine"`).Did(model.Created)
	if got := handlertest.New(t, w, "local_file").Run(t.Context(), model.KindRead, `filename = "f"`).Did(model.Unchanged).Text("content"); got != "mine" {
		t.Fatalf("the file holds %q", got)
	}
}

func TestCertificateRenewal(t *testing.T) {
	w := startReal(t, "tls", "")
	key := handlertest.New(t, w, "tls_private_key").Deploy(`algorithm = "ED25519"`).Text("private_key_pem")
	config := func(early int) string {
		return fmt.Sprintf(`private_key_pem = %q, validity_period_hours = 2, early_renewal_hours = %d, allowed_uses = ["cert_signing"]`, key, early)
	}
	a := handlertest.New(t, w, "tls_self_signed_cert")
	a.Deploy(config(1)).Did(model.Created).Hides(strings.Split(key, "\n")[1])
	a.Deploy(config(1)).Did(model.Unchanged)
	a.Deploy(config(3)).Is(model.MustReplace, model.Unchanged).Shows("ready_for_renewal")
}

func startLegacy(t *testing.T, config Config) *handlertest.Resource {
	config.Binary = find(t, testprovider.InstallLegacy(t), testprovider.LegacySource)
	return handlertest.New(t, start(t, config), "legacy_object")
}

func TestLegacySDK(t *testing.T) {
	a := startLegacy(t, Config{})
	const config = `name = "a", region = "EAST", rule = [{port = 80, note = null}], `
	if created := a.Deploy(config).Did(model.Created); created.Text("region") != "east" || !created.Attr("size").RawEquals(cty.NumberIntVal(7)) {
		t.Fatal(created.Shown())
	}
	a.Deploy(config).Did(model.Unchanged)
	a.Deploy(config + `size = 8`).Did(model.Updated).Shows("size: 7 -> 8")
	a.Deploy(config + `size = 8, tags = {}`).Did(model.Unchanged)
	a.Deploy(`name = "a", region = "WEST"`).Is(model.MustReplace, model.Unchanged).Shows(`region: "east" -> "west"!`).Hides("id cannot", "id, ")
	a.Task.Ignore = []model.Path{{}}
	a.Deploy(`name = "b"`).Did(model.Unchanged)
	a.Destroy().Did(model.Destroyed)
}

func TestEnvironment(t *testing.T) {
	t.Setenv("REEVE_TOKEN", "secret")
	t.Setenv("LEGACY_KEY", "inherited")
	core, logs := observer.New(zap.InfoLevel)
	config := Config{Logger: zap.New(core)}
	startLegacy(t, config).Deploy(`name = "a"`).Shows("LEGACY_KEY=inherited", "TF_LOG_SDK=off").Hides("REEVE_")
	if logs.Len() > 0 {
		t.Fatalf("logged unasked: %v", logs.All())
	}
	t.Setenv("TF_LOG", "trace")
	a := startLegacy(t, config)
	a.Deploy(`name = "a"`).Hides("=off")
	w := a.Handler.(*Worker)
	w.Kill()
	if err := w.Wait(); err != nil || logs.Len() == 0 {
		t.Fatalf("%d lines were logged; %v", logs.Len(), err)
	}
}

func TestDescribe(t *testing.T) {
	build, err := Describe(t.Context(), find(t, testprovider.Install(t), testprovider.Source), nil)
	if err != nil {
		t.Fatal(err)
	}
	// The controller stores a schema as JSON.
	data, err := json.Marshal(build)
	if err != nil {
		t.Fatal(err)
	}
	var stored model.ProviderBuild
	if err := json.Unmarshal(data, &stored); err != nil {
		t.Fatal(err)
	}
	block := stored.Schema.Resources.Get("test_object").Block
	a := block.Attributes
	if stored.Version != testprovider.Version || len(stored.Binary()) != 64 || stored.Schema.DataSources["test_object"] == nil ||
		!a["name"].Required || !a["size"].Optional || !a["size"].Computed || !a["key"].Sensitive || !a["password"].WriteOnly ||
		a["mounts"].Nested.Nesting != model.NestMap || block.Blocks["label"].Nesting != model.NestSet {
		t.Fatalf("%s", data)
	}

}

func TestABuildIsDescribedOnceAndNamedForWhatItRequires(t *testing.T) {
	legacy := find(t, testprovider.InstallLegacy(t), testprovider.LegacySource)
	starts := filepath.Join(t.TempDir(), "starts")
	script := fmt.Sprintf("#!/bin/sh\nprintf x >>'%s'\nexec '%s'\n", starts, legacy.Path)
	describe := func(binary Binary, known ...string) model.ProviderBuild {
		t.Helper()
		build, err := Describe(t.Context(), binary, known)
		if err != nil {
			t.Fatal(err)
		}
		return build
	}
	t.Setenv("LEGACY_NO_ACCOUNT", "1")
	binary := scripted(t, script).Binary
	without := describe(binary)
	if again := describe(binary, without.Build); again.Schema != nil || again.Build != without.Build {
		t.Errorf("a known build came as %+v", again)
	}
	if noted, _ := os.ReadFile(starts); string(noted) != "x" {
		t.Errorf("it was started %d times", len(noted))
	}

	// The same bytes, on an agent whose environment has a default.
	t.Setenv("LEGACY_NO_ACCOUNT", "")
	with := describe(scripted(t, script).Binary, without.Build)
	if with.Schema == nil || with.Schema.Config.Attributes["account"].Required || !without.Schema.Config.Attributes["account"].Required {
		t.Errorf("the builds are %+v and %+v", without, with)
	}
}

func BenchmarkCreate(b *testing.B) {
	w := startReal(b, "null", "")
	ty, err := w.Schema().Resource("null_resource")
	if err != nil {
		b.Fatal(err)
	}
	config, err := ty.Codec.Encode(handler.EmptyBlock(ty.Schema.Block))
	if err != nil {
		b.Fatal(err)
	}
	task := model.Task{Kind: model.KindDeploy, Type: ty.Name, Config: config}
	for b.Loop() {
		if result := handler.Run(b.Context(), w, task, handler.Hooks{Intend: func(model.Result) error { return nil }}); result.Change != model.Created {
			b.Fatal(result.Message)
		}
	}
}
