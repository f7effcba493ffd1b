package console

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/forge"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/opa"
	"github.com/reeve/reeve/state/pulldb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/sourcedb"
)

type proposalsPage struct {
	listing.Page[deploy.Proposal]
	Pulls      []pull // that have no proposal
	ForgeError string
}

// pull is a pull request.
type pull struct {
	pulldb.Pull
	Link, CommitLink string
	Buttons          []button
}

func (v *visit) proposals() (page proposalsPage, err error) {
	v.Title = "Proposals"
	page.Page, err = v.service.Deploy.ListProposals(v.ctx, v.caller, v.Env.Name, model.ProposalStatus(v.get("status")), v.paging())
	if err != nil {
		return page, err
	}
	source, err := v.source()
	if err != nil || source.Forge == "" {
		return page, err
	}
	pulls, forgeError, err := v.service.Deploy.ListPulls(v.ctx, v.caller, v.Env.Name)
	page.ForgeError = forgeError
	for _, p := range slices.DeleteFunc(pulls, func(p pulldb.Pull) bool { return p.Status == pulldb.Planned }) {
		shown := pull{Pull: p, Link: pullLink(source, p.Number), CommitLink: commitLink(source, p.Head)}
		if p.Status == pulldb.Untrusted && v.Can.Operate {
			shown.Buttons = []button{{
				Label: "Allow", Verb: allowPull, Target: strconv.Itoa(p.Number), Shown: []string{p.Head},
				Confirm: "Plan the commit " + shortCommit(p.Head) + "? That runs its providers and data sources with the agents' credentials.",
			}}
		}
		page.Pulls = append(page.Pulls, shown)
	}
	return page, err
}

// source returns the zero Summary if the environment has no source.
func (v *visit) source() (sourcedb.Summary, error) {
	source, _, err := v.service.Deploy.GetSource(v.ctx, v.caller, v.Env.Name)
	if errors.Is(err, errors.NotFound) {
		return sourcedb.Summary{}, nil
	}
	return source, err
}

func pullLink(source sourcedb.Summary, number int) string {
	return forge.PullLink(forge.Kind(source.Forge), source.URL, number)
}

func commitLink(source sourcedb.Summary, id string) string {
	return forge.CommitLink(forge.Kind(source.Forge), source.URL, id)
}

// commit is the one that a release or a proposal came from. Its ID is empty if there is none.
type commit struct {
	releasedb.Commit
	Link string
}

type proposalPage struct {
	deploy.ProposalDetail
	View     *planView // nil for settings
	Changed  []inputChange
	Origin   commit
	PullLink string
	Freezes  []deploy.Freeze // that hold

	MayApprove, MayReject bool
	// Question is asked before an approval.
	Question string
	Buttons  []button
}

// IsOpen reports whether the proposal still waits.
func (p proposalPage) IsOpen() bool { return p.Status == model.ProposalOpen }

// Edition differs whenever the proposal was planned anew, so that what is worked out from its plan is loaded again.
func (p proposalPage) Edition() string {
	return fmt.Sprintf("%d-%t", p.Plan.Made.UnixNano(), p.Outdated)
}

func (v *visit) proposal() (page proposalPage, err error) {
	n, err := v.number("number", "proposal")
	if err != nil {
		return page, err
	}
	v.Title = "Proposal " + strconv.Itoa(n)
	if page.ProposalDetail, err = v.service.Deploy.GetProposal(v.ctx, v.caller, v.Env.Name, n, false); err != nil {
		return page, err
	}
	page.Changed, page.Origin.Commit = inputChanges(page.Inputs), page.Commit
	if page.Plan != nil {
		offset, _ := strconv.Atoi(v.get("cursor")) // any other text is the first page
		page.View = newPlanView(*page.Plan, offset)
	}
	if page.Release != 0 {
		release, err := v.service.Inspect.GetRelease(v.ctx, v.caller, v.Env.Name, page.Release)
		if err != nil {
			return page, err
		}
		page.Origin.ID, page.Origin.Author = release.Commit, release.CommitAuthor
	}
	source, err := v.source()
	if err != nil {
		return page, err
	}
	page.Origin.Link, page.PullLink = commitLink(source, page.Origin.ID), pullLink(source, page.Pull)
	if page.IsOpen() {
		v.offerReview(&page)
		page.Freezes, err = v.freezes()
	}
	return page, err
}

func (v *visit) offerReview(page *proposalPage) {
	page.MayApprove = page.AwaitsApprovalBy(v.caller, v.Env)
	page.MayReject = v.Can.Operate || v.Can.Plan && page.Author == v.User()
	page.Question = fmt.Sprintf("Approve proposal %d in %s?", page.Number, v.Env.Name)
	if page.View == nil {
		return
	}
	if n := page.View.Destroys; n > 0 {
		page.Question += " It may destroy " + plural(n, "object") + ", which cannot be brought back."
	}
	if v.Can.Plan {
		page.Buttons = []button{{Label: "Plan again", Verb: replanProposal, Target: strconv.Itoa(page.Number)}}
	}
}

// freezes returns those that hold now.
func (v *visit) freezes() ([]deploy.Freeze, error) {
	all, err := v.service.Deploy.ListFreezes(v.ctx, v.caller, v.Env.Name)
	return slices.DeleteFunc(all, func(f deploy.Freeze) bool { return !f.Holds }), err
}

