// Package scheduler runs one environment's schedule.Scheduler. It feeds that releases, requests, results
// and other environments' values. It commits each step, and only then passes tasks and acknowledgements
// on. While a commit is being saved, it goes on stepping.
//
// It is the only writer of the environment's resource rows. If a commit fails it dies, and the next one
// rebuilds from the database.
package scheduler

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/resourcedb"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

// resultsPerCommit bounds the memory of a commit, and lets agents work while the next is made.
const resultsPerCommit = 300

// Config is what the worker needs.
type Config struct {
	DB          *state.DB
	Environment state.EnvironmentID
	Controller  string
	Dispatcher  *dispatcher.Dispatcher
	Loader      *config.Loader
	Expected    []string      // see schedule.Config
	AgentLease  time.Duration // likewise
	Logger      *zap.Logger
}

// Worker is one run of the scheduler.
type Worker struct {
	Config
	catacomb  catacomb.Catacomb
	ownership *resourcedb.Ownership
	exchange  *resourcedb.ExchangeWatcher
	schedule  *schedule.Scheduler
	account   *memory.Account

	settings model.Settings
	loaded   *config.Config // nil until readRelease
	inputs   eval.Inputs
	answers  chan schemaAnswer
	forks    chan chan<- dispatcher.Fork
	// openings is the dry run that holds the ephemeral resources, or nil while none is open.
	openings *dispatcher.DryRunner

	saver *saver // nil until the rebuild is over
	// next gathers what goes into the next commit, which is due at saveBy at the latest.
	next    batch
	results int // how many results went into next
	saveBy  time.Time

	// evaluationErr says why an evaluation was cut short. Nothing that follows from that may be saved.
	evaluationErr error

	unverified int // how many resources were unverified at the last commit
}

// New rebuilds the environment's state from the database, and starts the worker.
func New(ctx context.Context, c Config) (*Worker, error) {
	w := &Worker{Config: c, answers: make(chan schemaAnswer), forks: make(chan chan<- dispatcher.Fork)}
	w.account = memory.Process().Keep(c.Environment.AccountName())
	if err := w.rebuild(ctx); err != nil {
		w.account.Close()
		if w.exchange != nil {
			w.exchange.Kill()
		}
		return nil, err
	}
	releases, controls := c.DB.WatchReleases(c.Environment), c.DB.WatchControls(c.Environment)
	agents := agentdb.WatchList(c.DB, c.Environment)
	w.saver = newSaver(c, w.ownership)
	err := catacomb.Invoke(catacomb.Plan{
		Site: &w.catacomb, Init: []catacomb.Worker{releases, controls, agents, w.exchange, w.saver},
		Work: func() error { return w.loop(releases, controls, agents) },
	})
	if err != nil {
		w.account.Close()
		return nil, errors.Trace(err)
	}
	return w, nil
}

// Kill stops the worker. Results that it has not committed are sent again to the next.
func (w *Worker) Kill() { w.catacomb.Kill(nil) }

// Wait returns why the worker stopped.
func (w *Worker) Wait() error { return w.catacomb.Wait() }

func (w *Worker) rebuild(ctx context.Context) (err error) {
	if err := w.checkRoom(); err != nil {
		return err
	}
	seen, _ := w.Dispatcher.Timeline.Now()
	if behind, err := w.DB.HaltIfBehind(ctx, w.Environment, seen, "its controller"); err != nil {
		return err
	} else if behind {
		w.Logger.Error("the database went back in time, so the environment is halted", zap.Int64("lost_revision", seen.Revision))
		w.Dispatcher.Timeline.Rewind()
	}
	if w.ownership, err = resourcedb.Own(ctx, w.DB, w.Environment, w.Controller); err != nil {
		return errors.Annotate(err, "taking the environment over")
	}
	snapshot, err := w.ownership.Load(memory.WithAccount(ctx, w.account))
	if err != nil {
		return errors.Annotate(err, "loading the environment")
	}
	env, err := w.DB.Environment(ctx, w.Environment)
	if err != nil {
		return errors.Annotate(err, "loading the environment")
	}
	var exchange model.Exchange
	if exchange, w.exchange, err = w.ownership.WatchExchange(ctx); err != nil {
		return errors.Annotate(err, "loading the environment")
	}
	w.schedule = schedule.New(schedule.Config{
		Environment: model.Hop{ID: env.UUID, Name: env.Name}, Snapshot: snapshot, Exchange: exchange,
		Now: time.Now(), NewID: uuid.NewString, NewResourceID: orderedID, Expected: w.Expected, AgentLease: w.AgentLease,
	})
	if err := w.readControls(ctx); err != nil {
		return err
	}
	if err := w.readRelease(ctx); err != nil {
		return err
	}
	w.Dispatcher.RestorePresence(snapshot.Presence)
	w.Dispatcher.Reset(w.schedule.Open())
	w.readPresence()
	return nil
}

// orderedID starts with the time, so the resources of one block lie together in the database's
// indexes. An action's id cannot, since people tell those apart by their first digits.
func orderedID() string { return uuid.Must(uuid.NewV7()).String() }

