package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	tests := map[string]func(t *testing.T, r *rig.Rig, dir string){
		"database": testDatabase, "fleet": testFleet, "hello": testHello, "pki": testPKI,
	}
	root := filepath.Join(testenv.Root(), "examples")
	entries, err := os.ReadDir(root)
	check(t, err)
	for _, entry := range entries {
		// The aws example needs large downloads, so e2e/cloud tests it.
		if !entry.IsDir() || entry.Name() == "aws" {
			continue
		}
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			test, ok := tests[entry.Name()]
			if !ok {
				t.Fatal("every example needs a test here")
			}
			test(t, rig.New(t), filepath.Join(root, entry.Name()))
		})
	}
}

// testHello starts as `make run` does, and tries what the example suggests.
func testHello(t *testing.T, r *rig.Rig, dir string) {
	r.Dev(dir).AwaitLog("Release 1 deployed")
	folder := r.Run("output", "--raw", "folder")
	same(t, "the folder", folder, r.Path("home/.cache/reeve-hello"))
	first := snapshot(t, folder)
	if len(first) < 2 {
		t.Fatalf("the folder holds %v, want cards and a diary", first)
	}
	entries := func() int { return strings.Count(r.Read(folder+"/diary.log"), "\n") }
	same(t, "the diary's entries", entries(), 1)

	// These name every value, so that they hold for an example that was played with.
	r.Run("apply", dir, "--yes", "--var", "greeting=Good day", "--var", `guests=["Ada","Alan"]`)
	before := entries()
	r.Run("apply", dir, "--yes", "--var", "greeting=Welcome", "--var", `guests=["Ada","Alan"]`)
	same(t, "a card", r.Read(folder+"/ada.txt"), "Welcome, Ada!\n")
	same(t, "the diary's entries", entries(), before+1)

	card := snapshot(t, folder)["ada.txt"]
	r.Run("apply", dir, "--yes", "--var", "greeting=Welcome", "--var", `guests=["Ada","Edsger"]`)
	files := snapshot(t, folder)
	same(t, "the files", slices.Sorted(maps.Keys(files)), []string{"ada.txt", "diary.log", "edsger.txt"})
	same(t, "the card of the guest who stayed", files["ada.txt"], card)

	check(t, os.Remove(folder+"/ada.txt"))
	r.Run("repair")
	same(t, "the repaired card", r.Read(folder+"/ada.txt"), card.Content)

	r.Run("destroy", "--yes")
	same(t, "what a destroy left", snapshot(t, folder), nil)
}

func testPKI(t *testing.T, r *rig.Rig, dir string) {
	r.Dev("--database", postgrestest.URL(t), "--provider-dir", testenv.Providers(t))
	out := r.Path("out")
	// apply returns the addresses that it ran an action on.
	apply := func(args ...string) (addresses []string) {
		before := len(r.Actions())
		r.Run(append([]string{"apply", dir, "--yes", "--var", "folder=" + out}, args...)...)
		actions := r.Actions()
		for _, action := range actions[:len(actions)-before] {
			addresses = append(addresses, action.Address)
		}
		return addresses
	}

	apply()
	verifyService(t, r, "web")
	verifyService(t, r, "queue")
	first := snapshot(t, out)

	same(t, "the actions of the same release again", apply(), nil)
	same(t, "the files", snapshot(t, out), first)

	mail := []string{
		`tls_private_key.leaf["mail"]`, `tls_cert_request.leaf["mail"]`, `tls_locally_signed_cert.leaf["mail"]`,
		`random_password.token["mail"]`, `local_file.chain["mail"]`, `local_sensitive_file.key["mail"]`, `local_sensitive_file.token["mail"]`,
	}
	same(t, "the actions that add a service", apply("--var", `services=["mail","queue","web"]`), mail, anyOrder)
	verifyService(t, r, "mail")
	others := snapshot(t, out)
	maps.DeleteFunc(others, func(path string, _ file) bool { return strings.HasPrefix(path, "mail/") })
	same(t, "the other services' files", others, first)

	same(t, "the actions that remove it", apply("--var", `services=["queue","web"]`), mail, anyOrder)
	same(t, "the files", snapshot(t, out), first)

	// A new domain replaces every certificate, from the root down, and no key.
	apply("--var", `services=["queue","web"]`, "--var", "domain=other.internal")
	verifyChain(t, r, "web", "web.other.internal")
	same(t, "a key", snapshot(t, out)["web/private.key"], first["web/private.key"])

	for _, secret := range []string{r.Read("out/web/token"), strings.Split(r.Read("out/web/private.key"), "\n")[1]} {
		wantHidden(t, "what the processes printed", r.Transcript(), secret)
	}
	r.Run("destroy", "--yes")
	same(t, "what a destroy left", snapshot(t, out), nil)
}

func verifyService(t *testing.T, r *rig.Rig, name string) {
	t.Helper()
	verifyChain(t, r, name, name+".example.internal")
	same(t, "the length of the token", len(r.Read("out/"+name+"/token")), 40)
}

// verifyChain checks that a service's key fits its chain, and that this leads to the root.
func verifyChain(t *testing.T, r *rig.Rig, service, host string) {
	t.Helper()
	pair, err := tls.LoadX509KeyPair(r.Path("out/"+service+"/chain.crt"), r.Path("out/"+service+"/private.key"))
	check(t, err)
	options := x509.VerifyOptions{DNSName: host, Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool()}
	options.Roots.AppendCertsFromPEM([]byte(r.Read("out/root.crt")))
	options.Intermediates.AppendCertsFromPEM([]byte(r.Read("out/" + service + "/chain.crt")))
	chains, err := pair.Leaf.Verify(options)
	check(t, err)
	same(t, "the length of the chain", len(chains[0]), 3)
}
