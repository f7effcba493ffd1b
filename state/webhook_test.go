package state_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/webhook"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/webhookdb"
)

var endpoint = webhook.Endpoint{Format: webhook.Standard, URL: "https://hooks.example/hunter2", Key: "whsec_aHVudGVyMg=="}

// gather makes a webhook's next message, and returns its outbox.
func (f fixture) gather(t *testing.T, name string) webhookdb.Outbox {
	t.Helper()
	ok(t, webhookdb.Gather(t.Context(), f.DB, must(webhookdb.GetOutbox(t.Context(), f.DB, f.env, name))))
	return must(webhookdb.GetOutbox(t.Context(), f.DB, f.env, name))
}

// news takes a webhook's next message, and returns a line for each event.
func (f fixture) news(t *testing.T, name string) []string {
	t.Helper()
	outbox := f.gather(t, name)
	if outbox.Message == nil {
		return nil
	}
	ok(t, webhookdb.Delivered(t.Context(), f.DB, outbox))
	return pg.Column(outbox.Message.Events, func(e webhook.Event) string {
		return strings.TrimSpace(fmt.Sprintf("%s %s x%d %s", e.Type, e.Subject, e.Times, e.Detail))
	})
}

func withStatus(r model.Resource, status model.Status, reason string) model.Resource {
	r.Status, r.Reason = status, reason
	return r
}

func TestACommitTellsWebhooksOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	save := func(resources ...model.Resource) { ok(t, f.Commit(ctx, &model.Commit{Resources: resources})) }
	a, b, c := newResource("x.a"), newResource("x.b"), newResource("x.c")
	save(withStatus(a, model.Held, "before"), b)
	equal(t, "events without a webhook", rowsIn(t, f.DB, "webhook_events"), 0)

	ok(t, webhookdb.Add(ctx, f.DB, f.env, "all", endpoint, nil))
	ok(t, webhookdb.Add(ctx, f.DB, f.env, "few", endpoint, []webhook.EventType{webhook.ResourceUncertain}))
	save(withStatus(a, model.Held, "still"), withStatus(b, model.Unverified, strings.Repeat("é", 400)), withStatus(c, model.Uncertain, "cut off"))
	save(withStatus(a, model.Uncertain, "for a moment"), a)
	equal(t, "statuses", f.news(t, "all"), []string{"resource.uncertain x.c x1 cut off", "resource.unverified x.b x1 " + strings.Repeat("é", 300) + "…"})
	equal(t, "what a filter lets through", f.news(t, "few"), []string{"resource.uncertain x.c x1 cut off"})

	for _, change := range []model.Change{model.Created, model.Unchanged, model.Updated} {
		repair := ended(started(a), "")
		repair.Kind, repair.Change = model.KindRepair, change
		ok(t, f.Commit(ctx, &model.Commit{Ended: []model.Action{repair, ended(started(b), "")}}))
	}
	equal(t, "repairs", f.news(t, "all"), []string{"resource.repaired x.a x2 updated mode"})

	_, _, err := releasedb.AddRelease(ctx, f.DB, f.env, model.Release{Author: "alice", Message: "more RAM"}, nil)
	ok(t, err)
	for _, status := range []model.ReleaseStatus{"deploying", "failed", "deploying", "failed", "deployed", "deploying", "deployed"} {
		f.owned = own(t, f.DB, model.DefaultEnvironment) // a new scheduler knows nothing of what was told
		ok(t, f.Commit(ctx, &model.Commit{Progress: &model.Progress{Release: 1, Status: status}}))
	}
	equal(t, "results", f.news(t, "all"), []string{"release.failed 1 x1 released by alice: more RAM", "release.deployed 1 x1 released by alice: more RAM"})

	own(t, f.DB, model.DefaultEnvironment)
	fails(t, "a deposed commit", f.Commit(ctx, &model.Commit{Resources: []model.Resource{withStatus(a, model.Held, "")}}), state.ErrDeposed)
	equal(t, "its events", f.news(t, "all"), nil)
}

func TestAProposalTellsWebhooksWheneverItNeedsNewApprovals(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, webhookdb.Add(ctx, f.DB, f.env, "w", endpoint, nil))
	number := must(proposaldb.Add(ctx, f.DB, f.env, proposaldb.Heading{Author: "ci", Title: "release", Message: "more RAM"}, releasedb.Change{}))
	equal(t, "a new one", f.news(t, "w"), []string{"proposal.waiting 1 x1 release; proposed by ci: more RAM"})
	first := must(proposaldb.GetSummary(ctx, f.DB, f.env, number))
	ok(t, proposaldb.Revise(ctx, f.DB, f.env, first, releasedb.Change{}, true))
	equal(t, "the same changes", f.news(t, "w"), nil)
	ok(t, proposaldb.Revise(ctx, f.DB, f.env, first, releasedb.Change{}, false))
	fails(t, "a late revision", proposaldb.Revise(ctx, f.DB, f.env, first, releasedb.Change{}, false), state.ErrStale)
	equal(t, "other changes", f.news(t, "w"), []string{"proposal.waiting 1 x1 changed, and now at revision 2; release; proposed by ci: more RAM"})
}

