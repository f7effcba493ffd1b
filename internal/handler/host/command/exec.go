package command

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"slices"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

// execResource is host_exec. Its object is the fact that a command has run, so nothing is ever replaced.
// Only its guards, creates and unless, can tell whether the work is still done.
type execResource struct{ workDir string }

func (execResource) Describe() resource.Description {
	return resource.Description{
		Manages: "a command that has run", ImportID: "none", Destroy: "runs `destroy_command`",
		Attributes: []resource.Attribute{
			resource.Required("command", ArgumentType, "It runs on create, when it or `environment`, `dir` or `user` changes, when a subscription fires, "+
				"and when a guard finds its work undone."),
			resource.Optional("creates", cty.String, "A guard: if this path exists, the command does not run. A relative path starts at `dir`."),
			resource.Optional("unless", ArgumentType, "A guard: if this command exits 0, `command` does not run."),
			resource.Optional("destroy_command", ArgumentType, "Runs on destroy, if `command` ever ran. It never runs on a change."),
			resource.Optional("environment", cty.Map(cty.String), "Variables to add, for all three commands, as are the next three arguments."),
			resource.Optional("dir", cty.String, "The working directory; by default, and for a relative path, the agent's work folder."),
			resource.Optional("user", cty.String, "A name or a number. Only an agent that runs as root can be another user."),
			resource.Optional("timeout", cty.String, "Such as `\"90s\"`, or a number of seconds; none by default. "+
				"The process group then gets SIGTERM, and SIGKILL within 2 s."),
			resource.Computed("stdout", cty.String, "The first 64 KiB of the last run's standard output. It is sensitive if any argument is."),
		},
	}
}

func (execResource) Check(config cty.Value) []model.Problem {
	c := &resource.Checker{Config: config}
	checkProgram(c)
	c.Value("unless", Check)
	c.Value("destroy_command", Check)
	c.Text("creates", resource.CheckWord)
	c.Text("timeout", func(text string) error { _, err := parseTimeout(text); return err })
	return c.Problems
}

func (execResource) Owns(cty.Value) string { return "" }

func (execResource) Repeatable(config cty.Value) bool {
	return handler.Present(config.GetAttr("unless")) || handler.Present(config.GetAttr("creates"))
}

func (execResource) Read(_ context.Context, _ handler.Call, prior handler.Object) (handler.Object, error) {
	return prior, nil
}

// Plan leaves stdout unknown exactly when the command is to run. The guards are checked here and not in
// Apply, so that an action which runs nothing saves no intent.
func (r execResource) Plan(ctx context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	from, stdout := resource.DecodeOrigin(goal.Prior.Private), cty.StringVal("")
	due := true
	if goal.Prior.Exists() {
		stdout = goal.Prior.Value.GetAttr("stdout")
		unchanged := sameRun(goal.Prior.Value, goal.Config)
		due = goal.Triggered || !unchanged
		from.GuardPassed = from.GuardPassed && unchanged && resource.SameAttributes(goal.Prior.Value, goal.Config, guardNames...)
	}
	// A dry run checks the guards only to find drift. It never runs a guard that is new, and it shows a
	// command that is due whatever they say now, since earlier steps of the deploy may change their answer.
	looksForDrift := !due && from.GuardPassed && goal.Config.IsWhollyKnown()
	var unmet []string
	if guards := guardsOf(goal.Config); len(guards) > 0 && (!goal.DryRun || looksForDrift) {
		done, err := r.isDone(ctx, call, goal.Config)
		if err != nil {
			return handler.Plan{}, err
		}
		if done && due {
			call.Log.Infof("not running the command: its guard says that the work is done")
		} else if !done && from.GuardPassed {
			unmet = guards
		}
		due, from.GuardPassed = !done && (due || from.GuardPassed), done || from.GuardPassed
	}
	// A guard that passes after a create was cut off shows that the create did its work.
	resumed := !goal.Prior.Exists() && resource.DecodeOrigin(goal.Memo).Created
	from.Created = from.Created || due || resumed
	from.Secret = len(call.Sensitive) > 0 || from.Secret && !due
	if due {
		stdout = cty.UnknownVal(cty.String)
	}
	planned := handler.With(goal.Config, map[string]cty.Value{"stdout": stdout})
	plan := handler.Plan{
		Planned: handler.Object{Value: planned, Private: from.Encode()},
		Settled: !due && !resumed && planned.IsWhollyKnown(),
		Memo:    from.Encode(),
		Unmet:   unmet,
	}
	if from.Secret {
		plan.Sensitive = []model.Path{{"stdout"}}
	}
	return plan, nil
}

