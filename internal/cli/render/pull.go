package render

import (
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Pulls is a table of pull requests.
func Pulls(pulls []*adminv1.Pull) string {
	return table("PULL AUTHOR COMMIT STATUS PROPOSAL TITLE REASON", pulls, func(p *adminv1.Pull) []string {
		proposal := ""
		if p.GetProposal() != 0 {
			proposal = number(p.GetProposal())
		}
		return []string{number(p.GetNumber()), p.GetAuthor(), p.GetCommit(), p.GetStatus(), proposal, shorten(p.GetTitle()), shorten(p.GetReason())}
	})
}

// PlanSummary counts a plan's changes in one line, which holds nobody else's words.
func PlanSummary(plan *adminv1.Plan) string {
	if !HasChanges(plan) {
		return "No changes"
	}
	return strings.TrimSuffix(countPlan(plan).String(), ".")
}
