package relationdb

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth/pass"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// ErrNoConsumer is an errors.NotFound which says that the offer is there.
const ErrNoConsumer = errors.ConstError("the offer has no such consumer")

// OfferName identifies an offer.
type OfferName struct {
	Environment state.EnvironmentID
	Name        string
}

// changeOffer runs work under the lock on an offer's environment, with the offer's ENV.NAME.
// It is errors.NotFound if there is no such offer.
func changeOffer(ctx context.Context, db *state.DB, offer OfferName, work func(ctx context.Context, tx pgx.Tx, label string) error) error {
	return pg.Transact(ctx, db, pg.Timeout(db), "changing the offer", func(ctx context.Context, tx pgx.Tx) error {
		var label string
		noOffer := errkind.Errorf(errors.NotFound, "the environment has no offer %q; `reeve offer list` shows them all", offer.Name)
		var batch pgx.Batch
		lockExchange(&batch, offer.Environment)
		pg.First(&batch, &label, noOffer, pgx.RowTo[string], `
			SELECT e.name || '.' || o.name FROM offers o JOIN environments e ON e.id = o.environment
			WHERE e.id = $1 AND o.name = $2`, offer.Environment, pg.Clean(offer.Name))
		if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
			return err
		}
		return work(ctx, tx, label)
	})
}

// GrantOffer grants an offer under a consumer's name, or renews a revoked grant. The
// consumer is the environment grantee or, if that is 0, whoever holds a token that is made
// from the returned pass. Tokens that were revoked stay revoked.
func GrantOffer(ctx context.Context, db *state.DB, offer OfferName, consumer string, grantee state.EnvironmentID) (p pass.Pass, err error) {
	err = changeOffer(ctx, db, offer, func(ctx context.Context, tx pgx.Tx, label string) error {
		rows, _ := tx.Query(ctx, `
			WITH g AS (
				INSERT INTO offer_grants AS old (environment, offer, consumer, grantee) VALUES ($1, $2, $3, nullif($4::bigint, 0))
				ON CONFLICT (environment, offer, consumer) DO UPDATE
				SET revoked = false, generation = old.generation + (old.revoked AND old.grantee IS NULL)::int
				WHERE old.grantee IS NOT DISTINCT FROM excluded.grantee RETURNING *
			)
			SELECT `+passColumns+` FROM g JOIN environments e ON e.id = g.environment`, offer.Environment, offer.Name, consumer, grantee)
		if p, err = pgx.CollectOneRow(rows, scanPass); errors.Is(err, pgx.ErrNoRows) {
			holder := "an environment of this controller"
			if grantee != 0 {
				holder = "the holder of a token"
			}
			return errkind.Errorf(errors.AlreadyExists, "among the consumers of %s the name %s stands for %s; `reeve offer remove %[1]s --from %[2]s` frees it",
				label, consumer, holder)
		} else if err != nil {
			return err
		}
		return notifyIn(ctx, tx, topic.Grant(p.Grant), topic.OfferTokens(grantee), topic.RelationStatus(offer.Environment))
	})
	return p, err
}

func notifyIn(ctx context.Context, tx pgx.Tx, topics ...topic.Topic) error {
	var batch pgx.Batch
	pg.Notify(&batch, topics...)
	return tx.SendBatch(ctx, &batch).Close()
}

// GrantChange holds what is to change. The rest stays as it is.
type GrantChange struct{ Revoked, Suspended *bool }

// UpdateGrant changes the grant to a consumer, or is errors.NotFound.
func UpdateGrant(ctx context.Context, db *state.DB, offer OfferName, consumer string, change GrantChange) error {
	return changeOffer(ctx, db, offer, func(ctx context.Context, tx pgx.Tx, label string) error {
		var id string
		err := tx.QueryRow(ctx, `
			UPDATE offer_grants SET revoked = coalesce($4, revoked), suspended = coalesce($5, suspended)
			WHERE environment = $1 AND offer = $2 AND consumer = $3 RETURNING id`,
			offer.Environment, offer.Name, pg.Clean(consumer), change.Revoked, change.Suspended).Scan(&id)
		if errors.Is(err, pgx.ErrNoRows) {
			return errNoConsumer(label, consumer)
		} else if err != nil {
			return err
		}
		return notifyIn(ctx, tx, topic.Grant(id), topic.RelationStatus(offer.Environment))
	})
}

func errNoConsumer(offer, consumer string) error {
	return errors.WithType(errkind.Errorf(errors.NotFound, "%s has no consumer %q; `reeve offer list` shows them all", offer, consumer), ErrNoConsumer)
}

// SuspendOffer stops or resumes the flow to and from all of an offer's consumers. Resuming
// leaves the suspensions of single consumers in place.
func SuspendOffer(ctx context.Context, db *state.DB, offer OfferName, suspended bool) error {
	return changeOffer(ctx, db, offer, func(ctx context.Context, tx pgx.Tx, _ string) error {
		_, err := tx.Exec(ctx, `UPDATE offers SET suspended = $3 WHERE environment = $1 AND name = $2`, offer.Environment, offer.Name, suspended)
		if err != nil {
			return err
		}
		return notifyIn(ctx, tx, topic.Offer(offer.Environment, offer.Name))
	})
}

// EndGrants removes the grant to a consumer, or every grant if that is empty, and returns
// the keys of the relations that this terminates. If there are any it is state.ErrInUse without force.
func EndGrants(ctx context.Context, db *state.DB, offer OfferName, consumer string, force bool, why string) (keys []string, err error) {
	err = changeOffer(ctx, db, offer, func(ctx context.Context, tx pgx.Tx, label string) error {
		var grants int
		err := tx.QueryRow(ctx, `
			SELECT count(*), array_agg(g.consumer || '.' || m.name ORDER BY g.consumer, m.name) FILTER (WHERE m.name IS NOT NULL)
			FROM offer_grants g LEFT JOIN offer_members m ON m.grant_id = g.id
			WHERE g.environment = $1 AND g.offer = $2 AND $3 IN ('', g.consumer)`,
			offer.Environment, offer.Name, pg.Clean(consumer)).Scan(&grants, &keys)
		switch {
		case err != nil:
			return err
		case grants == 0 && consumer != "":
			return errNoConsumer(label, consumer)
		case len(keys) > 0 && !force:
			return errkind.Errorf(state.ErrInUse, "%s still has relations (%d), such as %s; their consumers end them by removing their blocks. "+
				"--force ends them from this side alone, which drops their requests and so destroys what was made for them", label, len(keys), keys[0])
		}
		_, err = tx.Exec(ctx, `SELECT end_grants($1, $2, nullif($3, ''), $4)`, offer.Environment, offer.Name, consumer, pg.Clip(why))
		return err
	})
	return keys, err
}
