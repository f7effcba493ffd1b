package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// Findings shows what a check had to say, a line each.
func Findings(findings *adminv1.Findings) string {
	return concat(findings.GetNotes(), func(note string) string { return "Note: " + note + "\n" })
}

// Warnings shows warnings, such as those of check blocks that fail.
func Warnings(warnings []string) string {
	return concat(warnings, func(warning string) string {
		first, rest, _ := strings.Cut(strings.TrimSpace(warning), "\n")
		return "Warning: " + first + "\n" + indent("  ", rest)
	})
}

// ActionLine returns the line for an action that has ended, without a newline.
func (p Palette) ActionLine(a *adminv1.Action) Painted {
	style := statusStyle(a.GetStatus())
	if change := model.Change(a.GetChange()); style == green && change != model.Created {
		style = map[model.Change]string{model.Updated: yellow, model.Replaced: yellow, model.Destroyed: red}[change]
	}
	return Plain(oneLine(a.GetAddress())+": ") + p.style(style, actionOutcome(a)) + Plain(onAgent(a.GetAgent())) + " " +
		p.style(faint, "("+took(a)+")") + Plain(withReason("", shorten(a.GetMessage())))
}

// IsHarmless reports whether an action went well and destroyed nothing.
func IsHarmless(a *adminv1.Action) bool {
	change := model.Change(a.GetChange())
	return model.Status(a.GetStatus()) == model.Deployed && change != model.Destroyed && change != model.Replaced
}

// IsRoutine reports whether an action is not worth a line to someone who follows a
// deploy: it changed nothing, and either only looked or was postponed.
func IsRoutine(a *adminv1.Action) bool {
	kind, status := model.Kind(a.GetKind()), model.Status(a.GetStatus())
	looked := kind == model.KindRead || kind == model.KindRepair
	return !isChange(a) && (status == model.Pending || status == model.Deployed && looked)
}

func isChange(a *adminv1.Action) bool {
	return a.GetChange() != "" && model.Change(a.GetChange()) != model.Unchanged
}

// actionOutcome says in a word or two what became of an action.
func actionOutcome(a *adminv1.Action) string {
	changed := isChange(a)
	switch kind, status := model.Kind(a.GetKind()), model.Status(a.GetStatus()); {
	case status == model.Pending && !changed:
		return "postponed"
	case status != model.Deployed && changed:
		return a.GetChange() + ", then " + a.GetStatus()
	case status != model.Deployed:
		return a.GetStatus()
	case kind == model.KindRead:
		return "read"
	case kind == model.KindImport:
		return "imported"
	case changed:
		return a.GetChange()
	case kind == model.KindDestroy:
		return "removed, with nothing to destroy"
	}
	return "unchanged"
}

// Tally counts the real changes of the actions that it is given.
type Tally map[model.Change]int

// Add counts an action.
func (t Tally) Add(a *adminv1.Action) {
	if model.Kind(a.GetKind()) != model.KindRead {
		t[model.Change(a.GetChange())]++
	}
}

func (t Tally) String() string {
	var parts []string
	for _, change := range []model.Change{model.Created, model.Updated, model.Replaced, model.Destroyed} {
		if t[change] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t[change], change))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "no changes")
}

// Summary says how a followed release or request ended, given the last update. The subject is a name such
// as "Release 3", and success is the verb to use if all went well.
func (p Palette) Summary(subject, success string, last *adminv1.FollowResponse, actions ActionsByAddress, tally Tally, elapsed time.Duration) Painted {
	outcome := last.GetOutcome()
	verb := outcome.GetStatus()
	switch model.ReleaseStatus(verb) {
	case model.ReleaseDeployed:
		verb = success + " in"
	case model.ReleaseWaiting:
		verb = "is waiting after"
	case model.ReleaseSuperseded:
		verb = "was superseded by a later one after"
	default:
		verb += " after"
	}
	text := p.style(bold+";"+cmp.Or(statusStyle(outcome.GetStatus()), yellow), fmt.Sprintf("%s %s %s:", subject, verb, duration(elapsed))) +
		Plain(fmt.Sprintf(" %s. Resources: ", tally)) + cmp.Or(p.counts(last.GetProgress().GetCounts()), "none") + ".\n"
	if resources := outcome.GetResources(); len(resources) > 0 {
		return text + "\n" + p.unsettled(resources, actions)
	}
	if model.ReleaseStatus(outcome.GetStatus()) != model.ReleaseDeployed {
		text += Plain(indent("  ", outcome.GetReason()))
	}
	return text
}
