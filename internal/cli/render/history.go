package render

import (
	"fmt"
	"strconv"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/diff"
)

// Releases is a table of releases.
func Releases(releases []*adminv1.Release) string {
	return table("RELEASE CREATED AUTHOR STATUS MESSAGE", releases, func(r *adminv1.Release) []string {
		return []string{number(r.GetNumber()), localTime(r.GetCreated()), r.GetAuthor(), r.GetStatus(), shorten(r.GetMessage())}
	})
}

// Release shows one release in full.
func Release(detail *adminv1.GetReleaseResponse) string {
	r := detail.GetRelease()
	line := func(name string) string { return oneLine(name) + "\n" }
	return columns([][]string{
		{"Release:", releaseLine(r.GetNumber(), r.GetStatus(), r.GetReason())},
		{"Created:", localTime(r.GetCreated())},
		{"Author:", r.GetAuthor()},
		{"Workspace:", detail.GetWorkspace()},
	}) + section("Commit", commitBy(r.GetCommit(), r.GetCommitAuthor())) + section("Message", r.GetMessage()) +
		section("Providers", pairs(detail.GetProviders())) + section("Variables", concat(detail.GetVariables(), line)) + section("Files", concat(detail.GetFiles(), line))
}

// PastResources is a table of resources as of a release, which have no status.
func PastResources(resources []*adminv1.Resource) string {
	return table("ADDRESS AGENT CHANGED_IN", resources, func(r *adminv1.Resource) []string {
		return []string{r.GetAddress(), r.GetAgent(), number(r.GetRelease())}
	})
}

// History shows each version by how it differs from the one before.
func (p Palette) History(versions []*adminv1.Version) Painted {
	out := &page{palette: p}
	for i, v := range versions {
		if i > 0 {
			out.WriteByte('\n')
		}
		out.WriteString(out.paint(bold, releaseRange(v)) + ", " + localTime(v.GetTime()))
		if id := v.GetAction(); id != "" {
			out.WriteString(", action " + escape(shortID(id)))
		}
		out.WriteByte('\n')
		out.resourceChange(v.GetChange())
	}
	return Painted(out.String())
}

// releaseRange names the release in which a version came about, and those that it lasted through.
func releaseRange(v *adminv1.Version) string {
	text := "Release " + strconv.Itoa(int(v.GetRelease()))
	if outsideCause(v.GetChange().GetCause()) != "" || v.GetChange().GetAskedIn() != 0 {
		text = "After release " + strconv.Itoa(int(v.GetRelease()))
	}
	switch {
	case v.GetRelease() == 0:
		return "Before the first release"
	case v.GetChange().GetAfterJson() == "":
	case v.UntilRelease == nil:
		text += " until now"
	case v.GetUntilRelease() > v.GetRelease():
		text += fmt.Sprintf(" until %d", v.GetUntilRelease())
	}
	return text
}

// outsideCause names a cause of change that is not the release's doing, and is empty for any other.
func outsideCause(cause string) string {
	return map[model.Cause]string{
		model.CauseRelation: "a relation's new value", model.CauseData: "a data source's new value", model.CauseDrift: "drift",
		model.CauseOperator: "an operator's request", model.CauseAgents: "a change in the list of agents",
	}[model.Cause(cause)]
}

// Comparison shows what differs between two releases.
func (p Palette) Comparison(c *adminv1.CompareReleasesResponse) Painted {
	out := &page{palette: p}
	out.inputs("Files", c.GetFiles())
	out.inputs("Variables", c.GetVariables())
	out.inputs("Providers", c.GetProviders())
	counts := map[string]int{}
	for _, change := range c.GetResources() {
		counts[change.GetChange()]++
		out.resourceChange(change)
		out.WriteByte('\n')
	}
	fmt.Fprintf(out, "%s %d created, %d updated, %d moved, %d removed.\n",
		out.paint(bold, "Resources:"), counts["created"], counts["updated"], counts["moved"], counts["removed"])
	return Painted(out.String())
}

// inputs lists the files, variables or providers that differ, if there are any.
func (p *page) inputs(title string, changes []*adminv1.InputChange) {
	if len(changes) == 0 {
		return
	}
	p.WriteString(p.paint(bold, title+":") + "\n")
	for _, change := range changes {
		p.line(0, signs[diff.Op(change.GetOp())], escape(oneLine(change.GetName())))
	}
	p.WriteByte('\n')
}

var changeSigns = map[string]string{"created": "+", "updated": "~", "removed": "-"}

func (p *page) resourceChange(c *adminv1.ResourceChange) {
	title := p.paint(bold, "# "+escape(oneLine(c.GetAddress()+onAgent(c.GetAgent())))) + " was " + escape(oneLine(c.GetChange()))
	if cause := outsideCause(c.GetCause()); cause != "" {
		title += " because of " + cause
	} else if release := c.GetAskedIn(); release != 0 {
		title += fmt.Sprintf(" because of release %d", release)
	}
	if from := c.GetFormerAddress(); from != "" {
		title += escape(" (it was " + oneLine(from) + ")")
	}
	if from := c.GetFormerAgent(); from != "" {
		title += escape(" (it was on " + oneLine(from) + ")")
	}
	p.WriteString("  " + title + "\n")
	if len(c.GetAttributes()) > 0 {
		p.line(0, changeSigns[c.GetChange()], escape(heading(&adminv1.PlannedChange{Address: c.GetAddress()}))+" {")
		p.fields(1, c.GetAttributes(), foldKept, true)
		p.line(0, "", "}")
	}
}
