package pulls

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/forge"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/pulldb"
	"github.com/reeve/reeve/state/releasedb"
)

// A plan may fail for want of an agent or a server, so it is tried again. The pause doubles from
// firstPause up to longestPause.
const (
	firstPause   = 5 * time.Second
	longestPause = time.Hour
)

// A plan that is made while a release deploys has that release's changes too, and so will not hold. It waits
// for that, though not for ever: the pull request may be what a stuck release needs.
const (
	deployPause       = 2 * time.Second
	longestDeployWait = 10 * time.Minute
)

// begin starts afresh with a pull request whose inputs have changed. It is then Untrusted or Planning.
func (r *round) begin(ctx context.Context, pull forge.Pull, p *pulldb.Pull, inputs string) error {
	doubt, err := r.distrust(ctx, pull, p.Allowed)
	if err != nil {
		return err
	}
	// The proposal's number is kept, in case a merge releases it before the new plan is there.
	p.Progress = pulldb.Progress{
		Title: pull.Title, Author: pull.Author, Head: pull.Head, Status: pulldb.Planning, Revision: p.Revision, Inputs: inputs, Published: p.Published,
	}
	if doubt != "" {
		p.Status, p.Reason, p.Revision = pulldb.Untrusted, doubt, pulldb.Revision{}
		if err := r.Deploy.WithdrawPull(ctx, r.Environment, p.Number, "the pull request has a commit that no operator has allowed"); err != nil {
			return err
		}
	}
	if err := pulldb.Save(ctx, r.DB, r.Environment, *p); err != nil {
		return err
	}
	return r.publish(ctx, pull, p)
}

// distrust returns why a pull request's newest commit may not be planned, or "".
func (r *round) distrust(ctx context.Context, pull forge.Pull, allowed string) (string, error) {
	switch {
	case allowed != "" && allowed == pull.Head:
		return "", nil
	case pull.Fork:
		return "it comes from a fork", nil
	}
	switch mayPush, err := r.forge.MayPush(ctx, pull.Author); {
	case errors.Is(err, errors.Forbidden) && r.source.Forge == string(forge.Gitea):
		return "the token's user is no admin of the repository, and so may not ask who can push", nil
	case err != nil || mayPush:
		return "", err
	}
	return "its author may not push to the repository", nil
}

// plan plans a pull request that is trusted and notes the result, unless that has to wait.
func (r *round) plan(ctx context.Context, pull forge.Pull, p *pulldb.Pull) (err error) {
	var newest releasedb.ReleaseSummary
	if r.env.LastRelease > 0 {
		if newest, err = releasedb.GetReleaseSummary(ctx, r.DB, r.Environment, r.env.LastRelease); err != nil {
			return err
		}
	}
	incomplete := newest.Status == model.ReleaseDeploying
	if incomplete && time.Since(newest.Created) < longestDeployWait {
		r.pause = min(r.pause, deployPause)
		return nil
	}
	if p.Status != pulldb.Planning { // or else a proposal that this withdraws would look, after a crash, as if an operator had rejected it
		p.Status = pulldb.Planning
		if err := pulldb.Save(ctx, r.DB, r.Environment, *p); err != nil {
			return err
		}
	}
	planned, err := r.Deploy.PlanPull(ctx, r.source, pull)
	if ctx.Err() != nil || errors.Is(err, state.ErrStale) || errors.Is(err, errkind.Unavailable) {
		return cmp.Or(ctx.Err(), err)
	}
	p.Status, p.Reason, p.Plan, p.Summary, p.RetryAt = pulldb.Unaffected, "", "", "", time.Time{}
	if planned.Plan != nil {
		message := facade.PlanMessage(*planned.Plan)
		p.Status, p.Summary = pulldb.Planned, render.PlanSummary(message)
		p.Plan = clip(string(render.Plain(render.Findings(message.GetFindings())) + render.Palette(false).Plan(message)))
		incomplete = incomplete || slices.ContainsFunc(planned.Plan.Changes, func(c deploy.Change) bool { return c.Intent == model.IntentUnplanned })
	}
	if err != nil {
		p.Status, p.Reason = pulldb.Failed, clip(string(render.Plain(err.Error())))
	} else {
		p.Revision = planned.Revision
	}
	if incomplete || err != nil {
		const enoughDoublings = 20 // to pass longestPause, and too few to overflow
		p.RetryAt = time.Now().Add(min(firstPause<<min(p.Retries, enoughDoublings), longestPause))
		p.Retries++
	}
	return pulldb.Save(ctx, r.DB, r.Environment, *p)
}

// clip drops the part of a text that no comment could hold. It leaves enough for the report to find it too long.
func clip(text string) string { return strings.ToValidUTF8(text[:min(len(text), planRoom+1)], "") }
