// Package sourcedb stores the branch of a git repository that an environment follows, and the
// variables that go with its commits.
//
// A commit is answered with a proposal, a release or nothing. That is noted in the same transaction as the
// proposal or the release; see releasedb.QueueAnswer.
package sourcedb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
	"github.com/reeve/reeve/state/releasedb"
)

// Settings says what an environment follows, and how. It holds no secret. Its tags are a storage format.
type Settings struct {
	URL      string        `json:"url"`
	Branch   string        `json:"branch"`
	Dir      string        `json:"dir"`                 // the root module's folder, from the repository's top
	VarFiles []string      `json:"var_files,omitempty"` // from Dir
	Auto     bool          `json:"auto,omitempty"`
	Forge    string        `json:"forge,omitempty"` // github, gitlab or gitea; empty for none
	Interval time.Duration `json:"interval"`        // between two looks at the branch
}

// Secrets is what a source keeps sealed. Its tags are a storage format.
type Secrets struct {
	Token         string `json:"token,omitempty"` // for the repository
	WebhookSecret string `json:"webhook_secret"`
}

// Summary is all of a source that may be shown.
type Summary struct {
	Environment state.EnvironmentID
	Settings
	// Commit is the last one that was answered, and Answer says with what. Its Authors have changed the
	// source or a variable, and no proposal or release has that change yet.
	Commit releasedb.Commit
	releasedb.Answer
	// Due says that the source or a variable has changed since that answer.
	Due     bool
	Checked time.Time // when the branch was last looked at; zero before the first time
	// Error says why the branch's newest commit has no answer. It is empty, and FailingSince is zero, if it has one.
	Error        string
	FailingSince time.Time
	// ForgeError says why the last look at its pull requests failed, if it did.
	ForgeError string
}

// Source is a whole source, secrets included.
type Source struct {
	Summary
	Secrets
	// Turn is for releasedb.Change.SourceTurn.
	Turn string
}

const summaryColumns = `environment, settings, commit_id, commit_author, proposal, release, authors, due, checked, error, failing_since, forge_error`

// scan reads summaryColumns, and then any others.
func (s *Summary) scan(row pgx.Row, others ...any) error {
	var checked, failingSince pgtype.Timestamptz
	err := row.Scan(append([]any{
		&s.Environment, &s.Settings, &s.Commit.ID, &s.Commit.Author, &s.Proposal, &s.Release, &s.Authors, &s.Due, &checked, &s.Error, &failingSince,
		&s.ForgeError,
	}, others...)...)
	s.Checked, s.FailingSince = checked.Time, failingSince.Time
	return err
}

func secretsPlace(env state.EnvironmentID) seal.Place { return pg.Place("sources", env, "") }

var errNoSource = errkind.Errorf(errors.NotFound, "the environment has no source; `reeve source set` gives it one")

// Get returns an environment's source, or errors.NotFound.
func Get(ctx context.Context, db *state.DB, env state.EnvironmentID) (Source, error) {
	return pg.One(ctx, db, "reading the source", errNoSource, func(row pgx.CollectableRow) (s Source, err error) {
		var sealed []byte
		if err := s.scan(row, &s.Turn, &sealed); err != nil {
			return s, err
		}
		s.Secrets, err = pg.UnsealValue[Secrets](db, sealed, secretsPlace(env))
		return s, err
	}, `SELECT `+summaryColumns+`, turn::text, sealed FROM sources WHERE environment = $1`, env)
}

// Summaries returns the sources of those environments that have one.
func Summaries(ctx context.Context, db *state.DB, environments []state.EnvironmentID) (map[state.EnvironmentID]*Summary, error) {
	return pg.MapByKey(ctx, db, "reading the sources", func(row pgx.CollectableRow) (state.EnvironmentID, *Summary, error) {
		s := new(Summary)
		err := s.scan(row)
		return s.Environment, s, err
	}, `SELECT `+summaryColumns+` FROM sources WHERE environment = ANY ($1)`, environments)
}

