package files_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

// serve returns the arguments url and sha256 for some content, which a server has until the test ends.
func serve(t *testing.T, content string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) }))
	t.Cleanup(server.Close)
	return fmt.Sprintf(`url = "%s/file", sha256 = "%x", `, server.URL, sha256.Sum256([]byte(content)))
}

func TestDownloadLifecycle(t *testing.T) {
	d, path, at := newAt(t, "host_download")
	copies := newCopies(t)
	d.Handler = host.New("/", nil, copies)
	one, two := at+serve(t, "one"), at+serve(t, "two")
	d.Plan(at + `url = unknown, sha256 = unknown`).Did(model.Unchanged)
	d.Plan(one).Shows("would be created")
	d.Deploy(one).Did(model.Created)
	hosttest.Holds(t, path, "one")
	hasMode(t, path, 0o644)
	d.Plan(one).Same()
	d.Deploy(two + `mode = "0755"`).Did(model.Updated).Shows(`sha256: "7692c3ad`)
	hosttest.Write(t, path, "edited")
	d.Plan(two).Shows("sha256: ", "a sealed copy").Hides("edited")
	d.Deploy(two).Did(model.Updated)
	hosttest.Holds(t, path, "two")
	hasMode(t, path, 0o755)
	wantCopies(t, copies, "edited")

	// With the right content in place, nobody asks the server.
	empty := httptest.NewServer(http.NotFoundHandler())
	defer empty.Close()
	moved := at + fmt.Sprintf(`url = %q, sha256 = "%X", `, empty.URL, sha256.Sum256([]byte("two")))
	d.Deploy(moved).Did(model.Unchanged)
	d.Deploy(moved + `mode = "0700"`).Did(model.Updated)
	d.Plan(moved + `mode = "0700"`).Same()
	hasMode(t, path, 0o700)
	d.Destroy().Did(model.Destroyed)
	beside(t, path)
	beside(t, filepath.Join(copies.Dir(), "../downloads/x"))

	hosttest.Write(t, path, "one")
	d.Import(path, "").Did(model.Unchanged)
	d.Deploy(one).Did(model.Unchanged)
	d.Destroy().Shows("did not create")
	d.Deploy(one + `present = false`).Did(model.Created)
	d.Plan(one + `present = false`).Same()
	beside(t, path)
}

func TestALoginInAURLIsMaskedInTheState(t *testing.T) {
	d, _, at := newAt(t, "host_download")
	state := d.Deploy(at + strings.Replace(serve(t, "one"), "//", "//ann:hunter22@", 1)).Did(model.Created).Hides("hunter").State
	if got := fmt.Sprint(state.Value.Sensitive); got != "[url]" {
		t.Errorf("the masked paths are %s", got)
	}
}

func TestABadDownloadChangesNothing(t *testing.T) {
	d, path, at := newFile(t)
	d.Task.Type = "host_download"
	hosttest.Write(t, path, "theirs")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, _, _ := r.BasicAuth(); user != "ann" {
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	at += fmt.Sprintf(`sha256 = "%x", `, sha256.Sum256([]byte("wanted")))
	for url, want := range map[string]string{
		`"` + server.URL + `/a?token=hunter22"`:                             "404 Not Found",
		`sensitive("` + server.URL + `/hunter")`:                            "404 Not Found",
		`"` + strings.Replace(server.URL, "//", "//ann:hunter22@", 1) + `"`: "has the sha256 e3b0c442",
		`"file:///etc/hunter"`:                                              "url: must be an http or https URL",
	} {
		d.Plan(at + "url = " + url).Hides("hunter")
		d.Deploy(at+"url = "+url).Is(model.Errored, model.Unchanged).Shows(want).Hides("hunter")
	}
	d.Deploy(at).Is(model.Errored, model.Unchanged).Shows("set url and sha256")
	d.Deploy(`path = "/a", url = "`+server.URL+`", sha256 = "abc"`).Is(model.Errored, model.Unchanged).Shows("sha256: must be 64 hex digits")
	hosttest.Holds(t, path, "theirs")
	beside(t, path, "file")
}
