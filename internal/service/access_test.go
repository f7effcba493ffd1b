package service

import (
	"maps"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/auth"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// need says who may call a use case with zero arguments.
type need struct {
	kind auth.Kind
	role role
}

// Each area's test file adds its use cases to these, with require and exempt.
var (
	needs    = map[string]need{}
	exempted = map[string]bool{}
)

func require(rows map[string]need) bool {
	maps.Copy(needs, rows)
	return true
}

// exempt names methods that take no Caller.
func exempt(methods ...string) bool {
	for _, method := range methods {
		exempted[method] = true
	}
	return true
}

var _ = exempt("Authenticate", "Admit", "Audited", "EnsureAdmin", "EnrolLocalAgent")

var _ = require(map[string]need{
	"Join":   {kind: auth.KindJoin},
	"Attach": {kind: auth.KindAgent},

	"CheckJoinToken":  {kind: auth.KindAgent},
	"Discover":        {auth.KindUser, viewer},
	"ListDiscoveries": {auth.KindUser, viewer},
	"RevokeAgent":     {auth.KindUser, admin},
	"RemoveAgent":     {auth.KindUser, admin},

	"ListEnvironments": {auth.KindUser, noRole},
	"GetAllStatus":     {auth.KindUser, noRole},

	"GetEnvironment": {auth.KindUser, viewer},
	"GetStatus":      {auth.KindUser, viewer},
	"GetOutputs":     {auth.KindUser, viewer},
	"GetResource":    {auth.KindUser, viewer},
	"ListResources":  {auth.KindUser, viewer},
	"ListActions":    {auth.KindUser, viewer},
	"ListAgents":     {auth.KindUser, viewer},
	"ListWorkers":    {auth.KindUser, viewer},
	"Follow":         {auth.KindUser, viewer},
	"Wait":           {auth.KindUser, viewer},

	"GetResourceAsOf": {auth.KindUser, viewer},
	"ListVersions":    {auth.KindUser, viewer},
	"GetAction":       {auth.KindUser, viewer},
	"FollowActions":   {auth.KindUser, viewer},
	"ListReleases":    {auth.KindUser, viewer},
	"GetRelease":      {auth.KindUser, viewer},
	"CompareReleases": {auth.KindUser, viewer},

	"UpdateEnvironment": {auth.KindUser, operator},
	"PauseAgent":        {auth.KindUser, operator},
	"FindMissingFiles":  {auth.KindUser, operator},
	"UploadFiles":       {auth.KindUser, operator},
	"Validate":          {auth.KindUser, operator},
	"ImportState":       {auth.KindUser, operator},
	"ExportState":       {auth.KindUser, operator},
	"PlanRelease":       {auth.KindUser, operator},
	"ApplyPlan":         {auth.KindUser, operator},
	"CreateRelease":     {auth.KindUser, operator},
	"SubmitRequest":     {auth.KindUser, operator},

	"CreateEnvironment": {auth.KindUser, admin},
	"DeleteEnvironment": {auth.KindUser, admin},
	"CreateJoinToken":   {auth.KindUser, admin},
	"RestartWorker":     {auth.KindUser, admin},
})

func TestEveryUseCaseChecksItsCaller(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	joiner := f.signIn(f.joinToken("web"))
	callers := []Caller{{}, joiner, f.signIn(must(f.Join(t.Context(), joiner, "")))}
	for role := viewer; role <= admin; role++ {
		callers = append(callers, Caller{credential: f.admin.credential, role: role})
	}
	for method, call := range reflect.ValueOf(f.Service).Methods() {
		need, listed := needs[method.Name]
		if !listed {
			if !exempted[method.Name] {
				t.Errorf("%s is not in the table", method.Name)
			}
			continue
		}
		for _, caller := range callers {
			args := []reflect.Value{reflect.ValueOf(t.Context()), reflect.ValueOf(caller)}
			for i := len(args); i < call.Type().NumIn(); i++ {
				args = append(args, reflect.Zero(call.Type().In(i)))
			}
			// A stream may end only when its sender does.
			if last := args[len(args)-1].Type(); last.Kind() == reflect.Func && last.NumOut() == 1 && last.Out(0) == reflect.TypeFor[error]() {
				args[len(args)-1] = reflect.MakeFunc(last, func([]reflect.Value) []reflect.Value {
					return []reflect.Value{reflect.ValueOf(errors.New("enough"))}
				})
			}
			results := call.Call(args)
			err, _ := results[len(results)-1].Interface().(error)
			unauthorized := caller.Kind() != need.kind
			if errors.Is(err, errors.Unauthorized) != unauthorized || errors.Is(err, errors.Forbidden) != (!unauthorized && caller.role < need.role) {
				t.Errorf("%s with a %q token and the role %s: %v", method.Name, caller.Kind(), caller.role, err)
			}
		}
	}

	fails(t, errOf(f.GetOutputs(t.Context(), Caller{credential: f.admin.credential, role: viewer}, "", true)), errors.Forbidden, "operator")
	change := state.EnvironmentChange{Settings: map[string]string{"parallelism": "1"}}
	fails(t, errOf(f.UpdateEnvironment(t.Context(), Caller{credential: f.admin.credential, role: operator}, "", change)), errors.Forbidden, "admin")
	stranger := Caller{credential: f.admin.credential, role: noRole}
	fails(t, errOf(f.GetEnvironment(t.Context(), stranger, "")), errors.NotFound, "there is no environment")
	equal(t, "what a user without a role sees", must(f.GetAllStatus(t.Context(), stranger)), Status{})
}

func TestAWrongTokenGetsNothing(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	fails(t, errOf(f.Authenticate(ctx, "")), errors.Unauthorized, "empty")
	fails(t, errOf(f.Authenticate(ctx, auth.Token{Secret: auth.NewSecret()}.String())), errors.Unauthorized, "does not know")

	expired, _, err := f.CreateJoinToken(ctx, f.admin, "", "web", time.Microsecond)
	ok(t, err)
	fails(t, errOf(f.Authenticate(ctx, expired.String())), errors.Unauthorized, "expired")

	relabelled := f.joinToken("web")
	relabelled.Kind, relabelled.Agent = auth.KindUser, "default"
	fails(t, errOf(f.GetStatus(ctx, f.signIn(relabelled), "")), errors.Unauthorized, "was given a join token")
	fails(t, errOf(f.Join(ctx, f.signIn(relabelled), "default")), errors.Forbidden, "is for web")
}

func TestEnsureAdminKeepsOnlyTheAdminsSecret(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	first := must(f.EnsureAdmin(ctx, "stale"))
	equal(t, "the token", first, auth.Token{
		Kind: auth.KindUser, Secret: first.Secret, Addresses: []string{"reeve.example:7420"}, Fingerprint: f.db.CA().Fingerprint(),
	})
	equal(t, "on the next start", must(f.EnsureAdmin(ctx, first.Secret)), first)
	if join := f.joinToken("admin"); first.Secret == "stale" || must(f.EnsureAdmin(ctx, join.Secret)).Secret == join.Secret {
		t.Error("a secret that was not the admin's became so")
	}
}

func TestAnExactTokenServesSeveralProcesses(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	token := f.joinToken("default")
	equal(t, "the name in the token", token.Agent, "default")
	first, second := must(f.Join(ctx, f.signIn(token), "")), must(f.Join(ctx, f.signIn(token), "default"))
	ok(t, f.Attach(ctx, f.signIn(first), model.Hello{}, nil))
	ok(t, f.Attach(ctx, f.signIn(second), model.Hello{}, nil))
	equal(t, "links", f.tree.attached, []string{"1/default", "1/default"})
	equal(t, "enrolled names", must(f.db.AgentNames(ctx, f.env)), []string{"default"})

	old := must(f.EnrolLocalAgent(ctx, f.env, "default"))
	equal(t, "a local agent", f.signIn(must(f.EnrolLocalAgent(ctx, f.env, "default"))).Name(), "default")
	fails(t, errOf(f.Authenticate(ctx, old.String())), errors.Unauthorized, "does not know")
	ok(t, errOf(f.Authenticate(ctx, first.String())))
}

func TestAGlobClaimsOnlyUnusedNames(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	glob, another := f.signIn(f.joinToken("web-*")), f.signIn(f.joinToken("*"))
	fails(t, errOf(f.Join(ctx, glob, "")), errors.NotValid, "--name")
	fails(t, errOf(f.Join(ctx, glob, "db-1")), errors.Forbidden, "is for web-*")
	fails(t, errOf(f.Join(ctx, glob, "web-*")), errors.NotValid, "cannot name an agent")
	fails(t, errOf(f.Join(ctx, another, "default")), errors.Forbidden, "never claims")
	_, _, err := f.CreateJoinToken(ctx, f.admin, "", "web-[12]*", 0)
	fails(t, err, errors.NotValid, "no glob")

	lost := must(f.Join(ctx, glob, "web-1"))
	overtaken := f.signIn(lost)
	fails(t, errOf(f.Join(ctx, another, "web-1")), errors.AlreadyExists, "in use")
	kept := must(f.Join(ctx, glob, "web-1"))
	fails(t, errOf(f.Authenticate(ctx, lost.String())), errors.Unauthorized, "does not know")
	fails(t, f.Attach(ctx, overtaken, model.Hello{}, nil), errors.Unauthorized, "does not know")

	ok(t, f.Attach(ctx, f.signIn(kept), model.Hello{}, nil))
	fails(t, errOf(f.Join(ctx, glob, "web-1")), errors.AlreadyExists, "in use")
	ok(t, f.Attach(ctx, f.signIn(kept), model.Hello{}, nil))

	must(f.Join(ctx, f.signIn(f.joinToken("web-2")), ""))
	fails(t, errOf(f.Join(ctx, glob, "web-2")), errors.AlreadyExists, "in use")
}

func TestRacingClaimsLeaveOneCredential(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	glob, tokens := f.signIn(f.joinToken("*")), make([]auth.Token, 6)
	var group sync.WaitGroup
	for i := range tokens {
		group.Go(func() { tokens[i] = must(f.Join(t.Context(), glob, "web")) })
	}
	group.Wait()
	valid := slices.DeleteFunc(tokens, func(token auth.Token) bool { return errOf(f.Authenticate(t.Context(), token.String())) != nil })
	equal(t, "valid credentials", len(valid), 1)
}
