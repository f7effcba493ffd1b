package state

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/freeze"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// An environment's rules say what a change needs beyond its author's role. This file is the one place that
// enforces them. Every write that changes what an environment should be begins with QueueRules, in its own
// transaction and under the lock on the environment's row. So a use case cannot forget a rule, and a rule
// cannot change between its check and the write.

// Act is a kind of write to which an environment's rules apply.
type Act int

// The acts.
const (
	ActRelease  Act = iota + 1
	ActRequest      // one for which model.Request.IsChange holds
	ActSettings     // any setting, since most of them bear on what is destroyed or on who may decide that
	ActDiscard      // the environment is removed, or restored over, and its rules go with it
)

// Clearance is what a write brings along to meet the rules. The zero Clearance meets those of an
// environment that has none.
type Clearance struct {
	// Review is the last approval of the proposal that the write applies. It is recorded with
	// the write, so a proposal is never left approved and unapplied, and never applied twice.
	Review *Review
	// PolicyURL is that of the policy which has allowed the change.
	PolicyURL string
}

// Review is one person's answer to one revision of a proposal.
type Review struct {
	Proposal, Revision int
	Reviewer, Comment  string
	// Merge says that this is no person's answer, but the merge of the proposal's pull request. Only that
	// applies such a proposal, and it counts as no approval.
	Merge bool
}

// ErrTooFewApprovals is the kind of a refusal that only other operators' approvals, or a merge, can end.
const ErrTooFewApprovals = errors.ConstError("the proposal needs more approvals")

// rules is an environment's rules, with the proposal that a write applies, as they stood at one moment.
type rules struct {
	environment string
	settings    model.Settings
	freezes     []freeze.Freeze
	now         time.Time // by the database's clock

	// These are of the proposal, if there is one.
	status    model.ProposalStatus
	revision  int
	author    string
	coauthors []string
	approvers []string
	pull      int
}

// check returns why a write is refused, or nil.
func (r rules) check(act Act, c Clearance) error {
	return cmp.Or(r.checkFreezes(act), r.checkApprovals(act, c.Review), r.checkPolicy(act, c.PolicyURL))
}

// checkFreezes leaves settings alone, since no setting lifts a freeze.
func (r rules) checkFreezes(act Act) error {
	if act == ActSettings {
		return nil
	}
	for _, f := range r.freezes {
		window, err := f.Window(r.now)
		if err != nil {
			return err
		} else if !window.IsOpen(r.now) {
			continue
		}
		text := fmt.Sprintf("until an admin lifts freeze %d, which %s added", f.ID, f.Author)
		if !window.Until.IsZero() {
			text = "until " + window.Until.UTC().Format("2006-01-02 15:04 MST") + ", or " + text
		}
		if f.Reason != "" {
			text += ": " + f.Reason
		}
		return errkind.Errorf(errors.Forbidden, "the environment %q is frozen %s", r.environment, text)
	}
	return nil
}

func (r rules) checkApprovals(act Act, last *Review) error {
	switch needed := r.settings.Approvals; {
	case last != nil:
		return r.checkApproval(*last)
	case needed > 0 && act == ActDiscard:
		return errkind.Errorf(errors.Forbidden,
			"the environment %q has approvals=%d, which this would discard; first run `reeve env set approvals=0 --propose -e %[1]s`", r.environment, needed)
	case needed > 0:
		return errkind.Errorf(errors.Forbidden,
			"the environment %q has approvals=%d, so other operators must approve this; make it a proposal with --propose, and without --yes", r.environment, needed)
	}
	return nil
}

// checkPolicy leaves settings alone, so that a policy which refuses everything can be replaced.
func (r rules) checkPolicy(act Act, allowedBy string) error {
	if policy := r.settings.PolicyURL; policy != "" && allowedBy != policy && (act == ActRelease || act == ActRequest) {
		return errkind.Errorf(errors.Forbidden, "the environment %q has a policy, which has not judged this", r.environment)
	}
	return nil
}

// checkApproval returns nil if an approval is the last one that its proposal needs.
func (r rules) checkApproval(review Review) error {
	switch {
	case r.status != model.ProposalOpen:
		return errkind.Errorf(ErrStale, "proposal %d is already %s", review.Proposal, r.status)
	case review.Reviewer == r.author && len(r.coauthors) == 0 && r.settings.Approvals > 0:
		return errkind.Errorf(errors.Forbidden, "%s is the author of proposal %d, which other operators must approve", r.author, review.Proposal)
	case review.Revision != r.revision:
		return errkind.Errorf(ErrStale, "nothing was approved, since the approval is for revision %d of proposal %d, and its changes are now "+
			"those of revision %d; see `reeve proposal show %[2]d -e %[4]s`", review.Revision, review.Proposal, r.revision, r.environment)
	}
	approvers := r.approvers
	if !review.Merge && !slices.Contains(approvers, review.Reviewer) {
		approvers = append(approvers, review.Reviewer)
	}
	switch needed := ApprovalsNeeded(r.settings, append(r.coauthors, r.author), approvers); {
	case r.pull != 0 && !review.Merge:
		return errors.WithType(errkind.Errorf(errors.Forbidden, "proposal %d waits for the merge of pull request %d", review.Proposal, r.pull), ErrTooFewApprovals)
	case len(approvers) < needed && (!review.Merge || r.settings.Approvals > 0):
		return errors.WithType(errkind.Errorf(errors.Forbidden, "proposal %d has %d of %d approvals", review.Proposal, len(approvers), needed), ErrTooFewApprovals)
	}
	return nil
}

