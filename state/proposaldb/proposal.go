// Package proposaldb stores proposals: changes that wait for people, with their reviews.
//
// It opens, revises and rejects them. A proposal is applied by the write that commits its change, in
// that write's own transaction; see state.QueueRules.
package proposaldb

import (
	"context"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/webhookdb"
)

// Heading is what a proposal's author says of it. It holds no sensitive value.
type Heading struct {
	Author  string
	Title   string // what kind of change it is, such as "replace aws_instance.web"
	Message string
	// Coauthors holds the others whose work is in it, if it comes from a source. See state.ApprovalsNeeded.
	Coauthors []string
	// Pull is the pull request whose merge applies it, or 0. Each has one open proposal at most.
	Pull int
}

// Summary is the part of a proposal that is stored unsealed, for lists.
type Summary struct {
	Number int
	Heading
	Created time.Time
	Status  model.ProposalStatus
	// Revision counts from 1. It rises when the proposal is planned again and its changes differ.
	Revision int
	Base     *releasedb.Base // nil for settings
	Release  int             // the one that it became, if any
	// Approvers holds the users whose approvals count, in the order in which they gave them.
	Approvers []string
}

var summaryColumns = `p.number, p.author, p.coauthors, p.pull, p.title, p.message, p.created, p.status, p.revision, p.base, p.release, ` + pg.Approvers

func (s *Summary) fields() []any {
	return []any{&s.Number, &s.Author, &s.Coauthors, &s.Pull, &s.Title, &s.Message, &s.Created, &s.Status, &s.Revision, &s.Base, &s.Release, &s.Approvers}
}

// Proposal is a whole proposal, sensitive values included.
type Proposal struct {
	Summary
	// Change has only its Effects once the proposal is no longer open, so that its variables are not kept.
	Change  releasedb.Change
	Reviews []Review // of every revision, oldest first
}

// Review is an approval or a rejection that was given.
type Review struct {
	Revision          int
	Reviewer, Comment string
	Approves          bool
	Created           time.Time
}

func place(env state.EnvironmentID, number int, column string) seal.Place {
	return append(pg.Place("proposals", env, strconv.Itoa(number)), column)
}

// contents returns the values of the columns base, sealed_effects, sealed_change and files.
func contents(db *state.DB, env state.EnvironmentID, number int, change releasedb.Change) ([]any, error) {
	effects, err := pg.SealJSON(db, change.Effects, place(env, number, "effects"))
	if err != nil {
		return nil, err
	}
	var files [][]byte
	if change.Release != nil {
		files = contentdb.FileHashes(db, pg.Column(change.Release.Manifest.Files, func(f model.File) string { return f.SHA256 }))
	}
	sealed, err := pg.SealJSON(db, change, place(env, number, "change"))
	return []any{change.Base, effects, sealed, files}, err
}

// Add opens a proposal under the next number, and returns that. A release's files must be stored, and
// are kept for as long as it is open.
func Add(ctx context.Context, db *state.DB, env state.EnvironmentID, heading Heading, change releasedb.Change) (int, error) {
	// The seal binds the contents to their number. So that is chosen first, and no lock is held while a
	// large plan is sealed. If another proposal takes the number meanwhile, the next one is tried.
	for {
		number, err := pg.One(ctx, db, "numbering the proposal", state.ErrEnvironmentGone, pgx.RowTo[int], `
			SELECT (SELECT coalesce(max(number), 0) + 1 FROM proposals WHERE environment = $1) FROM environments WHERE id = $1`, env)
		if err != nil {
			return 0, err
		}
		values, err := contents(db, env, number, change)
		if err != nil {
			return 0, err
		}
		var batch pgx.Batch
		state.QueueLock(&batch, env)
		pg.Need(&batch, errors.AlreadyExists, `
			INSERT INTO proposals (environment, number, author, coauthors, pull, title, message, base, sealed_effects, sealed_change, files)
			SELECT id, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11 FROM environments WHERE id = $1 ON CONFLICT (environment, number) DO NOTHING`,
			append([]any{env, number, pg.Clip(heading.Author), pg.Column(heading.Coauthors, pg.Clip), heading.Pull,
				pg.Clean(heading.Title), pg.Clean(heading.Message)}, values...)...)
		releasedb.QueueAnswer(&batch, env, change, releasedb.Answer{Proposal: number})
		webhookdb.QueueProposalWaiting(&batch, env, number)
		pg.Notify(&batch, topic.Proposals(env))
		err = pg.SendOrUndo(ctx, db, "saving the proposal", &batch)
		if !errors.Is(err, errors.AlreadyExists) {
			return number, err
		}
	}
}

