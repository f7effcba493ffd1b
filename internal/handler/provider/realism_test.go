package provider

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	tp "github.com/reeve/reeve/internal/testkit/testprovider"
)

// These tests check that the test provider behaves like real ones where other tests rely on that.

// restart gives a resource a new process, with more in its configuration.
func (r *rig) restart(resource *handlertest.Resource, more string) {
	r.config.Provider.Config = handlertest.Value(r.t, fmt.Sprintf("ledger = %q, %s", r.Dir, more))
	resource.Handler, resource.Task.Provider = start(r.t, r.config), r.config.Provider
}

func TestTokensExpire(t *testing.T) {
	r := newRig(t, 6)
	a, login := r.object(), handlertest.New(t, r.worker, "test_token")
	a.Deploy(`name = "a"`).Did(model.Created)
	issued := login.Run(t.Context(), model.KindRead, "").Did(model.Unchanged).Text("token")
	r.restart(a, fmt.Sprintf("token = %q", issued))
	a.Plan(`name = "a"`).Same()

	r.ExpireTokens()
	a.Plan(`name = "a"`).Is(model.Errored, model.Unchanged).Shows("401")
	r.restart(a, fmt.Sprintf("token = %q", issued))
	a.Plan(`name = "a"`).Is(model.Errored, model.Unchanged).Shows("401")
	r.restart(a, `token_ttl = "-1s"`)
	a.Plan(`name = "a"`).Is(model.Errored, model.Unchanged).Shows("401")
	r.restart(a, `token_ttl = "1h"`)
	a.Plan(`name = "a"`).Same()
}

func TestDenials(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	created := a.Deploy(`name = "a"`).Did(model.Created)
	r.Inject(tp.All, tp.Deny)
	a.Plan(`name = "a"`).Is(model.Errored, model.Unchanged).Shows("403").Leaves(created.State)
	r.Inject(tp.All, tp.DenyAsGone)
	a.Deploy(`name = "a"`).Is(model.Errored, model.Unchanged).Shows("the object is gone", "403")
	if len(r.Objects()) != 1 {
		t.Errorf("the objects are %+v", r.Objects())
	}
}

func TestAPlanDependsOnMoreThanItsArguments(t *testing.T) {
	dir := t.TempDir()
	write := func(content string) {
		if err := os.WriteFile(filepath.Join(dir, "chart"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r := newRig(t, 6, func(c *Config) { c.WorkDir = dir })
	r.object().Deploy(`name = "widget"`).Did(model.Created)
	a := r.object()
	const config = `name = "a", kind = "widget", source = "chart"`
	write("1")
	a.Deploy(config).Is(model.Errored, model.Unchanged).Shows("No matches for kind widget")
	r.restart(a, "")
	a.Deploy(config).Did(model.Created)
	a.Plan(config).Same()

	write("2")
	a.Deploy(config).Did(model.Updated).Shows(`content: "1" -> "2"`)
	r.restart(a, `default_tags = {team = "b"}`)
	a.Deploy(config).Did(model.Updated).Shows(`default_tags.team: null -> "b"`)
	a.Plan(config).Same()
	if got := r.Named("a")[0]; got.Content != "2" || got.DefaultTags != "team=b" {
		t.Errorf("the object is %+v", got)
	}
}
