package service

import (
	"io"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/accounts"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/agentdb"
)

// need says who may call a use case with zero arguments.
type need struct {
	kind auth.Kind
	role auth.Role
}

// useCases lists the methods of each part of Service by what they need of their Caller.
// Those that name a checkpoint need no role here, and judge the caller by that.
var useCases = map[need][]string{
	{kind: auth.KindJoin}:  {"Join"},
	{kind: auth.KindAgent}: {"Attach", "CheckJoinToken"},
	{auth.KindUser, auth.NoRole}: {
		"CreateTicket", "DeleteCheckpoints", "DownloadCheckpoint", "EndSession", "CountMarked", "ListOpenProposals", "GetAllStatus", "GetCaller",
		"GetCheckpoint", "GetMetrics", "ListCheckpointReleases", "ListEnvironments", "ListRegistry", "RegisterCheckpoint",
		"UnregisterCheckpoint", "UpdateCheckpoint", "WatchChanges",
	},
	{auth.KindUser, auth.Viewer}: {
		"CompareInputs", "CompareReleases", "Discover", "Follow", "FollowActions", "GetAction", "GetEnvironment", "GetGraph",
		"GetOpenLogs", "GetOutputs", "GetRelease", "GetResource", "GetResourceAsOf", "GetStatus", "ListActions", "ListAgents",
		"ListCheckpoints", "ListControllers", "ListDiscoveries", "ListOffers", "ListRelations", "ListReleases", "ListResources",
		"ListResourcesByStanding", "ListVersions", "ListWebhooks", "ListWorkers", "Wait", "WatchStatus",
		"GetProposal", "GetSource", "ListPulls", "ListVariables", "ListFreezes", "ListProposals", "PlanConsumers", "ShowPlan",
		"CountChanges", "GetPreviews", "JudgeProposal", "ListAgentWorkers",
	},
	{auth.KindUser, auth.Planner}: {
		"CreateProposal", "FindMissingFiles", "GetCheckpointInputs", "GetPlanProgress", "GetRollbackInputs", "PlanRelease", "RejectProposal",
		"ReplanProposal", "UploadFiles", "UploadPart", "Validate",
	},
	{auth.KindUser, auth.Operator}: {
		"ApplyPlan", "ApproveProposal", "CancelAction", "CreateCheckpoint", "CreateRelease", "Evaluate", "ExportState", "ImportState",
		"AllowPull", "DiffInputs", "CreateFreeze", "MoveResources", "PauseAgent", "SetVariable", "SubmitRequest", "SuspendOffer", "UnsetVariable", "UpdateEnvironment",
	},
	{auth.KindUser, auth.Admin}: {
		"AcceptOffer", "Backup", "CheckProfiling", "CreateEnvironment", "CreateJoinToken", "CreateOfferToken", "CreateToken",
		"CreateUser", "DeleteEnvironment", "GetKeys", "GetUser", "GrantOffer", "ListAuditEntries", "ListUsers", "RemoveAgent",
		"RemoveOffer", "RemoveRelation", "RemoveUser", "RestartWorker", "RestoreCheckpoint", "RevokeAgent", "RevokeOffer",
		"RevokeTokens", "RotateKey", "SetGrant",
		"AddWebhook", "LiftFreeze", "LabelAgent", "RemoveSource", "RemoveWebhook", "SetSource", "TestWebhook",
		"LinkIdentity", "ListIssuers", "RemoveIssuer", "SetIssuer", "SetRule",
	},
}

// exempt lists those that judge no Caller.
var exempt = []string{
	"Addresses", "Admit", "Audited", "Authenticate", "Busy", "Console", "EnrolLocalAgent", "EnsureAdmin", "RedeemTicket",
	// These are for someone who has no token yet.
	"BeginSignIn", "FinishSignIn", "RedeemCode", "SignInChoices", "SignInJob",
	// The first is for a source's worker, and the second for its repository, which holds a secret instead.
	"SyncSource", "WakeSource",
	// These are for the worker that follows pull requests.
	"PlanPull", "WithdrawPull",
	// The consumers of an offer hold a macaroon instead. See offering_test.go.
	"Leave", "Publish", "Register", "Watch",
}

