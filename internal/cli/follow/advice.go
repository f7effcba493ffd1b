package follow

import (
	"fmt"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/model"
)

// ImportBlocksAdvice ends the advice on a create whose outcome is uncertain.
const ImportBlocksAdvice = "To adopt many objects at once, release an import block for each."

// advice names the command that helps with each kind of trouble in an outcome.
func advice(s *session.Session, outcome *adminv1.Outcome) string {
	var b strings.Builder
	seen := map[model.Status]bool{}
	for _, resource := range outcome.GetResources() {
		status := model.Status(resource.GetStatus())
		if seen[status] {
			continue
		}
		seen[status] = true
		switch status {
		case model.Failed:
			fmt.Fprintf(&b, "\nWhat failed is retried by itself. To see its log, or to retry now:\n  %s\n  %s\n",
				s.Suggest("resource", "logs", resource.GetAddress()), s.Suggest("deploy"))
		case model.Held:
			fmt.Fprintf(&b, "\nWhat is held needs an approval. To see what would be done, and to approve all of it:\n  %s\n  %s\n",
				s.Suggest("resource", "show", resource.GetAddress()), s.Suggest("deploy", "--yes"))
		case model.Uncertain:
			if resource.GetType() == model.CommandType {
				seen[status] = false // its reason says what to do, and another type may follow
				continue
			}
			fmt.Fprintf(&b, "\nLook, by its arguments, whether the create that was cut off made anything. Then adopt that, or run it again:\n"+
				"  %s\n  %s\n  %s\n"+ImportBlocksAdvice+"\n",
				s.Suggest("resource", "show", resource.GetAddress()),
				s.Suggest("resource", "resolve", resource.GetAddress(), "--import", "ID"),
				s.Suggest("resource", "resolve", resource.GetAddress(), "--retry"))
		}
	}
	return b.String() + JoinAdvice(s, outcome.GetAbsentAgents())
}

// JoinAdvice says how to join agents that have never connected.
func JoinAdvice(s *session.Session, absent []string) string {
	if len(absent) == 0 {
		return ""
	}
	const named = 10
	var b strings.Builder
	b.WriteString("\nTo join an agent that has never connected, make its token here and run it on its host:\n")
	for _, name := range absent[:min(len(absent), named)] {
		fmt.Fprintf(&b, "  %s agent run --token \"$(%s)\"\n", session.ShellWord(s.Program), s.Suggest("agent", "token", name))
	}
	if len(absent) > named {
		fmt.Fprintf(&b, "  … and %d more; a token for a glob, such as 'web-*', serves many.\n", len(absent)-named)
	}
	return b.String()
}
