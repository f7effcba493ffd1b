package schedule

import (
	"cmp"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/ephemeral"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// This file gives tasks their ephemeral values. No row has them, so they are worked out when a task is about
// to start, and go only into the copy of it that is sent.

const errUnknown = errors.ConstError("some of the values that it needs are not known")

// ephemerals is the scheduler's state for that. None of it is stored: a new scheduler opens what it needs anew.
type ephemerals struct {
	session *ephemeral.Session // nil while nothing is open
	// waiting holds the nodes that have left their queues until something is open.
	waiting nodeSet
	// renewed holds the providers whose inputs were read again for an open that has yet to be sent.
	renewed map[model.ProviderName]bool
	Openings
}

// Openings is what must be sent to keep the right ephemeral resources open. It waits for no commit.
type Openings struct {
	// Tasks belong to one dry run. Each is answered with ReportOpened.
	Tasks []Assignment
	// Done says that this dry run must be ended, which closes all that it has opened.
	Done bool
}

// TakeOpenings returns what the last Step came to.
func (s *Scheduler) TakeOpenings() Openings {
	openings := s.ephemerals.Openings
	s.ephemerals.Openings = Openings{}
	return openings
}

// ReportOpened takes the answer to one of those tasks, and reports whether it was one.
func (s *Scheduler) ReportOpened(now time.Time, agent string, result model.Result) bool {
	return s.ephemerals.session != nil && s.ephemerals.session.Report(now, agent, result)
}

func (s *Scheduler) session() *ephemeral.Session {
	if s.ephemerals.session == nil {
		s.ephemerals.session = ephemeral.NewSession(s.evaluator.NewRevealer(s.dryRun == nil))
		s.ephemerals.renewed = map[model.ProviderName]bool{}
	}
	return s.ephemerals.session
}

// revealed holds the parts of a task that have ephemeral values. Those that have none are zero.
type revealed struct {
	provider  model.Provider
	arguments model.Value
	commands  []model.Command
}

// fill returns a copy of a task with the ephemeral values.
func (r *revealed) fill(task model.Task) *model.Task {
	task.Ephemerals = model.Included
	if r.provider.Name != "" {
		task.Provider = r.provider
	}
	if !r.arguments.IsZero() && !task.Config.IsZero() {
		task.Config = r.arguments
	}
	if r.commands != nil {
		task.Commands = r.commands
	}
	return &task
}

// startOnceOpen starts a node's next step, unless that must wait for an ephemeral resource.
func (s *Scheduler) startOnceOpen(n *node, provider model.ProviderName) {
	values, err := s.revealStep(n, provider)
	switch {
	case errors.HasType[*ephemeral.Wait](err):
		s.enqueue(n, nil) // what it waits for may need this queue
		s.ephemerals.waiting.Add(n)
		if n.status == model.Pending {
			n.reason = err.Error()
		}
	case errors.Is(err, errUnknown) && s.dryRun != nil:
		s.dryRun.unrevealed.Add(n)
		s.wake(n)
	default:
		s.start(n, values, err)
	}
}

// revealStep returns the ephemeral values of a node's next step, or nil if that needs none.
func (s *Scheduler) revealStep(n *node, provider model.ProviderName) (_ *revealed, err error) {
	kind := n.next.kind
	forProvider := s.providers[provider].Ephemeral && kind != provisionStep && (kind != destroyStep || !n.skipsDestroy(n.objectToDestroy()))
	forArguments := n.want != nil && n.want.Ephemeral && kind != destroyStep
	if !forProvider && !forArguments {
		return nil, nil
	}
	if err := s.checkCanOpen(n.next.agent); err != nil {
		return nil, err
	}
	values := &revealed{}
	if forProvider {
		if values.provider, err = s.revealProvider(provider); err != nil {
			return nil, err
		}
	}
	if !forArguments {
		return values, nil
	}
	arguments := s.session().Arguments(n.row.Address)
	if err := s.awaitOpen(arguments.Opens, arguments.Err); err != nil {
		return nil, err
	}
	onlyLooks := kind == planStep || kind == importStep
	if !arguments.Known && !onlyLooks {
		return nil, errUnknown
	}
	values.arguments = arguments.Value
	if kind == deployStep && !n.want.Data || kind == repairStep || kind == provisionStep {
		s.session().Applied(arguments.Opens)
	}
	if kind == provisionStep {
		values.commands, err = s.session().Commands(n.row.Address, n.row.Current.State.Value)
	}
	return values, err
}

func (s *Scheduler) checkCanOpen(agent string) error {
	if !s.agent(agent).presence.Hello.Capabilities.Has(model.CanOpen) {
		return errors.NewNotFound(nil, "agent "+agent+" must be upgraded first: its version does not know ephemeral values")
	}
	return nil
}

// revealProvider returns the whole configuration of a provider. Where today's is not known, as while a cluster
// is being replaced, or is no longer declared, it goes by the objects that still exist.
func (s *Scheduler) revealProvider(name model.ProviderName) (model.Provider, error) {
	release, found := s.evaluator.Release(), s.session().Provider(name)
	err := s.awaitOpen(found.Opens, found.Err)
	if err == nil && !found.Known {
		last := s.providers[name].LastRelease
		if i := slices.IndexFunc(s.former, func(r eval.PastRelease) bool { return r.Inputs.Release.Number == last }); i >= 0 {
			release = s.former[i]
		}
		found = s.session().ProviderIn(release, name, s.existing)
		err = s.awaitOpen(found.Opens, found.Err)
	}
	if err == nil && !found.Known {
		err = errors.Annotatef(errUnknown, "provider %s", name)
	}
	return found.Value, err
}

// existing is like known, but never gives a planned value.
func (s *Scheduler) existing(address model.Address) eval.ResourceState {
	if n := s.nodes[address]; n != nil && n.row.Current != nil {
		return eval.ResourceState{Value: n.row.Current.State.Value}
	}
	return eval.ResourceState{}
}

// awaitOpen returns why a revealed value cannot be used yet, and has its resources opened if that is all.
func (s *Scheduler) awaitOpen(opens []*eval.Instance, evaluating error) error {
	if evaluating != nil {
		return evaluating
	}
	return s.session().Await(opens, s.open)
}

// open sends the task that opens an ephemeral resource.
func (s *Scheduler) open(i *eval.Instance) (model.ActionID, error) {
	e, name := &s.ephemerals, i.Provider.Name
	switch reach, why := s.presenceOf(i.Agent); {
	case reach == expected:
		return "", &ephemeral.Wait{For: i.Address}
	case reach == away:
		return "", errors.NewNotFound(nil, why)
	case s.agent(i.Agent).presence.Draining:
		return "", errors.NewNotFound(nil, "agent "+i.Agent+" is stopping")
	case i.Unplanned:
		s.ask(Question{i.Agent, i.Provider.Source})
		return "", errors.NewNotFound(nil, cmp.Or(s.agent(i.Agent).asked[i.Provider.Source], "there is no schema of its provider yet"))
	}
	if err := s.checkCanOpen(i.Agent); err != nil {
		return "", err
	}
	if s.dryRun == nil && !e.renewed[name] {
		e.renewed[name] = true
		s.renewInputs(name, s.now.Add(-freshAtRest))
	}
	if s.dryRun == nil && s.awaitsInputs(name) {
		return "", &ephemeral.Wait{For: i.Address}
	}
	task := &model.Task{
		Action: model.ActionID(s.newID()), Address: i.Address, Kind: model.KindOpen, Release: s.release.Number,
		Type: i.Type, Provider: *i.Provider, Config: i.Config,
	}
	e.Tasks = append(e.Tasks, Assignment{Agent: i.Agent, Task: task})
	return task.Action, nil
}

// expireEphemerals has the credentials of one agent, or with "" of all, opened anew.
func (s *Scheduler) expireEphemerals(on string) {
	if session := s.ephemerals.session; session != nil && s.dryRun == nil {
		session.Expire(func(agent string, _ time.Time) bool { return on == "" || agent == on })
		clear(s.ephemerals.renewed)
	}
}

// resumeWaiting gives the nodes that wait for an ephemeral resource their next turn.
func (s *Scheduler) resumeWaiting() {
	if session := s.ephemerals.session; session != nil {
		session.Expire(func(_ string, opened time.Time) bool { return s.now.Sub(opened) > freshAtWork })
		s.wakeAll(&s.ephemerals.waiting)
		s.ephemerals.waiting = nodeSet{}
	}
}

// closeIfUnused closes the ephemeral resources once nothing is under way that may need them. Work that waits
// for a retry or for help does not count.
func (s *Scheduler) closeIfUnused() {
	e := &s.ephemerals
	if e.session == nil {
		return
	}
	e.session.ForgetFailures()
	if s.dryRun != nil || e.session.IsOpening() || s.isSweepingWithEphemerals() {
		return
	}
	for n := range s.unfinished.All() {
		underWay := n.active || n.waitsForActive || n.next.kind != noStep || n.status == model.Deploying
		if underWay && s.usesEphemerals(n) {
			return
		}
	}
	e.session.Close()
	e.session, e.Done = nil, true
}

func (s *Scheduler) usesEphemerals(n *node) bool {
	return n.want != nil && n.want.Ephemeral ||
		slices.ContainsFunc(rows.Placements(&n.row), func(p model.Placement) bool { return s.providers[p.Provider].Ephemeral })
}