// Revise replaces the change of an open proposal with one that was planned again. Unless that does the
// same, the proposal gets a new revision, for which no earlier approval counts. It is state.ErrStale if the
// proposal has been closed or revised since it was read.
func Revise(ctx context.Context, db *state.DB, env state.EnvironmentID, p Summary, change releasedb.Change, same bool) error {
	values, err := contents(db, env, p.Number, change)
	if err != nil {
		return err
	}
	var batch pgx.Batch
	state.QueueLock(&batch, env)
	pg.Need(&batch, errkind.Errorf(state.ErrStale, "proposal %d was closed or planned again meanwhile; look at it again", p.Number), `
		UPDATE proposals SET revision = revision + (NOT $4)::int, base = $5, sealed_effects = $6, sealed_change = $7, files = $8
		WHERE environment = $1 AND number = $2 AND revision = $3 AND status = 'open'`,
		append([]any{env, p.Number, p.Revision, same}, values...)...)
	pg.Notify(&batch, topic.Proposals(env))
	if !same {
		webhookdb.QueueProposalWaiting(&batch, env, p.Number)
	}
	return pg.SendOrUndo(ctx, db, "saving the proposal's new plan", &batch)
}

// Reject closes an open proposal, whatever its revision. Any other is state.ErrStale.
func Reject(ctx context.Context, db *state.DB, env state.EnvironmentID, review state.Review) error {
	var batch pgx.Batch
	state.QueueLock(&batch, env)
	pg.Need(&batch, errkind.Errorf(state.ErrStale, "proposal %d is no longer open", review.Proposal), `
		UPDATE proposals SET status = $3, sealed_change = NULL, files = NULL WHERE environment = $1 AND number = $2 AND status = 'open'`,
		env, review.Proposal, model.ProposalRejected)
	state.QueueReview(&batch, env, review, false)
	return pg.SendOrUndo(ctx, db, "rejecting the proposal", &batch)
}

func errNoProposal(number int) error {
	return errkind.Errorf(errors.NotFound, "there is no proposal %d; `reeve proposal list --all` shows them", number)
}

// Get returns a proposal, or errors.NotFound.
func Get(ctx context.Context, db *state.DB, env state.EnvironmentID, number int) (Proposal, error) {
	scan := func(row pgx.CollectableRow) (p Proposal, err error) {
		var effects, change []byte
		if err := row.Scan(append(p.fields(), &effects, &change, &p.Reviews)...); err != nil {
			return p, err
		}
		if p.Change, err = pg.UnsealOptional[releasedb.Change](db, change, place(env, number, "change")); err != nil {
			return p, err
		}
		p.Change.Effects, err = pg.UnsealValue[*releasedb.Effects](db, effects, place(env, number, "effects"))
		return p, err
	}
	return pg.One(ctx, db, "reading the proposal", errNoProposal(number), scan, `
		SELECT `+summaryColumns+`, sealed_effects, sealed_change,
			(SELECT json_agg(r ORDER BY r.created) FROM reviews r WHERE r.environment = $1 AND r.proposal = $2)
		FROM proposals p WHERE environment = $1 AND number = $2`, env, number)
}

func scanSummary(row pgx.CollectableRow) (s Summary, err error) {
	err = row.Scan(s.fields()...)
	return s, err
}

// GetSummary returns a proposal's summary, or errors.NotFound.
func GetSummary(ctx context.Context, db *state.DB, env state.EnvironmentID, number int) (Summary, error) {
	return pg.One(ctx, db, "reading the proposal", errNoProposal(number), scanSummary,
		`SELECT `+summaryColumns+` FROM proposals p WHERE environment = $1 AND number = $2`, env, number)
}

// OfPull returns the number of a pull request's open proposal, or 0.
func OfPull(ctx context.Context, db *state.DB, env state.EnvironmentID, pull int) (int, error) {
	return pg.One(ctx, db, "looking for the pull request's proposal", nil, pgx.RowTo[int], `
		SELECT coalesce(max(number), 0) FROM proposals WHERE environment = $1 AND pull = $2 AND status = 'open'`, env, pull)
}

// Query asks for one page of proposals.
type Query struct {
	Status model.ProposalStatus // empty for any
	After  int                  // the last number of the page before, or 0
	Limit  int
}

// List lists proposals, newest first.
func List(ctx context.Context, db *state.DB, env state.EnvironmentID, q Query) ([]Summary, error) {
	return pg.List(ctx, db, "listing proposals", scanSummary, `
		SELECT `+summaryColumns+` FROM proposals p WHERE environment = $1 AND $2 IN ('', status) AND ($3::bigint = 0 OR number < $3)
		ORDER BY number DESC LIMIT $4`, env, pg.Clean(q.Status), q.After, q.Limit)
}

// Open returns the open proposals of some environments, oldest first.
func Open(ctx context.Context, db *state.DB, environments []state.EnvironmentID) (map[state.EnvironmentID][]Summary, error) {
	open := map[state.EnvironmentID][]Summary{}
	scan := func(row pgx.CollectableRow) (s Summary, err error) {
		var env state.EnvironmentID
		err = row.Scan(append(s.fields(), &env)...)
		open[env] = append(open[env], s)
		return s, err
	}
	_, err := pg.List(ctx, db, "listing proposals", scan, `
		SELECT `+summaryColumns+`, environment FROM proposals p WHERE environment = ANY ($1) AND status = 'open' ORDER BY number`, environments)
	return open, err
}
