//go:build cloud

package cloud

import "testing"

// The program stands for the one that packs a Lambda function, which hashes its sources together with their paths.
func TestAProgramThatHashesAnAbsolutePathCausesNoPhantomChange(t *testing.T) {
	takeTurn(t)
	s := newStack(t)
	s.Write("site/hash.sh", `printf '{"hash": "%s"}' "$(sha256sum "$1"/* | sha256sum | cut -c1-16)"`)
	s.Write("site/main.tf", `
data "external" "package" { program = ["sh", "hash.sh", abspath("src")] }
resource "random_id" "function" {
  byte_length = 4
  keepers     = data.external.package.result
}`)
	for _, code := range []string{"one", "two"} {
		s.Write("site/src/index.py", code)
		contains(t, s.Run("plan", "site", "--out", "saved"), "random_id.function")
		s.Run("apply", "saved")
		s.Run("plan", "site", "--detailed-exitcode")
		s.Write("site/notes.txt", "about "+code)
		s.Run("plan", "site", "--detailed-exitcode")
	}
}