// everyMethod yields the exported methods of a Service and of each of its fields.
func everyMethod(s *Service) iter.Seq2[reflect.Method, reflect.Value] {
	return func(yield func(reflect.Method, reflect.Value) bool) {
		parts := []reflect.Value{reflect.ValueOf(s)}
		for _, field := range parts[0].Elem().Fields() {
			parts = append(parts, field)
		}
		for _, part := range parts {
			for method, call := range part.Methods() {
				if !yield(method, call) {
					return
				}
			}
		}
	}
}

func TestEveryUseCaseChecksItsCaller(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	joiner := f.signIn(f.joinToken("web"))
	callers := []access.Caller{{}, joiner, f.signIn(must(f.Accounts.Join(t.Context(), joiner, "")))}
	withRole := map[auth.Role]access.Caller{}
	for role := auth.Viewer; role <= auth.Admin; role++ {
		withRole[role] = f.signIn(f.user("a-"+role.String(), accounts.GrantChange{Role: role.String(), All: true}))
		callers = append(callers, withRole[role])
	}
	needs := map[string]need{}
	for need, methods := range useCases {
		for _, method := range methods {
			needs[method] = need
		}
	}
	unseen := slices.Collect(maps.Keys(needs))
	for method, call := range everyMethod(f.Service) {
		need, listed := needs[method.Name]
		if !listed {
			if !slices.Contains(exempt, method.Name) {
				t.Errorf("%s is not in the table", method.Name)
			}
			continue
		}
		unseen = slices.DeleteFunc(unseen, func(name string) bool { return name == method.Name })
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
			} else if last == reflect.TypeFor[io.Reader]() {
				args[len(args)-1] = reflect.ValueOf(strings.NewReader(""))
			}
			results := call.Call(args)
			err, _ := results[len(results)-1].Interface().(error)
			unauthorized := caller.Kind() != need.kind
			if errors.Is(err, errors.Unauthorized) != unauthorized || errors.Is(err, errors.Forbidden) != (!unauthorized && caller.RoleOn(accessdb.Scope{}) < need.role) {
				t.Errorf("%s with a %q token and the role %s: %v", method.Name, caller.Kind(), caller.RoleOn(accessdb.Scope{}), err)
			}
		}
		for _, freeze := range must(f.Deploy.ListFreezes(t.Context(), f.admin, "")) { // which would refuse later calls
			ok(t, f.Deploy.LiftFreeze(t.Context(), f.admin, "", freeze.ID, false))
		}
	}
	equal(t, "rows without a use case", unseen, nil)

	fails(t, errOf(f.Inspect.GetOutputs(t.Context(), withRole[auth.Viewer], "", true)), errors.Forbidden, "operator")
	change := state.EnvironmentChange{Settings: map[string]string{"parallelism": "1"}}
	fails(t, errOf(f.Deploy.UpdateEnvironment(t.Context(), withRole[auth.Operator], "", change)), errors.Forbidden, "admin")
	stranger := f.signIn(f.user("stranger"))
	fails(t, errOf(f.Deploy.GetEnvironment(t.Context(), stranger, "")), errors.NotFound, "there is no environment")
	equal(t, "what a user without a role sees", must(f.Inspect.GetAllStatus(t.Context(), stranger)), inspect.Status{})
}

func TestAWrongTokenGetsNothing(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	fails(t, errOf(f.Gate.Authenticate(ctx, "")), errors.Unauthorized, "empty")
	fails(t, errOf(f.Gate.Authenticate(ctx, auth.Token{Secret: auth.NewSecret()}.String())), errors.Unauthorized, "does not know")

	expired, _, err := f.Accounts.CreateJoinToken(ctx, f.admin, "", accessdb.JoinTerms{Name: "web", Lifetime: time.Microsecond})
	ok(t, err)
	fails(t, errOf(f.Gate.Authenticate(ctx, expired.String())), errors.Unauthorized, "expired")

	relabelled := f.joinToken("web")
	relabelled.Kind, relabelled.Agent = auth.KindUser, "default"
	fails(t, errOf(f.Inspect.GetStatus(ctx, f.signIn(relabelled), "")), errors.Unauthorized, "was given a join token")
	fails(t, errOf(f.Accounts.Join(ctx, f.signIn(relabelled), "default")), errors.Forbidden, "is for web")
}