var guardNames = []string{"creates", "unless"}

// guardsOf names the guards that a configuration sets.
func guardsOf(config cty.Value) []string {
	return slices.DeleteFunc(slices.Clone(guardNames), func(name string) bool { return config.GetAttr(name).IsNull() })
}

// isDone reports whether a guard says that the command's work is done.
func (r execResource) isDone(ctx context.Context, call handler.Call, config cty.Value) (bool, error) {
	if creates := resource.Text(config, "creates"); creates != "" {
		path := within(within(r.workDir, resource.Text(config, "dir")), creates)
		if _, err := os.Lstat(path); err == nil {
			return true, nil
		} else if !resource.IsMissing(err) {
			return false, errors.Annotate(err, "creates")
		}
	}
	if config.GetAttr("unless").IsNull() {
		return false, nil
	}
	_, err := r.run(ctx, call, config, "unless")
	var exit *exec.ExitError
	var start *fs.PathError
	switch {
	case err == nil:
		return true, nil
	case errors.As(err, &exit) && exit.Exited():
		return false, nil
	case errors.Is(err, ErrNoProgram), errors.As(err, &start) && start.Op == "fork/exec" && resource.IsMissing(start):
		// As in a shell, a missing program says "not done": the command may be what installs it.
		return false, nil
	}
	return false, errors.Annotate(err, "unless")
}

func (r execResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		return handler.Object{}, resource.NoAnswerIfStopped(r.undo(ctx, call, goal.Prior))
	}
	object := plan.Planned
	if object.Value.GetAttr("stdout").IsKnown() {
		return object, nil
	}
	stdout, err := r.run(ctx, call, goal.Config, "command")
	if err != nil {
		return handler.Object{}, resource.NoAnswerIfStopped(err)
	}
	object.Value = handler.With(object.Value, map[string]cty.Value{"stdout": cty.StringVal(stdout)})
	if from := resource.DecodeOrigin(object.Private); !from.GuardPassed && len(guardsOf(goal.Config)) > 0 {
		// The command has run, so a guard that fails must not fail the action.
		from.GuardPassed, _ = r.isDone(ctx, call, goal.Config)
		if !from.GuardPassed {
			call.Log.Warnf("the guard does not see the command's work, so it cannot tell if that is undone")
		}
		object.Private = from.Encode()
	}
	return object, nil
}

func (r execResource) undo(ctx context.Context, call handler.Call, prior handler.Object) error {
	if prior.Value.GetAttr("destroy_command").IsNull() {
		return nil
	}
	if !resource.DecodeOrigin(prior.Private).Created {
		call.Log.Infof("not running destroy_command: the work was done before, and the command never ran")
		return nil
	}
	if wasCutOff := prior.Value.GetAttr("stdout").IsNull(); wasCutOff {
		if done, err := r.isDone(ctx, call, prior.Value); err != nil {
			return err
		} else if !done {
			call.Log.Infof("not running destroy_command: the command was cut off, and no guard sees its work")
			return nil
		}
	}
	_, err := r.run(ctx, call, prior.Value, "destroy_command")
	return errors.Annotate(err, "destroy_command")
}

// run runs one of the three commands, which share all other arguments.
func (r execResource) run(ctx context.Context, call handler.Call, config cty.Value, name string) (string, error) {
	c, err := commandFrom(call, config, name, r.workDir)
	if err != nil {
		return "", err
	}
	if timeout := resource.Text(config, "timeout"); timeout != "" {
		if c.Timeout, err = parseTimeout(timeout); err != nil {
			return "", errors.Annotate(err, "timeout")
		}
	}
	return c.Run(ctx, call.Log)
}
