package command

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

// settleTime is how long a process without a ready command must last to count as started.
const settleTime = 250 * time.Millisecond

// Supervisor keeps the processes of host_process resources running. Calls about one
// resource that change anything never overlap.
type Supervisor interface {
	// Start stops the resource's process, if it has one, and starts this one in its place.
	Start(context.Context, Process) (Run, error)
	// Keep records that an object's process is ready. From then on it is started again after the agent
	// restarts.
	Keep(object string) error
	// Running reports whether an object's process runs without crashing, has been kept, and has these
	// inputs.
	Running(ctx context.Context, object, inputs string) bool
	// Conceal marks an object's process as Sensitive, without restarting it.
	Conceal(object string) error
	// Stop ends an object's process for good, if it has one. After a create that was cut off, the object's
	// id is not known. The resource's id may then be given in its place.
	Stop(object string) error
}

// Run is one run of a process, from a start to the exit.
type Run interface {
	// Ended is closed once the process has exited and all its output is in.
	Ended() <-chan struct{}
	// Exit says how it ended, or is empty if it has not.
	Exit() string
	// Tail returns its last whole lines of output, as they are.
	Tail() []string
	// LogFile returns the path of the file that takes its output.
	LogFile() string
}

// Process is all that it takes to start a process. It is stored as JSON.
type Process struct {
	Resource model.ResourceID `json:"resource"`
	Address  model.Address    `json:"address"`
	// Object is an id that is new with each create, so that the destroy of a deposed object does not stop
	// its successor's process.
	Object string `json:"object"`
	// Inputs is a digest of the arguments that the rest was made from.
	Inputs string   `json:"inputs"`
	Words  []string `json:"words"`
	Env    []string `json:"env,omitempty"`
	Dir    string   `json:"dir"`
	User   string   `json:"user,omitempty"`
	// Sensitive says that an error which quotes any of this must not be shown as it is,
	// and that the output must be sealed.
	Sensitive bool `json:"sensitive,omitempty"`
}

// Command returns a command that is ready to start.
func (p Process) Command() (*exec.Cmd, error) {
	if len(p.Words) == 0 {
		return nil, errors.NotValidf("a process without a command")
	}
	return Command{Words: p.Words, Dir: p.Dir, Env: p.Env, User: p.User}.prepare(FindProgram)
}

// processResource is host_process. Its private data is Process.Object.
type processResource struct {
	workDir    string
	supervisor Supervisor
}

func (processResource) Describe() resource.Description {
	return resource.Description{
		Manages: "a child of the agent", ImportID: "none", Destroy: "stops it",
		Attributes: []resource.Attribute{
			resource.Required("command", ArgumentType, "It must stay in the foreground."),
			resource.Optional("environment", cty.Map(cty.String), "As for `host_exec`, and for `ready` too."),
			resource.Optional("dir", cty.String, "As for `host_exec`, and for `ready` too."),
			resource.Optional("user", cty.String, "As for `host_exec`, and for `ready` too."),
			resource.Optional("ready", ArgumentType, "It is repeated after each start by an action, until it exits 0. "+
				"Without one, the process must last 250 ms."),
			resource.Optional("ready_timeout", cty.String, "How long `ready` has to pass; `\"30s\"` by default."),
			resource.Computed("running", cty.Bool, "False if a read finds no process that runs as declared."),
		},
	}
}

func (processResource) Check(config cty.Value) []model.Problem {
	c := &resource.Checker{Config: config}
	checkProgram(c)
	CheckReady(c)
	return c.Problems
}

func (processResource) Owns(cty.Value) string     { return "" }
func (processResource) Repeatable(cty.Value) bool { return true }

func processInputs(config cty.Value) string {
	words, _ := Words(config.GetAttr("command")) // Check has refused one that has no words
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", words, variables(config), resource.Text(config, "dir"), resource.Text(config, "user"))))
}

