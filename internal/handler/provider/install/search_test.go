package install_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// configure sets the body of the provider_installation block. The provider becomes a public one, whose
// registry is the rig's.
func (r *rig) configure(format string, args ...any) {
	settings := fmt.Sprintf("host \"registry.opentofu.org\" { services = { \"providers.v1\" = \"%s/providers/\" } }\nprovider_installation {\n%s\n}\n",
		r.URL, fmt.Sprintf(format, args...))
	r.source = "acme/x"
	r.config.Client = r.Client("TF_CLI_CONFIG_FILE=" + fetchtest.Files{"tofurc": settings}.Write(r.T, r.TempDir()) + "/tofurc")
}

// networkMirror serves versions for the given platforms, and returns its URL.
func (r *rig) networkMirror(platforms map[string]string) string {
	const folder = "/mirror/registry.opentofu.org/acme/x/"
	versions := map[string]struct{}{}
	for version, platform := range platforms {
		versions[version] = struct{}{}
		archive := r.Serve(folder+zipName(version), r.zip(version+" from the mirror"))
		r.Serve(folder+version+".json", fmt.Appendf(nil, `{"archives": {%q: {"url": %q}}}`, platform, archive))
	}
	r.ServeJSON(folder+"index.json", map[string]map[string]struct{}{"versions": versions})
	return r.URL + "/mirror/"
}

func (r *rig) filesystemMirror(version string) string {
	return fetchtest.Files{"registry.opentofu.org/acme/x/" + zipName(version): string(r.zip(version + " from the folder"))}.Write(r.T, r.TempDir())
}

func TestSeveralMethodsGiveWhatOpenTofuInstalls(t *testing.T) {
	r := newRig(t)
	for _, version := range []string{"1.0.0", "1.1.0", "3.0.0", "4.0.0"} {
		r.publish(version, nil)
	}
	r.configure("filesystem_mirror { path = %q }\nnetwork_mirror { url = %q }\ndirect {}", r.filesystemMirror("1.0.0"),
		r.networkMirror(map[string]string{"1.0.0": provider.Platform, "1.1.0": provider.Platform, "3.0.0": "plan9_mips"}))
	for constraint, want := range map[string]string{
		"< 1.1":  "1.0.0 from the folder",
		"~> 1.0": "1.1.0 from the mirror",
		"3.0.0":  "3.0.0",
	} {
		r.config.Cache = t.TempDir()
		r.gives(constraint, want)

		main := fmt.Sprintf("terraform {\nrequired_providers {\nx = {\nsource = \"acme/x\"\nversion = %q\n}\n}\n}", constraint)
		tofu := exec.Command(testenv.Program(t, "tofu"), "init")
		tofu.Dir, tofu.Env = fetchtest.Files{"main.tf": main}.Write(t, t.TempDir()), slices.Concat(r.config.Client.Environ, []string{"SSL_CERT_FILE=" + r.CertificateFile})
		if output, err := tofu.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		binaries, _ := filepath.Glob(tofu.Dir + "/.terraform/providers/*/acme/x/*/*/terraform-provider-*")
		if content, _ := os.ReadFile(binaries[0]); string(content) != want {
			t.Errorf("for %q, tofu installed %q", constraint, content)
		}
	}
	r.config.Cache = t.TempDir()
	r.gives("", "4.0.0") // OpenTofu fails here, as it asks the mirror for a version that only the registry lists.
	r.publish("5.0.0", nil)
	r.givesOffline("", "4.0.0")
	r.givesOffline("~> 1.0, 1.0.0", "1.0.0 from the folder")
}

func TestFilesystemMirrors(t *testing.T) {
	r := newRig(t)
	r.publish("3.0.0", nil)
	r.configure("direct {}")
	r.gives("", "3.0.0")

	second := fetchtest.Files{
		"registry.opentofu.org/acme/x/" + zipName("1.0.0"):                                                 string(r.zip("1.0.0 from the second")),
		"registry.terraform.io/acme/x/2.0.0/" + provider.Platform + "/terraform-provider-x":                "#!",
		"registry.opentofu.org/acme/x/4.0.0/plan9_mips/terraform-provider-x":                               "#!",
		"registry.opentofu.org/other/y/" + provider.BinaryPrefix + "y_1.0.0_" + provider.Platform + ".zip": "",
	}.Write(t, t.TempDir())
	r.configure("filesystem_mirror { path = %q }\nfilesystem_mirror { path = %q }\ndirect { exclude = [\"acme/*\"] }", r.filesystemMirror("1.0.0"), second)
	r.givesOffline("< 2", "1.0.0 from the folder")
	r.refuses("1.0.0", errors.NotValid, "matches no hash", r.zh("1.0.0"))
	if binary, err := r.install("", nil); err != nil || binary.Version != "2.0.0" {
		t.Errorf("with direct excluded and its download in the cache: %v, %v", binary, err)
	}
	r.source = "acme/y"
	r.refuses("", errors.NotFound, "the filesystem_mirror "+second+" has no package of it")

	r.configure("filesystem_mirror { path = %q }", second+"/none")
	r.refuses("", errors.NotValid, "reading a filesystem_mirror: open "+second+"/none")
}

func TestAMethodThatLacksAProviderOrFails(t *testing.T) {
	r := newRig(t)
	r.configure("network_mirror { url = %q }\ndirect {}", r.URL+"/mirror/")
	r.refuses("", errors.NotFound, "index.json: 404 Not Found; registry.opentofu.org does not have it")
	r.publish("1.0.0", nil)
	r.publish("2.0.0", nil)
	r.gives("1.0.0", "1.0.0")
	r.Handle("/mirror/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	r.refuses("2.0.0", errors.Unauthorized, "403 Forbidden")
}

func TestFlagsTakeThePlaceOfProviderInstallation(t *testing.T) {
	r := newRig(t)
	r.configure("filesystem_mirror { path = %q }", r.filesystemMirror("2.0.0"))
	r.config.Registries, r.config.Dirs = false, []string{t.TempDir()}
	r.refuses("", errors.NotFound, "looked in")
	r.config.Mirror = r.networkMirror(map[string]string{"1.0.0": provider.Platform})
	r.gives("", "1.0.0 from the mirror")
}
