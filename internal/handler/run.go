package handler

import (
	"context"
	"runtime/debug"
	"slices"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/security/mask"
)

// Hooks are what an action needs from the agent that runs it.
type Hooks struct {
	// Intend is called before each change, with the result to report should the process
	// die from there on. Nothing more is changed if it fails.
	Intend func(model.Result) error
	// Exec runs a provisioner's command.
	Exec func(context.Context, *Log, model.Command) error
	// SendLogs, if set, takes batches of redacted lines while the action runs. It must not block.
	SendLogs func([]model.LogLine)
	// Cache is needed for a task that has a Source.
	Cache Cache
}

// Run carries out one whole action. It never panics, and its result always has the best known state of the
// object. The handler may be nil for a provision. Once ctx is cancelled, Run begins no change, but still
// waits for the answer to one that has begun.
func Run(ctx context.Context, h Handler, task model.Task, hooks Hooks) model.Result {
	a := &action{
		handler: h, task: task, hooks: hooks, inputSecrets: environmentSecrets().finder.Clone(),
		call:  Call{Log: &Log{live: liveLines{send: hooks.SendLogs}}, Resource: task.Resource, Address: task.Address, ReadOnly: task.Kind.IsReadOnly()},
		state: task.Prior, change: model.Unchanged, memo: task.Memo,
	}
	a.call.Cache, a.call.Neighbours = hooks.Cache, task.Neighbours
	err := a.run(ctx)
	a.call.Log.endLive()
	result := a.result(a.outcome(ctx, err), err)
	if err == nil && task.Kind == model.KindRepair && a.change != model.Unchanged {
		// The result is saved first, so that a crash during the second plan cannot lose the change.
		if hooks.Intend(result) == nil {
			result.StillDiffers = stillDiffering(ctx, h, task, result.State)
		}
	}
	return result
}

// Inspect is Run for a plan, a read, an import or an open. It refuses every other kind.
func Inspect(ctx context.Context, h Handler, task model.Task) model.Result {
	if !task.Kind.IsReadOnly() {
		return Untouched(task, model.Errored, errors.Errorf("a %s action cannot be part of a dry run", task.Kind))
	}
	return Run(ctx, h, task, Hooks{})
}

// Validate returns what a handler finds wrong with a task's arguments, in one paragraph with no secret, or
// "". It also returns its warnings. The arguments may have unknown parts, and the handler need not be configured.
func Validate(ctx context.Context, h Handler, task model.Task) (fault string, warnings []string) {
	call := Call{Log: &Log{}, ReadOnly: true}
	var config cty.Value
	var err error
	if call.Type, err = h.Schema().TypeOf(task); err == nil {
		config, err = call.Type.Decode(task.Config)
	}
	if err == nil {
		call.Log.ConcealParts(config, slices.Concat(task.Config.Sensitive, call.Type.Schema.Block.SensitivePaths(config)))
		err = h.Validate(ctx, call, config)
	}
	if err != nil {
		fault = call.Log.Paragraph(err)
	}
	for _, line := range call.Log.Lines() {
		if line.Level == model.LevelWarn {
			warnings = append(warnings, line.Message)
		}
	}
	return fault, warnings
}

// Untouched returns the result of a task that never reached a handler.
func Untouched(task model.Task, outcome model.Outcome, why error) model.Result {
	result := model.Result{
		Action: task.Action, Outcome: outcome, Change: model.Unchanged, State: task.Prior,
		Message: new(Log).Paragraph(why), Ended: time.Now(),
	}
	if task.Prior == nil {
		result.Memo = task.Memo
	}
	level := model.LevelError
	if outcome == model.Withdrawn {
		level = model.LevelInfo
	}
	result.Logs = []model.LogLine{{Time: result.Ended, Level: level, Message: result.Message}}
	return result
}

const (
	errNoType        = errors.ConstError("no such type")
	errMustReplace   = errors.ConstError("the object must be replaced")
	errNeedsApproval = errors.ConstError("that needs an approval")
)

// action is one run of one task.
type action struct {
	handler      Handler
	task         model.Task
	hooks        Hooks
	call         Call
	config       cty.Value
	inputSecrets *mask.Finder // knows the secrets of the arguments, the provider's configuration and the agent's environment

	// These describe the real object after every step, so that a result can be made of them wherever the
	// action ends.
	state  *model.State
	change model.Change
	memo   []byte

	original          cty.Value    // the object before any change, for the diff
	stored            cty.Value    // the object as the task had it, before the read; cty.NilVal unless both exist
	target            cty.Value    // what the object became, or would become
	differs           bool         // whether there is a diff to report
	replaces          []model.Path // the changes that force a replacement
	writeOnlyReplaces []model.Path // those of them that are write-only, and so show in no state
	unmet             []string     // see Plan.Unmet
	secret            []model.Path // every path that was sensitive in any value so far

	planned, overwritten model.Value // as in model.Result
	applying             bool        // a change has begun and not been recorded
	answered             bool        // an apply or a command has answered
}

