package scheduler

import (
	"context"
	"maps"
	"slices"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/workers/internal/controller/schemas"
)

func (w *Worker) readRelease(ctx context.Context) error {
	release, err := releasedb.LatestRelease(ctx, w.DB, w.Environment)
	if err != nil && !errors.Is(err, errors.NotFound) {
		return errors.Annotate(err, "reading the newest release")
	} else if w.loaded != nil && release.Number == w.inputs.Release.Number {
		return nil
	}
	if err != nil {
		release = model.Release{} // before the first release, state may be imported
	}
	if err := w.flush(ctx); err != nil {
		return err
	}
	// A release that was superseded before it was read may still move or keep objects. A new
	// scheduler begins with the last one's release, so that what other environments changed
	// meanwhile is not taken for the work of a newer one.
	first := w.schedule.LastRelease() + 1
	if w.loaded == nil {
		first = max(1, first-1)
	}
	for number := first; number < release.Number; number++ {
		passed, err := releasedb.GetRelease(ctx, w.DB, w.Environment, number)
		if err == nil {
			err = w.load(ctx, passed)
		}
		switch {
		case errors.Is(err, errors.NotValid):
			w.Logger.Warn("passed over a superseded release that cannot be loaded", zap.Int("release", number), zap.Error(err))
		case err != nil:
			return errors.Annotatef(err, "reading release %d", number)
		default:
			w.schedule.PassRelease(w.loaded, w.inputs)
		}
	}
	if err := w.load(ctx, release); err != nil {
		return err
	}
	w.schedule.SetRelease(w.loaded, w.inputs)
	w.Logger.Debug("took up a release", zap.Int("release", release.Number))
	return w.readFormerReleases(ctx)
}

// readFormerReleases gives the scheduler the releases that configured the providers which the current one lacks.
func (w *Worker) readFormerReleases(ctx context.Context) error {
	var formers []eval.PastRelease
	for _, number := range w.schedule.FormerReleases() {
		release, err := releasedb.GetRelease(ctx, w.DB, w.Environment, number)
		var found loadedRelease
		if err == nil {
			found, err = w.read(ctx, release)
		}
		switch {
		case errors.Is(err, errors.NotFound) || errors.Is(err, errors.NotValid):
			// An environment that was restored from a checkpoint has no earlier release.
			w.Logger.Warn("a removed provider's credentials cannot be renewed", zap.Int("release", number), zap.Error(err))
			continue
		case err != nil:
			return errors.Annotatef(err, "reading release %d", number)
		case len(w.inputs.Release.Manifest.Files) == 0:
			w.Dispatcher.SetFiles(found.files)
		}
		for name := range found.inputs.Release.Ephemeral { // whose own values are erased
			found.inputs.Release.Ephemeral[name] = w.inputs.Release.Ephemeral[name]
		}
		formers = append(formers, eval.PastRelease{Config: found.config, Inputs: found.inputs})
	}
	w.schedule.SetFormerReleases(formers)
	return nil
}

// load makes a release's configuration and inputs the worker's.
func (w *Worker) load(ctx context.Context, release model.Release) error {
	found, err := w.read(ctx, release)
	if err != nil {
		return err
	}
	w.loaded, w.inputs = found.config, found.inputs
	if err := w.readAgents(ctx); err != nil {
		return err
	}
	// The release that destroys everything has no files, but its destroys may need the last ones.
	if len(found.files.Manifest.Files) > 0 {
		w.Dispatcher.SetFiles(found.files)
	}
	return nil
}

// loadedRelease is a release that is ready to be evaluated.
type loadedRelease struct {
	files  *bundle.Bundle
	config *config.Config
	inputs eval.Inputs
}

func (w *Worker) read(ctx context.Context, release model.Release) (found loadedRelease, err error) {
	found = loadedRelease{files: &bundle.Bundle{}, inputs: eval.Inputs{
		Release: release, Builds: maps.Clone(builtin.Builds()), Permit: w.permit, OnFailure: func(err error) { w.evaluationErr = err },
	}}
	if release.Number > 0 {
		found.files, err = releasedb.Bundle(ctx, w.DB, release.Manifest)
	}
	if err == nil {
		found.config, err = w.Loader.Load(found.files)
	}
	if err != nil {
		return found, errors.Annotatef(err, "loading release %d", release.Number)
	}
	if err := releasedb.LoadBuilds(ctx, w.DB, w.Environment, release, found.inputs.Builds); err != nil {
		return found, err
	}
	_, err = w.fillBuilds(ctx, found.config, &found.inputs)
	return found, err
}

func (w *Worker) schemas() schemas.Source {
	return schemas.Source{DB: w.DB, Environment: w.Environment, Dispatcher: w.Dispatcher}
}

