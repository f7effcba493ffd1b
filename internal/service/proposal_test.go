package service

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/accounts"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/releasedb"
)

// team is a fixture whose default environment has a planner and three operators.
type team struct {
	*fixture
	pat, ann, bob, cy access.Caller
}

func newTeam(t *testing.T) *team {
	t.Parallel()
	f := newFixture(t)
	member := func(name, role string) access.Caller { return f.signIn(f.user(name, accounts.GrantChange{Role: role})) }
	return &team{f, member("pat", "planner"), member("ann", "operator"), member("bob", "operator"), member("cy", "operator")}
}

func (f *fixture) set(name, value string) {
	must(f.Deploy.UpdateEnvironment(f.t.Context(), f.admin, "", state.EnvironmentChange{Settings: map[string]string{name: value}}))
}

// planTo has every plan from now on create one object with a sensitive value.
func (f *team) planTo(secret string) {
	f.tree.plan = model.Plan{Changes: []model.PlannedChange{{
		Address: "terraform_data.a", Type: "terraform_data", Intent: model.IntentCreate,
		After: value(cty.ObjectVal(map[string]cty.Value{"input": cty.StringVal(secret).Mark(model.Sensitive)})),
	}}}
}

func (f *team) propose(author access.Caller, draft deploy.Draft) int {
	plan := must(f.Deploy.PlanRelease(f.t.Context(), author, "", draft))
	return must(f.Deploy.CreateProposal(f.t.Context(), author, "", deploy.Proposed{Ticket: plan.Ticket, Message: "why"})).Number
}

func (f *team) approve(reviewer access.Caller, number, revision int) (deploy.Approved, error) {
	return f.Deploy.ApproveProposal(f.t.Context(), reviewer, "", number, revision, "")
}

func (f *team) proposal(number int) deploy.ProposalDetail {
	return must(f.Deploy.GetProposal(f.t.Context(), f.pat, "", number, false))
}

func (f *fixture) environment() state.Environment {
	return must(f.db.Environment(f.t.Context(), f.env))
}

// takeUp plays a scheduler that has taken up all that was committed.
func (f *fixture) takeUp(resources ...model.Resource) {
	env := f.environment()
	f.commit(model.Commit{Resources: resources, Progress: &model.Progress{Release: env.LastRelease, Request: env.LastRequest}})
}

const oneResource = `resource "terraform_data" "a" {}`

