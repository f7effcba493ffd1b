package host

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// execResource is host_exec. Its object is the fact that a command has run, so
// nothing is ever replaced. Only its guards can tell whether the work is still done.
type execResource struct{ workDir string }

func (execResource) describe() description {
	return description{
		manages: "a command that has run", importID: "none", destroy: "runs `destroy_command`",
		attributes: []attribute{
			{"command", commandType, required, "It runs on create, when it or `environment`, `dir` or `user` changes, when a subscription fires, " +
				"and when a guard finds its work undone."},
			{"creates", cty.String, optional, "A guard: if this path exists, the command does not run. A relative path starts at `dir`."},
			{"unless", commandType, optional, "A guard: if this command exits 0, `command` does not run."},
			{"destroy_command", commandType, optional, "Runs on destroy, if `command` ever ran. It never runs on a change."},
			{"environment", cty.Map(cty.String), optional, "Variables to add, for all three commands, as are the next three arguments."},
			{"dir", cty.String, optional, "The working directory; by default, and for a relative path, the agent's work folder."},
			{"user", cty.String, optional, "A name or a number. Only an agent that runs as root can be another user."},
			{"timeout", cty.String, optional, "Such as `\"90s\"`, or a number of seconds; none by default. " +
				"The process group then gets SIGTERM, and SIGKILL within 2 s."},
			{"stdout", cty.String, computed, "The first 64 KiB of the last run's standard output. It is sensitive if any argument is."},
		},
	}
}

func (execResource) Check(config cty.Value) []model.Problem {
	c := checker{config: config}
	c.program()
	c.command("unless")
	c.command("destroy_command")
	c.text("creates", checkWord)
	c.text("timeout", func(text string) error { _, err := parseTimeout(text); return err })
	return c.problems
}

func (execResource) Owns(cty.Value) string { return "" }

func (execResource) Repeatable(config cty.Value) bool {
	return handler.Present(config.GetAttr("unless")) || handler.Present(config.GetAttr("creates"))
}

func parseTimeout(text string) (time.Duration, error) {
	timeout, err := time.ParseDuration(text)
	if err != nil {
		timeout, err = time.ParseDuration(text + "s")
	}
	if err != nil || timeout <= 0 {
		return 0, errors.New(`must be a duration above zero, such as "90s" or "10m", or a number of seconds`)
	}
	return timeout, nil
}

// variables returns the known, non-null entries of environment.
func variables(config cty.Value) map[string]string {
	entries := map[string]string{}
	if environment := config.GetAttr("environment"); handler.Present(environment) {
		for name, value := range environment.Elements() {
			if handler.Present(value) {
				entries[name.AsString()] = value.AsString()
			}
		}
	}
	return entries
}

func (execResource) Read(_ context.Context, _ handler.Call, prior handler.Object) (handler.Object, error) {
	return prior, nil
}