func (a *action) run(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.Errorf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := a.prepare(); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return ErrWithdrawn
	}
	a.call.Log.setLive(knowsAllSecrets(a.task))
	switch a.task.Kind {
	case model.KindDeploy, model.KindRepair, model.KindPlan:
		if a.task.Config.IsZero() { // a plan of what is no longer declared only reads it
			_, err := a.refresh(ctx)
			return err
		}
		return a.converge(ctx)
	case model.KindDestroy:
		return a.destroy(ctx)
	case model.KindRead:
		if caller, ok := a.handler.(Caller); ok && a.task.Type == model.CallType {
			return a.callFunction(ctx, caller)
		}
		return a.readValue(ctx, "reading", a.handler.ReadData)
	case model.KindOpen:
		if opener, ok := a.handler.(Opener); ok {
			return a.readValue(ctx, "opening", opener.Open)
		}
	case model.KindImport:
		return a.importObject(ctx)
	case model.KindProvision:
		return a.provision(ctx)
	}
	return errors.WithType(errors.Errorf("this agent cannot run a %q action; upgrade it", a.task.Kind), errNoType)
}

// prepare finds the type, decodes the configuration and learns the task's secrets.
func (a *action) prepare() (err error) {
	if a.task.Kind == model.KindProvision {
		return a.concealPrior(nil)
	}
	catalog := a.handler.Schema()
	if a.call.Type, err = catalog.TypeOf(a.task); err != nil {
		return errors.WithType(err, errNoType)
	}
	credentials, paths, err := secretsOf(a.task.Provider.Config, catalog.Provider().Config)
	if err != nil {
		return errors.Annotate(err, "the provider's configuration")
	}
	a.call.Log.ConcealParts(credentials, paths)
	a.inputSecrets.Learn(credentials, paths)
	if err := a.concealPrior(a.call.Type.Schema); err != nil {
		return err
	}
	if a.task.Kind == model.KindDestroy || a.task.Config.IsZero() && (a.task.Kind == model.KindImport || a.task.Kind == model.KindPlan && a.task.Prior != nil) {
		a.config = a.call.Type.Null()
		return nil
	}
	if a.task.Config.IsZero() {
		return errors.NotValidf("a %s action without a configuration", a.task.Kind)
	}
	if a.config, err = a.call.Type.Decode(a.task.Config); err != nil {
		return errors.Annotate(err, "the configuration")
	}
	a.call.Sensitive = slices.Concat(a.task.Config.Sensitive, a.task.Config.Inner)
	a.inputSecrets.Learn(a.config, a.conceal(a.config, a.call.Sensitive))
	if a.task.Kind != model.KindPlan && a.task.Kind != model.KindImport && !a.config.IsWhollyKnown() {
		// After a restart, a controller may be unable to compute the write-only arguments again.
		return errors.WithType(errors.New("some of its arguments are not known"), ErrWithdrawn)
	}
	return nil
}

func (a *action) concealPrior(schema *model.Schema) error {
	prior := a.task.Prior
	if prior == nil {
		return nil
	}
	a.secret = slices.Clone(prior.Value.Sensitive)
	a.call.Sensitive = prior.Value.Sensitive
	var block *model.Block
	if len(prior.Raw) > 0 && schema != nil && schema.Version == prior.SchemaVersion {
		block = schema.Block // an imported state file may not mark what the schema calls sensitive
	}
	value, paths, err := secretsOf(prior.Value, block)
	a.call.Log.ConcealParts(value, paths)
	return errors.Annotate(err, "the stored state")
}

// secretsOf decodes a value, and returns it with the paths of its secret parts. It returns nothing for a
// value that cannot have any.
func secretsOf(stored model.Value, block *model.Block) (cty.Value, []model.Path, error) {
	if stored.IsZero() || len(stored.Sensitive) == 0 && block == nil {
		return cty.NilVal, nil, nil
	}
	value, err := codec.Decode(stored)
	if err != nil {
		return cty.NilVal, nil, err
	}
	return value, slices.Concat(stored.Sensitive, block.SensitivePaths(value)), nil
}

// conceal keeps the secrets of a value of the action's type out of the log and the diff. Those are the
// parts at the given paths and the ones that the schema calls sensitive. It returns the paths of both.
func (a *action) conceal(value cty.Value, paths []model.Path) []model.Path {
	paths = slices.Concat(paths, a.call.Type.Schema.Block.SensitivePaths(value))
	a.call.Log.ConcealParts(value, paths)
	a.secret = append(a.secret, paths...)
	return paths
}

// encode encodes an object of which some parts must be masked, and finds the copies of secrets in it.
func (a *action) encode(value cty.Value, masked []model.Path) (model.Value, error) {
	sensitive, copies := a.call.Type.Schema.Block.MarkedPaths(value), a.copiesIn(value, a.conceal(value, masked))
	copies = append(copies, a.call.Type.Schema.Block.CredentialPaths(value)...)
	a.secret = append(a.secret, copies...)
	for _, path := range masked {
		if a.isCopy(path) {
			copies = append(copies, path)
		} else {
			sensitive = append(sensitive, path)
		}
	}
	encoded, err := a.call.Type.Codec.Encode(value, sensitive...)
	return encoded.WithCopies(copies), err
}

