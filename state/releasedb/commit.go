package releasedb

import (
	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Commit is the git commit that a release was made from. Its tags are a storage format.
type Commit struct {
	ID     string `json:"id"`
	Author string `json:"author"` // as the commit names them: NAME <EMAIL>
}

// queueCommit queues the note of a new release's commit, if it has one.
func queueCommit(batch *pgx.Batch, env state.EnvironmentID, number int, c Change) {
	if c.Commit.ID != "" {
		batch.Queue(`UPDATE releases SET commit_id = $3, commit_author = $4 WHERE environment = $1 AND number = $2`,
			env, number, c.Commit.ID, pg.Clean(c.Commit.Author))
	}
	QueueAnswer(batch, env, c, Answer{Release: number})
}

// Answer is what a commit of an environment's source became. Both numbers are 0 if it changed nothing.
type Answer struct {
	Proposal, Release int
	// Authors stays with the source, for its next proposal.
	Authors []string
}

// QueueAnswer queues the note that the source's commit has been answered, if a change has a SourceTurn. The
// batch then fails with state.ErrStale unless that turn is still the source's, and must be rolled back. So a
// commit is answered once, whichever controller dies. It is for the packages beside this one.
func QueueAnswer(batch *pgx.Batch, env state.EnvironmentID, c Change, a Answer) {
	if c.SourceTurn == "" {
		return
	}
	pg.Need(batch, errkind.Errorf(state.ErrStale, "the source was changed meanwhile"), `
		UPDATE sources SET turn = DEFAULT, due = false, commit_id = $3, commit_author = $4, proposal = $5, release = $6,
			authors = coalesce($7::text[], '{}'), checked = now(), error = '', failing_since = NULL
		WHERE environment = $1 AND turn = $2`,
		env, c.SourceTurn, c.Commit.ID, pg.Clean(c.Commit.Author), a.Proposal, a.Release, a.Authors)
	pg.Notify(batch, topic.SourceStatus(env))
}
