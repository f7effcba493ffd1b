// Package scheduler runs one environment's schedule.Scheduler: it feeds it releases,
// requests, results and other environments' values, commits each step, and only then
// passes tasks and acknowledgements on. It is the only writer of the environment's resource rows.
// If a commit fails it dies, and the next one rebuilds from the database.
package scheduler

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/workers/internal/controller/board"
)

// resultsPerStep bounds the memory of a commit, and lets agents work while the next is made.
const resultsPerStep = 400

// Config is what the worker needs.
type Config struct {
	DB          *state.DB
	Environment state.EnvironmentID
	Controller  string
	Board       *board.Board
	Loader      *config.Loader
	Expected    []string // see schedule.Config
	Logger      *zap.Logger
}

// Worker is one run of the scheduler.
type Worker struct {
	Config
	catacomb  catacomb.Catacomb
	ownership *state.Ownership
	exchange  *state.ExchangeWatcher
	schedule  *schedule.Scheduler

	settings model.Settings
	loaded   *config.Config // nil until readRelease
	inputs   config.Inputs
	answers  chan answer

	// These wait for the next commit, which is due at saveBy at the latest.
	acks    map[string][]model.Ack
	unknown []board.Report // results of actions that are not open
	saveBy  time.Time
}

// New rebuilds the environment's state from the database, and starts the worker.
func New(ctx context.Context, c Config) (*Worker, error) {
	w := &Worker{Config: c, answers: make(chan answer), acks: map[string][]model.Ack{}}
	if err := w.rebuild(ctx); err != nil {
		if w.exchange != nil {
			w.exchange.Kill()
		}
		return nil, err
	}
	releases, controls := c.DB.WatchReleases(c.Environment), c.DB.WatchControls(c.Environment)
	err := catacomb.Invoke(catacomb.Plan{
		Site: &w.catacomb, Init: []catacomb.Worker{releases, controls, w.exchange},
		Work: func() error { return w.loop(releases, controls) },
	})
	return w, errors.Trace(err)
}

// Kill stops the worker. Results that it has not committed are sent again to the next.
func (w *Worker) Kill() { w.catacomb.Kill(nil) }

// Wait returns why the worker stopped.
func (w *Worker) Wait() error { return w.catacomb.Wait() }

func (w *Worker) rebuild(ctx context.Context) (err error) {
	seen, _ := w.Board.Timeline.Now()
	if behind, err := w.DB.HaltIfBehind(ctx, w.Environment, seen, "its controller"); err != nil {
		return err
	} else if behind {
		w.Logger.Error("the database went back in time, so the environment is halted", zap.Int64("lost_revision", seen.Revision))
		w.Board.Timeline.Rewind()
	}
	if w.ownership, err = w.DB.Own(ctx, w.Environment, w.Controller); err != nil {
		return errors.Annotate(err, "taking the environment over")
	}
	snapshot, err := w.ownership.Load(ctx)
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
		Now: time.Now(), NewID: uuid.NewString, Expected: w.Expected,
	})
	if err := w.readControls(ctx); err != nil {
		return err
	}
	if err := w.readRelease(ctx); err != nil {
		return err
	}
	w.Board.Recall(snapshot.Presence)
	w.Board.Reset(w.schedule.Open())
	w.readPresence()
	return nil
}

func (w *Worker) loop(releases, controls *state.Watcher) error {
	ctx := w.catacomb.Context()
	draining := w.Board.Draining()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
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
		case <-w.exchange.Changes():
			err = w.readExchange(ctx)
		case answer := <-w.answers:
			err = w.takeAnswer(ctx, answer)
		case <-w.Board.Arrivals():
		case report := <-w.Board.Reports():
			w.takeReport(report)
		case <-draining:
			draining = nil
		case <-timer.C:
		}
		if err != nil {
			return err
		}
		wake, err := w.step(ctx)
		if err != nil {
			return err
		}
		if timer.Stop(); !wake.IsZero() {
			timer.Reset(time.Until(wake))
		}
	}
}

