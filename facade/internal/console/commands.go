package console

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/state"
)

// verb names a command that a form can give.
type verb string

const (
	retry             verb = "retry"
	repair            verb = "repair"
	readAgain         verb = "read"
	pause             verb = "pause"
	resume            verb = "resume"
	approve           verb = "approve"
	undoDrift         verb = "undo"
	createAgain       verb = "resolve-retry"
	adopt             verb = "resolve-import"
	untaint           verb = "untaint"
	cancel            verb = "cancel"
	rollBack          verb = "roll-back"
	approveProposal   verb = "approve-proposal"
	rejectProposal    verb = "reject-proposal"
	replanProposal    verb = "replan-proposal"
	allowPull         verb = "allow-pull"
	pauseAgent        verb = "pause-agent"
	resumeAgent       verb = "resume-agent"
	haltEnvironment   verb = "halt"
	resumeEnvironment verb = "resume-environment"
	changeSetting     verb = "set"
	testWebhook       verb = "test-webhook"
	restart           verb = "restart"
)

// command is a form that was sent. Each is audited under the name of the API method that does the same.
type command struct {
	*visit
	form   url.Values
	target string
}

// details is what the audit trail says of a command. It must hold no secret.
type details = map[string]string

func (c command) run() (result, error) {
	what, subject := verb(c.form.Get("verb")), cmp.Or(c.target, "everything in "+c.Env.Name)
	if c.Env.Name == "" && what != restart {
		return result{}, invalid("%q is nothing that the console can do outside an environment", what)
	}
	request := func(kind model.RequestKind) deploy.Request { return deploy.Request{Kind: kind, Address: c.target} }
	switch what {
	case retry:
		return c.retry()
	case repair:
		return c.submit(request(model.RequestRepair), "Asked to check "+subject+".")
	case readAgain:
		return c.submit(request(model.RequestRead), "Asked to read "+subject+" again.")
	case pause:
		return c.submit(request(model.RequestPause), "Paused "+subject+".")
	case resume:
		return c.submit(request(model.RequestResume), "Resumed "+subject+".")
	case approve:
		return c.approve()
	case undoDrift:
		return c.submit(deploy.Request{Kind: model.RequestDeploy, Shown: c.shown(), OnlyShown: true}, "Asked to undo the drift as shown.")
	case createAgain:
		return c.submit(request(model.RequestRetry), "Asked to create "+subject+" again.")
	case adopt:
		return c.decide(deploy.Request{Kind: model.RequestImport, Address: c.target, ImportID: strings.TrimSpace(c.form.Get("text"))},
			"Asked to import the object of "+subject+".")
	case untaint:
		return c.decide(request(model.RequestUntaint), "The object of "+subject+" is kept.")
	case cancel:
		return c.cancel()
	case rollBack:
		return c.rollBack()
	case approveProposal, rejectProposal, replanProposal:
		return c.review(what)
	case allowPull:
		return c.allowPull()
	case pauseAgent, resumeAgent:
		return c.pauseAgent(what == pauseAgent)
	case haltEnvironment, resumeEnvironment:
		return c.halt(what == haltEnvironment)
	case changeSetting:
		return c.changeSetting()
	case testWebhook:
		return c.testWebhook()
	case restart:
		return result{text: "Restarting " + c.target + "."}, c.audited("RestartWorker", details{"path": c.target}, func(ctx context.Context) error {
			return c.service.Operate.RestartWorker(ctx, c.caller, c.target)
		})
	}
	return result{}, invalid("%q is nothing that the console can do", what)
}

func (v *visit) audited(method string, about details, call func(context.Context) error) error {
	return v.gate.Audited(v.ctx, method, v.Env.Name, about, call)
}

func describe(request deploy.Request) details {
	about := details{"kind": string(request.Kind), "address": request.Address}
	if request.Approve {
		about["approve"] = "true"
	}
	if len(request.Shown) > 0 {
		about["shown"] = strings.Join(shownAddresses(request.Shown), ", ")
	}
	return about
}

func (c command) submit(request deploy.Request, done string) (result, error) {
	return result{text: done}, c.audited("SubmitRequest", describe(request), func(ctx context.Context) error {
		_, err := c.service.Deploy.SubmitRequest(ctx, c.caller, c.Env.Name, request)
		return err
	})
}

// decide submits a request that may need others' approval, and proposes it if it does.
func (c command) decide(request deploy.Request, done string) (result, error) {
	if c.mustPropose() {
		return c.propose(deploy.Proposed{Request: &request}, describe(request))
	}
	return c.submit(request, done)
}

// retry would undo drift unseen if the resource had mended and drifted since its page was made.
func (c command) retry() (result, error) {
	if c.target != "" {
		drifted, err := c.service.Inspect.ListResourcesByStanding(c.ctx, c.caller, c.Env.Name, c.target, []model.Status{model.Drifted})
		if err != nil {
			return result{}, err
		} else if len(drifted) > 0 {
			return result{}, errors.WithType(errors.Errorf("%s has drifted meanwhile; look at it again", drifted[0].Address), state.ErrStale)
		}
	}
	return c.submit(deploy.Request{Kind: model.RequestDeploy, Address: c.target}, "Asked to deploy "+cmp.Or(c.target, "everything in "+c.Env.Name)+" now.")
}

func (c command) cancel() (done result, _ error) {
	err := c.audited("CancelAction", details{"id": c.target}, func(ctx context.Context) error {
		action, err := c.service.Operate.CancelAction(ctx, c.caller, c.Env.Name, c.target)
		done.text = fmt.Sprintf("The %s of %s has ended, as %s.", action.Kind, action.Address, action.Status)
		return err
	})
	return done, err
}

func (c command) pauseAgent(paused bool) (result, error) {
	return result{text: either(paused, "Paused", "Resumed") + " the agent " + c.target + "."},
		c.audited("UpdateAgent", details{"name": c.target, "paused": strconv.FormatBool(paused)}, func(ctx context.Context) error {
			return c.service.Operate.PauseAgent(ctx, c.caller, c.Env.Name, c.target, paused)
		})
}

func (c command) halt(halted bool) (result, error) {
	return result{text: either(halted, "Halted ", "Resumed ") + c.Env.Name + "."},
		c.updateEnvironment(state.EnvironmentChange{Halted: &halted}, details{"halted": strconv.FormatBool(halted)})
}

func (c command) updateEnvironment(change state.EnvironmentChange, about details) error {
	return c.audited("UpdateEnvironment", about, func(ctx context.Context) error {
		_, err := c.service.Deploy.UpdateEnvironment(ctx, c.caller, c.Env.Name, change)
		return err
	})
}
