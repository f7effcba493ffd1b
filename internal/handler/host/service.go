package host

import (
	"context"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// serviceResource is host_service. It makes no unit, so all that a destroy can undo
// is that Reeve started or enabled one.
type serviceResource struct{ workDir string }

var byUnit = naming{"name", "service", checkUnitName}

func unitOf(service cty.Value) string { return fullUnitName(text(service, "name")) }

func (serviceResource) describe() description {
	return description{
		manages: "a systemd unit's state", importID: "the name", destroy: "undoes Reeve's start and enable",
		attributes: []attribute{
			{"name", cty.String, required, "A systemd unit; `.service` may be left out."},
			{"running", cty.Bool, optional, "True by default. For a oneshot unit it means that the unit has run."},
			{"enabled", cty.Bool, optional, "Whether it starts at boot. It has no effect on a static unit."},
			{"reload", cty.Bool, optional, "A subscription reloads it, if it can be reloaded and its unit file has not changed. " +
				"Otherwise one restarts it."},
			{"ready", commandType, optional, "As for `host_process`. It must pass in every action, also one that changes nothing."},
			{"ready_timeout", cty.String, optional, "As for `host_process`."},
			{"present", cty.Bool, optional, "`false` stops and disables it, if there is such a unit."},
			{"active", cty.Bool, computed, "Whether it runs, or as a oneshot unit has run with success."},
		},
	}
}

func (serviceResource) Check(config cty.Value) []model.Problem {
	c := checker{config: config}
	c.text("name", checkUnitName)
	c.ready()
	return c.problems
}

func (serviceResource) Owns(config cty.Value) string {
	if name := unitOf(config); name != "" {
		return "service " + name
	}
	return ""
}

func (serviceResource) Repeatable(cty.Value) bool { return true }

func (serviceResource) Import(_ context.Context, call handler.Call, id string, config cty.Value) (handler.Imported, error) {
	value, err := byUnit.imported(call, id, config)
	return handler.Imported{Object: handler.Object{Value: value, Private: origin{Path: fullUnitName(id)}.bytes()}}, err
}

func shouldRun(service cty.Value) bool {
	return !isAbsent(service) && !service.GetAttr("running").RawEquals(cty.False)
}

// isActive reports whether a unit runs. systemd forgets that a oneshot has run, so for that the state is asked.
func isActive(prior handler.Object, u unit) bool {
	return u.running() || u.hasFinished() && prior.Exists() && shouldRun(prior.Value) && !prior.Value.GetAttr("active").RawEquals(cty.False)
}

func shouldEnable(service cty.Value) bool { return !isAbsent(service) && isTrue(service, "enabled") }

// mustSwitch reports whether the unit must be enabled or disabled.
func mustSwitch(service cty.Value, u unit) bool {
	if shouldEnable(service) {
		return u.disabled
	}
	return u.enabled && (isAbsent(service) || handler.Present(service.GetAttr("enabled")))
}

func (serviceResource) Read(ctx context.Context, _ handler.Call, prior handler.Object) (handler.Object, error) {
	u, err := showUnit(ctx, unitOf(prior.Value))
	if err != nil || !u.exists() && !isAbsent(prior.Value) {
		return handler.Object{}, err
	}
	drift := map[string]cty.Value{"active": cty.BoolVal(isActive(prior, u))}
	if mustSwitch(prior.Value, u) {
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
	from := originFor(goal, origin{Path: name, Stopped: !u.running(), Disabled: !u.enabled, Elsewhere: u.isEnabledElsewhere()})
	from.Started = from.Started || shouldRun(config) && from.Stopped
	from.Enabled = from.Enabled || isTrue(config, "enabled") && from.Disabled
	plan.Planned.Private, plan.Memo = from.bytes(), from.bytes()
	active := u.running() || shouldRun(config) && isActive(goal.Prior, u)
	if goal.Triggered && shouldRun(config) && active {
		return plan, nil // with active unknown, since a plan that differs in nothing is not applied
	}
	plan.Planned.Value = handler.With(config, map[string]cty.Value{"active": cty.BoolVal(shouldRun(config))})
	plan.Settled = (u.exists() || isAbsent(config)) && active == shouldRun(config) && !mustSwitch(config, u) &&
		originOf(goal.Memo).Path != name
	if plan.Settled && !goal.DryRun {
		// An earlier action may have started it, and failed because it was not ready.
		err = r.awaitReady(ctx, call, config)
	}
	return plan, err
}

func (r serviceResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		return handler.Object{}, cutOff(undoService(ctx, call.Log, originOf(goal.Prior.Private)))
	}
	err := r.converge(ctx, call, goal)
	switch {
	case err == nil:
		plan.Planned.Value = handler.With(goal.Config, map[string]cty.Value{"active": cty.BoolVal(shouldRun(goal.Config))})
		return plan.Planned, nil
	case ctx.Err() != nil:
		return handler.Object{}, cutOff(errStopped)
	case goal.Prior.Exists():
		return handler.Object{Value: goal.Prior.Value, Private: plan.Planned.Private}, err
	}
	// With no object, nothing would record what this create did.
	if err := undoService(ctx, call.Log, originOf(plan.Planned.Private)); err != nil {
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
	if err != nil || !u.exists() && isAbsent(config) {
		return err
	} else if !u.exists() {
		return errors.Errorf("systemd has no unit %s; make this resource depend on the package or file that brings it", name)
	}
	for _, verb := range verbsFor(goal, u) {
		if err := systemctl(ctx, call.Log, verb, name); err != nil {
			return err
		}
	}
	if err := r.awaitReady(ctx, call, config); err != nil || !shouldRun(config) {
		return err
	}
	if u, err = showUnit(ctx, name); err == nil && !u.running() && !u.hasFinished() {
		err = errors.Errorf("%s is %s after its start; `journalctl -u %[1]s` on the host tells why", name, u.active)
	}
	return err
}

func verbsFor(goal handler.Goal, u unit) (verbs []string) {
	if mustSwitch(goal.Config, u) && shouldEnable(goal.Config) {
		verbs = append(verbs, "enable")
	} else if mustSwitch(goal.Config, u) {
		verbs = append(verbs, "disable")
	}
	switch {
	case !shouldRun(goal.Config):
		verbs = append(verbs, "stop")
	case !isActive(goal.Prior, u), goal.Triggered && !u.running():
		verbs = append(verbs, "start")
	case goal.Triggered && isTrue(goal.Config, "reload") && !u.outdated: // a reload would keep the old unit's settings
		verbs = append(verbs, "reload-or-restart")
	case goal.Triggered:
		verbs = append(verbs, "restart")
	}
	return verbs
}

func (r serviceResource) awaitReady(ctx context.Context, call handler.Call, config cty.Value) error {
	if config.GetAttr("ready").IsNull() || !shouldRun(config) {
		return nil
	}
	return awaitReady(ctx, call, config, command{dir: r.workDir, secrets: secretsOf(call, config)})
}

func undoService(ctx context.Context, log *handler.Log, from origin) error {
	if !from.Started && !from.Enabled {
		log.Infof("left the service as it is, because Reeve neither started nor enabled it")
		return nil
	}
	u, err := showUnit(ctx, from.Path)
	if err == nil && from.Started && u.exists() {
		err = systemctl(ctx, log, "stop", from.Path)
	}
	if err == nil && from.Enabled && u.enabled && (from.Elsewhere || !u.isEnabledElsewhere()) {
		err = systemctl(ctx, log, "disable", from.Path)
	}
	return err
}