// step acts on all that has come in, and returns when it must run again.
func (w *Worker) step(ctx context.Context) (time.Time, error) {
	select {
	case <-w.Board.Draining():
		w.schedule.Drain()
	default:
	}
	// What came in during the last commit shares the next one.
	for reports, taken := len(w.Board.Reports()), 0; reports > 0 && taken < resultsPerStep; reports-- {
		report := <-w.Board.Reports()
		w.takeReport(report)
		taken += len(report.Results)
	}
	w.readPresence()

	now := time.Now()
	wake := w.schedule.Step(now)
	if err := w.askQuestions(); err != nil {
		return time.Time{}, err
	}
	something, urgent := w.schedule.Unsaved()
	if !something && len(w.acks) == 0 && len(w.unknown) == 0 {
		return wake, nil
	}
	if w.saveBy.IsZero() {
		w.saveBy = now.Add(w.settings.PersistInterval)
	}
	if urgent || !now.Before(w.saveBy) {
		return wake, w.commit(ctx)
	}
	if wake.IsZero() || w.saveBy.Before(wake) {
		wake = w.saveBy
	}
	return wake, nil
}

func (w *Worker) readPresence() {
	for _, presence := range w.Board.Presence() {
		w.schedule.SetPresence(time.Now(), presence)
	}
}

func (w *Worker) takeReport(report board.Report) {
	for _, drift := range report.Drifts {
		w.schedule.Drift(report.Agent, drift)
	}
	unknown := board.Report{Agent: report.Agent}
	for _, result := range report.Results {
		if err := w.schedule.Report(time.Now(), report.Agent, result); errors.Is(err, errors.NotFound) {
			unknown.Results = append(unknown.Results, result)
		} else {
			w.acknowledge(report.Agent, result, err)
		}
	}
	if len(unknown.Results) > 0 {
		w.unknown = append(w.unknown, unknown)
	}
}

func (w *Worker) acknowledge(agent string, result model.Result, refusal error) {
	ack := model.Ack{Action: result.Action}
	if refusal != nil {
		ack.Refusal = refusal.Error()
		w.Logger.Warn("refused a result", zap.String("agent", agent), zap.Error(refusal))
	}
	w.acks[agent] = append(w.acks[agent], ack)
}

func (w *Worker) commit(ctx context.Context) error {
	out := w.schedule.Take()
	// Even an empty commit checks the epoch. A deposed scheduler would refuse, and so lose,
	// the results of its successor's actions.
	if !out.Commit.IsEmpty() || len(w.unknown) > 0 {
		if err := w.ownership.Commit(ctx, &out.Commit); err != nil {
			return errors.Annotate(err, "saving a step")
		}
		w.Board.Timeline.Advance(w.ownership.Mark())
	}
	if err := w.judgeRepeats(ctx); err != nil {
		return err
	}
	w.Board.Publish(out, w.acks)
	w.acks, w.saveBy = map[string][]model.Ack{}, time.Time{}
	return nil
}

// judgeRepeats answers the results of actions that are not open. It follows a
// commit, since the first copy of such a result may have been in that.
func (w *Worker) judgeRepeats(ctx context.Context) error {
	var ids []model.ActionID
	for _, report := range w.unknown {
		for _, result := range report.Results {
			ids = append(ids, result.Action)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	recorded, err := w.DB.Fingerprints(ctx, w.Environment, ids)
	if err != nil {
		return errors.Annotate(err, "looking up repeated results")
	}
	for _, report := range w.unknown {
		for _, result := range report.Results {
			var refusal error
			if recorded[result.Action] != schedule.Fingerprint(report.Agent, result) {
				refusal = errors.Errorf("action %q is unknown, or ended with another result", result.Action)
			}
			w.acknowledge(report.Agent, result, refusal)
		}
	}
	w.unknown = nil
	return nil
}
