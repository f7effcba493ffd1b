package state

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state/internal/pg"
)

// Keys describes a controller's key file.
type Keys struct {
	File  string
	IDs   []string // oldest first
	InUse string   // of the key that opens the database; empty if none does
}

// Keys reads the key file as it is now.
func (db *DB) Keys(ctx context.Context) (Keys, error) {
	wrapped, err := pg.One(ctx, db, "reading the keyring", nil, pgx.RowTo[[]byte], `SELECT data_key FROM keyring`)
	if err != nil {
		return Keys{}, err
	}
	ring, err := seal.LoadKeyFile(pg.Keys(db).File)
	if err != nil {
		return Keys{}, err
	}
	keys := Keys{File: pg.Keys(db).File, IDs: ring.IDs()}
	for _, key := range ring {
		if _, err := key.Unwrap(wrapped); err == nil {
			keys.InUse = key.ID()
		}
	}
	return keys, nil
}

// RotateKey gives the database a new data key, wrapped under the master key with an id or, given
// none, under one that it adds to the key file. That is ErrInUse while other controllers hold
// leases, since their files would lack it. When it returns, no earlier key opens any row.
//
// It takes three steps, and after a crash between any two the key file opens everything:
//
//  1. It announces the new data key, and waits until every live controller can open what that
//     seals. If one lacks the master key, it gives up with ErrInUse, and nothing has changed.
//  2. One statement makes that the key which seals, and puts the earlier ones under it.
//  3. Once every live controller seals with it, it reseals the rows. FinishRotation completes this.
func (db *DB) RotateKey(ctx context.Context, id string) (Keys, error) {
	pg.Keys(db).Rotating.Lock()
	defer pg.Keys(db).Rotating.Unlock()
	if id == "" {
		var err error
		if id, err = db.addKey(ctx); err != nil {
			return Keys{}, err
		}
	}
	ring, err := seal.LoadKeyFile(pg.Keys(db).File)
	if err != nil {
		return Keys{}, err
	}
	master := ring.Find(id)
	if master == nil {
		return Keys{}, errkind.Errorf(errors.NotFound, "the controller's key file %s has no key with that id, only %s",
			pg.Keys(db).File, strings.Join(ring.IDs(), ", "))
	}
	held, err := db.announceKey(ctx, master)
	if err == nil {
		held, err = db.switchKey(ctx, held)
	}
	if err != nil {
		return Keys{}, err
	}
	if err = db.awaitControllers(ctx, held); err == nil {
		err = db.reseal(ctx, held)
	}
	return Keys{File: pg.Keys(db).File, IDs: ring.IDs(), InUse: id},
		errors.Annotatef(err, "the database is under the key %s, and the controllers will reseal its older rows later", id)
}

var errRotatedMeanwhile = errkind.Errorf(ErrInUse, "another key rotation came in between; see `reeve key show`")

// changeKeys runs a statement that changes the keyring if it still stands at the generation $1.
// It returns the keys as that left them.
func (db *DB) changeKeys(ctx context.Context, generation int64, assignments string, args ...any) (held *pg.HeldKeys, err error) {
	const doing = "rotating the key"
	changed, err := pg.Exec(ctx, db, doing, `UPDATE keyring SET generation = generation + 1, `+assignments+` WHERE generation = $1`,
		append([]any{generation}, args...)...)
	if err != nil {
		return nil, err
	}
	err = pg.Call(ctx, db, doing, func(ctx context.Context) (err error) {
		held, err = pg.Keys(db).Read(ctx, db.membership.pool) // on the lease's connection, since a renewal waits for this read
		return err
	})
	if err == nil && (changed == 0 || held.Row.Generation != generation+1) {
		err = errRotatedMeanwhile
	}
	return held, err
}

func (db *DB) announceKey(ctx context.Context, master *seal.Key) (*pg.HeldKeys, error) {
	next, err := seal.NewKey()
	if err != nil {
		return nil, err
	}
	generation, err := pg.One(ctx, db, "reading the keyring", nil, pgx.RowTo[int64], `SELECT generation FROM keyring`)
	if err != nil {
		return nil, err
	}
	held, err := db.changeKeys(ctx, generation, `next_key = $2`, master.Wrap(next))
	if err != nil {
		return nil, err
	}
	if held.LacksNext() {
		return nil, errkind.Errorf(ErrInUse, "the key file %s changed during the rotation, so nothing was changed", pg.Keys(db).File)
	}
	if err := db.awaitControllers(ctx, held); err != nil {
		_, _ = db.changeKeys(ctx, held.Row.Generation, `next_key = NULL`) // if this fails, the announced key stays unused, which is harmless
		return nil, errors.Annotate(err, "nothing was changed")
	}
	return held, nil
}

func (db *DB) switchKey(ctx context.Context, held *pg.HeldKeys) (*pg.HeldKeys, error) {
	ca, err := db.ca.Marshal()
	if err != nil {
		return nil, err
	}
	return db.changeKeys(ctx, held.Row.Generation, `data_key = next_key, next_key = NULL, data_keys = $2, ca = $3, rotated = now()`,
		held.Stored.Sealing(held.Next).Export(), held.Next.Seal(ca, caPlace))
}

// awaitControllers returns once every other live controller has read a generation of the keys.
// Each does so when it renews its lease, and one that does not renew is soon no longer live.
func (db *DB) awaitControllers(ctx context.Context, held *pg.HeldKeys) error {
	type controller struct {
		Name    string
		HasRead bool
	}
	return poll(ctx, func() (bool, error) {
		behind, err := pg.List(ctx, db, "asking the controllers for their keys", pgx.RowToStructByPos[controller], `
			SELECT format('%s on %s', id, hostname), keyring >= $1 FROM controllers
			WHERE expires > now() AND process <> $2 AND (keyring < $1 OR keyring = $1 AND lacks_key) ORDER BY id`,
			held.Row.Generation, pg.Process(db))
		for _, c := range behind {
			if c.HasRead {
				return false, errkind.Errorf(ErrInUse, "the key file of the controller %s lacks the new key; put the file in place there", c.Name)
			}
		}
		return len(behind) == 0, err
	})
}

func (db *DB) addKey(ctx context.Context) (string, error) {
	const advice = "add a key with `reeve key add FILE`, put that file in place for every controller, and run `reeve key rotate ID`"
	controllers, err := pg.One(ctx, db, "counting controllers", nil, pgx.RowTo[int], `SELECT count(*) FROM controllers WHERE expires > now()`)
	if err != nil {
		return "", err
	}
	if controllers > 1 {
		return "", errkind.Errorf(ErrInUse, "%d controllers share this database, and each needs the new key first; %s", controllers, advice)
	}
	key, err := seal.AddKey(pg.Keys(db).File)
	if err != nil {
		return "", errkind.Errorf(ErrInUse, "%v; %s", err, advice)
	}
	return key.ID(), nil
}
