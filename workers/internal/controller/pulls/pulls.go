// Package pulls keeps the pull requests into a source's branch planned, and tells the forge of the result.
//
// Each round compares what is with what should be, so a round that was cut off is made good by the next.
// A pull request is planned when its inputs differ from those noted for it, and the forge is written to when
// the report differs from the one noted. The source's own worker answers a merge.
package pulls

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/fetch/modules"
	"github.com/reeve/reeve/internal/forge"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/pulldb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/sourcedb"
)

// Config is what the worker needs.
type Config struct {
	DB          *state.DB
	Environment state.EnvironmentID
	Deploy      *deploy.Service
	ConsoleURL  *url.URL // optional
	Logger      *zap.Logger
}

// New starts the worker.
func New(c Config) catacomb.Worker {
	return catacomb.Go(func(ctx context.Context) error {
		watcher := pulldb.Watch(c.DB, c.Environment)
		defer watcher.Kill()
		var due <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-watcher.Changes():
			case <-due:
			}
			var err error
			if due, err = c.work(ctx); err != nil {
				return err
			}
		}
	})
}

// work does one round, and returns a channel that fires when the next is due. A forge that fails is
// noted for the status. Only a failure to note that is an error of the worker.
func (c Config) work(ctx context.Context) (<-chan time.Time, error) {
	source, err := sourcedb.Get(ctx, c.DB, c.Environment)
	if errors.Is(err, errors.NotFound) || err == nil && source.Forge == "" { // its parent is about to stop it
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	r, failure := &round{Config: c, source: source, pause: source.Interval}, ""
	switch err := r.run(ctx); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, state.ErrStale):
		return time.After(min(r.pause, firstPause)), nil
	case err != nil:
		if failure = err.Error(); source.ForgeError == "" {
			c.Logger.Warn("the pull requests cannot be followed, and are retried", zap.String("error", failure))
		}
	}
	if failure != source.ForgeError {
		err = pulldb.SetForgeError(ctx, c.DB, c.Environment, failure)
	}
	return time.After(r.pause), err
}

// round is one look at all pull requests.
type round struct {
	Config
	source sourcedb.Source
	env    state.Environment
	forge  *forge.Repository
	pause  time.Duration // until the next round, unless the worker is woken
}

// run goes on after one pull request has failed, and returns the first failure.
func (r *round) run(ctx context.Context) (err error) {
	if r.env, err = r.DB.Environment(ctx, r.Environment); err != nil {
		return err
	}
	if r.forge, err = forge.Open(forge.Kind(r.source.Forge), r.source.URL, r.source.Token); err != nil {
		return err
	}
	open, err := r.forge.OpenPulls(ctx, r.source.Branch)
	if err != nil {
		return err
	}
	known, err := pulldb.List(ctx, r.DB, r.Environment)
	if err != nil {
		return err
	}
	notes := map[int]pulldb.Pull{}
	for _, p := range known {
		if notes[p.Number] = p; !slices.ContainsFunc(open, func(o forge.Pull) bool { return o.Number == p.Number }) {
			err = cmp.Or(err, errors.Annotatef(r.finish(ctx, p), "pull request %d", p.Number))
		}
	}
	for _, pull := range open {
		p := notes[pull.Number]
		p.Number = pull.Number
		err = cmp.Or(err, errors.Annotatef(r.follow(ctx, pull, p), "pull request %d", p.Number))
	}
	return err
}

