// Package pulldb stores what an environment knows of the open pull requests into its source's branch.
//
// Only the environment's pulls worker writes a row, apart from an operator's Allow. The plan that a merge
// may release is not here, but in a proposal.
package pulldb

import (
	"context"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Status says how far a pull request's newest commit has come.
type Status string

// The statuses.
const (
	Untrusted  Status = "untrusted" // it is not fetched until an operator allows it
	Planning   Status = "planning"
	Unaffected Status = "unaffected" // it changes none of the environment's files or variables
	Failed     Status = "failed"     // it cannot be merged, loaded or planned, or the policy refuses it
	Planned    Status = "planned"
)

// Pull is a pull request.
type Pull struct {
	Number int
	Progress
	// Allowed is the commit that an operator last allowed. Allowances counts how often one did.
	Allowed    string
	Allowances int
	// Shown is the plan that the comment was last known to show while the pull request was open.
	Shown Revision
}

// Revision names one plan of a proposal. Its tags are a storage format.
type Revision struct {
	Proposal int `json:"proposal,omitempty"`
	Revision int `json:"revision,omitempty"`
}

// Progress is the worker's notes on a pull request. It holds no sensitive value. Its tags are a storage format.
type Progress struct {
	Title  string `json:"title"`
	Author string `json:"author"`
	Head   string `json:"head"`
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"` // why it is Untrusted or has Failed
	// Plan and Summary are texts for the comment. Revision names the proposal with that plan, if there is one.
	Plan    string `json:"plan,omitempty"`
	Summary string `json:"summary,omitempty"`
	Revision
	// Inputs is a digest of all that Status was decided from, and Published one of what the forge was last told.
	Inputs    string `json:"inputs"`
	Published string `json:"published,omitempty"`
	// RetryAt is set if the same inputs may give a better plan later. Retries counts how often they did not.
	RetryAt time.Time `json:"retry_at,omitzero"`
	Retries int       `json:"retries,omitempty"`
}

func place(env state.EnvironmentID, number int) seal.Place {
	return pg.Place("pulls", env, strconv.Itoa(number))
}

// List lists an environment's pull requests, newest first.
func List(ctx context.Context, db *state.DB, env state.EnvironmentID) ([]Pull, error) {
	return pg.List(ctx, db, "listing pull requests", func(row pgx.CollectableRow) (p Pull, err error) {
		var sealed []byte
		if err := row.Scan(&p.Number, &p.Allowed, &p.Allowances, &p.Shown, &sealed); err != nil {
			return p, err
		}
		p.Progress, err = pg.UnsealValue[Progress](db, sealed, place(env, p.Number))
		return p, err
	}, `SELECT number, allowed, allowances, shown, sealed FROM pulls WHERE environment = $1 ORDER BY number DESC`, env)
}

// Save stores a pull request's Progress and Shown. It is state.ErrStale once the source is gone, or another
// process has the environment.
func Save(ctx context.Context, db *state.DB, env state.EnvironmentID, p Pull) error {
	sealed, err := pg.SealJSON(db, p.Progress, place(env, p.Number))
	if err != nil {
		return err
	}
	var batch pgx.Batch
	pg.Need(&batch, state.ErrStale, `
		INSERT INTO pulls (environment, number, head, shown, sealed)
		SELECT environment, $2, $3, $4, $5 FROM sources WHERE environment = $1 AND EXISTS (`+pg.StillOwned("$1", "$6")+`)
		ON CONFLICT (environment, number) DO UPDATE SET head = $3, shown = $4, sealed = $5`,
		env, p.Number, pg.Clean(p.Head), p.Shown, sealed, pg.Process(db))
	pg.Notify(&batch, topic.Pulls(env))
	return pg.Send(ctx, db, "saving the pull request", &batch)
}

// Forget deletes a pull request that is no longer open.
func Forget(ctx context.Context, db *state.DB, env state.EnvironmentID, number int) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM pulls WHERE environment = $1 AND number = $2`, env, number)
	pg.Notify(&batch, topic.Pulls(env))
	return pg.Send(ctx, db, "forgetting the pull request", &batch)
}

// Allow lets a pull request's newest commit be planned. Any other commit is state.ErrStale.
func Allow(ctx context.Context, db *state.DB, env state.EnvironmentID, number int, commit string) error {
	var batch pgx.Batch
	pg.Need(&batch, errkind.Errorf(errors.NotFound, "Reeve knows of no open pull request %d; `reeve pull list` shows them", number),
		`SELECT FROM pulls WHERE environment = $1 AND number = $2`, env, number)
	pg.Need(&batch, errkind.Errorf(state.ErrStale, "nothing was allowed, since that is not the whole id of the newest commit of pull request %d; "+
		"`reeve pull list` shows it", number),
		`UPDATE pulls SET allowed = head, allowances = allowances + 1 WHERE environment = $1 AND number = $2 AND head = $3`, env, number, pg.Clean(commit))
	pg.Notify(&batch, topic.Source(env))
	return pg.Send(ctx, db, "allowing the pull request", &batch)
}

// SetForgeError records why the last look at the forge failed, or "" if it did not.
func SetForgeError(ctx context.Context, db *state.DB, env state.EnvironmentID, failure string) error {
	var batch pgx.Batch
	batch.Queue(`UPDATE sources SET forge_error = $2 WHERE environment = $1`, env, pg.Clean(failure))
	pg.Notify(&batch, topic.Pulls(env))
	return pg.Send(ctx, db, "noting how the forge stands", &batch)
}

// Watch fires when a pull request's plan, or what is to be said of it, may have changed.
func Watch(db *state.DB, env state.EnvironmentID) *state.Watcher {
	return db.Watch(topic.Source(env), topic.SourceStatus(env), topic.Proposals(env), topic.Releases(env), topic.Settings)
}
