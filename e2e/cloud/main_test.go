//go:build cloud

// Package cloud runs Reeve with the real aws, vault, kubernetes and helm providers. They
// talk to moto (which imitates AWS), a Vault dev server and kube-apiserver, all in a network
// namespace that has only loopback. The SSH provisioners are tested there too, against a real sshd.
// `make test-cloud` installs those and runs the tests.
//
// The tests of edits hold each plan to OpenTofu's. The others cause trouble and leave Reeve
// alone with it. Both judge by what the servers were asked and what they hold.
package cloud

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/reeve/reeve/e2e/internal/rig"
)

func TestMain(m *testing.M) {
	code, err := isolated(func() int {
		defer stopServers()
		return rig.Main(m)
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

// turns bounds how many of the short tests run at a time. The long ones start at once, or
// one of them might start last and run on alone.
var turns = make(chan struct{}, runtime.GOMAXPROCS(0)+1)

// takeTurn makes a test parallel, and waits until there is room for it. It bounds the tests
// in place of -parallel, which `make test-cloud` sets high.
func takeTurn(t *testing.T) {
	t.Parallel()
	turns <- struct{}{}
	t.Cleanup(func() { <-turns })
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t testing.TB, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Fatalf("%q should not be in:\n%s", part, text)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
