// Package testprovider gives tests a real provider binary whose every call and
// object they can see, and which fails on demand.
//
//	terraform {
//	  required_providers { test = { source = "reeve/test" } }
//	}
//	provider "test" {
//	  ledger = "/a/folder" # Ledger.Dir
//	  token  = "..."       # optional, sensitive; "refused..." fails the configuration
//	  token_ttl    = "30s"          # optional; calls fail with "401" this long after Configure
//	  default_tags = { team = "a" } # optional; each object gets them as its default_tags
//	}
//	resource "test_object" "a" {
//	  name     = "a"   # forces replacement; faults and the ledger go by it
//	  zone     = "..." # forces replacement
//	  kind     = "k"   # plans fail unless an object named k existed at Configure, as with a CRD
//	  source   = "f"   # a file that each plan reads by its path, into the result content
//	  value    = "..." # updated in place, like all below
//	  tags     = { k = "v" }
//	  size     = 1     # computed if unset
//	  secret   = "..." # sensitive
//	  password = "..." # write-only
//	  rule { port = 80 }  # a list; each has a computed id
//	  label { key = "k" } # a set; each has a computed id
//	  # On protocol 6 also mounts = { k = { path = "/" } }, each with a computed id.
//	  # Results: id, revision (1, and one more for each update), key (sensitive).
//	}
//	data "test_object" "a" { name = "a" } # results: id, value
//	data "test_token" "t" { ttl = "30s" } # result: token, a new one at each read; ttl is optional
//
// A test_token is for the token of another provider configuration, and is read without one.
// Ledger.ExpireTokens ends all tokens at a moment of the test's choice.
//
// Names need not be unique, so a create that is repeated shows as two objects.
// An import takes an object's id or its name.
package testprovider

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// What the providers are installed as.
const (
	Source       model.ProviderSource = "reeve/test"
	LegacySource model.ProviderSource = "reeve/legacy"
	Version                           = "1.0.0"
)

// Install returns a provider folder that holds reeve/test, on protocol 6.
func Install(t testing.TB) string {
	t.Helper()
	return InstallProtocol(t, 6)
}

// InstallProtocol is like Install, for protocol 5 or 6.
func InstallProtocol(t testing.TB, protocol int) string {
	t.Helper()
	return install(t, "server", Source, protocol)
}

// InstallLegacy returns a provider folder that holds reeve/legacy, a provider built
// on the legacy SDK whose legacy_object exists only in state.
func InstallLegacy(t testing.TB) string {
	t.Helper()
	return install(t, "legacy", LegacySource, 5)
}

func install(t testing.TB, program string, source model.ProviderSource, protocol int) string {
	t.Helper()
	binary := testenv.Build(t, "internal/testkit/testprovider/"+program)
	root := binary + "-" + strconv.Itoa(protocol)
	dir := filepath.Join(root, "registry.opentofu.org", string(source), Version, runtime.GOOS+"_"+runtime.GOARCH)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	// The program learns its protocol from the name that it is started by.
	name := "terraform-provider-" + source.Type() + "_v" + Version + "_x" + strconv.Itoa(protocol)
	target, err := filepath.Rel(dir, binary)
	if err == nil {
		err = os.Symlink(target, filepath.Join(dir, name))
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		t.Fatal(err)
	}
	return root
}