func TestAStormIsOneMessageThatStaysUntilItIsDelivered(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, webhookdb.Add(ctx, f.DB, f.env, "w", endpoint, nil))
	storm := []model.Resource{withStatus(newResource("x.odd"), model.Uncertain, "")}
	for i := range 500 {
		storm = append(storm, withStatus(newResource(model.Address(fmt.Sprintf("x.a[%d]", i))), model.Held, ""))
	}
	ok(t, f.Commit(ctx, &model.Commit{Resources: storm}))
	first := f.gather(t, "w")
	equal(t, "the counts", first.Message.Counts, map[webhook.EventType]int{webhook.ResourceHeld: 500, webhook.ResourceUncertain: 1})
	equal(t, "listed events", len(first.Message.Events), webhook.MaxListed+1)

	ok(t, webhookdb.Failed(ctx, f.DB, first, errors.New("it is down"), time.Hour))
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{withStatus(newResource("x.late"), model.Held, "")}}))
	equal(t, "the message on its way", f.gather(t, "w").Message, first.Message)
	failing := must(webhookdb.Failing(ctx, f.DB, []state.EnvironmentID{f.env}))[0]
	equal(t, "the failure", fmt.Sprint(failing.Waiting, " ", failing.Error), "502 it is down")
	ok(t, webhookdb.RetryNow(ctx, f.DB, first))
	equal(t, "the next try", f.gather(t, "w").RetryAt, time.Time{})

	ok(t, webhookdb.Delivered(ctx, f.DB, first))
	f.gather(t, "w")
	ok(t, webhookdb.Delivered(ctx, f.DB, first)) // as a controller might that has lost the environment
	equal(t, "the next message", f.news(t, "w"), []string{"resource.held x.late x1"})
	equal(t, "failing webhooks", must(webhookdb.Failing(ctx, f.DB, []state.EnvironmentID{f.env})), nil)
}

func TestOnlyAnAgentThatStaysAwayIsLost(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, webhookdb.Add(ctx, f.DB, f.env, "w", endpoint, nil))
	link := func(connected bool, agents ...string) {
		ok(t, f.Commit(ctx, &model.Commit{Presence: pg.Column(agents, func(name string) model.Presence { return model.Presence{Agent: name, Connected: connected} })}))
	}
	// shift moves every event that has not been sent in time.
	shift := func(by time.Duration) {
		must(pg.Exec(ctx, f.DB, "", `UPDATE webhook_events SET due = due + $1::interval`, by))
	}
	agents := []string{"lost", "back", "again", "paused", "revoked", "removed", "passing"}
	for _, name := range agents {
		ok(t, accessdb.Enrol(ctx, f.DB, accessdb.Enrolment{Environment: f.env, Name: name, Hash: auth.HashSecret(name)}))
	}
	must(pg.Exec(ctx, f.DB, "", `UPDATE agents SET forget_after = '1h' WHERE name = 'passing'`))
	link(true, agents...)
	link(false, agents...)
	equal(t, "events within the grace", rowsIn(t, f.DB, "webhook_events WHERE due > happened"), len(agents))
	shift(-time.Hour)
	ok(t, webhookdb.RenewGrace(ctx, f.DB, f.env, "w"))
	equal(t, "those after a start", rowsIn(t, f.DB, "webhook_events WHERE due > happened"), len(agents))

	shift(-2 * time.Hour)
	link(true, "back", "again")
	link(false, "again", "lost")
	shift(time.Hour) // only the last loss is not due, however slow this test is
	ok(t, agentdb.PauseAgent(ctx, f.DB, f.env, "paused", true, "ann"))
	ok(t, agentdb.RevokeAgent(ctx, f.DB, f.env, "revoked"))
	ok(t, agentdb.RemoveAgent(ctx, f.DB, f.env, "removed"))
	equal(t, "the first message", f.news(t, "w"), []string{"agent.lost lost x1"})
	shift(-2 * time.Hour)
	equal(t, "the second", f.news(t, "w"), []string{"agent.lost again x1"})
}

func TestAWebhookIsSealedAndRotated(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, webhookdb.Add(ctx, f.DB, f.env, "w", endpoint, nil))
	if all := dump(t, f.DB); strings.Contains(all, "hunter2") || strings.Contains(all, fmt.Sprintf("%x", "hunter2")) || strings.Contains(all, "whsec") {
		t.Error("the database shows the URL or the key")
	}
	stolen := thief(f.DB)
	must(f.RotateKey(ctx, ""))
	equal(t, "the endpoint", must(webhookdb.GetOutbox(ctx, open(t, f.config), f.env, "w")).Endpoint, endpoint)
	equal(t, "whether the old key opens it", errOf(webhookdb.GetOutbox(ctx, stolen, f.env, "w")) == nil, false)

	fails(t, "a taken name", webhookdb.Add(ctx, f.DB, f.env, "w", endpoint, nil), errors.AlreadyExists)
	for i := range 19 {
		ok(t, webhookdb.Add(ctx, f.DB, f.env, fmt.Sprint("w", i), endpoint, nil))
	}
	fails(t, "one too many", webhookdb.Add(ctx, f.DB, f.env, "more", endpoint, nil), errors.NotValid)
	fails(t, "its removal", webhookdb.Remove(ctx, f.DB, f.env, "more"), errors.NotFound)
}
