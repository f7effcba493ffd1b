package session

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestTheAdviceForNoTokenKnowsOfAService(t *testing.T) {
	s, dir := &Session{Program: "reeve"}, t.TempDir()
	for serviceDir, want := range map[string]string{
		dir:                          "admin.token | reeve login`",
		filepath.Join(dir, "absent"): "`reeve dev`",
	} {
		if got := s.tokenAdvice(serviceDir); !strings.Contains(got, want) {
			t.Errorf("for %s the advice is %q, want %q in it", serviceDir, got, want)
		}
	}
}
