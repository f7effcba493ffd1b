package service

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"go.uber.org/goleak"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestMain(m *testing.M) {
	code := postgrestest.Main(m)
	if err := goleak.Find(); code == 0 && err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// must unwraps the result of a step that is not under test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// fails checks an error's kind, and that its text holds some words.
func fails(t testing.TB, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %v with %q", err, kind, words)
	}
}

// controller stands in for the tree of workers.
type controller struct {
	replies  map[string]model.AgentReply // by agent, to all but Discover
	builds   map[model.ProviderSource]model.ProviderBuild
	plan     model.Plan
	planned  model.Release                // the last that Plan was given
	found    map[string][]model.Discovery // by agent
	failure  error                        // of Discover
	workers  []actors.Status
	attached []string
	restarts []string
}

func (c *controller) Attach(_ context.Context, env state.EnvironmentID, agent string, _ model.Hello, _ model.AgentLink) error {
	c.attached = append(c.attached, fmt.Sprint(env, "/", agent))
	return nil
}

func (c *controller) Build(_ context.Context, _ state.EnvironmentID, r model.Requirement) (model.ProviderBuild, error) {
	build, found := c.builds[r.Source]
	if !found {
		return build, errkind.Errorf(errors.NotFound, "no agent is connected")
	}
	return build, nil
}

func (c *controller) Plan(_ context.Context, _ state.EnvironmentID, _ *bundle.Bundle, _ *config.Config, inputs eval.Inputs, _ model.PlanOptions) (model.Plan, error) {
	c.planned = inputs.Release
	return c.plan, nil
}

func (c *controller) Faults(context.Context, []state.EnvironmentID) map[state.EnvironmentID]string {
	return nil
}

func (c *controller) LiveLogs(state.EnvironmentID) map[model.ActionID][]model.LogLine { return nil }

func (c *controller) SendRequest(_ context.Context, _ state.EnvironmentID, agent string, request model.AgentRequest) (model.AgentReply, error) {
	if request.Discover != nil {
		return model.AgentReply{Found: c.found[agent]}, c.failure
	}
	if restart := request.RestartWorker; restart != nil {
		c.restarts = append(c.restarts, fmt.Sprint(restart.Path, " of ", agent, ": ", restart.Cause))
	}
	return c.replies[agent], nil
}

func (c *controller) Report() []actors.Status { return c.workers }

func (c *controller) Restart(path string, cause error) error {
	c.restarts = append(c.restarts, fmt.Sprint(path, ": ", cause))
	return nil
}

// fixture is a service on a new database. The test plays the default environment's scheduler.
type fixture struct {
	*Service
	db    *state.DB
	t     testing.TB
	tree  *controller
	admin access.Caller
	env   state.EnvironmentID
	owner *resourcedb.Ownership
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	ctx := t.Context()
	db := must(state.Open(ctx, state.Config{URL: postgrestest.URL(t), KeyFile: filepath.Join(t.TempDir(), "key")}))
	t.Cleanup(db.Close)
	listener := must(db.NewListener(ctx))
	t.Cleanup(func() { ok(t, catacomb.Stop(listener)) })

	f := &fixture{db: db, t: t, tree: &controller{}}
	f.Service = must(New(Config{DB: db, Controller: f.tree, Loader: config.NewLoader(), Addresses: []string{"reeve.example:7420"}}))
	f.admin = f.signIn(must(f.Accounts.EnsureAdmin(ctx, "")))
	ok(t, db.Renew(ctx, "one", nil, time.Hour))
	f.env = must(db.ClaimEnvironments(ctx, "one"))[0].ID
	f.owner = must(resourcedb.Own(ctx, db, f.env, "one"))
	return f
}

func (f *fixture) signIn(token auth.Token) access.Caller {
	return must(f.Gate.Authenticate(f.t.Context(), token.String()))
}

func (f *fixture) joinToken(name string) auth.Token {
	f.t.Helper()
	token, _, err := f.Accounts.CreateJoinToken(f.t.Context(), f.admin, "", accessdb.JoinTerms{Name: name})
	ok(f.t, err)
	return token
}

func (f *fixture) commit(c model.Commit) {
	f.t.Helper()
	ok(f.t, f.owner.Commit(f.t.Context(), &c))
}

// draft uploads a main.tf.
func (f *fixture) draft(source string) deploy.Draft {
	f.t.Helper()
	b := bundle.FromFiles(".", map[string]string{"main.tf": source})
	ok(f.t, f.Deploy.UploadFiles(f.t.Context(), f.admin, "", slices.Collect(maps.Values(b.Contents))))
	return deploy.Draft{Manifest: b.Manifest}
}

func (f *fixture) release() deploy.Released {
	return must(f.Deploy.CreateRelease(f.t.Context(), f.admin, "", f.draft(`resource "terraform_data" "a" {}`)))
}

func value(v cty.Value) model.Value { return must(codec.Encode(v)) }

func resource(address model.Address, agent string, status model.Status) model.Resource {
	return model.Resource{
		ID: model.ResourceID(uuid.NewString()), Address: address, Type: "terraform_data", Agent: agent,
		Status: status, Reason: "because", Declared: true,
	}
}

func action(r model.Resource) model.Action {
	return model.Action{
		ID: model.ActionID(uuid.NewString()), Resource: r.ID, Address: r.Address, Type: r.Type, Agent: r.Agent,
		Kind: model.KindDeploy, Cause: model.CauseRelease, Release: 1, Status: model.Deployed,
		Ending: model.Ending{Change: model.Created, Logs: []model.LogLine{{Message: "done"}}},
	}
}

func progress(release int, status model.ReleaseStatus, resources ...model.Resource) *model.Progress {
	p := &model.Progress{Release: release, Status: status, Counts: map[model.Status]int{}}
	for _, r := range resources {
		p.Counts[r.Status]++
	}
	return p
}

func each[T, V any](items []T, part func(T) V) (parts []V) {
	for _, item := range items {
		parts = append(parts, part(item))
	}
	return parts
}

func addressOf(s resourcedb.Summary) model.Address { return s.Address }

// allPages reads a list two items at a time.
func allPages[T any](list func(listing.Paging) (listing.Page[T], error)) (items []T) {
	for paging := (listing.Paging{Size: 2}); ; {
		page := must(list(paging))
		if items, paging.Cursor = append(items, page.Items...), page.Next; page.Next == "" {
			return items
		}
	}
}