// fillBuilds looks for the schemas that the release was made without, and reports whether it found any.
func (w *Worker) fillBuilds(ctx context.Context, cfg *config.Config, inputs *eval.Inputs) (found bool, err error) {
	for _, requirement := range cfg.Requirements() {
		if _, ok := inputs.Builds[requirement.Source]; ok {
			continue
		}
		build, err := w.schemas().Stored(ctx, requirement)
		if errors.Is(err, errors.NotFound) {
			continue
		} else if err != nil {
			return false, errors.Annotatef(err, "loading the schema of %s", requirement.Source)
		}
		inputs.Builds = maps.Clone(inputs.Builds)
		inputs.Builds[requirement.Source], found = build, true
	}
	return found, nil
}

// readControls reads settings, pauses, requests and newly stored schemas.
func (w *Worker) readControls(ctx context.Context) error {
	// Requests come first, so that none is obeyed under older controls than its own.
	requests, err := releasedb.Requests(ctx, w.DB, w.Environment, w.schedule.LastRequest())
	if err != nil {
		return errors.Annotate(err, "reading requests")
	}
	controls, err := w.DB.Controls(ctx, w.Environment)
	if err != nil {
		return errors.Annotate(err, "reading settings")
	}
	w.settings = controls.Settings
	w.schedule.SetControls(controls)
	w.Dispatcher.SetParallelism(controls.Settings.Parallelism, controls.Settings.SlowCreates)
	if len(requests) > 0 {
		if err := w.readRelease(ctx); err != nil {
			return err
		}
		if err := w.readAgents(ctx); err != nil {
			return err
		}
	}
	for _, request := range requests {
		w.schedule.Request(request)
	}
	return w.refreshInputs(ctx)
}

// readAgents reads the list of agents, if the release has a use for it.
func (w *Worker) readAgents(ctx context.Context) error {
	if !w.loaded.ListsAgents() {
		return nil
	}
	list, err := agentdb.List(ctx, w.DB, w.Environment)
	if err == nil {
		w.schedule.SetAgents(list)
	}
	return err
}

// followAgents takes up a change in the list of agents. A halt or a forget that was committed before the
// change must be part of the same step.
func (w *Worker) followAgents(ctx context.Context) error {
	if !w.loaded.ListsAgents() {
		return nil
	}
	if err := w.readAgents(ctx); err != nil {
		return err
	}
	return w.readControls(ctx)
}

// readExchange reads what other environments have changed.
func (w *Worker) readExchange(ctx context.Context) error {
	if err := w.flush(ctx); err != nil {
		return err
	}
	changed, err := w.exchange.Take(ctx)
	if err != nil || len(changed.Requests)+len(changed.Received) == 0 {
		return err
	}
	// A halt that was committed before the change must hold for it.
	if err := w.readControls(ctx); err != nil {
		return err
	}
	w.schedule.Receive(changed)
	return nil
}

func (w *Worker) refreshInputs(ctx context.Context) error {
	if w.loaded == nil {
		return nil
	}
	found, err := w.fillBuilds(ctx, w.loaded, &w.inputs)
	if found {
		w.schedule.SetRelease(w.loaded, w.inputs)
	}
	return err
}

// schemaAnswer says how the request for a schema ended.
type schemaAnswer struct {
	question schedule.Question
	release  int
	err      error
}

// requestSchemas asks agents for the schemas that the release lacks, without waiting for them.
func (w *Worker) requestSchemas() error {
	for _, question := range w.schedule.Questions() {
		requirements := w.loaded.Requirements()
		i := slices.IndexFunc(requirements, func(r model.Requirement) bool { return r.Source == question.Source })
		ended := schemaAnswer{question: question, release: w.inputs.Release.Number}
		err := w.catacomb.Add(catacomb.Go(func(ctx context.Context) error {
			_, ended.err = w.schemas().Fetch(ctx, question.Agent, requirements[i])
			select {
			case w.answers <- ended:
			case <-ctx.Done():
			}
			return nil
		}))
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *Worker) takeSchemaAnswer(ctx context.Context, a schemaAnswer) error {
	if a.err != nil && !errors.Is(a.err, errors.NotFound) {
		return errors.Annotatef(a.err, "getting the schema of %s", a.question.Source)
	}
	if err := w.refreshInputs(ctx); err != nil {
		return err
	}
	if _, ok := w.inputs.Builds[a.question.Source]; !ok && a.release == w.inputs.Release.Number {
		reason := "agent " + a.question.Agent + " has no version of " + string(a.question.Source) + " that the release accepts"
		if a.err != nil {
			reason = a.err.Error()
		}
		w.schedule.Lacks(a.question, reason)
	}
	return nil
}
