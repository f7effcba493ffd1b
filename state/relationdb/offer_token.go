package relationdb

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/auth/pass"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// MacaroonKey returns the root key of the macaroons of every controller on this database.
func MacaroonKey(db *state.DB) []byte { return pg.Keys(db).First().Hash("macaroon root key", nil) }

// OfferToken returns the token with which an environment reaches the offer of a name. That is a
// token which it has accepted or, for an offer in this database that is granted to it, a new
// one without addresses. If there is neither, it is errors.NotFound.
func OfferToken(ctx context.Context, db *state.DB, env state.EnvironmentID, offer string) (auth.Token, error) {
	offer = pg.Clean(offer)
	owner, name, _ := strings.Cut(offer, ".")
	var accepted [][]byte
	var granted []pass.Pass
	var batch pgx.Batch
	pg.Collect(&batch, &accepted, pgx.RowTo[[]byte], `SELECT sealed FROM accepted_offers WHERE environment = $1 AND name = $2`, env, offer)
	pg.Collect(&batch, &granted, scanPass, `
		SELECT `+passColumns+` FROM offer_grants g JOIN environments e ON e.id = g.environment
		WHERE g.grantee = $1 AND e.name = $2 AND g.offer = $3`, env, owner, name)
	switch err := pg.Send(ctx, db, "looking for the offer "+offer, &batch); {
	case err != nil:
		return auth.Token{}, err
	case len(accepted) > 0:
		return unsealToken(db, accepted[0], "accepted_offers", env, offer)
	case len(granted) > 0:
		macaroon, err := granted[0].Mint(MacaroonKey(db))
		return auth.Token{Kind: auth.KindOffer, Secret: macaroon, Fingerprint: db.CA().Fingerprint()}, err
	}
	return auth.Token{}, errkind.Errorf(errors.NotFound, "no offer %s is granted or accepted", offer)
}

const passColumns = `g.id AS grant, g.generation, e.name || '.' || g.offer AS offer, g.consumer`

var scanPass = pgx.RowToStructByNameLax[pass.Pass]

// AcceptOffer makes an offer's token known to an environment under a name, in place of any other.
func AcceptOffer(ctx context.Context, db *state.DB, env state.EnvironmentID, name string, token auth.Token) error {
	var batch pgx.Batch
	batch.Queue(`
		INSERT INTO accepted_offers (environment, name, sealed) VALUES ($1, $2, $3)
		ON CONFLICT (environment, name) DO UPDATE SET sealed = excluded.sealed`,
		env, name, pg.Seal(db, []byte(token.String()), pg.Place("accepted_offers", env, name)))
	pg.Notify(&batch, topic.OfferTokens(env))
	return pg.Send(ctx, db, "accepting the offer", &batch)
}

// ReaddressOffer gives an accepted token other addresses, unless another token has taken its place.
func ReaddressOffer(ctx context.Context, db *state.DB, env state.EnvironmentID, name string, token auth.Token, addresses []string) error {
	const doing = "saving the offer's addresses"
	sealed, err := pg.List(ctx, db, doing, pgx.RowTo[[]byte], `SELECT sealed FROM accepted_offers WHERE environment = $1 AND name = $2`, env, name)
	if err != nil || len(sealed) == 0 {
		return err
	}
	if held, err := unsealToken(db, sealed[0], "accepted_offers", env, name); err != nil || held.String() != token.String() {
		return err
	}
	token.Addresses = addresses
	_, err = pg.Exec(ctx, db, doing, `
		WITH changed AS (UPDATE accepted_offers SET sealed = $4 WHERE environment = $1 AND name = $2 AND sealed = $3 RETURNING 1)
		SELECT pg_notify('reeve', $5) FROM changed`,
		env, name, sealed[0], pg.Seal(db, []byte(token.String()), pg.Place("accepted_offers", env, name)), topic.OfferTokens(env))
	return err
}

// ForgetOffer drops the token that was accepted under a name, and reports whether there was one.
func ForgetOffer(ctx context.Context, db *state.DB, env state.EnvironmentID, name string) (bool, error) {
	rows, err := pg.Exec(ctx, db, "forgetting the offer", `
		WITH forgotten AS (DELETE FROM accepted_offers WHERE environment = $1 AND name = $2 RETURNING 1)
		SELECT pg_notify('reeve', $3) FROM forgotten`, env, pg.Clean(name), topic.OfferTokens(env))
	return rows > 0, err
}