func TestApprovalsCloseEveryOtherWay(t *testing.T) {
	f, ctx := newTeam(t), t.Context()
	f.release()
	tainted := heldFor("x.a", model.Preview{Intent: model.IntentReplace})
	tainted.Current.State.Tainted, tainted.Current.Agent = true, "default"
	f.takeUp(tainted, resource("x.uncertain", "default", model.Uncertain))
	must(f.Accounts.EnrolLocalAgent(ctx, f.env, "default"))
	checkpoint := must(f.Deploy.CreateCheckpoint(ctx, f.admin, "", nil)).ID
	var archive bytes.Buffer
	ok(t, f.Deploy.DownloadCheckpoint(ctx, f.admin, checkpoint, &archive))
	draft := f.draft(oneResource)
	saved := must(f.Deploy.PlanRelease(ctx, f.admin, "", draft))
	unused := must(f.Deploy.CreateEnvironment(ctx, f.admin, "unused"))
	must(f.Deploy.UpdateEnvironment(ctx, f.admin, "unused", state.EnvironmentChange{Settings: map[string]string{"approvals": "1"}}))
	f.set("approvals", "1")

	before := f.environment()
	release := func(draft deploy.Draft) error { return errOf(f.Deploy.CreateRelease(ctx, f.admin, "", draft)) }
	request := func(r deploy.Request) error { return errOf(f.Deploy.SubmitRequest(ctx, f.admin, "", r)) }
	set := func(name, value string) error {
		return errOf(f.Deploy.UpdateEnvironment(ctx, f.admin, "", state.EnvironmentChange{Settings: map[string]string{name: value}}))
	}
	_, _, storedRelease := releasedb.AddRelease(ctx, f.db, f.env, model.Release{}, nil)
	_, _, storedRequest := releasedb.AddRequest(ctx, f.db, f.env, model.Request{Kind: "of a later version"})
	for way, err := range map[string]error{
		"a release":             release(draft),
		"a rollback":            release(deploy.Draft{Rollback: 1}),
		"a checkpoint":          release(deploy.Draft{Checkpoint: checkpoint}),
		"a destroy":             release(deploy.Draft{Destroy: true}),
		"a plan saved before":   errOf(f.Deploy.ApplyPlan(ctx, f.admin, "", saved.Ticket, "")),
		"an approval of a hold": request(deploy.Request{Kind: model.RequestDeploy, Approve: true}),
		"a replacement":         request(deploy.Request{Kind: model.RequestReplace, Address: "x.a"}),
		"an untaint":            request(deploy.Request{Kind: model.RequestUntaint, Address: "x.a"}),
		"a forget":              request(deploy.Request{Kind: model.RequestForget, Address: "x.a"}),
		"a check of one":        request(deploy.Request{Kind: model.RequestForget, Address: "x.a", CheckOnly: true}),
		"an import":             request(deploy.Request{Kind: model.RequestImport, Address: "x.uncertain", ImportID: "i"}),
		"a move":                errOf(f.Deploy.MoveResources(ctx, f.admin, "", "x.a", "x.b")),
		"a state import":        errOf(f.Deploy.ImportState(ctx, f.admin, "", []byte(proposedState))),
		"an agent's removal":    errOf(f.Operate.RemoveAgent(ctx, f.admin, "", "default", true)),
		"the setting itself":    set("approvals", "0"),
		"disposable":            set("disposable", "*"),
		"a removal":             f.Deploy.DeleteEnvironment(ctx, f.admin, "unused"),
		"a restore over one":    errOf(f.Deploy.RestoreCheckpoint(ctx, f.admin, "unused", &archive)),
		"a stored release":      storedRelease,
		"a stored request":      storedRequest,
		"a stored removal":      f.db.RemoveEnvironment(ctx, unused.ID),
	} {
		if !errors.Is(err, errors.Forbidden) || !strings.Contains(err.Error(), "approvals=1") {
			t.Errorf("%s: %v", way, err)
		}
	}
	equal(t, "the environment", f.environment(), before)
	equal(t, "checkpoints", len(must(f.Deploy.ListCheckpoints(ctx, f.admin, "", deploy.CheckpointFilter{}, listing.Paging{})).Items), 1)

	for _, kind := range []model.RequestKind{model.RequestDeploy, model.RequestRepair, model.RequestPause, model.RequestResume, model.RequestRetry} {
		ok(t, request(deploy.Request{Kind: kind}))
	}
	must(f.Deploy.UpdateEnvironment(ctx, f.ann, "", state.EnvironmentChange{Halted: new(true)}))
}

const proposedState = `{"version": 4, "resources": [{"mode": "managed", "type": "null_resource", "name": "n",
	"provider": "provider[\"registry.opentofu.org/hashicorp/null\"]", "instances": [{"attributes": {"id": "hunter2"}}]}]}`