func (r processResource) Read(ctx context.Context, _ handler.Call, prior handler.Object) (handler.Object, error) {
	running := r.supervisor.Running(ctx, string(prior.Private), processInputs(prior.Value))
	prior.Value = handler.With(prior.Value, map[string]cty.Value{"running": cty.BoolVal(running)})
	return prior, ctx.Err()
}

func (r processResource) Plan(_ context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	prior, running := goal.Prior, cty.True
	steady := prior.Exists() && prior.Value.GetAttr("running").RawEquals(cty.True) && sameRun(prior.Value, goal.Config)
	if steady && goal.Triggered {
		steady, running = false, cty.UnknownVal(cty.Bool) // a plan with no difference would not be applied
	}
	if steady && !goal.DryRun && len(call.Sensitive) > 0 {
		if err := r.supervisor.Conceal(string(prior.Private)); err != nil {
			return handler.Plan{}, err
		}
	}
	planned := handler.With(goal.Config, map[string]cty.Value{"running": running})
	return handler.Plan{Planned: handler.Object{Value: planned, Private: prior.Private}, Settled: steady && planned.IsWhollyKnown()}, nil
}

// Apply stops the process again if a create fails. After a failed update the new process stays under
// supervision, ready or not, since the old one is gone.
func (r processResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, _ handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		// A create that was cut off has named no object.
		return handler.Object{}, r.supervisor.Stop(cmp.Or(string(goal.Prior.Private), string(call.Resource)))
	}
	object := cmp.Or(string(goal.Prior.Private), rand.Text())
	err := r.start(ctx, call, goal.Config, object)
	if err == nil {
		return handler.Object{Value: handler.With(goal.Config, map[string]cty.Value{"running": cty.True}), Private: []byte(object)}, nil
	}
	if object != string(goal.Prior.Private) {
		if err := r.supervisor.Stop(object); err != nil {
			call.Log.Warnf("%v", err)
		}
	}
	if ctx.Err() != nil {
		err = resource.ErrStopped
	}
	return handler.Object{}, resource.NoAnswerIfStopped(err)
}

func (r processResource) start(ctx context.Context, call handler.Call, config cty.Value, object string) error {
	base, err := commandFrom(call, config, "command", r.workDir)
	if err != nil {
		return err
	}
	run, err := r.supervisor.Start(ctx, Process{
		Resource: call.Resource, Address: call.Address, Object: object, Inputs: processInputs(config),
		Words: base.Words, Env: base.Env, Dir: base.Dir, User: base.User, Sensitive: len(call.Sensitive) > 0,
	})
	if err != nil {
		return errors.Annotate(err, "starting the process")
	}
	call.Log.Infof("started; its output goes to %s", run.LogFile())
	if err := awaitProcess(ctx, call, config, base, run); err != nil {
		tail, mask := slices.Clone(run.Tail()), wordMask(call.Log, base.Secrets)
		if len(tail) == 0 {
			return fmt.Errorf("%w; the process printed nothing", err)
		}
		for i := range tail {
			tail[i] = mask(tail[i])
			call.Log.Infof("output: %s", tail[i])
		}
		return fmt.Errorf("%w; the process's last output: %s", err, strings.Join(tail, "\n"))
	}
	return r.supervisor.Keep(object)
}

// awaitProcess waits until a process is ready, and fails as soon as it exits.
func awaitProcess(ctx context.Context, call handler.Call, config cty.Value, base Command, run Run) (err error) {
	alive, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()
	watching.Go(func() {
		select {
		case <-run.Ended():
			cancel()
		case <-alive.Done():
		}
	})
	if config.GetAttr("ready").IsNull() {
		select {
		case <-time.After(settleTime):
		case <-alive.Done():
			err = resource.ErrStopped
		}
	} else {
		err = AwaitReady(alive, call, config, base)
	}
	if exit := run.Exit(); exit != "" {
		<-run.Ended()
		return errors.Errorf("the process ended with %s before it was ready", exit)
	}
	return err
}
