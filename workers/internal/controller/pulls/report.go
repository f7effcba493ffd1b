package pulls

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/reeve/reeve/internal/forge"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/pulldb"
	"github.com/reeve/reeve/state/releasedb"
)

// GitHub takes 65,536 characters in a comment, which is the least of all forges.
const (
	planRoom   = 50_000
	reasonRoom = 10_000
)

// report words how a pull request stands in one environment. Whatever a commit, a provider or a policy
// may have written goes into a code block.
type report struct {
	env      state.Environment
	console  *url.URL // optional
	pull     pulldb.Pull
	proposal proposaldb.Summary // zero if it has none
}

// open returns the comment and the commit status of a pull request that is open.
func (r report) open() (forge.Comment, forge.Status) {
	verdict, description, advice := r.standing()
	status := forge.Status{Name: "reeve/" + r.env.Name, State: verdict, Description: description}
	if r.console != nil {
		status.Link = r.console.JoinPath("env", r.env.Name, "/").String()
	}
	return r.comment(description, advice), status
}

// standing returns a short description, and Markdown that says more.
func (r report) standing() (_ forge.State, description, advice string) {
	p := r.pull
	switch {
	case p.Status == pulldb.Untrusted:
		return forge.Pending, "Not planned until an operator allows it", fmt.Sprintf(
			"A plan runs this commit's code on an agent, and %s. An operator who has read it can run:\n\n```\nreeve pull allow %d %s -e %s\n```",
			p.Reason, p.Number, p.Head, r.env.Name)
	case p.Status == pulldb.Planning:
		return forge.Pending, "Planning", ""
	case p.Status == pulldb.Unaffected:
		return forge.Success, "Not affected", "It changes none of this environment's files or variables."
	case p.Status == pulldb.Failed:
		reason, _ := forge.CodeBlock(p.Reason, reasonRoom)
		return forge.Failure, "Cannot be released", reason
	case r.proposal.Status == model.ProposalRejected:
		return forge.Failure, "Rejected", fmt.Sprintf("An operator has rejected proposal %d. A new commit gets a new one.", p.Proposal)
	}
	settings, _ := model.ParseSettings(r.env.Settings) // they were checked when they were set
	given, needed := len(r.proposal.Approvers), state.ApprovalsNeeded(settings, append([]string{r.proposal.Author}, r.proposal.Coauthors...), r.proposal.Approvers)
	if settings.Approvals > 0 && given < needed {
		return forge.Pending, fmt.Sprintf("Has %d of %d approvals", given, needed), fmt.Sprintf(
			"**%s.** Once it is approved, merging releases this plan. An operator can run:\n\n```\nreeve proposal approve %d -e %s\n```", p.Summary, p.Proposal, r.env.Name)
	}
	return forge.Success, "Ready to merge", fmt.Sprintf("**%s.** Merging releases this plan, which is proposal %d.", p.Summary, p.Proposal)
}

// last returns the comment of a pull request that is no longer open. answer is the source's to its newest commit.
func (r report) last(merged bool, answer releasedb.Answer) forge.Comment {
	var comment forge.Comment
	switch {
	case r.proposal.Status == model.ProposalApplied:
		comment = r.comment(fmt.Sprintf("Released as release %d", r.proposal.Release), "")
	case !merged:
		comment = r.comment("Closed, and not released", "")
	case answer.Proposal != 0:
		comment = r.comment("Merged, and not released", fmt.Sprintf(
			"No reviewed plan could be released for the merge, so the branch became a proposal: see `reeve proposal show %d -e %s`.", answer.Proposal, r.env.Name))
	default:
		comment = r.comment("Merged", fmt.Sprintf("No plan from here was released. For what became of the branch, see `reeve source show -e %s`.", r.env.Name))
	}
	comment.OnlyEdit = true
	return comment
}

func (r report) comment(headline, advice string) forge.Comment {
	parts := []string{fmt.Sprintf("### Reeve, in `%s`: %s", r.env.Name, headline), advice}
	if r.pull.Plan != "" {
		plan, cut := forge.CodeBlock(r.pull.Plan, planRoom)
		switch {
		case cut && r.pull.Status == pulldb.Planned:
			plan += fmt.Sprintf("\n**The plan is cut off here.** Read all of it with `reeve proposal show %d -e %s`.\n", r.pull.Proposal, r.env.Name)
		case cut:
			plan += "\n**The plan is cut off here.**\n"
		}
		parts = append(parts, plan)
	}
	parts = append(parts, "For commit "+r.pull.Head+".")
	return forge.Comment{
		Key:      r.env.UUID, // two controllers may each have an environment of this name
		Markdown: strings.Join(parts, "\n\n"),
		OnlyEdit: r.pull.Status == pulldb.Planning || r.pull.Status == pulldb.Unaffected,
	}
}