func TestAProposalNeedsOtherPeopleWhoAreStillOperators(t *testing.T) {
	f, ctx := newTeam(t), t.Context()
	f.set("approvals", "2")
	f.planTo("hunter2")
	draft := f.draft("variable \"v\" {}\n" + oneResource)
	draft.Variables = map[string]model.Value{"v": value(cty.StringVal("hunter2"))}
	n := f.propose(f.ann, draft)
	anotherToken := func(user string) access.Caller {
		return f.signIn(must(f.Accounts.CreateToken(ctx, f.admin, user, accounts.TokenOptions{})).Token)
	}
	fails(t, errOf(f.approve(anotherToken("ann"), n, 1)), errors.Forbidden, "ann is the author")
	fails(t, errOf(f.approve(f.pat, n, 1)), errors.Forbidden, "operator role")
	fails(t, errOf(f.approve(f.bob, n, 0)), state.ErrStale, "revision 0")
	fails(t, errOf(f.approve(f.bob, n, 2)), errors.NotFound, "no revision 2")
	must(f.approve(f.bob, n, 1))
	equal(t, "after one person's two tokens", must(f.approve(anotherToken("bob"), n, 1)).Proposal.Approvers, []string{"bob"})
	must(f.Accounts.SetGrant(ctx, f.admin, accounts.GrantChange{User: "bob", Role: "planner"}))
	equal(t, "once he has lost his role", must(f.approve(f.cy, n, 1)).Proposal.Approvers, []string{"cy"})
	equal(t, "releases so far", f.environment().LastRelease, 0)
	if shown := fmt.Sprintf("%+v", *f.proposal(n).Plan); strings.Contains(shown, "hunter2") || !strings.Contains(shown, "terraform_data.a") {
		t.Errorf("a planner is shown %s", shown)
	}

	last := must(f.approve(f.admin, n, 1))
	equal(t, "what it became", []int{last.Release, last.Proposal.Release}, []int{1, 1})
	want := f.tree.planned
	want.Author, want.Message = "ann", "proposal 1: why"
	equal(t, "the release", must(releasedb.LatestRelease(ctx, f.db, f.env)), want)
	equal(t, "what a closed one keeps of its release", must(proposaldb.Get(ctx, f.db, f.env, n)).Change.Release, nil)
	fails(t, errOf(f.approve(f.cy, n, 1)), state.ErrStale, "already applied")
}

func TestRacingApprovalsApplyAProposalExactlyOnce(t *testing.T) {
	f, ctx := newTeam(t), t.Context()
	f.takeUp(heldFor("x.a", model.Preview{Intent: model.IntentDestroy}))
	f.set("approvals", "2")
	for _, create := range []func() int{
		func() int { return f.propose(f.pat, f.draft(oneResource)) },
		func() int {
			proposed := deploy.Proposed{Settings: map[string]string{"parallelism": "3"}}
			return must(f.Deploy.CreateProposal(ctx, f.admin, "", proposed)).Number
		},
	} {
		n := create()
		var group sync.WaitGroup
		for _, reviewer := range []access.Caller{f.ann, f.bob, f.cy, f.ann, f.bob, f.cy} {
			group.Go(func() {
				if _, err := f.approve(reviewer, n, 1); err != nil && !errors.Is(err, state.ErrStale) {
					t.Error(err)
				}
			})
		}
		group.Wait()
		equal(t, "its status", f.proposal(n).Status, model.ProposalApplied)
		equal(t, "its reviews", len(f.proposal(n).Reviews), 2)
	}
	equal(t, "releases", f.environment().LastRelease, 1)
	equal(t, "the setting", f.environment().Settings["parallelism"], "3")
}

func TestAnOvertakenProposalKeepsItsApprovalsOnlyForTheSameChanges(t *testing.T) {
	f, ctx := newTeam(t), t.Context()
	f.set("approvals", "2")
	f.planTo("one")
	draft := f.draft(oneResource)
	first, same := f.propose(f.pat, draft), f.propose(f.pat, draft)
	seed := f.tree.planned.Seed
	differs := f.propose(f.pat, draft)
	for _, n := range []int{first, same, differs} {
		must(f.approve(f.ann, n, 1))
	}
	must(f.approve(f.bob, first, 1))
	equal(t, "whether it is outdated", f.proposal(same).Outdated, true)
	equal(t, "the release of the same changes", must(f.approve(f.bob, same, 1)).Release, 2)
	equal(t, "its seed", must(releasedb.LatestRelease(ctx, f.db, f.env)).Seed, seed)

	f.tree.plan.Faults = []string{"a bad output"}
	fails(t, errOf(f.approve(f.bob, differs, 1)), errors.NotValid, "planning proposal 3 again: a bad output")
	equal(t, "after a plan that failed", f.proposal(differs).Approvers, []string{"ann"})

	f.planTo("another") // which no reviewer can see, since it is masked
	fails(t, errOf(f.approve(f.bob, differs, 1)), state.ErrStale, "now those of revision 2")
	now := f.proposal(differs)
	equal(t, "after other changes", []any{now.Outdated, len(now.Approvers), len(now.Reviews)}, []any{false, 0, 1})
	equal(t, "with one new approval", must(f.approve(f.bob, differs, 2)).Release, 0)
	equal(t, "with two", must(f.approve(f.ann, differs, 2)).Release, 3)
}

