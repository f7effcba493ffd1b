package render

import (
	"fmt"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// AgentRemoval says that an agent is removed, and what that means for its resources.
func AgentRemoval(name string, removed *adminv1.RemoveAgentResponse) string {
	const most = 10
	var b strings.Builder
	fmt.Fprintf(&b, "The agent %q is removed.\n", name)
	section := func(title string, addresses []string) {
		if len(addresses) > 0 {
			fmt.Fprintf(&b, "\n%s (%d):\n", title, len(addresses))
		}
		for _, address := range addresses[:min(len(addresses), most)] {
			fmt.Fprintf(&b, "  %s\n", oneLine(address))
		}
		if len(addresses) > most {
			fmt.Fprintf(&b, "  and %d more\n", len(addresses)-most)
		}
	}
	section("Forgotten, and left on its host", removed.GetForgotten())
	section("The release still declares these there; they wait until an agent of that name joins, or a release drops them", removed.GetDeclared())
	return b.String()
}