func TestEnsureAdminKeepsOnlyTheAdminsSecret(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	first := must(f.Accounts.EnsureAdmin(ctx, "stale"))
	equal(t, "the token", first, auth.Token{
		Kind: auth.KindUser, Secret: first.Secret, Addresses: []string{"reeve.example:7420"}, Fingerprint: f.db.CA().Fingerprint(),
	})
	equal(t, "on the next start", must(f.Accounts.EnsureAdmin(ctx, first.Secret)), first)
	if join := f.joinToken("admin"); first.Secret == "stale" || must(f.Accounts.EnsureAdmin(ctx, join.Secret)).Secret == join.Secret {
		t.Error("a secret that was not the admin's became so")
	}
}

func TestAnExactTokenServesSeveralProcesses(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	token := f.joinToken("default")
	equal(t, "the name in the token", token.Agent, "default")
	first, second := must(f.Accounts.Join(ctx, f.signIn(token), "")), must(f.Accounts.Join(ctx, f.signIn(token), "default"))
	ok(t, f.Operate.Attach(ctx, f.signIn(first), model.Hello{}, nil))
	ok(t, f.Operate.Attach(ctx, f.signIn(second), model.Hello{}, nil))
	equal(t, "links", f.tree.attached, []string{"1/default", "1/default"})
	equal(t, "enrolled names", must(agentdb.AgentNames(ctx, f.db, f.env)), []string{"default"})

	old := must(f.Accounts.EnrolLocalAgent(ctx, f.env, "default"))
	equal(t, "a local agent", f.signIn(must(f.Accounts.EnrolLocalAgent(ctx, f.env, "default"))).Name(), "default")
	fails(t, errOf(f.Gate.Authenticate(ctx, old.String())), errors.Unauthorized, "does not know")
	ok(t, errOf(f.Gate.Authenticate(ctx, first.String())))
}

func TestAGlobClaimsOnlyUnusedNames(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	glob, another := f.signIn(f.joinToken("web-*")), f.signIn(f.joinToken("*"))
	fails(t, errOf(f.Accounts.Join(ctx, glob, "")), errors.NotValid, "--name")
	fails(t, errOf(f.Accounts.Join(ctx, glob, "db-1")), errors.Forbidden, "is for web-*")
	fails(t, errOf(f.Accounts.Join(ctx, glob, "web-*")), errors.NotValid, "cannot name an agent")
	fails(t, errOf(f.Accounts.Join(ctx, another, "default")), errors.Forbidden, "never claims")
	_, _, err := f.Accounts.CreateJoinToken(ctx, f.admin, "", accessdb.JoinTerms{Name: "web-[12]*"})
	fails(t, err, errors.NotValid, "no glob")

	lost := must(f.Accounts.Join(ctx, glob, "web-1"))
	overtaken := f.signIn(lost)
	fails(t, errOf(f.Accounts.Join(ctx, another, "web-1")), errors.AlreadyExists, "in use")
	kept := must(f.Accounts.Join(ctx, glob, "web-1"))
	fails(t, errOf(f.Gate.Authenticate(ctx, lost.String())), errors.Unauthorized, "does not know")
	fails(t, f.Operate.Attach(ctx, overtaken, model.Hello{}, nil), errors.Unauthorized, "does not know")

	ok(t, f.Operate.Attach(ctx, f.signIn(kept), model.Hello{}, nil))
	fails(t, errOf(f.Accounts.Join(ctx, glob, "web-1")), errors.AlreadyExists, "in use")
	ok(t, f.Operate.Attach(ctx, f.signIn(kept), model.Hello{}, nil))

	must(f.Accounts.Join(ctx, f.signIn(f.joinToken("web-2")), ""))
	fails(t, errOf(f.Accounts.Join(ctx, glob, "web-2")), errors.AlreadyExists, "in use")
}

func TestRacingClaimsLeaveOneCredential(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	glob, tokens := f.signIn(f.joinToken("*")), make([]auth.Token, 6)
	var group sync.WaitGroup
	for i := range tokens {
		group.Go(func() { tokens[i] = must(f.Accounts.Join(t.Context(), glob, "web")) })
	}
	group.Wait()
	valid := slices.DeleteFunc(tokens, func(token auth.Token) bool { return errOf(f.Gate.Authenticate(t.Context(), token.String())) != nil })
	equal(t, "valid credentials", len(valid), 1)
}
