package render

import (
	"fmt"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Approvals spells a number of approvals.
func Approvals(n int32) string { return counted(int(n), "approval") }

// Proposals is a table of proposals.
func Proposals(proposals []*adminv1.Proposal) string {
	return table("PROPOSAL REVISION CREATED AUTHOR STATUS APPROVALS CHANGE MESSAGE", proposals, func(p *adminv1.Proposal) []string {
		return []string{
			number(p.GetNumber()), number(p.GetRevision()), localTime(p.GetCreated()), p.GetAuthor(), ProposalStatus(p), approvalCount(p),
			shorten(p.GetTitle()), shorten(p.GetMessage()),
		}
	})
}

// ProposalStatus says where a proposal stands.
func ProposalStatus(p *adminv1.Proposal) string {
	switch {
	case p.GetOutdated():
		return "outdated"
	case p.GetRelease() != 0:
		return fmt.Sprintf("%s as release %d", p.GetStatus(), p.GetRelease())
	}
	return p.GetStatus()
}

// approvalCount is empty for a proposal that is closed.
func approvalCount(p *adminv1.Proposal) string {
	if p.GetApprovalsNeeded() == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d", len(p.GetApprovers()), p.GetApprovalsNeeded())
}

// Proposal shows one proposal in full.
func (p Palette) Proposal(detail *adminv1.GetProposalResponse) Painted {
	proposal := detail.GetProposal()
	status := ProposalStatus(proposal)
	if proposal.GetOutdated() {
		status += ": a release or a state import came after this plan, so an approval plans it again"
	}
	rows := [][]string{
		{"Proposal:", fmt.Sprintf("%d, revision %d", proposal.GetNumber(), proposal.GetRevision())},
		{"Status:", status},
		{"Change:", proposal.GetTitle()},
		{"Author:", strings.Join(append([]string{proposal.GetAuthor()}, proposal.GetCoauthors()...), ", ")},
		{"Created:", localTime(proposal.GetCreated())},
	}
	if count := approvalCount(proposal); count != "" {
		rows = append(rows, []string{"Approvals:", withReason(count, strings.Join(proposal.GetApprovers(), ", "))})
	}
	out := &page{palette: p}
	out.WriteString(escape(columns(rows) + section("Message", proposal.GetMessage()) + section("Reviews", concat(detail.GetReviews(), review))))
	plan := detail.GetPlan()
	if plan == nil {
		return Painted(out.String())
	}
	out.WriteByte('\n')
	out.inputs("Files", detail.GetFiles())
	out.inputs("Variables", detail.GetVariables())
	out.inputs("Providers", detail.GetProviders())
	if text := detail.GetFilesDiff(); text != "" {
		out.WriteString(escape(text) + "\n")
	}
	out.WriteString(escape(Findings(plan.GetFindings())))
	return Painted(out.String()) + p.Plan(plan)
}

func review(r *adminv1.Review) string {
	verb := "rejected"
	if r.GetApproves() {
		verb = "approved"
	}
	return fmt.Sprintf("%s  %s %s revision %d\n", localTime(r.GetCreated()), r.GetReviewer(), verb, r.GetRevision()) + indent("  ", r.GetComment())
}
