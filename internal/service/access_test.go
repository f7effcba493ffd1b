package service

import (
	"io"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
)

// need says who may call a use case with zero arguments.
type need struct {
	kind auth.Kind
	role role
}

// useCases lists the methods of Service by what they need of their Caller.
// Those that name a checkpoint need no role here, and judge the caller by that.
var useCases = map[need][]string{
	{kind: auth.KindJoin}:  {"Join"},
	{kind: auth.KindAgent}: {"Attach", "CheckJoinToken"},
	{auth.KindUser, noRole}: {
		"CreateTicket", "DeleteCheckpoints", "DownloadCheckpoint", "EndSession", "GetAbilities", "GetAllStatus", "GetCaller",
		"GetCheckpoint", "GetMetrics", "ListCheckpointReleases", "ListEnvironments", "ListRegistry", "RegisterCheckpoint",
		"UnregisterCheckpoint", "UpdateCheckpoint", "WatchChanges",
	},
	{auth.KindUser, viewer}: {
		"CompareInputs", "CompareReleases", "Discover", "Follow", "FollowActions", "GetAction", "GetEnvironment", "GetGraph",
		"GetOpenLogs", "GetOutputs", "GetRelease", "GetResource", "GetResourceAsOf", "GetStatus", "ListActions", "ListAgents",
		"ListCheckpoints", "ListControllers", "ListDiscoveries", "ListOffers", "ListRelations", "ListReleases", "ListResources",
		"ListResourcesByStatus", "ListVersions", "ListWorkers", "Wait", "WatchStatus",
	},
	{auth.KindUser, operator}: {
		"ApplyPlan", "CancelAction", "CreateCheckpoint", "CreateRelease", "ExportState", "FindMissingFiles", "GetCheckpointInputs",
		"GetPlanProgress", "GetRollbackInputs", "ImportState", "PauseAgent", "PlanRelease", "SubmitRequest", "SuspendOffer",
		"UpdateEnvironment", "UploadFiles", "Validate",
	},
	{auth.KindUser, admin}: {
		"AcceptOffer", "Backup", "CheckProfiling", "CreateEnvironment", "CreateJoinToken", "CreateOfferToken", "CreateToken",
		"CreateUser", "DeleteEnvironment", "GetKeys", "GetUser", "GrantOffer", "ListAuditEntries", "ListUsers", "RemoveAgent",
		"RemoveOffer", "RemoveRelation", "RemoveUser", "RestartWorker", "RestoreCheckpoint", "RevokeAgent", "RevokeOffer",
		"RevokeTokens", "RotateKey", "SetGrant",
	},
}

// exempt lists those that judge no Caller.
var exempt = []string{"Addresses", "Admit", "Audited", "Authenticate", "Busy", "Console", "EnrolLocalAgent", "EnsureAdmin", "RedeemTicket"}

func TestEveryUseCaseChecksItsCaller(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	joiner := f.signIn(f.joinToken("web"))
	callers := []Caller{{}, joiner, f.signIn(must(f.Join(t.Context(), joiner, "")))}
	for role := viewer; role <= admin; role++ {
		callers = append(callers, Caller{credential: f.admin.credential, role: role})
	}
	needs := map[string]need{}
	for need, methods := range useCases {
		for _, method := range methods {
			needs[method] = need
		}
	}
	for method, call := range reflect.ValueOf(f.Service).Methods() {
		need, listed := needs[method.Name]
		if !listed {
			if !slices.Contains(exempt, method.Name) {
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
			} else if last == reflect.TypeFor[io.Writer]() {
				args[len(args)-1] = reflect.ValueOf(io.Discard)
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
	equal(t, "enrolled names", must(agentdb.AgentNames(ctx, f.db, f.env)), []string{"default"})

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