func TestAProposedApprovalCoversOnlyWhatItShowed(t *testing.T) {
	f, ctx := newTeam(t), t.Context()
	f.set("approvals", "1")
	propose := func(request deploy.Request) (deploy.Proposal, error) {
		return f.Deploy.CreateProposal(ctx, f.pat, "", deploy.Proposed{Request: &request})
	}
	approval := deploy.Request{Kind: model.RequestDeploy, Approve: true}
	fails(t, errOf(propose(approval)), errors.NotValid, "nothing is held")
	fails(t, errOf(propose(deploy.Request{Kind: model.RequestRepair})), errors.NotValid, "needs no proposal")
	fails(t, errOf(f.Deploy.CreateProposal(ctx, f.pat, "", deploy.Proposed{})), errors.NotValid, "exactly one")

	a := heldFor("x.a", model.Preview{Intent: model.IntentUpdate, Diff: []model.AttributeDiff{{Path: "url", Before: `"pg://me:hunter2@db"`, After: `""`}}})
	f.takeUp(a)
	n := must(propose(approval)).Number
	adoption := must(f.Deploy.CreateProposal(ctx, f.pat, "", deploy.Proposed{State: []byte(proposedState)})).Number
	if shown := fmt.Sprintf("%+v", []deploy.Plan{*f.proposal(n).Plan, *f.proposal(adoption).Plan}); strings.Contains(shown, "hunter2") {
		t.Errorf("a planner is shown %s", shown)
	}
	a.Preview = &model.Preview{Intent: model.IntentDestroy}
	f.takeUp(a, heldFor("x.later", model.Preview{Intent: model.IntentDestroy}))
	fails(t, errOf(f.approve(f.ann, n, 1)), state.ErrStale, "revision 2")
	must(f.approve(f.ann, n, 2))
	stored := must(releasedb.Requests(ctx, f.db, f.env, 0))[0]
	equal(t, "which it approves", each([]model.Address{"x.a", "x.later"}, stored.Approves), []bool{true, false})
	equal(t, "in whose name", stored.Actor, "pat")
}

func TestWhoMayRejectAProposal(t *testing.T) {
	f, ctx := newTeam(t), t.Context()
	own, others := f.propose(f.pat, f.draft(oneResource)), f.propose(f.ann, f.draft(oneResource))
	fails(t, f.Deploy.RejectProposal(ctx, f.pat, "", others, ""), errors.Forbidden, "operator")
	ok(t, f.Deploy.RejectProposal(ctx, f.pat, "", own, "a mistake"))
	fails(t, errOf(f.approve(f.ann, own, 1)), state.ErrStale, "already rejected")
	equal(t, "with no approvals set, an operator's own", must(f.approve(f.ann, others, 1)).Release, 1)
	fails(t, f.Deploy.RejectProposal(ctx, f.bob, "", others, ""), state.ErrStale, "no longer open")
	equal(t, "reviews after a refused rejection", len(f.proposal(others).Reviews), 1)

	listed := allPages(func(paging listing.Paging) (listing.Page[deploy.Proposal], error) {
		return f.Deploy.ListProposals(ctx, f.pat, "", "", paging)
	})
	equal(t, "the list", each(listed, func(p deploy.Proposal) model.ProposalStatus { return p.Status }),
		[]model.ProposalStatus{model.ProposalApplied, model.ProposalRejected})
}

func TestAnOpenProposalKeepsItsFiles(t *testing.T) {
	f, ctx := newTeam(t), t.Context()
	n := f.propose(f.pat, f.draft(oneResource))
	purge := func() int64 { return must(releasedb.PurgeUploads(ctx, f.db, time.Now().AddDate(1, 0, 0), 10)) }
	f.draft("# unused")
	equal(t, "uploads purged while it is open", purge(), 1)
	if diff := must(f.Deploy.GetProposal(ctx, f.ann, "", n, true)).FilesDiff; !strings.Contains(diff, "+"+oneResource) {
		t.Errorf("its files are shown as %q", diff)
	}
	ok(t, f.Deploy.RejectProposal(ctx, f.ann, "", n, ""))
	equal(t, "and after", purge(), 1)
}
