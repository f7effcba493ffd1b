package system

import (
	"cmp"
	"context"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

// settleTime is how long a service without a ready command must last to count as started. For most units,
// systemctl reports success as soon as there is a process.
var settleTime = 250 * time.Millisecond

// serviceResource is host_service. It creates no unit, so a destroy only stops a unit that Reeve started,
// and disables one that Reeve enabled.
type serviceResource struct {
	resource.Naming
	workDir string
}

func unitOf(service cty.Value) string { return fullUnitName(resource.Text(service, "name")) }

func (serviceResource) Describe() resource.Description {
	return resource.Description{
		Manages: "a systemd unit's state", ImportID: "the name", Destroy: "undoes Reeve's start and enable",
		Attributes: []resource.Attribute{
			resource.Required("name", cty.String, "A systemd unit; `.service` may be left out."),
			resource.Optional("running", cty.Bool, "True by default. For a oneshot unit it means that the unit has run."),
			resource.Optional("enabled", cty.Bool, "Whether it starts at boot. It has no effect on a static unit."),
			resource.Optional("reload", cty.Bool, "A subscription reloads it, if it can be reloaded and its unit files have not changed since its start. "+
				"Otherwise one restarts it."),
			resource.Optional("ready", command.ArgumentType, "As for `host_process`: without one, the service must last 250 ms. "+
				"It must pass in every action, also one that changes nothing."),
			resource.Optional("ready_timeout", cty.String, "As for `host_process`."),
			resource.Optional("present", cty.Bool, "`false` stops and disables it, if there is such a unit."),
			resource.Computed("active", cty.Bool, "Whether it runs, or as a oneshot unit has run with success."),
		},
	}
}

func (serviceResource) Check(config cty.Value) []model.Problem {
	c := &resource.Checker{Config: config}
	c.Text("name", checkUnitName)
	command.CheckReady(c)
	return c.Problems
}

func shouldRun(service cty.Value) bool {
	return !resource.IsAbsent(service) && !service.GetAttr("running").RawEquals(cty.False)
}

// isActive reports whether a unit runs, or as a oneshot unit has run. systemd forgets that a oneshot
// has run, so that comes from the prior state.
func isActive(prior handler.Object, u unit) bool {
	hasRun := prior.Exists() && shouldRun(prior.Value) && !prior.Value.GetAttr("active").RawEquals(cty.False)
	return u.running() || u.hasFinished() && hasRun
}

func shouldEnable(service cty.Value) bool {
	return !resource.IsAbsent(service) && resource.IsTrue(service, "enabled")
}

// mustChangeEnabled reports whether the unit must be enabled or disabled.
func mustChangeEnabled(service cty.Value, u unit) bool {
	if shouldEnable(service) {
		return u.disabled
	}
	return u.enabled && (resource.IsAbsent(service) || handler.Present(service.GetAttr("enabled")))
}

func (serviceResource) Read(ctx context.Context, _ handler.Call, prior handler.Object) (handler.Object, error) {
	u, err := showUnit(ctx, unitOf(prior.Value))
	if err != nil || !u.exists() && !resource.IsAbsent(prior.Value) {
		return handler.Object{}, err
	}
	drift := map[string]cty.Value{"active": cty.BoolVal(isActive(prior, u) || !shouldRun(prior.Value) && !u.isStopped())}
	if mustChangeEnabled(prior.Value, u) {
		drift["enabled"] = cty.BoolVal(!shouldEnable(prior.Value))
	}
	prior.Value = handler.With(prior.Value, drift)
	return prior, nil
}

func (r serviceResource) Plan(ctx context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	config, name := goal.Config, unitOf(goal.Config)
	plan := handler.Plan{Planned: handler.Object{Value: handler.With(config, map[string]cty.Value{"active": cty.UnknownVal(cty.Bool)})}}
	if goal.Prior.Exists() && name != unitOf(goal.Prior.Value) {
		plan.ReplaceOn = []model.Path{{"name"}}
		return plan, nil
	}
	if !config.IsWhollyKnown() {
		return plan, nil
	}
	u, err := showUnit(ctx, name)
	if err != nil {
		return handler.Plan{}, err
	}
	from := resource.ChooseOrigin(goal, resource.Origin{Path: name, Stopped: !u.running(), Disabled: !u.enabled, Elsewhere: u.mayBeEnabledElsewhere()})
	from.Started = from.Started || shouldRun(config) && from.Stopped
	from.Enabled = from.Enabled || resource.IsTrue(config, "enabled") && from.Disabled
	plan.Planned.Private, plan.Memo = from.Encode(), from.Encode()
	active := !u.isStopped()
	if shouldRun(config) {
		active = isActive(goal.Prior, u)
	}
	if goal.Triggered && shouldRun(config) && active {
		return plan, nil // active stays unknown, since a plan with no difference would not be applied
	}
	plan.Planned.Value = handler.With(config, map[string]cty.Value{"active": cty.BoolVal(shouldRun(config))})
	plan.Settled = (u.exists() || resource.IsAbsent(config)) && active == shouldRun(config) && !mustChangeEnabled(config, u) &&
		resource.DecodeOrigin(goal.Memo).Path != name
	if plan.Settled && !goal.DryRun {
		// An earlier action may have started it, and failed because it was not ready.
		err = r.waitUntilReady(ctx, call, config)
	}
	return plan, err
}

func (r serviceResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		return handler.Object{}, resource.NoAnswerIfStopped(undoService(ctx, call.Log, resource.DecodeOrigin(goal.Prior.Private)))
	}
	err := r.converge(ctx, call, goal)
	switch {
	case err == nil:
		plan.Planned.Value = handler.With(goal.Config, map[string]cty.Value{"active": cty.BoolVal(shouldRun(goal.Config))})
		return plan.Planned, nil
	case ctx.Err() != nil:
		return handler.Object{}, resource.NoAnswerIfStopped(resource.ErrStopped)
	case goal.Prior.Exists():
		return handler.Object{Value: goal.Prior.Value, Private: plan.Planned.Private}, err
	}
	// A failed create leaves no object to record what it did, so that is undone now.
	if err := undoService(ctx, call.Log, resource.DecodeOrigin(plan.Planned.Private)); err != nil {
		call.Log.Warnf("%v", err)
	}
	return handler.Object{}, err
}

