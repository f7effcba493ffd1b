package console

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/resourcedb"
)

// This file decides which buttons a page offers. It offers none that the user's role would be refused.

// button is a form that gives a command.
type button struct {
	Label   string
	Verb    verb
	Target  string // an address, an agent or the like; empty for the whole environment
	Confirm string // a question to ask first
	Style   string // primary, danger or plain, if any
	// Shown is what the page shows of each resource that the command is about: a preview's fingerprint, a blank and the address.
	Shown []string
	Asks  string // the label of a text that the user must fill in, if there is one
}

// ID differs for buttons that do different things. So a live update never turns one into another.
func (b button) ID() string {
	sum := sha256.Sum256([]byte(b.Target + "\n" + strings.Join(b.Shown, "\n")))
	return string(b.Verb) + "-" + hex.EncodeToString(sum[:6])
}

// mustPropose reports whether the user's decisions become proposals, and are not carried out at once.
func (v *visit) mustPropose() bool { return !v.Can.Operate || v.Env.Settings["approvals"] != "0" }

// decision returns a button for what takes a proposal where others must approve it, or none for a viewer.
func (v *visit) decision(b button, proposal string) []button {
	if !v.Can.Plan {
		return nil
	} else if v.mustPropose() {
		b.Label, b.Confirm, b.Style = proposal, "", either(b.Style == "", "", "primary")
	}
	return []button{b}
}

// ResourceButtons offers what makes sense for a resource as it stands, the most useful first. It leaves out what
// must not be done without a look at the difference.
func (v *visit) ResourceButtons(r resourcedb.Summary) (buttons []button) {
	if !v.Can.Operate {
		return nil
	}
	address := string(r.Address)
	switch {
	case r.Paused:
		return []button{{Label: "Resume", Verb: resume, Target: address, Style: "primary"}}
	case r.Was != "":
	case r.Status == model.Failed || r.Status == model.Unavailable:
		buttons = append(buttons, button{Label: "Retry", Verb: retry, Target: address, Style: "primary"})
	case r.Status == model.Unverified:
		buttons = append(buttons, button{Label: "Read again", Verb: readAgain, Target: address})
	case r.Status == model.Deployed:
		buttons = append(buttons, button{Label: "Repair", Verb: repair, Target: address})
	}
	return append(buttons, button{Label: "Pause", Verb: pause, Target: address})
}

// CancelButtons offers to end an action that is running.
func (v *visit) CancelButtons(a resourcedb.Action) []button {
	if !v.Can.Operate || a.Status != model.Deploying {
		return nil
	}
	return []button{{
		Label: "Cancel", Verb: cancel, Target: string(a.ID),
		Confirm: "Cancel the " + string(a.Kind) + " of " + string(a.Address) + "? What it has done so far stays, and it is not tried again by itself.",
	}}
}

// AgentButtons offers to pause or resume an agent.
func (v *visit) AgentButtons(agent agentdb.Agent) []button {
	switch {
	case !v.Can.Operate:
		return nil
	case agent.Paused:
		return []button{{Label: "Resume", Verb: resumeAgent, Target: agent.Name}}
	}
	return []button{{Label: "Pause", Verb: pauseAgent, Target: agent.Name}}
}

// WorkerButtons offers to restart a worker.
func (v *visit) WorkerButtons(w workerRow) []button {
	if !v.Can.Restart(w.Path) || strings.HasSuffix(w.Path, "*") { // which stands for those of an agent that gave no list
		return nil
	}
	return []button{{Label: "Restart", Verb: restart, Target: w.Path, Confirm: "Restart " + w.Path + "?", Style: "plain"}}
}

// EnvironmentButtons returns the buttons that act on every resource.
func (v *visit) EnvironmentButtons() (buttons []button) {
	name, counts := v.Env.Name, v.Env.Progress.Counts
	switch {
	case !v.Can.Operate:
		return nil
	case v.Env.Halted:
		return []button{{
			Label: "Resume", Verb: resumeEnvironment, Style: "primary", Confirm: "Resume " + name + "? All that is due starts at once.",
		}}
	}
	if standing := v.Standing(); standing[model.Failed]+standing[model.Unavailable] > 0 {
		buttons = append(buttons, button{Label: "Retry all", Verb: retry})
	}
	if total(counts) > 0 {
		buttons = append(buttons, button{Label: "Check all", Verb: repair, Confirm: fmt.Sprintf(
			"Read %s in %s again? Drift is undone where the policy is to repair it, and is only shown where it is to report it.",
			plural(total(counts), "resource"), name)})
	}
	return append(buttons, button{
		Label: "Halt", Verb: haltEnvironment, Confirm: "Halt " + name + "? What is running finishes, and nothing else starts.",
	})
}