// follow brings an open pull request up to date.
func (r *round) follow(ctx context.Context, pull forge.Pull, p pulldb.Pull) error {
	proposal, err := r.proposalOf(ctx, p)
	if err != nil {
		return err
	}
	inputs := digest(fmt.Sprint(pull.Head, p.Allowances, r.source.Turn, r.env.Settings, releasedb.BaseOf(r.env)))
	rejected := p.Status == pulldb.Planned && proposal.Status == model.ProposalRejected
	replanned := p.Status == pulldb.Planned && proposal.Revision != p.Revision.Revision // by an operator
	switch {
	case p.Head == pull.Head && proposal.Status == model.ProposalApplied: // the forge has yet to learn of its merge
		return nil
	case p.Head == pull.Head && rejected:
	case inputs != p.Inputs || replanned:
		if err = r.begin(ctx, pull, &p, inputs); err == nil && p.Status == pulldb.Planning {
			err = r.plan(ctx, pull, &p)
		}
	case p.Status == pulldb.Planning || !p.RetryAt.IsZero() && time.Now().After(p.RetryAt):
		err = r.plan(ctx, pull, &p)
	}
	if err != nil {
		return err
	}
	if wait := time.Until(p.RetryAt); wait > 0 {
		r.pause = min(r.pause, wait)
	}
	return r.publish(ctx, pull, &p)
}

// proposalOf returns the zero Summary for a pull request that has no proposal.
func (r *round) proposalOf(ctx context.Context, p pulldb.Pull) (proposaldb.Summary, error) {
	if p.Proposal == 0 {
		return proposaldb.Summary{}, nil
	}
	return proposaldb.GetSummary(ctx, r.DB, r.Environment, p.Proposal)
}

// finish has the last word on a pull request that was not listed, unless it is open after all.
func (r *round) finish(ctx context.Context, p pulldb.Pull) error {
	pull, err := r.forge.Pull(ctx, p.Number)
	deleted := errors.Is(err, errors.NotFound)
	if err != nil && !deleted || pull.Open && pull.Base == r.source.Branch {
		return err
	}
	why := "the pull request was closed"
	if pull.Merged = pull.Merged && pull.Base == r.source.Branch; pull.Merged {
		// Its proposal must stay open until the merge has its answer.
		if answered, err := r.branchIsAnswered(ctx); !answered {
			return err
		}
		why = "the pull request was merged, but this plan could not be released"
	}
	if err := r.Deploy.WithdrawPull(ctx, r.Environment, p.Number, why); err != nil {
		return err
	}
	if !deleted {
		proposal, err := r.proposalOf(ctx, p)
		if err != nil {
			return err
		}
		if err := r.forge.SetComment(ctx, p.Number, r.report(p, proposal).last(pull.Merged, r.source.Answer)); err != nil {
			return err
		}
	}
	return pulldb.Forget(ctx, r.DB, r.Environment, p.Number)
}

func (r *round) branchIsAnswered(ctx context.Context) (bool, error) {
	repository, err := modules.OpenRepository(r.source.URL, r.source.Token)
	if err != nil {
		return false, err
	}
	head, err := repository.Head(ctx, r.source.Branch)
	return err == nil && head == r.source.Commit.ID, err
}

// publish tells the forge how an open pull request stands, unless it was told that last time.
func (r *round) publish(ctx context.Context, pull forge.Pull, p *pulldb.Pull) error {
	proposal, err := r.proposalOf(ctx, *p)
	if err != nil {
		return err
	}
	comment, status := r.report(*p, proposal).open()
	published := digest(fmt.Sprint(comment, status, pull.Head))
	if published == p.Published {
		return nil
	}
	// If it is cut off from here on, nothing is known of what the forge shows.
	p.Published = ""
	if err := pulldb.Save(ctx, r.DB, r.Environment, *p); err != nil {
		return err
	}
	if err := r.forge.SetComment(ctx, p.Number, comment); err != nil {
		return err
	}
	// This is noted before the status, which lets the merge go ahead.
	if p.Status == pulldb.Planned && p.Shown != p.Revision {
		now, err := r.forge.Pull(ctx, p.Number)
		if err != nil || !now.Open {
			return err
		}
		p.Shown = p.Revision
		if err := pulldb.Save(ctx, r.DB, r.Environment, *p); err != nil {
			return err
		}
	}
	if err := r.forge.SetStatus(ctx, pull, status); err != nil {
		return err
	}
	p.Published = published
	return pulldb.Save(ctx, r.DB, r.Environment, *p)
}

func (r *round) report(p pulldb.Pull, proposal proposaldb.Summary) report {
	return report{env: r.env, console: r.ConsoleURL, pull: p, proposal: proposal}
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