func systemctl(ctx context.Context, log *handler.Log, verb, name string) error {
	return runTool(ctx, log, "systemctl", "--no-ask-password", verb, "--", name)
}

func (r serviceResource) converge(ctx context.Context, call handler.Call, goal handler.Goal) error {
	config, name := goal.Config, unitOf(goal.Config)
	u, err := showUnit(ctx, name)
	if err == nil && (u.outdated || !u.exists()) {
		if err = runTool(ctx, call.Log, "systemctl", "--no-ask-password", "daemon-reload"); err == nil {
			outdated := u.outdated
			u, err = showUnit(ctx, name)
			u.outdated = outdated
		}
	}
	if err != nil || !u.exists() && resource.IsAbsent(config) {
		return err
	} else if !u.exists() {
		return errors.Errorf("systemd has no unit %s; make this resource depend on the package or file that brings it", name)
	}
	for _, verb := range verbsFor(goal, u) {
		if err := systemctl(ctx, call.Log, verb, u.name); err != nil {
			return err
		}
	}
	if err := r.waitUntilReady(ctx, call, config); err != nil || !shouldRun(config) {
		return err
	}
	if !config.GetAttr("ready").IsNull() || u.oneshot {
		return checkLasts(ctx, u.name, 0)
	}
	return checkLasts(ctx, u.name, settleTime)
}

// checkLasts returns an error if a unit that was just started is down, or goes down within some time.
func checkLasts(ctx context.Context, name string, span time.Duration) error {
	const pause = 125 * time.Millisecond
	deadline, invocation := time.Now().Add(span), ""
	for {
		isLast := !time.Now().Before(deadline)
		units, err := showUnits(ctx, name)
		if err != nil {
			return err
		}
		u := units[0]
		if invocation = cmp.Or(invocation, u.invocation); u.running() && u.invocation != invocation {
			u.active = "restarting"
		}
		if !u.running() && !u.hasFinished() {
			return errors.Errorf("%s is %s after its start; `journalctl -u %[1]s` on the host tells why", name, u.active)
		} else if isLast {
			return nil
		}
		time.Sleep(min(pause, time.Until(deadline)))
	}
}

// verbsFor returns the systemctl commands that bring a unit to its configuration.
func verbsFor(goal handler.Goal, u unit) (verbs []string) {
	if mustChangeEnabled(goal.Config, u) && shouldEnable(goal.Config) {
		verbs = append(verbs, "enable")
	} else if mustChangeEnabled(goal.Config, u) {
		verbs = append(verbs, "disable")
	}
	var verb string
	switch {
	case !shouldRun(goal.Config):
		return append(verbs, "stop")
	case isActive(goal.Prior, u) && !goal.Triggered:
		return verbs
	case u.isStopped():
		verb = "start"
	case u.running() && resource.IsTrue(goal.Config, "reload") && !u.changedSinceStart(): // a reload would keep the old unit's settings
		verb = "reload-or-restart"
	default: // for one that is between crashes, a start might wait for its RestartSec
		verb = "restart"
	}
	// systemd refuses a unit that was started too often of late, even once the cause is cured, and a restart
	// would then only stop it. An inactive unit may not be loaded, and so cannot be reset.
	if u.active != "inactive" {
		verbs = append(verbs, "reset-failed")
	}
	return append(verbs, verb)
}

func (r serviceResource) waitUntilReady(ctx context.Context, call handler.Call, config cty.Value) error {
	if config.GetAttr("ready").IsNull() || !shouldRun(config) {
		return nil
	}
	return command.AwaitReady(ctx, call, config, command.Command{Dir: r.workDir, Secrets: command.SecretsOf(call, config)})
}

func undoService(ctx context.Context, log *handler.Log, from resource.Origin) error {
	if !from.Started && !from.Enabled {
		log.Infof("left the service as it is, because Reeve neither started nor enabled it")
		return nil
	}
	u, err := showUnit(ctx, from.Path)
	if err == nil && from.Started && u.exists() {
		err = systemctl(ctx, log, "stop", u.name)
	}
	if err == nil && from.Enabled && u.enabled && (from.Elsewhere || !u.isEnabledElsewhere()) {
		err = systemctl(ctx, log, "disable", u.name)
	}
	return err
}
