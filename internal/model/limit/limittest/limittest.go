// Package limittest changes limits for the length of a test.
package limittest

import (
	"testing"

	"github.com/reeve/reeve/internal/model/limit"
)

// Set is limit.Set until the test ends. Limits belong to the process, so like
// Setenv it refuses a parallel test.
func Set(t testing.TB, settings string) {
	t.Helper()
	t.Setenv("REEVE_LIMIT", settings)
	before := limit.Settings()
	if err := limit.Set(settings); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := limit.Set(before); err != nil {
			t.Error(err)
		}
	})
}
