package state

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/auth/pass"
)

func (env EnvironmentID) invitationsTopic() topic { return env.topic("invitations") }

// MacaroonKey returns the root key of the macaroons of every controller on this database.
func (db *DB) MacaroonKey() []byte { return db.keys.first().Hash("macaroon root key", nil) }

// Invitation returns the token by which an environment reaches the offer of a name: one
// that it accepted, or else one for a grant in this database, which has no addresses.
// With neither it is errors.NotFound.
func (db *DB) Invitation(ctx context.Context, env EnvironmentID, offer string) (auth.Token, error) {
	offer = clean(offer)
	owner, name, _ := strings.Cut(offer, ".")
	var accepted [][]byte
	var granted []pass.Pass
	var batch pgx.Batch
	collect(&batch, &accepted, pgx.RowTo[[]byte], `SELECT sealed FROM accepted_offers WHERE environment = $1 AND name = $2`, env, offer)
	collect(&batch, &granted, scanPass, `
		SELECT `+passColumns+` FROM offer_grants g JOIN environments e ON e.id = g.environment
		WHERE g.grantee = $1 AND e.name = $2 AND g.offer = $3`, env, owner, name)
	switch err := db.send(ctx, "looking for the offer "+offer, &batch); {
	case err != nil:
		return auth.Token{}, err
	case len(accepted) > 0:
		return db.unsealToken(accepted[0], "accepted_offers", env, offer)
	case len(granted) > 0:
		macaroon, err := granted[0].Mint(db.MacaroonKey())
		return auth.Token{Kind: auth.KindOffer, Secret: macaroon, Fingerprint: db.ca.Fingerprint()}, err
	}
	return auth.Token{}, failure(errors.NotFound, "no offer %s is granted or accepted", offer)
}

const passColumns = `g.id, g.generation, e.name || '.' || g.offer, g.consumer`

func scanPass(row pgx.CollectableRow) (p pass.Pass, err error) {
	err = row.Scan(&p.Grant, &p.Generation, &p.Offer, &p.Consumer)
	return p, err
}

// AcceptOffer makes an offer's token known to an environment under a name, in place of any other.
func (db *DB) AcceptOffer(ctx context.Context, env EnvironmentID, name string, token auth.Token) error {
	var batch pgx.Batch
	batch.Queue(`
		INSERT INTO accepted_offers (environment, name, sealed) VALUES ($1, $2, $3)
		ON CONFLICT (environment, name) DO UPDATE SET sealed = excluded.sealed`,
		env, name, db.seal([]byte(token.String()), place("accepted_offers", env, name)))
	notify(&batch, env.invitationsTopic())
	return db.send(ctx, "accepting the offer", &batch)
}

// ReaddressOffer gives an accepted token other addresses, unless another token has taken its place.
func (db *DB) ReaddressOffer(ctx context.Context, env EnvironmentID, name string, token auth.Token, addresses []string) error {
	const doing = "saving the offer's addresses"
	sealed, err := list(ctx, db, doing, pgx.RowTo[[]byte], `SELECT sealed FROM accepted_offers WHERE environment = $1 AND name = $2`, env, name)
	if err != nil || len(sealed) == 0 {
		return err
	}
	if held, err := db.unsealToken(sealed[0], "accepted_offers", env, name); err != nil || held.String() != token.String() {
		return err
	}
	token.Addresses = addresses
	_, err = db.exec(ctx, doing, `
		WITH changed AS (UPDATE accepted_offers SET sealed = $4 WHERE environment = $1 AND name = $2 AND sealed = $3 RETURNING 1)
		SELECT pg_notify('reeve', $5) FROM changed`,
		env, name, sealed[0], db.seal([]byte(token.String()), place("accepted_offers", env, name)), env.invitationsTopic())
	return err
}

// ForgetOffer drops the token that was accepted under a name, and reports whether there was one.
func (db *DB) ForgetOffer(ctx context.Context, env EnvironmentID, name string) (bool, error) {
	rows, err := db.exec(ctx, "forgetting the offer", `
		WITH forgotten AS (DELETE FROM accepted_offers WHERE environment = $1 AND name = $2 RETURNING 1)
		SELECT pg_notify('reeve', $3) FROM forgotten`, env, clean(name), env.invitationsTopic())
	return rows > 0, err
}
