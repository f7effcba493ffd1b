package render

import (
	"fmt"
	"strings"
	"time"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// HasChanges reports whether applying a plan would, or might, change anything.
func HasChanges(plan *adminv1.Plan) bool {
	return len(plan.GetChanges())+len(plan.GetOutputs()) > 0 || plan.GetChangesOffers()
}

// Plan shows a plan, without its notes and errors.
func (p Palette) Plan(plan *adminv1.Plan) Painted {
	out := &page{palette: p}
	var unplanned []*adminv1.PlannedChange
	for _, change := range plan.GetChanges() {
		if model.Intent(change.GetIntent()) == model.IntentUnplanned {
			unplanned = append(unplanned, change)
			continue
		}
		out.change(change)
		out.WriteByte('\n')
	}
	if len(unplanned) > 0 {
		out.WriteString(out.paint(bold, "Not planned, so what they would change is not known:") + "\n")
		for _, change := range unplanned {
			out.line(0, "?", escape(withReason(change.GetAddress()+onAgent(change.GetAgent()), change.GetReason())))
		}
		out.WriteByte('\n')
	}
	if outputs := plan.GetOutputs(); len(outputs) > 0 {
		out.WriteString(out.paint(bold, "Changes to outputs:") + "\n")
		out.fields(0, outputs, showAll, true)
		out.WriteByte('\n')
	}
	if plan.GetChangesOffers() && len(plan.GetChanges()) == 0 {
		out.WriteString("An offer will send new replies.\n\n")
	}
	out.WriteString(escape(Warnings(plan.GetWarnings())))
	if len(plan.GetWarnings()) > 0 {
		out.WriteByte('\n')
	}
	switch {
	case HasChanges(plan):
		out.WriteString(out.paint(bold, "Plan:") + " " + countPlan(plan).String() + "\n")
	case len(plan.GetErrors()) == 0:
		out.WriteString(out.paint(green, "No changes.") + "\n")
	}
	out.WriteString(freshness(plan))
	return Painted(out.String())
}

// freshness says how long ago the objects in a plan were read. It is empty if there are none.
func freshness(plan *adminv1.Plan) string {
	var parts []string
	age := time.Duration(0)
	if oldest := plan.GetOldestRead(); oldest != nil {
		age = plan.GetMade().AsTime().Sub(oldest.AsTime())
		parts = append(parts, "The plan's oldest read is "+seconds(age)+" old.")
	}
	switch n := plan.GetUnread(); {
	case n == 1:
		parts = append(parts, "1 object has no read on record.")
	case n > 1:
		parts = append(parts, fmt.Sprintf("%d objects have no read on record.", n))
	}
	if len(parts) == 0 {
		return ""
	}
	if age >= time.Minute || plan.GetUnread() > 0 {
		parts = append(parts, "--refresh reads every object now.")
	}
	return strings.Join(parts, " ") + "\n"
}

func onAgent(agent string) string {
	if agent == "" || agent == model.DefaultAgent {
		return ""
	}
	return " on " + agent
}

func (p *page) change(c *adminv1.PlannedChange) {
	sign, verb, style := describeIntent(c)
	switch {
	case c.GetOverwrites() && model.Intent(c.GetIntent()) == model.IntentReplace:
		verb += ", and will overwrite what is in its new place"
	case c.GetOverwrites():
		sign, verb, style = "!~", "will overwrite what is there", red
	}
	remark := func(style, text string) {
		for line := range strings.Lines(text) {
			p.WriteString("  " + p.paint(style, "# "+escape(strings.TrimRight(line, "\r\n"))) + "\n")
		}
	}
	p.WriteString("  " + p.paint(bold, "# "+escape(oneLine(c.GetAddress()+onAgent(c.GetAgent())))) + " " + p.paint(style, escape(verb)) + "\n")
	intent := model.Intent(c.GetIntent())
	if from := c.GetMovedFrom(); from != "" && (intent != model.IntentKeep || c.GetImportId() != "") {
		remark("", "(moved from "+from+")")
	}
	if id := c.GetImportId(); id != "" {
		remark("", fmt.Sprintf("(imported from %q)", id))
	}
	if c.GetDrifted() {
		remark("", "(this only undoes drift; the release asks nothing new of it)")
	}
	if reason := strings.TrimSpace(c.GetReason()); reason != "" && intent != model.IntentFail { // a failure's reason is among the plan's errors
		remark("", "("+reason+")")
	}
	switch {
	case c.GetPrevented():
		remark(red, "prevent_destroy forbids that it is destroyed")
	case c.GetDestroys() && intent == model.IntentUnknown:
		remark(red, "it may be replaced or destroyed, which applying this plan approves")
	case c.GetDestroys() && intent != model.IntentDestroy && intent != model.IntentReplace:
		remark(red, "an object of it may be destroyed, which applying this plan approves")
	}
	if len(c.GetAttributes()) == 0 {
		return
	}
	p.line(0, sign, escape(heading(c))+" {")
	view := foldKept
	if c.GetImportId() != "" {
		view = showAll
	}
	p.fields(1, c.GetAttributes(), view, true)
	p.line(0, "", "}")
}

// describeIntent returns the sign of a change, the words that follow its address, and their style.
func describeIntent(c *adminv1.PlannedChange) (sign, verb, style string) {
	switch intent := model.Intent(c.GetIntent()); intent {
	case model.IntentCreate:
		return "+", "will be created", ""
	case model.IntentUpdate:
		return "~", "will be updated in place", ""
	case model.IntentReplace:
		if c.GetCreateFirst() {
			return "+/-", "must be replaced, creating its successor first", red
		}
		return "-/+", "must be replaced", red
	case model.IntentDestroy:
		return "-", "will be destroyed", red
	case model.IntentRead:
		return "<=", "will be read during the deploy", ""
	case model.IntentForget:
		return ".", "will no longer be managed, and is not destroyed", ""
	case model.IntentUnknown:
		return "?", "may change", ""
	case model.IntentFail:
		return "!", "could not be planned", red
	case model.IntentKeep:
		if c.GetImportId() != "" {
			return "", "will be imported", ""
		} else if c.GetMovedFrom() != "" {
			return "", "has moved from " + oneLine(c.GetMovedFrom()), ""
		}
		return "", "stays as it is", ""
	default: // an intent that only a newer controller knows
		return "?", "has the intent " + oneLine(string(intent)), ""
	}
}

// heading spells the start of a resource's block.
func heading(c *adminv1.PlannedChange) string {
	name := ""
	if steps := model.Address(c.GetAddress()).Steps(); len(steps) > 0 {
		name = steps[len(steps)-1].Name
	}
	keyword := "resource"
	if rest, ok := strings.CutPrefix(name, "data."); ok {
		keyword, name = "data", rest
	}
	kind, name, _ := strings.Cut(name, ".")
	if keyword == "resource" && (kind == "offer" || kind == "relation") {
		return fmt.Sprintf("%s %q", kind, name)
	}
	return fmt.Sprintf("%s %q %q", keyword, kind, name)
}

// planCount counts as OpenTofu does: a replacement adds one and destroys one.
type planCount struct {
	Add     int `json:"add"`
	Change  int `json:"change"`
	Destroy int `json:"destroy"`
	Import  int `json:"import"`
	Move    int `json:"move"`
	Forget  int `json:"forget"`
	Read    int `json:"read"`
	// MayDestroy counts the other changes for which a destroy is approved.
	MayDestroy int `json:"may_destroy"`
	Unknown    int `json:"unknown"`
	Unplanned  int `json:"unplanned"`
	Failed     int `json:"failed"`
	// Drifted counts those of the changes above that only undo drift.
	Drifted int `json:"drifted"`
	// Overwrite counts those of them that overwrite something which Reeve did not put there.
	Overwrite int `json:"overwrite"`
}

func countPlan(plan *adminv1.Plan) (n planCount) {
	counters := map[model.Intent][]*int{
		model.IntentCreate: {&n.Add}, model.IntentUpdate: {&n.Change}, model.IntentDestroy: {&n.Destroy},
		model.IntentReplace: {&n.Add, &n.Destroy}, model.IntentForget: {&n.Forget}, model.IntentRead: {&n.Read},
		model.IntentUnknown: {&n.Unknown}, model.IntentUnplanned: {&n.Unplanned}, model.IntentFail: {&n.Failed},
	}
	for _, c := range plan.GetChanges() {
		intent := model.Intent(c.GetIntent())
		for _, counter := range counters[intent] {
			*counter++
		}
		if c.GetImportId() != "" {
			n.Import++
		}
		if c.GetMovedFrom() != "" {
			n.Move++
		}
		if c.GetDrifted() {
			n.Drifted++
		}
		if c.GetOverwrites() {
			n.Overwrite++
		}
		if c.GetDestroys() && intent != model.IntentDestroy && intent != model.IntentReplace {
			n.MayDestroy++
		}
	}
	return n
}

func (n planCount) String() string {
	text := fmt.Sprintf("%d to add, %d to change, %d to destroy", n.Add, n.Change, n.Destroy)
	for _, rare := range []struct {
		count int
		words string
	}{
		{n.Import, "to import"}, {n.Move, "to move"}, {n.Forget, "to forget"}, {n.Read, "to read"}, {n.Unknown, "not known yet"},
		{n.MayDestroy, "that may be destroyed"}, {n.Unplanned, "not planned"}, {n.Failed, "failed"},
	} {
		if rare.count > 0 {
			text += fmt.Sprintf(", %d %s", rare.count, rare.words)
		}
	}
	if n.Drifted > 0 {
		text += fmt.Sprintf(" (%d only to undo drift)", n.Drifted)
	}
	if n.Overwrite > 0 {
		text += fmt.Sprintf(". %d of these will overwrite what is there", n.Overwrite)
	}
	return text + "."
}
