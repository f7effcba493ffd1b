package schedule

import (
	"cmp"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// start opens the action that is a node's next step. It is given the step's ephemeral values, which may be
// nil, or the error that kept those from being had.
func (s *Scheduler) start(n *node, values *revealed, obstacle error) {
	row := s.edit(n)
	run := s.newRun(n)
	row.Renew, row.ReadOrder, n.inputsRenewed = false, nil, false
	if !run.Renews && !n.next.ordered {
		row.AskedBy = run.AskedBy
	}
	arguments, err := s.describe(n, run)
	run.Task.Provider, run.Task.MustClaim = s.providerOf(run.Placement), s.mustClaim(n, run)

	// A plan task only prepares for the step that an order or a repair asks for.
	if kind := n.next.kind; kind != planStep && !n.next.ordered {
		row.Order = nil
		row.Repair = row.Repair && (kind == destroyStep || kind == provisionStep)
	}
	unattended := run.Cause == model.CauseRetry || run.Cause == model.CauseDrift || policy.IsUnattended(run.AskedBy)
	if !n.next.ordered && (run.Cause == model.CauseOperator || !unattended) {
		row.Release = s.release.Number // so the release is judged by how this ends
	}
	s.out.Commit.Started = append(s.out.Commit.Started, rows.ActionOf(run, model.Deploying, s.isDurable(n)))

	if values != nil && values.commands != nil {
		obstacle = cmp.Or(obstacle, s.checkCanRun(n.next.agent, values.commands))
	}
	obstacle = cmp.Or(obstacle, s.checkCanRun(n.next.agent, run.Task.Commands), s.checkHasType(n.next.agent, run.Task.Type))
	obstacle = cmp.Or(obstacle, s.checkCanFetch(n, run.Task), s.checkCanHold(n.next.agent, &run.Task))
	err = cmp.Or(obstacle, err)

	endAtOnce := func(r model.Result) {
		status := s.apply(n, run, &r)
		s.end(n, run, r, status, "")
	}
	switch {
	case errors.Is(obstacle, errors.NotFound):
		endAtOnce(model.Result{Outcome: model.NoHandler, State: run.Task.Prior, Message: err.Error()})
	case err != nil:
		endAtOnce(model.Result{Outcome: model.Errored, State: run.Task.Prior, Message: err.Error()})
	case n.next.kind == destroyStep && n.skipsDestroy(n.objectToDestroy()):
		endAtOnce(model.Result{Outcome: model.Succeeded, Message: "the object was " + letGo})
	default:
		s.noteNewSecrets(row, run)
		row.Running = run
		s.runs[run.Task.Action] = n
		sent := assignment(run).with(arguments)
		if values != nil {
			sent.Task, run.Task.Ephemerals = values.fill(*sent.Task), model.Omitted
		}
		s.out.Opened = append(s.out.Opened, sent)
	}
}

// checkCanRun returns an errors.NotFound if an agent is too old for some provisioners.
func (s *Scheduler) checkCanRun(agent string, commands []model.Command) error {
	needsSSH := slices.ContainsFunc(commands, func(c model.Command) bool { return c.Remote != nil })
	if needsSSH && !s.agent(agent).presence.Hello.Capabilities.Has(model.CanSSH) {
		return errors.NewNotFound(nil, "agent "+agent+" must be upgraded first: its version has no remote-exec or file provisioner")
	}
	return nil
}

// checkHasType returns an errors.NotFound if an agent is too old for a built-in type.
func (s *Scheduler) checkHasType(agent, resourceType string) error {
	isNew := slices.Contains([]string{"host_line", "host_block", "host_archive", "host_download"}, resourceType)
	if isNew && !s.agent(agent).presence.Hello.Capabilities.Has(model.CanEditAndDownload) {
		return errors.NewNotFound(nil, "agent "+agent+" must be upgraded first: its version has no "+resourceType)
	}
	return nil
}

// newRun returns the action of a node's next step, as yet without what it is to do.
func (s *Scheduler) newRun(n *node) *model.Run {
	row := &n.row
	run := &model.Run{
		Task: model.Task{
			Action: model.ActionID(s.newID()), Resource: row.ID, Address: row.Address, Release: s.release.Number, Type: row.Type,
		},
		Journal: s.agent(n.next.agent).presence.Hello.Journal, Cause: n.next.cause, AskedBy: s.askerOfStep(n),
		Started: s.now, Events: row.Events, Serial: row.Serial, Renews: (row.Renew || n.next.ordered) && n.next.kind == refreshStep,
	}
	if n.want != nil {
		run.Inputs = n.want.Inputs
	}
	if run.Cause == model.CauseRelease || run.Cause == model.CauseEvent {
		run.Credit = row.Credit
	}
	switch {
	case n.next.ordered:
		run.Actor = row.ReadOrder.Actor
	case row.Order != nil:
		run.Actor = row.Order.Actor
	case run.Cause == model.CauseRelease:
		run.Actor = cmp.Or(run.Credit, s.releaseCredit()).Author
	}
	switch {
	case n.next.ordered || n.status == model.Failed || n.status == model.Unavailable:
		run.Was = n.status
	case row.FailureCount > 0: // a try may take several actions, as to replace what a failed create left
		run.Was = model.Failed
	}
	return run
}

// describe fills in what an action is to do. The run gets the arguments that a row may keep, and
// the whole ones, with those that are write-only, are returned.
func (s *Scheduler) describe(n *node, run *model.Run) (arguments model.Value, err error) {
	row, task := &n.row, &run.Task
	switch kind := n.next.kind; {
	case kind == destroyStep:
		err = s.describeDestroy(n, run)
	case kind == provisionStep:
		task.Kind, task.Prior, run.Placement = model.KindProvision, &row.Current.State, row.Current.Placement
		if !n.want.Ephemeral {
			task.Commands, err = s.evaluator.Commands(row.Address, row.Current.State.Value, false)
		}
	case n.want != nil:
		s.describeDeclared(n, run)
		if !task.Config.IsZero() {
			arguments, task.Config = n.want.Config, s.evaluator.Storable(n.want)
		}
	case n.next.ordered: // with no arguments, a plan task only reads
		task.Kind, task.Prior, run.Placement, run.Reports = model.KindPlan, &row.Current.State, row.Current.Placement, true
	case kind == refreshStep: // of an input of a former release's provider
		task.Kind, run.Placement = model.KindRead, row.Current.Placement
		arguments, task.Config, err = s.formerArguments(n)
		if !n.isData() {
			task.Kind, task.Prior, run.Reports = model.KindPlan, &row.Current.State, true
		}
	default: // an operator has found what a cut-off create made
		task.Kind, task.ImportID, run.Placement = model.KindImport, row.Import, row.UnknownCreate.Placement
	}
	return arguments, err
}

func (s *Scheduler) describeDestroy(n *node, run *model.Run) (err error) {
	object, task := n.objectToDestroy(), &run.Task
	task.Kind, task.Prior, task.VisibilityTimeout = model.KindDestroy, &object.State, rows.VisibilityTimeout(&object, s.now)
	run.Placement, run.Deposed = object.Placement, object.Key
	if task.Type == "host_directory" {
		task.Neighbours = s.neighbours(n, object.Agent, pathOf(object.Owns), false)
	}
	if origin := object.State.Origin; origin != nil {
		// It was never converted, so it is destroyed as what it was.
		task.Type, object.State.Origin = origin.Address.Type(), nil
	}
	if s.isDurable(n) && !s.progress.checkpointed && run.Cause != model.CauseRetry {
		s.out.Commit.Checkpoint, s.progress.checkpointed = true, true
	}
	switch {
	case object.Key != "" || object.State.Tainted || n.skipsDestroy(object): // these run no provisioner
	case len(s.release.Manifest.Files) == 0: // the release of `reeve destroy` has no blocks
		task.Commands = object.OnDestroy
	default:
		task.Commands, err = s.evaluator.Commands(n.row.Address, object.State.Value, true)
	}
	return err
}

// describeDeclared fills in an action that works towards the declared value.
func (s *Scheduler) describeDeclared(n *node, run *model.Run) {
	w, row, task := n.want, &n.row, &run.Task
	run.Placement, run.Repeatable = n.placement(s.release.Number), w.Repeatable
	task.Config, task.Ignore, run.Triggers, run.Provision = w.Config, w.Ignore, w.Triggers, w.OnCreate
	task.Source, task.Neighbours = w.Source, s.declaredNeighbours(n)
	switch kind := n.next.kind; {
	case w.Data:
		task.Kind = model.KindRead
		return
	case kind == importStep:
		task.Kind, task.ImportID = model.KindImport, cmp.Or(row.Import, w.ImportID)
		if !w.Known {
			task.Config = model.Value{}
		}
		return
	case kind == planStep || kind == reportStep || kind == refreshStep:
		task.Kind, run.Reports = model.KindPlan, kind != planStep
		run.Dependencies, run.Owns = nil, "" // it makes nothing, so no destroy need wait for it
	case kind == repairStep:
		task.Kind = model.KindRepair
	default:
		task.Kind = model.KindDeploy
	}
	if task.Kind != model.KindPlan {
		task.NoCreate, task.NoUpdate = s.forbiddenChanges(n, task.Kind == model.KindRepair)
	}
	if row.UnknownCreate != nil {
		task.Memo = row.UnknownCreate.Memo
	}
	task.Triggered = rows.HasEvents(row)
	if row.Current == nil {
		return
	}
	planned := n.plannedValue()
	run.Deposes = planned != nil && planned.Replace && !n.next.ordered || n.changesHost()
	if run.Deposes {
		return // it makes a successor, so the agent is told of no object
	}
	task.Prior, task.VisibilityTimeout = &row.Current.State, rows.VisibilityTimeout(row.Current, s.now)
	task.Replace = row.ForceReplace || n.isTriggered()
	task.MayReplace = task.Kind != model.KindPlan && s.mayReplaceInOneAction(n)
}

// mayReplaceInOneAction reports whether an agent may destroy a node's object and create the next
// without asking, because nothing has to happen before or between the two.
func (s *Scheduler) mayReplaceInOneAction(n *node) bool {
	w := n.want
	// A durable object is destroyed by an action of its own, which a checkpoint precedes.
	allowed := !s.isDurable(n) && s.allows(n, model.IntentReplace)
	hasLifecycle := w.PreventDestroy || w.SkipDestroy || w.CreateBeforeDestroy || w.OnDestroy
	sameType := s.graph.Hub(graph.TypeKey(w.Agent, w.Type))
	awaitsDestroy := sameType != nil && sameType.Signals.Has(signal.DestroyImminent)
	return allowed && !hasLifecycle && !n.hasDependents() && !awaitsDestroy
}

// with returns the assignment with its whole arguments. A row lacks the write-only ones.
func (a Assignment) with(arguments model.Value) Assignment {
	if !a.Task.Config.SameContent(arguments) {
		a.Task = new(*a.Task)
		a.Task.Config = arguments
	}
	return a
}

// reassign returns the assignment of a running action once more, with its write-only arguments
// worked out anew. If the inputs have changed since, those stay unknown. An agent that never
// got the task then refuses it, and the resource starts again with its new inputs.
func (s *Scheduler) reassign(n *node) Assignment {
	run := n.row.Running
	if w := n.want; w != nil && w.Inputs == run.Inputs && s.evaluator.Storable(w).SameContent(run.Task.Config) {
		return assignment(run).with(w.Config)
	}
	return assignment(run)
}

const letGo = "let go and not destroyed, because of destroy = false"

// skipsDestroy reports whether one of a node's objects is only let go where it would be destroyed.
func (n *node) skipsDestroy(object model.Object) bool {
	return object.SkipDestroy || n.want != nil && n.want.SkipDestroy
}

// noteNewSecrets has old logs masked where history's versions cannot: an attempt that failed may have
// printed an argument that no object holds, and that is sensitive in the action which now starts.
func (s *Scheduler) noteNewSecrets(row *model.Resource, run *model.Run) {
	if rows.LastFailure(row) != nil && row.Attempt.Inputs != run.Inputs && len(run.Task.Config.Sensitive) > 0 {
		s.out.Commit.NewSecrets = append(s.out.Commit.NewSecrets, model.NewSecrets{Resource: row.ID, Address: row.Address, Value: run.Task.Config})
	}
}