// The next two pages ask a policy server and agents, so they do not update themselves. The script puts each into its
// proposal's page, once for each plan.

func (v *visit) policy() (opa.Verdict, error) {
	n, err := v.number("number", "proposal")
	if err != nil {
		return opa.Verdict{}, err
	}
	v.Title, v.Static = "The policy on proposal "+strconv.Itoa(n), true
	return v.service.Deploy.JudgeProposal(v.ctx, v.caller, v.Env.Name, n)
}

type consumersPage struct {
	deploy.Consequences
	Views map[string]*planView // by environment
}

func (v *visit) consumers() (page consumersPage, err error) {
	n, err := v.number("number", "proposal")
	if err != nil {
		return page, err
	}
	v.Title, v.Static = "What would follow from proposal "+strconv.Itoa(n), true
	err = v.audited("PlanConsumers", details{"proposal": strconv.Itoa(n)}, func(ctx context.Context) (err error) {
		page.Consequences, err = v.service.Deploy.PlanConsumers(ctx, v.caller, v.Env.Name, deploy.StoredPlan{Proposal: n})
		return err
	})
	page.Views = map[string]*planView{}
	for _, consumer := range page.Consumers {
		view := newPlanView(consumer.Plan, 0)
		view.Prefix, page.Views[consumer.Environment] = consumer.Environment+"/", view
	}
	return page, err
}

// propose stores a change, and leads to its page.
func (c command) propose(proposed deploy.Proposed, about details) (done result, _ error) {
	err := c.audited("CreateProposal", about, func(ctx context.Context) error {
		p, err := c.service.Deploy.CreateProposal(ctx, c.caller, c.Env.Name, proposed)
		done = result{fmt.Sprintf("This is now proposal %d.", p.Number), c.Base() + "proposal?number=" + strconv.Itoa(p.Number)}
		return err
	})
	return done, err
}

// rollBack plans a rollback, and proposes that. So the plan is stored, and is reviewed as any other is.
func (c command) rollBack() (result, error) {
	n, err := numberOf(c.target, "release")
	if err != nil {
		return result{}, err
	}
	var plan deploy.Plan
	about := details{"rollback": c.target}
	err = c.audited("PlanRelease", about, func(ctx context.Context) (err error) {
		plan, err = c.service.Deploy.PlanRelease(ctx, c.caller, c.Env.Name, deploy.Draft{Rollback: n})
		return err
	})
	if err == nil && len(plan.Errors) > 0 {
		err = invalid("release %d cannot be rolled back to: %s", n, plan.Errors[0])
	}
	if err != nil {
		return result{}, err
	}
	return c.propose(deploy.Proposed{Ticket: plan.Ticket}, about)
}

// review approves or rejects a proposal, or plans it again.
func (c command) review(what verb) (done result, _ error) {
	n, err := numberOf(c.target, "proposal")
	if err != nil {
		return done, err
	}
	deploys, about, comment := c.service.Deploy, details{"number": c.target}, strings.ReplaceAll(c.form.Get("comment"), "\r\n", "\n")
	switch what {
	case rejectProposal:
		done.text = fmt.Sprintf("Proposal %d is rejected.", n)
		err = c.audited("RejectProposal", about, func(ctx context.Context) error { return deploys.RejectProposal(ctx, c.caller, c.Env.Name, n, comment) })
	case replanProposal:
		err = c.audited("ReplanProposal", about, func(ctx context.Context) error {
			p, err := deploys.ReplanProposal(ctx, c.caller, c.Env.Name, n)
			done.text = fmt.Sprintf("Proposal %d was planned again, and is at revision %d.", n, p.Revision)
			return err
		})
	default:
		var revision int
		about["revision"] = c.form.Get("revision")
		if revision, err = numberOf(about["revision"], "revision"); err != nil {
			return done, err
		}
		err = c.audited("ApproveProposal", about, func(ctx context.Context) error {
			approved, err := deploys.ApproveProposal(ctx, c.caller, c.Env.Name, n, revision, comment)
			done.text = afterApproval(approved.Proposal)
			return err
		})
	}
	return done, err
}

func afterApproval(p deploy.Proposal) string {
	switch {
	case p.Release != 0:
		return fmt.Sprintf("Proposal %d is applied as release %d.", p.Number, p.Release)
	case p.Status == model.ProposalApplied:
		return fmt.Sprintf("Proposal %d is applied.", p.Number)
	case len(p.Approvers) >= p.ApprovalsNeeded:
		return fmt.Sprintf("Approved. Merging pull request %d releases it.", p.Pull)
	}
	return fmt.Sprintf("Approved. Proposal %d has %d of %d approvals.", p.Number, len(p.Approvers), p.ApprovalsNeeded)
}

func (c command) allowPull() (result, error) {
	n, err := numberOf(c.target, "pull request")
	if err != nil {
		return result{}, err
	}
	id := c.form.Get("shown")
	return result{text: "Pull request " + c.target + " is being planned."},
		c.audited("AllowPull", details{"number": c.target, "commit": id}, func(ctx context.Context) error {
			return c.service.Deploy.AllowPull(ctx, c.caller, c.Env.Name, n, id)
		})
}
