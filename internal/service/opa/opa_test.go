package opa

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// The real server is in the command line's policy.txtar. These are what a wrong URL may lead to.
func TestAnAnswerThatIsNotOPAsIsNoVerdictAndIsNotQuoted(t *testing.T) {
	for words, answer := range map[string]http.HandlerFunc{
		"is not that of OPA": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<p>private</p>") },
		"no policy at that":  func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"private": 1}`) },
		"neither a package":  func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"result": "private"}`) },
		"has no rule named":  func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"result": null}`) },
		"the status 403":     func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "private", http.StatusForbidden) },
		"the status 307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/private", http.StatusTemporaryRedirect)
		},
	} {
		server := httptest.NewServer(answer)
		_, err := Ask(t.Context(), server.URL+"/v1/data/main", []byte("{}"))
		if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "private") {
			t.Errorf("got %v, want %q", err, words)
		}
		server.Close()
	}
}
