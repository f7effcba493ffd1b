package console

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/resourcedb"
)

// verb names a command that an operator can give.
type verb string

const (
	retry             verb = "retry"
	repair            verb = "repair"
	pause             verb = "pause"
	resume            verb = "resume"
	approve           verb = "approve"
	pauseAgent        verb = "pause-agent"
	resumeAgent       verb = "resume-agent"
	haltEnvironment   verb = "halt"
	resumeEnvironment verb = "resume-environment"
)

// button is a form's button that gives a command.
type button struct {
	Label   string
	Verb    verb
	Target  string // an address or an agent; empty for the whole environment
	Confirm string // a question to ask first
	Primary bool
}

// ResourceButtons offers what makes sense for a resource as it stands, the most useful first.
func (v *visit) ResourceButtons(r resourcedb.Summary) (buttons []button) {
	if !v.Can.Operate {
		return nil
	}
	address := string(r.Address)
	if r.Paused {
		return []button{{Label: "Resume", Verb: resume, Target: address, Primary: true}}
	}
	switch r.Status {
	case model.Failed, model.Unavailable:
		buttons = append(buttons, button{Label: "Retry", Verb: retry, Target: address, Primary: true})
	case model.Drifted:
		buttons = append(buttons, button{Label: "Undo drift", Verb: retry, Target: address, Primary: true})
	case model.Deployed, model.Unverified:
		buttons = append(buttons, button{Label: "Repair", Verb: repair, Target: address})
	}
	return append(buttons, button{Label: "Pause", Verb: pause, Target: address})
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

// EnvironmentButtons returns the buttons that act on every resource.
func (v *visit) EnvironmentButtons() (buttons []button) {
	name, counts := v.Env.Name, v.Env.Progress.Counts
	switch {
	case !v.Can.Operate:
		return nil
	case v.Env.Halted:
		return []button{{
			Label: "Resume", Verb: resumeEnvironment, Primary: true, Confirm: "Resume " + name + "? All that is due starts at once.",
		}}
	}
	if counts[model.Failed]+counts[model.Unavailable] > 0 {
		buttons = append(buttons, button{Label: "Retry all", Verb: retry})
	}
	if total(counts) > 0 {
		buttons = append(buttons, button{
			Label: "Repair all", Verb: repair, Confirm: fmt.Sprintf("Read all %s in %s again, and undo drift?", plural(total(counts), "resource"), name),
		})
	}
	return append(buttons, button{
		Label: "Halt", Verb: haltEnvironment, Confirm: "Halt " + name + "? What is running finishes, and nothing else starts.",
	})
}

const maxForm = 64 << 10

func readForm(w http.ResponseWriter, r *http.Request) error {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	if err := r.ParseForm(); err != nil {
		return invalid("the form cannot be read: %v", err)
	}
	return nil
}

func (c *console) do(w http.ResponseWriter, r *http.Request) {
	v, done := c.visit(r, ""), ""
	err := cmp.Or(readForm(w, r), v.enter(r.PathValue("env")))
	if err == nil {
		done, err = c.runCommand(v, r.PostForm)
	}
	c.answer(w, r, v, done, err)
}

// runCommand carries out a form, and returns a sentence that says what was done. Each command is audited
// under the name of the API method that does the same.
func (c *console) runCommand(v *visit, form url.Values) (done string, err error) {
	name, target := v.Env.Name, form.Get("target")
	submit := func(kind model.RequestKind) error {
		return c.Audited(v.ctx, "SubmitRequest", name, map[string]string{"kind": string(kind), "address": target}, func(ctx context.Context) error {
			_, err := c.Service.Deploy.SubmitRequest(ctx, v.caller, name, deploy.Request{Kind: kind, Address: target})
			return err
		})
	}
	subject := cmp.Or(target, "everything in "+name)
	switch what := verb(form.Get("verb")); what {
	case retry:
		return "Asked to deploy " + subject + " now.", submit(model.RequestDeploy)
	case repair:
		return "Asked to repair " + subject + ".", submit(model.RequestRepair)
	case pause:
		return "Paused " + subject + ".", submit(model.RequestPause)
	case resume:
		return "Resumed " + subject + ".", submit(model.RequestResume)
	case approve:
		return "Approved.", c.Audited(v.ctx, "SubmitRequest", name,
			map[string]string{"kind": string(model.RequestDeploy), "address": target, "approve": "true"},
			func(context.Context) error { return v.approve(target, form.Get("seen")) })
	case pauseAgent, resumeAgent:
		paused := what == pauseAgent
		return either(paused, "Paused", "Resumed") + " the agent " + target + ".",
			c.Audited(v.ctx, "UpdateAgent", name, map[string]string{"name": target, "paused": fmt.Sprint(paused)}, func(ctx context.Context) error {
				return c.Service.Operate.PauseAgent(ctx, v.caller, name, target, paused)
			})
	case haltEnvironment, resumeEnvironment:
		halted := what == haltEnvironment
		return either(halted, "Halted ", "Resumed ") + name + ".",
			c.Audited(v.ctx, "UpdateEnvironment", name, map[string]string{"halted": fmt.Sprint(halted)}, func(ctx context.Context) error {
				_, err := c.Service.Deploy.UpdateEnvironment(ctx, v.caller, name, state.EnvironmentChange{Halted: &halted})
				return err
			})
	default:
		return "", invalid("%q is nothing that the console can do", what)
	}
}

func (c *console) restart(w http.ResponseWriter, r *http.Request) {
	v, err := c.visit(r, ""), readForm(w, r)
	path := r.PostForm.Get("target")
	if err == nil {
		err = c.Audited(v.ctx, "RestartWorker", "", map[string]string{"path": path}, func(ctx context.Context) error {
			return c.Service.Operate.RestartWorker(ctx, v.caller, path)
		})
	}
	c.answer(w, r, v, "Restarting "+path+".", err)
}

// answer tells the script what was done. Without the script, it leads back to the form's page.
func (c *console) answer(w http.ResponseWriter, r *http.Request, v *visit, done string, err error) {
	switch {
	case err != nil:
		c.fail(w, r, v, err)
	case wantsText(r):
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(w, done) // a browser that is gone needs no answer
	default:
		back := "/"
		if from, err := url.Parse(r.Referer()); err == nil && (strings.HasPrefix(from.Path, "/env/") || from.Path == "/workers") {
			back = from.RequestURI()
		}
		http.Redirect(w, r, back, http.StatusSeeOther)
	}
}