func (w *Worker) loop(releases, controls, agents *state.Watcher) error {
	ctx := w.catacomb.Context()
	draining := w.Dispatcher.Draining()
	timer := time.NewTimer(0)
	defer timer.Stop()
	defer w.account.Close()
	w.Dispatcher.SetForker(w.requestFork)
	defer w.Dispatcher.SetForker(nil) // which would keep all of this worker in memory
	defer w.endOpenings(ctx)
	for {
		reports := w.Dispatcher.Reports()
		if w.results >= resultsPerCommit {
			reports = nil
		}
		var err error
		select {
		case <-w.catacomb.Dying():
			return w.catacomb.ErrDying()
		case <-releases.Changes():
			// A halt or a pause that was committed before the release must hold for it.
			if err = w.readRelease(ctx); err == nil {
				err = w.readControls(ctx)
			}
		case <-controls.Changes():
			err = w.readControls(ctx)
		case <-agents.Changes():
			err = w.followAgents(ctx)
		case <-w.exchange.Changes():
			err = w.readExchange(ctx)
		case answer := <-w.answers:
			err = w.takeSchemaAnswer(ctx, answer)
		case answer := <-w.forks:
			answer <- w.fork()
			continue
		case <-w.opened():
			w.takeOpened()
		case <-w.Dispatcher.PresenceChanges():
		case report := <-reports:
			w.takeReport(report)
		case <-w.saver.saved:
			w.saver.inFlight--
		case <-draining:
			draining = nil
		case <-timer.C:
		}
		if err != nil {
			return err
		}
		wake, err := w.step()
		if err != nil {
			return err
		}
		w.sendOpenings(ctx)
		if err := w.catchUp(ctx); err != nil {
			return err
		}
		timer.Stop()
		if !wake.IsZero() {
			timer.Reset(time.Until(wake))
		}
	}
}

// step acts on all that has come in, and returns when it must run again.
func (w *Worker) step() (time.Time, error) {
	select {
	case <-w.Dispatcher.Draining():
		w.schedule.Drain()
	default:
	}
	for reports := len(w.Dispatcher.Reports()); reports > 0 && w.results < resultsPerCommit; reports-- {
		w.takeReport(<-w.Dispatcher.Reports())
	}
	w.readPresence()

	now := time.Now()
	wake := w.schedule.Step(now)
	if err := cmp.Or(w.evaluationErr, w.account.Set(w.schedule.Memory())); err != nil {
		return time.Time{}, err
	}
	if err := w.requestSchemas(); err != nil {
		return time.Time{}, err
	}
	something, urgent := w.schedule.Unsaved()
	if !something && w.results == 0 {
		return wake, nil
	}
	if w.saveBy.IsZero() {
		w.saveBy = now.Add(w.settings.PersistInterval)
	}
	switch full := w.results >= resultsPerCommit; {
	case w.saver.inFlight == maxInFlight, w.saver.inFlight > 0 && !full: // what comes in meanwhile shares the commit
	case urgent || full || !now.Before(w.saveBy):
		return wake, w.save()
	case wake.IsZero() || w.saveBy.Before(wake):
		wake = w.saveBy
	}
	return wake, nil
}

func (w *Worker) save() error {
	if w.evaluationErr != nil {
		return w.evaluationErr
	}
	b := w.next
	b.Output = w.schedule.Take()
	if b.Commit.Checkpoint {
		b.destruction = w.destruction(&b.Commit)
	}
	w.warnOfUnverified(&b.Commit)
	w.next, w.results, w.saveBy = batch{}, 0, time.Time{}
	return w.saver.begin(&b)
}

// flush returns once everything urgent has been committed. A new release must wait for that, since one
// commit holds the status of only one release. So must a read of other environments' values, or it could
// still show what was sent to an offer or a relation that the schedule has ended.
func (w *Worker) flush(ctx context.Context) error {
	if w.saver == nil {
		return nil
	}
	if err := w.saver.await(ctx); err != nil {
		return err
	}
	if _, urgent := w.schedule.Unsaved(); urgent {
		if err := w.save(); err != nil {
			return err
		}
	}
	return w.saver.await(ctx)
}

// catchUp records that the values of a restored environment are up to date and saved, so that they may
// flow over its relations again.
func (w *Worker) catchUp(ctx context.Context) error {
	if !w.schedule.HasCaughtUp() {
		return nil
	}
	if err := w.flush(ctx); err != nil {
		return err
	}
	return w.ownership.CatchUp(ctx)
}

// warnOfUnverified logs when checks begin to fail. No action does, so nothing else would say it.
func (w *Worker) warnOfUnverified(c *model.Commit) {
	if c.Progress == nil {
		return
	}
	began := w.unverified == 0
	w.unverified = c.Progress.Counts[model.Unverified]
	if i := slices.IndexFunc(c.Resources, func(r model.Resource) bool { return r.Status == model.Unverified }); began && i >= 0 {
		w.Logger.Warn("checks fail, so resources are unverified; `reeve status` lists them",
			zap.String("first", string(c.Resources[i].Address)), zap.String("reason", c.Resources[i].Reason))
	}
}

func (w *Worker) readPresence() {
	for _, presence := range w.Dispatcher.Presence() {
		w.schedule.SetPresence(time.Now(), presence)
	}
}

func (w *Worker) takeReport(report dispatcher.Report) {
	for _, drift := range report.Drifts {
		w.schedule.Drift(time.Now(), report.Agent, drift)
	}
	for _, claim := range report.Claims {
		w.schedule.Claim(time.Now(), report.Agent, claim)
	}
	w.results += len(report.Results)
	for _, result := range report.Results {
		if err := w.schedule.Report(time.Now(), report.Agent, result); errors.Is(err, errors.NotFound) {
			w.next.repeats = append(w.next.repeats, repeatedResult{report.Agent, result.Action, schedule.Fingerprint(report.Agent, result)})
		} else {
			w.next.acknowledge(w.Logger, report.Agent, result.Action, err)
		}
	}
}
