package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// Environment shows one environment with its settings.
func Environment(e *adminv1.Environment) string {
	progress := e.GetProgress()
	return columns([][]string{
		{"Environment:", environmentName(e.GetName(), e.GetHalted())},
		{"Created:", localTime(e.GetCreated())},
		{"Release:", releaseLine(progress.GetRelease(), progress.GetStatus(), progress.GetReason())},
		{"Resources:", Counts(progress.GetCounts())},
	}) + section("Settings", pairs(e.GetSettings()))
}

// Status shows where an environment stands, with some of the resources that are not deployed.
func (p Palette) Status(s *adminv1.EnvironmentStatus, troubled []*adminv1.Resource) Painted {
	return p.statusHead(s) + p.statusDetails(s, troubled, len(troubled) >= maxListed)
}

func (p Palette) statusHead(s *adminv1.EnvironmentStatus) Painted {
	row := func(label string, value Painted) Painted {
		return pad(Plain(label), len("Environment:  ")) + value + "\n"
	}
	nameStyle, agentsStyle := bold, ""
	if s.GetHalted() {
		nameStyle += ";" + yellow
	}
	if slices.ContainsFunc(s.GetAgents(), func(a *adminv1.Agent) bool { return !a.GetConnected() || a.GetCopyHost() != "" }) {
		agentsStyle = yellow
	}
	var fault Painted
	if s.GetFault() != "" {
		fault = row("Stalled:", p.style(red, oneLine(s.GetFault())))
	}
	return row("Environment:", p.style(nameStyle, environmentName(s.GetName(), s.GetHalted()))) + fault +
		row("Release:", p.style(statusStyle(s.GetStatus()), releaseLine(s.GetRelease(), s.GetStatus(), s.GetReason()))) +
		row("Resources:", cmp.Or(p.counts(s.GetCounts()), "none")) +
		row("Agents:", p.style(agentsStyle, agentsLine(s.GetAgents())))
}

func (p Palette) statusDetails(s *adminv1.EnvironmentStatus, troubled []*adminv1.Resource, cut bool) (text Painted) {
	if len(troubled) > 0 {
		text += "\n" + p.unsettledOf(troubled, nil, cut)
	}
	if len(s.GetWarnings()) > 0 {
		text += "\n" + Plain(Warnings(s.GetWarnings()))
	}
	text += Plain(section("Source", sourceStatus(s.GetSource())))
	text += Plain(section("Failing webhooks", failingWebhooks(s.GetFailingWebhooks())))
	return text + Plain(relationStatus(s.GetOffers(), s.GetRelations())+section("Latest repairs", repairs(s.GetRepairs())))
}

// repairs writes a line for each repair, with the attributes that it put back.
func repairs(actions []*adminv1.Action) string {
	var rows [][]string
	for _, a := range actions {
		what := actionOutcome(a)
		if model.Change(a.GetChange()) != model.Created && len(a.GetDiff()) > 0 {
			var paths []string
			for _, diff := range a.GetDiff() {
				paths = append(paths, diff.GetPath())
			}
			what += ": " + strings.Join(paths, ", ")
		}
		rows = append(rows, []string{localTime(a.GetEnded()), a.GetAddress() + onAgent(a.GetAgent()), shorten(what)})
	}
	return columns(rows)
}

func environmentName(name string, halted bool) string {
	if halted {
		return name + " (halted)"
	}
	return name
}

func releaseLine(release int32, status, reason string) string {
	if release == 0 {
		return "none yet"
	}
	return withReason(fmt.Sprintf("%d %s", release, status), reason)
}

func withReason(text, reason string) string {
	if reason == "" {
		return text
	}
	return text + ": " + oneLine(reason)
}

func agentsLine(agents []*adminv1.Agent) string {
	const named = 5
	byState := map[string][]string{}
	for _, agent := range agents {
		state := agentState(agent)
		byState[state] = append(byState[state], agent.GetName())
	}
	var parts []string
	for _, state := range slices.Sorted(maps.Keys(byState)) {
		names := byState[state]
		list := strings.Join(names[:min(len(names), named)], ", ")
		if len(names) > named {
			list += ", …"
		}
		parts = append(parts, fmt.Sprintf("%d %s (%s)", len(names), state, list))
	}
	return cmp.Or(strings.Join(parts, "; "), "none")
}

// Resource shows one resource in full.
func Resource(detail *adminv1.GetResourceResponse) string {
	r := detail.GetResource()
	rows := [][]string{
		{"Address:", r.GetAddress()},
		{"Agent:", r.GetAgent()},
	}
	present := r.GetStatus() != "" // a resource as of an earlier release has no status
	if present {
		rows = append(rows, []string{"Status:", resourceStatus(r)})
	}
	rows = append(rows, []string{"Release:", number(r.GetRelease())})
	if present && !model.Address(r.GetAddress()).IsData() {
		rows = append(rows, []string{"Durable:", durability(r)})
	}
	if present {
		rows = append(rows, []string{"Last read:", cmp.Or(localTime(r.GetLastRead()), "not on record")})
	}
	if present && !r.GetDeclared() {
		rows = append(rows, []string{"Declared:", "no longer"})
	}
	if detail.GetTainted() {
		rows = append(rows, []string{"Tainted:", "its create failed half way, so it must be replaced or untainted"})
	}
	if n := detail.GetDeposed(); n > 0 {
		rows = append(rows, []string{"Deposed:", fmt.Sprintf("%d to be destroyed", n)})
	}
	var needs [][]string
	for _, dependency := range detail.GetDependencies() {
		needs = append(needs, []string{dependency.GetAddress(), dependency.GetStatus()})
	}
	return columns(rows) + section("Reason", r.GetReason()) + section("Preview", preview(r.GetPreview())) +
		section("The create that was cut off", uncertainCreate(detail.GetUncertainCreate())) +
		section("Depends on", columns(needs)) + section("Attributes", attributeLines(detail.GetAttributesJson()))
}

func durability(r *adminv1.Resource) string {
	if r.GetDurable() {
		return "yes"
	}
	return "no, it is disposable"
}

// attributeLines shows an object in JSON as its attributes, without braces around them.
func attributeLines(object string) string {
	if object == "" {
		return ""
	}
	lines := strings.TrimSuffix(strings.TrimPrefix(Value(object), "{"), "}")
	return strings.TrimPrefix(strings.ReplaceAll(lines, "\n  ", "\n"), "\n")
}

func section(title, body string) string {
	if strings.TrimSpace(body) == "" {
		return ""
	}
	return "\n" + title + ":\n" + indent("  ", body)
}

// AgentRemoval says that an agent is removed, and what that means for its resources.
func AgentRemoval(name string, removed *adminv1.RemoveAgentResponse) string {
	const most = 10
	list := func(title string, addresses []string) string {
		lines := concat(addresses[:min(len(addresses), most)], func(address string) string { return oneLine(address) + "\n" })
		if len(addresses) > most {
			lines += fmt.Sprintf("and %d more", len(addresses)-most)
		}
		return section(fmt.Sprintf("%s (%d)", title, len(addresses)), lines)
	}
	return fmt.Sprintf("The agent %q is removed.\n", name) + list("Forgotten, and left on its host", removed.GetForgotten()) +
		list("The release still declares these there; they wait until an agent of that name joins, or a release drops them", removed.GetDeclared())
}