// record makes an object the action's state.
func (a *action) record(object Object, sensitive []model.Path, tainted bool) error {
	if !object.Exists() {
		a.state = nil
		return nil
	}
	value, err := a.encode(object.Value, sensitive)
	if err != nil {
		return errors.Annotate(err, "recording the state")
	}
	a.state = &model.State{
		Value: value, SchemaVersion: a.call.Type.Schema.Version, Private: object.Private,
		Identity: object.Identity, IdentityVersion: object.IdentityVersion, Tainted: tainted,
	}
	return nil
}

// sensitiveBefore returns the sensitive paths of an object that may still hold old values.
func (a *action) sensitiveBefore() []model.Path {
	if a.task.Prior == nil {
		return a.call.Sensitive
	}
	return slices.Concat(a.call.Sensitive, a.priorSensitive())
}

// priorSensitive returns the sensitive paths of the prior state. A conversion from
// another type may have put a secret in any attribute that the old type lacks.
func (a *action) priorSensitive() []model.Path {
	prior := a.task.Prior
	if prior.Origin == nil || len(prior.Value.Sensitive) == 0 {
		return prior.Value.Sensitive
	}
	paths := slices.Clone(prior.Value.Sensitive)
	old, err := codec.TypeOf(prior.Value)
	for name := range a.call.Type.Codec.Type().AttributeTypes() {
		if err != nil || !old.IsObjectType() || !old.HasAttribute(name) {
			paths = append(paths, model.Path{name})
		}
	}
	return paths
}

// sensitiveAfter returns the sensitive paths of an object once it matches the configuration. A part under
// ignore_changes keeps its old value, and so stays as sensitive as it was.
func (a *action) sensitiveAfter(goal Goal, plan Plan) []model.Path {
	paths := slices.Concat(a.call.Sensitive, plan.Sensitive)
	if !goal.Prior.Exists() {
		return paths
	}
	for _, path := range a.priorSensitive() {
		if slices.ContainsFunc(a.task.Ignore, func(ignored model.Path) bool { return ignored.Covers(path) || path.Covers(ignored) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (a *action) outcome(ctx context.Context, err error) model.Outcome {
	switch {
	case err == nil:
		return model.Succeeded
	case a.applying:
		return model.Interrupted
	case errors.Is(err, errMustReplace):
		return model.MustReplace
	case errors.Is(err, errNeedsApproval):
		return model.NeedsApproval
	case errors.Is(err, errNoType):
		return model.NoHandler
	case !a.answered && (errors.Is(err, ErrWithdrawn) || ctx.Err() != nil):
		return model.Withdrawn
	}
	return model.Errored
}

func (a *action) result(outcome model.Outcome, err error) model.Result {
	log := a.call.Log
	result := a.snapshot(outcome)
	switch outcome {
	case model.Succeeded:
		result.Planned, result.Overwritten = a.planned, a.overwritten
	case model.MustReplace, model.NeedsApproval:
		result.Planned, result.Overwritten = a.planned, a.overwritten
		log.Infof("%v", err)
	case model.Withdrawn:
		log.Infof("withdrawn before any change: %v", err)
	case model.Interrupted:
		log.Infof("cut off, with no answer")
		log.add(model.LevelError, err.Error())
	default:
		if a.change == model.Unchanged {
			log.Infof("%s failed", a.task.Kind)
		} else {
			log.Infof("%s failed after the object was %s", a.task.Kind, a.change)
		}
		log.add(model.LevelError, err.Error())
	}
	if err != nil {
		result.Message = log.Paragraph(err)
	}
	if outcome == model.Succeeded || outcome == model.MustReplace {
		result.Message = log.withRemark(result.Message)
	}
	if a.differs {
		d := &differ{log: log, sensitive: a.secret, replaces: a.replaces, stored: a.stored, config: a.config}
		result.Diff = slices.Concat(unmetDiffs(a.unmet), d.between(a.original, a.target), d.writeOnly(a.writeOnlyReplaces))
		if len(result.Diff) == 0 && !a.planned.IsZero() {
			// An empty diff would say that applying the plan changes nothing.
			result.Diff = d.invisibleChanges(a.original, a.target, outcome == model.MustReplace)
		}
	}
	result.Logs = log.Lines()
	return result
}

// snapshot returns a result with the object's state as it is known now.
func (a *action) snapshot(outcome model.Outcome) model.Result {
	result := model.Result{Action: a.task.Action, Outcome: outcome, Change: a.change, State: a.state, Ended: time.Now()}
	if a.state == nil {
		// Until a create is known to have ended, its memo passes from attempt to attempt.
		result.Memo = a.memo
	}
	return result
}
