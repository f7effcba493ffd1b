package install_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
	"github.com/juju/errors"
	"go.uber.org/goleak"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a registry with the provider acme/x, whose binary holds its version. Each
// installation is a new process's, with the same cache.
type rig struct {
	*testing.T
	*fetchtest.Server
	source   model.ProviderSource
	config   install.Config
	signer   signer
	versions []map[string]string
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	s := fetchtest.NewServer(t)
	return &rig{
		T: t, Server: s, source: model.ProviderSource(s.Host + "/acme/x"), signer: newSigner(t, time.Now().Add(-time.Minute)),
		config: install.Config{Registries: true, Cache: t.TempDir(), Client: s.Client()},
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// signer has a key that lasts a day.
type signer struct {
	key    *openpgp.Entity
	config *packet.Config
	armor  string
}

func newSigner(t *testing.T, now time.Time) signer {
	config := &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA, KeyLifetimeSecs: 24 * 3600, Time: func() time.Time { return now }}
	key, err := openpgp.NewEntity("Acme", "", "acme@example.com", config)
	must(t, err)
	var text bytes.Buffer
	w, err := armor.Encode(&text, openpgp.PublicKeyType, nil)
	must(t, err)
	must(t, key.Serialize(w))
	must(t, w.Close())
	return signer{key, config, text.String()}
}

func keys(armors ...string) map[string]any {
	var list []map[string]string
	for _, text := range armors {
		list = append(list, map[string]string{"key_id": "0", "ascii_armor": text})
	}
	return map[string]any{"gpg_public_keys": list}
}

func zipName(version string) string {
	return "terraform-provider-x_" + version + "_" + provider.Platform + ".zip"
}

func (r *rig) zip(content string) []byte {
	return fetchtest.Files{"terraform-provider-x_v1_x5": content, "docs/LICENSE": "text"}.Zip(r.T)
}

func (r *rig) zh(content string) string { return "zh:" + bundle.Sum(r.zip(content)) }

// publish adds a version. Fields replaces parts of the registry's description of it.
func (r *rig) publish(version string, fields map[string]any) {
	archive := r.zip(version)
	sums := fmt.Sprintf("%s  other.zip\n%s  %s\n", bundle.Sum(nil), bundle.Sum(archive), zipName(version))
	var signature bytes.Buffer
	must(r.T, openpgp.DetachSign(&signature, r.signer.key, strings.NewReader(sums), r.signer.config))
	r.Serve("/"+version+".zip", archive)
	listing := map[string]any{
		"protocols": []string{"5.0"}, "os": runtime.GOOS, "arch": runtime.GOARCH,
		"filename": zipName(version), "shasum": bundle.Sum(archive), "download_url": "/" + version + ".zip",
		"shasums_url":           r.Serve("/"+version+".sums", []byte(sums)),
		"shasums_signature_url": r.Serve("/"+version+".sig", signature.Bytes()),
		"signing_keys":          keys(r.signer.armor),
	}
	for name, value := range fields {
		listing[name] = value
	}
	r.ServeJSON("/providers/acme/x/"+version+"/download/"+runtime.GOOS+"/"+runtime.GOARCH, listing)
	r.versions = append(r.versions, map[string]string{"version": version})
	r.ServeJSON("/providers/acme/x/versions", map[string]any{"versions": r.versions})
}

func (r *rig) install(constraint string, hashes []string) (provider.Binary, error) {
	r.Requests()
	return install.New(r.config, nil).Binary(r.Context(), model.Requirement{Source: r.source, Constraint: constraint, Hashes: hashes})
}

func (r *rig) gives(constraint, want string, hashes ...string) provider.Binary {
	r.Helper()
	binary, err := r.install(constraint, hashes)
	must(r.T, err)
	content, _ := os.ReadFile(binary.Path)
	if _, err := exec.LookPath(binary.Path); err != nil || string(content) != want || !strings.HasPrefix(want, binary.Version) {
		r.Errorf("%q gave %s with %q, %v; want %s", constraint, binary, content, err, want)
	}
	return binary
}

func (r *rig) givesOffline(constraint, want string, hashes ...string) {
	r.Helper()
	r.gives(constraint, want, hashes...)
	if requests := r.Requests(); len(requests) > 0 {
		r.Errorf("%q asked for %v", constraint, requests)
	}
}

func (r *rig) refuses(constraint string, kind error, want string, hashes ...string) {
	r.Helper()
	if _, err := r.install(constraint, hashes); !errors.Is(err, kind) || !strings.Contains(err.Error(), want) {
		r.Errorf("%q\n  got  %v\n  want %v: %s", constraint, err, kind, want)
	}
}

func (r *rig) downloads() int {
	return len(slices.DeleteFunc(r.Requests(), func(path string) bool { return !strings.HasSuffix(path, ".zip") }))
}

func TestWhatIsInstalledWins(t *testing.T) {
	r := newRig(t)
	for _, version := range []string{"1.0.0", "1.1.0", "2.0.0", "3.0.0-rc1"} {
		r.publish(version, nil)
	}
	r.gives("~> 1.0", "1.1.0")
	r.publish("1.2.0", nil)
	r.givesOffline("~> 1.0", "1.1.0")
	r.givesOffline("", "1.1.0")
	r.gives("1.0.0", "1.0.0")
	r.givesOffline("1.0.0", "1.0.0")
	r.gives(">= 1.2", "2.0.0")
	r.givesOffline("", "2.0.0")

	r.refuses("> 2", errors.NotFound, "acme/x > 2: no version meets the constraint; the latest are 3.0.0-rc1, 2.0.0")
	r.source += "y"
	r.refuses("", errors.NotFound, "does not have it; check its source")
	r.source = "../../x"
	r.refuses("", errors.NotValid, "is not a provider's source")
}

func TestARegistrysPackageIsChecked(t *testing.T) {
	r := newRig(t)
	stranger := newSigner(t, time.Now())
	r.publish("1.0.0", map[string]any{"signing_keys": keys(stranger.armor)})
	r.refuses("1.0.0", errors.NotValid, "is not signed by a key")
	r.publish("1.0.1", map[string]any{"signing_keys": keys()})
	r.refuses("1.0.1", errors.NotValid, "gives no key")
	r.publish("1.0.2", map[string]any{"shasums_url": "/1.0.0.sums"})
	r.refuses("1.0.2", errors.NotValid, "is not signed by a key")
	r.publish("1.0.3", map[string]any{"download_url": "/1.0.0.zip"})
	r.refuses("1.0.3", errors.NotValid, "does not have the checksum")
	r.publish("1.0.4", map[string]any{"download_url": "/1.0.0.zip", "shasum": bundle.Sum(r.zip("1.0.0"))})
	r.refuses("1.0.4", errors.NotValid, "does not list")
	r.publish("1.0.5", map[string]any{"protocols": []string{"4.0"}})
	r.refuses("1.0.5", errors.NotValid, "speaks protocol 4.0")
	r.publish("1.0.6", nil)
	r.Handle("/providers/acme/x/1.0.6/download/"+runtime.GOOS+"/"+runtime.GOARCH, http.NotFound)
	r.refuses("1.0.6", errors.NotFound, "no package of 1.0.6 for "+provider.Platform)

	// None of those counts as installed.
	r.signer = newSigner(t, time.Now().AddDate(-1, 0, 0))
	r.publish("1.1.0", map[string]any{"signing_keys": keys("no key", stranger.armor, r.signer.armor)})
	r.gives("", "1.1.0")
	r.publish("1.1.1", map[string]any{"shasums_url": "/1.0.0.sums"})
	r.refuses("1.1.1", errors.NotValid, "is not signed by a key") // though the key has expired
}

func TestASourceWithNoHost(t *testing.T) {
	r := newRig(t)
	settings := fmt.Sprintf(`host %q { services = { "providers.v1" = "%s/providers/" } }`, fetch.DefaultRegistry, r.URL)
	r.source, r.config.Client = "acme/x", r.Client("HOME="+fetchtest.Files{".tofurc": settings}.Write(t, t.TempDir()))
	r.publish("1.0.0", map[string]any{"signing_keys": keys()})
	r.gives("", "1.0.0")
}

func TestTheLockFileOfOpenTofu(t *testing.T) {
	r := newRig(t)
	r.publish("1.0.0", nil)
	dir := fetchtest.Files{"main.tf": fmt.Sprintf("terraform {\nrequired_providers {\nx = { source = %q }\n}\n}", r.source)}.Write(t, t.TempDir())
	tofu := exec.Command(testenv.Program(t, "tofu"), "init")
	tofu.Dir, tofu.Env = dir, append(r.Environ(), "SSL_CERT_FILE="+r.CertificateFile, "CHECKPOINT_DISABLE=1")
	if output, err := tofu.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	lock, err := os.ReadFile(filepath.Join(dir, ".terraform.lock.hcl"))
	must(t, err)
	words := strings.Split(string(lock), `"`)
	h1 := words[slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "h1:") })]
	if !slices.Contains(words, r.zh("1.0.0")) {
		t.Errorf("%s lacks %s", lock, r.zh("1.0.0"))
	}

	const refusal = "matches no hash in .terraform.lock.hcl"
	r.refuses("1.0.0", errors.NotValid, refusal, "h1:other", r.zh("other"))
	r.gives("1.0.0", "1.0.0", "h1:other", h1)
	r.givesOffline("1.0.0", "1.0.0", h1)
	r.givesOffline("1.0.0", "1.0.0", r.zh("1.0.0"))
	r.refuses("1.0.0", errors.NotValid, refusal, "h1:other") // in the cache or not

	r.Requests()
	installer := install.New(r.config, nil)
	for range 3 {
		_, err = installer.Binary(t.Context(), model.Requirement{Source: r.source, Constraint: "1.0.0", Hashes: []string{"h1:other"}})
	}
	if n := r.downloads(); n != 1 || !strings.Contains(fmt.Sprint(err), refusal) {
		t.Errorf("three refusals took %d downloads: %v", n, err)
	}
}