// Plan leaves stdout unknown exactly when the command is to run. The guards are
// asked here, so that no intent is saved for a command that need not run.
func (r execResource) Plan(ctx context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	from, stdout := originOf(goal.Prior.Private), cty.StringVal("")
	due := true
	if goal.Prior.Exists() {
		stdout = goal.Prior.Value.GetAttr("stdout")
		unchanged := sameRun(goal.Prior.Value, goal.Config)
		due = goal.Triggered || !unchanged
		from.GuardPassed = from.GuardPassed && unchanged && same(goal.Prior.Value, goal.Config, guardNames...)
	}
	// A dry run asks the guards only to find drift. So it runs none that is new, and shows a run
	// that is due whatever they say now: what the deploy does first may change their answer.
	var unmet []string
	if guards := guardsOf(goal.Config); len(guards) > 0 && (!goal.DryRun || !due && from.GuardPassed && goal.Config.IsWhollyKnown()) {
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
	resumed := !goal.Prior.Exists() && originOf(goal.Memo).Created
	from.Created = from.Created || due || resumed
	from.Secret = len(call.Sensitive) > 0 || from.Secret && !due
	if due {
		stdout = unknownString
	}
	planned := handler.With(goal.Config, map[string]cty.Value{"stdout": stdout})
	plan := handler.Plan{
		Planned: handler.Object{Value: planned, Private: from.bytes()},
		Settled: !due && !resumed && planned.IsWhollyKnown(),
		Memo:    from.bytes(),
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

func sameRun(prior, config cty.Value) bool {
	if !config.GetAttr("command").IsWhollyKnown() || !config.GetAttr("environment").IsWhollyKnown() {
		return false
	}
	before, _ := commandLine(prior.GetAttr("command"))
	after, _ := commandLine(config.GetAttr("command"))
	return slices.Equal(before, after) && maps.Equal(variables(prior), variables(config)) && same(prior, config, "dir", "user")
}

func (r execResource) isDone(ctx context.Context, call handler.Call, config cty.Value) (bool, error) {
	if creates := text(config, "creates"); creates != "" {
		path := within(within(r.workDir, text(config, "dir")), creates)
		if _, err := os.Lstat(path); err == nil {
			return true, nil
		} else if !isMissing(err) {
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
	case errors.Is(err, errNoSuch), errors.As(err, &start) && start.Op == "fork/exec" && isMissing(start):
		// As in a shell, a missing program says "not done": the command may be what installs it.
		return false, nil
	}
	return false, errors.Annotate(err, "unless")
}

func (r execResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		return handler.Object{}, cutOff(r.undo(ctx, call, goal.Prior))
	}
	object := plan.Planned
	if object.Value.GetAttr("stdout").IsKnown() {
		return object, nil
	}
	stdout, err := r.run(ctx, call, goal.Config, "command")
	if err != nil {
		return handler.Object{}, cutOff(err)
	}
	object.Value = handler.With(object.Value, map[string]cty.Value{"stdout": cty.StringVal(stdout)})
	if from := originOf(object.Private); !from.GuardPassed && len(guardsOf(goal.Config)) > 0 {
		// The command has run, so a guard that fails must not fail the action.
		if from.GuardPassed, _ = r.isDone(ctx, call, goal.Config); !from.GuardPassed {
			call.Log.Warnf("the guard does not see the command's work, so it cannot tell if that is undone")
		}
		object.Private = from.bytes()
	}
	return object, nil
}

// cutOff marks a command that the agent stopped: it has not failed, and may have done anything.
func cutOff(err error) error {
	if errors.Is(err, errStopped) {
		return errors.WithType(err, handler.ErrNoAnswer)
	}
	return err
}

func (r execResource) undo(ctx context.Context, call handler.Call, prior handler.Object) error {
	if prior.Value.GetAttr("destroy_command").IsNull() {
		return nil
	}
	if !originOf(prior.Private).Created {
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
	words, err := commandLine(config.GetAttr(name))
	if err != nil {
		return "", errors.Annotate(err, name)
	}
	c := settingOf(call, config, r.workDir)
	c.words = words
	if timeout := text(config, "timeout"); timeout != "" {
		if c.timeout, err = parseTimeout(timeout); err != nil {
			return "", errors.Annotate(err, "timeout")
		}
	}
	return c.run(ctx, call.Log)
}

// settingOf returns a command that has all but its words from a configuration.
func settingOf(call handler.Call, config cty.Value, workDir string) command {
	c := command{dir: within(workDir, text(config, "dir")), user: text(config, "user"), secrets: secretsOf(call, config)}
	for variable, value := range variables(config) {
		c.env = append(c.env, variable+"="+value)
	}
	return c
}

func secretsOf(call handler.Call, config cty.Value) (secrets []string) {
	for _, path := range call.Sensitive {
		secrets = append(secrets, stringsAt(config, path))
	}
	return secrets
}

// stringsAt joins the strings in one part of a wholly known value.
func stringsAt(value cty.Value, path model.Path) string {
	for _, step := range path {
		value, _ = model.Child(value, step)
	}
	var found []string
	for _, part := range cty.DeepValues(value) {
		if !part.IsNull() && part.Type() == cty.String {
			found = append(found, part.AsString())
		}
	}
	return strings.Join(found, "\n")
}

func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