// ApprovalsNeeded returns how many approvals a proposal takes, given who has approved it. The work of each of
// its authors needs the set number from others. So once an author is among the approvers, it takes one more.
func ApprovalsNeeded(settings model.Settings, authors, approvers []string) int {
	if slices.ContainsFunc(approvers, func(name string) bool { return slices.Contains(authors, name) }) {
		return settings.Approvals + 1
	}
	return max(settings.Approvals, 1)
}

// queueCheck queues a query that fails if the rules refuse a write.
func queueCheck(batch *pgx.Batch, env EnvironmentID, act Act, c Clearance) {
	proposal := 0
	if c.Review != nil {
		proposal = c.Review.Proposal
	}
	queueRead(batch, env, proposal, func(r rules) error { return r.check(act, c) })
}

// queueRead queues a query that reads the rules, and fails if check does. It leaves it to the write to
// find that the environment is gone.
func queueRead(batch *pgx.Batch, env EnvironmentID, proposal int, check func(rules) error) {
	batch.Queue(`
		SELECT e.name, e.settings, `+freezesOf+`, clock_timestamp(),
			coalesce(p.status, ''), coalesce(p.revision, 0), coalesce(p.author, ''), p.coauthors, coalesce(p.pull, 0), `+pg.Approvers+`
		FROM environments e LEFT JOIN proposals p ON p.environment = e.id AND p.number = $2 WHERE e.id = $1`, env, proposal).
		QueryRow(func(row pgx.Row) error {
			var r rules
			var settings map[string]string
			err := row.Scan(&r.environment, &settings, &r.freezes, &r.now, &r.status, &r.revision, &r.author, &r.coauthors, &r.pull, &r.approvers)
			if errors.Is(err, pgx.ErrNoRows) {
				return nil
			} else if err != nil {
				return err
			}
			if r.settings, err = model.ParseSettings(settings); err != nil {
				return err
			}
			return pg.Verbatim(check(r))
		})
}

// CheckRules returns why the rules would refuse a write now, or nil. It guarantees nothing: it
// lets a use case stop before it has asked a question or taken a checkpoint.
func (db *DB) CheckRules(ctx context.Context, env EnvironmentID, act Act, c Clearance) error {
	var batch pgx.Batch
	queueCheck(&batch, env, act, c)
	return pg.Send(ctx, db, "reading the environment's rules", &batch)
}

// QueueLock queues the locking of an environment's row, which puts its writes in one order. It is for the
// packages below this one.
func QueueLock(batch *pgx.Batch, env EnvironmentID) {
	batch.Queue(`SELECT FROM environments WHERE id = $1 FOR NO KEY UPDATE`, env)
}

// QueueRules queues the check of a write against the rules, and the closing of the proposal that it applies.
// It must come before the write, in a transaction that is rolled back if the batch fails. It is for the
// packages below this one.
func QueueRules(batch *pgx.Batch, env EnvironmentID, act Act, c Clearance) {
	QueueLock(batch, env)
	queueCheck(batch, env, act, c)
	if c.Review == nil {
		return
	}
	if !c.Review.Merge {
		QueueReview(batch, env, *c.Review, true)
	}
	batch.Queue(`
		UPDATE proposals SET status = $3, sealed_change = NULL, files = NULL,
			release = CASE WHEN $4 THEN (SELECT last_release + 1 FROM environments WHERE id = $1) ELSE 0 END
		WHERE environment = $1 AND number = $2`, env, c.Review.Proposal, model.ProposalApplied, act == ActRelease)
}

// QueueReview queues the recording of an approval or a rejection. It is for the packages below this one.
func QueueReview(batch *pgx.Batch, env EnvironmentID, r Review, approves bool) {
	batch.Queue(`
		INSERT INTO reviews (environment, proposal, revision, reviewer, approves, comment, by_grant)
		SELECT environment, number, revision, $3, $4, $5, `+pg.GrantedOperator("$3")+` FROM proposals p WHERE environment = $1 AND number = $2
		ON CONFLICT (environment, proposal, revision, reviewer, approves) DO UPDATE
		SET by_grant = excluded.by_grant, comment = coalesce(nullif(excluded.comment, ''), reviews.comment)`,
		env, r.Proposal, pg.Clip(r.Reviewer), approves, pg.Clean(r.Comment))
	pg.Notify(batch, topic.Proposals(env))
}

// Approve records an approval, unless it is the last one that its proposal needs. That one must go into the
// Clearance of the write that applies the proposal.
func (db *DB) Approve(ctx context.Context, env EnvironmentID, review Review) (last bool, err error) {
	err = pg.Transact(ctx, db, pg.Timeout(db), "saving the approval", func(ctx context.Context, tx pgx.Tx) error {
		var check, record pgx.Batch
		QueueLock(&check, env)
		queueRead(&check, env, review.Proposal, func(r rules) error { return r.checkApproval(review) })
		if err := tx.SendBatch(ctx, &check).Close(); !errors.Is(err, ErrTooFewApprovals) {
			last = err == nil
			return err
		}
		QueueReview(&record, env, review, true)
		return tx.SendBatch(ctx, &record).Close()
	})
	return last, err
}
