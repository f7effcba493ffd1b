package render

import (
	"fmt"
	"slices"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

const (
	// MaxUnsettled is how many resources Unsettled shows.
	MaxUnsettled = 20
	// maxExamples is how many instances of a block with one status are all shown.
	maxExamples = 3
	// maxListed is the most resources that the controller sends at once.
	maxListed = 1000
	// lastLines is how much of a failure's log is shown.
	lastLines = 12
	// margin is as wide as the longest status.
	margin = len(model.Unavailable)
)

// ActionsByAddress holds, for some failed resources, the action that failed, with its log.
type ActionsByAddress map[string]*adminv1.Action

// Unsettled lists resources that are not deployed. Root causes come first, each with its whole reason. A
// resource that only waits for one of those gets a single line.
func Unsettled(resources []*adminv1.Resource) string {
	return string(Palette(false).unsettled(resources, nil))
}

// FailedResources returns the resources that Unsettled shows and whose last action went wrong.
func FailedResources(resources []*adminv1.Resource) (failed []*adminv1.Resource) {
	entries, _ := entriesToShow(resources)
	for _, e := range entries {
		if status := model.Status(e.GetStatus()); status == model.Failed || status == model.Uncertain {
			failed = append(failed, e.Resource)
		}
	}
	return failed
}

// entry is a resource that is shown.
type entry struct {
	*adminv1.Resource
	omitted int // how many more of its block have its status, and are not shown
}

var statusOrder = model.Statuses()

func rank(r *adminv1.Resource) int { return slices.Index(statusOrder, model.Status(r.GetStatus())) }

func isRootCause(r *adminv1.Resource) bool { return rank(r) < slices.Index(statusOrder, model.Skipped) }

func blockOf(r *adminv1.Resource) model.Address { return model.Address(r.GetAddress()).Widen(0) }

// entriesToShow chooses the resources to list. It takes only a few examples of each block, so that a
// thousand instances of one crowd out no other. left counts the resources that no entry stands for.
func entriesToShow(resources []*adminv1.Resource) (entries []entry, left int) {
	type key struct {
		status string
		block  model.Address
	}
	var order []key
	groups := map[key][]*adminv1.Resource{}
	for _, r := range slices.SortedStableFunc(slices.Values(resources), func(a, b *adminv1.Resource) int { return rank(a) - rank(b) }) {
		k := key{r.GetStatus(), blockOf(r)}
		if groups[k] == nil {
			order = append(order, k)
		}
		groups[k] = append(groups[k], r)
	}
	for _, k := range order {
		shown := examples(groups[k])
		if left > 0 || len(entries)+len(shown) > MaxUnsettled {
			left += len(groups[k])
			continue
		}
		for _, r := range shown {
			entries = append(entries, entry{Resource: r})
		}
		entries[len(entries)-1].omitted = len(groups[k]) - len(shown)
	}
	return entries, left
}

// examples chooses what to show of the instances of a block that have one status: all if they are few, and
// otherwise the first and some with other reasons.
func examples(group []*adminv1.Resource) []*adminv1.Resource {
	if len(group) <= maxExamples {
		return group
	}
	shown := []*adminv1.Resource{group[0]}
	for _, r := range group {
		sameReason := func(s *adminv1.Resource) bool { return s.GetReason() == r.GetReason() }
		if isRootCause(r) && len(shown) < maxExamples && !slices.ContainsFunc(shown, sameReason) {
			shown = append(shown, r)
		}
	}
	return shown
}

func (p Palette) unsettled(resources []*adminv1.Resource, actions ActionsByAddress) Painted {
	return p.unsettledOf(resources, actions, len(resources) >= maxListed)
}

// unsettledOf is unsettled for a caller that knows whether the controller cut the list short.
func (p Palette) unsettledOf(resources []*adminv1.Resource, actions ActionsByAddress, cut bool) (text Painted) {
	entries, left := entriesToShow(resources)
	// If the list was cut short, more resources may have its last status than it shows.
	count := func(n int, r *adminv1.Resource) string {
		if cut && r.GetStatus() == resources[len(resources)-1].GetStatus() {
			return fmt.Sprint("at least ", n)
		}
		return fmt.Sprint(n)
	}
	for _, e := range entries {
		text += pad(p.style(statusStyle(e.GetStatus()), e.GetStatus()), margin) + " "
		if isRootCause(e.Resource) {
			text += p.style(bold, oneLine(e.GetAddress())) + Plain(onAgent(e.GetAgent())) + "\n" + p.cause(e.GetReason(), actions[e.GetAddress()])
		} else {
			text += Plain(withReason(located(e.Resource), shorten(e.GetReason()))) + "\n"
		}
		if e.omitted > 0 {
			text += pad(p.style(statusStyle(e.GetStatus()), e.GetStatus()), margin) + " " +
				Plain(fmt.Sprintf("… and %s more of %s\n", count(e.omitted, e.Resource), oneLine(string(blockOf(e.Resource)))))
		}
	}
	if left > 0 {
		text += Plain(fmt.Sprintf("… and %s more; `reeve resource list` has them all.\n", count(left, resources[len(resources)-1])))
	}
	return text
}

// cause shows a reason, and the end of the log of the action that it comes from, if any.
func (p Palette) cause(reason string, action *adminv1.Action) Painted {
	var lines []string
	for _, line := range action.GetLogs() {
		// The last lines repeat the error.
		message := line.GetMessage()
		repeats := message == action.GetKind()+" failed" || strings.HasSuffix(normalizeSpace(message), normalizeSpace(action.GetMessage()))
		if !repeats && line.GetLevel() != string(model.LevelDebug) {
			lines = append(lines, strings.Split(strings.TrimRight(message, "\r\n"), "\n")...)
		}
	}
	earlier := max(0, len(lines)-lastLines)
	lines = lines[earlier:]
	// A command's error ends with what it last wrote to stderr, which need not be read twice.
	var stderr []string
	for _, line := range lines {
		if words, ok := strings.CutPrefix(line, "stderr: "); ok {
			stderr = append(stderr, words)
		}
	}
	if head, words, ok := strings.Cut(reason, "; its last words: "); ok && strings.HasSuffix(normalizeSpace(strings.Join(stderr, " ")), normalizeSpace(words)) {
		reason = head
	}
	text := Plain(indent("    ", reason))
	bar := "    " + p.style(red, "│") + " "
	if earlier > 0 {
		text += bar + p.style(faint, fmt.Sprintf("… and %d before these", earlier)) + "\n"
	}
	for _, line := range lines {
		text += bar + Plain(strings.TrimRight(line, " \r")) + "\n"
	}
	return text
}

func normalizeSpace(text string) string { return strings.Join(strings.Fields(text), " ") }