// Set gives an environment a source in a user's name, in place of any other.
func Set(ctx context.Context, db *state.DB, env state.EnvironmentID, author string, settings Settings, secrets Secrets) error {
	sealed, err := pg.SealJSON(db, secrets, secretsPlace(env))
	if err != nil {
		return err
	}
	var batch pgx.Batch
	state.QueueLock(&batch, env)
	pg.Need(&batch, state.ErrEnvironmentGone, `
		INSERT INTO sources (environment, settings, sealed, authors)
		SELECT id, $2, $3, ARRAY(SELECT DISTINCT author FROM variables WHERE environment = $1) FROM environments WHERE id = $1
		ON CONFLICT (environment) DO UPDATE SET settings = $2, sealed = $3, checked = NULL, error = '', failing_since = NULL, forge_error = ''`,
		env, settings, sealed)
	queueChanged(&batch, env, author)
	return pg.Send(ctx, db, "saving the source", &batch)
}

// queueChanged queues the note that a user has changed what the source's commits would declare.
func queueChanged(batch *pgx.Batch, env state.EnvironmentID, author string) {
	batch.Queue(`UPDATE sources SET turn = DEFAULT, due = true, authors = array_append(array_remove(authors, $2), $2) WHERE environment = $1`, env, author)
	pg.Notify(batch, topic.Source(env))
}

// Remove takes an environment's source away. Its variables, proposals and releases stay.
func Remove(ctx context.Context, db *state.DB, env state.EnvironmentID) error {
	var batch pgx.Batch
	state.QueueLock(&batch, env)
	pg.Need(&batch, errNoSource, `DELETE FROM sources WHERE environment = $1`, env)
	pg.Notify(&batch, topic.Source(env))
	return pg.Send(ctx, db, "removing the source", &batch)
}

// Pass answers a commit that needs no new proposal or release. It is state.ErrStale if the source has changed since it was read.
func Pass(ctx context.Context, db *state.DB, s Source, commit releasedb.Commit, answer releasedb.Answer) error {
	var batch pgx.Batch
	state.QueueLock(&batch, s.Environment)
	releasedb.QueueAnswer(&batch, s.Environment, releasedb.Change{Commit: commit, SourceTurn: s.Turn}, answer)
	return pg.Send(ctx, db, "noting the commit", &batch)
}

// Checked records a look at the branch, and why it failed if it did. It does nothing if the source has
// changed, or a commit was answered, since s was read.
func Checked(ctx context.Context, db *state.DB, s Source, failure string) error {
	var batch pgx.Batch
	batch.Queue(`
		UPDATE sources SET checked = now(), error = $3, failing_since = CASE WHEN $3 <> '' THEN coalesce(failing_since, now()) END
		WHERE environment = $1 AND turn = $2`, s.Environment, s.Turn, pg.Clean(failure))
	if failure != s.Error {
		pg.Notify(&batch, topic.SourceStatus(s.Environment))
	}
	return pg.Send(ctx, db, "noting how the source stands", &batch)
}

// UsersCalled returns the users who have one of some names, whatever its case.
func UsersCalled(ctx context.Context, db *state.DB, names []string) ([]string, error) {
	return pg.List(ctx, db, "looking for a commit's authors", pgx.RowTo[string], `
		SELECT name FROM users WHERE lower(name) IN (SELECT lower(given COLLATE "C") FROM unnest($1::text[]) given) ORDER BY name`,
		pg.Column(names, pg.Clean))
}

// Watch fires when the source or a variable is set or removed, and on Wake.
func Watch(db *state.DB, env state.EnvironmentID) *state.Watcher { return db.Watch(topic.Source(env)) }

// Wake has the environment's controller look at the source now.
func Wake(ctx context.Context, db *state.DB, env state.EnvironmentID) error {
	var batch pgx.Batch
	pg.Notify(&batch, topic.Source(env))
	return pg.Send(ctx, db, "waking the source's worker", &batch)
}