func TestTheCacheIsSharedAndMended(t *testing.T) {
	r := newRig(t)
	r.publish("1.0.0", nil)
	var agents sync.WaitGroup
	for range 8 {
		agents.Go(func() {
			binary, err := install.New(r.config, nil).Binary(t.Context(), model.Requirement{Source: r.source})
			if content, _ := os.ReadFile(binary.Path); string(content) != "1.0.0" {
				t.Errorf("got %q, %v", content, err)
			}
		})
	}
	agents.Wait()
	if n := r.downloads(); n != 1 {
		t.Errorf("eight agents took %d downloads", n)
	}

	r.publish("2.0.0", nil)
	files := filepath.Dir(r.gives("", "1.0.0").Path)
	for _, damage := range []fetchtest.Files{
		{"terraform-provider-x_v1_x5": ""},
		{"docs/LICENSE": "changed", "../../scratch/entry/package/left": "by a killed agent"},
		{"../h1": ""},
	} {
		damage.Write(t, files)
		if r.gives("", "1.0.0"); r.downloads() != 1 {
			t.Errorf("%v went unnoticed", damage)
		}
	}
}

func TestMirror(t *testing.T) {
	r := newRig(t)
	r.source, r.config.Mirror = "acme/x", r.URL+"/mirror"
	r.config.Client = r.Client("HOME=" + fetchtest.Files{".tofurc": fmt.Sprintf(`credentials %q { token = "t" }`, r.Host)}.Write(t, t.TempDir()))
	r.refuses("", errors.NotFound, "the mirror does not have it")

	const folder = "/mirror/registry.terraform.io/acme/x/"
	r.Handle(folder+"index.json", func(w http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Authorization") == "Bearer t" {
			fmt.Fprint(w, `{"versions": {"1.0.0": {}, "1.1.0": {}, "1.2.0": {}, "1.3.0": {}, "1.4.0": {}}}`)
		}
	})
	offer := func(version, platform string, archive []byte, hashes ...string) {
		r.Serve(folder+zipName(version), archive)
		r.ServeJSON(folder+version+".json", map[string]any{"archives": map[string]any{platform: map[string]any{"url": zipName(version), "hashes": hashes}}})
	}
	offer("1.0.0", provider.Platform, r.zip("1.0.0"))
	offer("1.1.0", provider.Platform, r.zip("1.1.0"), r.zh("1.1.0"))
	offer("1.2.0", provider.Platform, r.zip("changed"), r.zh("1.2.0"))
	offer("1.3.0", "plan9_mips", nil)
	offer("1.4.0", provider.Platform, fetchtest.Files{"README": ""}.Zip(t))
	r.gives("1.0.0", "1.0.0")
	r.gives("1.1.0", "1.1.0")
	r.refuses("1.2.0", errors.NotValid, "does not have the checksum")
	r.refuses("1.3.0", errors.NotFound, "only for plan9_mips")
	r.refuses("1.4.0", errors.NotValid, "has no file named terraform-provider-")

	if err := (install.Config{Mirror: "http://corp.example/"}).Validate(); !errors.Is(err, errors.NotValid) {
		t.Errorf("a mirror without TLS: %v", err)
	}
}

func TestFolders(t *testing.T) {
	r := newRig(t)
	r.publish("1.0.0", nil)
	r.publish("3.0.0", nil)
	r.config.Dirs = []string{fetchtest.Files{
		r.Host + "/acme/x/" + zipName("1.0.0"): string(r.zip("1.0.0, patched")),
		"terraform-provider-x_v2.0.0":          "#!",
	}.Write(t, t.TempDir())}
	r.givesOffline("1.0.0", "1.0.0, patched", r.zh("1.0.0, patched"))
	r.refuses("1.0.0", errors.NotValid, "matches no hash", r.zh("1.0.0"))
	if binary, err := r.install("", []string{"h1:other"}); err != nil || binary.Version != "2.0.0" {
		t.Errorf("an unpacked binary: %v, %v", binary, err)
	}
	r.gives("3.0.0", "3.0.0")

	r.config.Registries = false
	r.refuses("3.0.0", errors.NotFound, "looked in") // though the cache has it
	if requests := r.Requests(); len(requests) > 0 {
		t.Errorf("with folders alone it asked for %v", requests)
	}
	r.config.Registries, r.config.Dirs = true, nil
	r.gives("1.0.0", "1.0.0")
}
