package state

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/seal"
)

// Keys describes a controller's key file.
type Keys struct {
	File  string
	IDs   []string // oldest first
	InUse string   // of the key that opens the database; empty if none does
}

// Keys reads the key file as it is now.
func (db *DB) Keys(ctx context.Context) (Keys, error) {
	wrapped, err := one(ctx, db, "reading the keyring", nil, pgx.RowTo[[]byte], `SELECT data_key FROM keyring`)
	if err != nil {
		return Keys{}, err
	}
	ring, err := seal.LoadKeyFile(db.keyFile)
	if err != nil {
		return Keys{}, err
	}
	keys := Keys{File: db.keyFile, IDs: ring.IDs()}
	for _, key := range ring {
		if _, err := key.Unwrap(wrapped); err == nil {
			keys.InUse = key.ID()
		}
	}
	return keys, nil
}

// RotateKey wraps the data key under the master key with an id or, given none, under one
// that it adds to the key file. That is ErrInUse while other controllers hold leases,
// since their files would lack it.
//
// The key is on disk before the one row changes, and the file loses no key. So after a
// crash at any point, or a race with another rotation, the file opens the database.
func (db *DB) RotateKey(ctx context.Context, id string) (Keys, error) {
	if id == "" {
		var err error
		if id, err = db.addKey(ctx); err != nil {
			return Keys{}, err
		}
	}
	ring, err := seal.LoadKeyFile(db.keyFile)
	if err != nil {
		return Keys{}, err
	}
	master := ring.Find(id)
	if master == nil {
		return Keys{}, failure(errors.NotFound, "the controller's key file %s has no key with that id, only %s",
			db.keyFile, strings.Join(ring.IDs(), ", "))
	}
	if _, err := db.exec(ctx, "rotating the master key", `UPDATE keyring SET data_key = $1`, master.Wrap(db.key)); err != nil {
		return Keys{}, err
	}
	return Keys{File: db.keyFile, IDs: ring.IDs(), InUse: id}, nil
}

func (db *DB) addKey(ctx context.Context) (string, error) {
	const advice = "add a key with `reeve key add FILE`, put that file in place for every controller, and run `reeve key rotate ID`"
	controllers, err := one(ctx, db, "counting controllers", nil, pgx.RowTo[int], `SELECT count(*) FROM controllers WHERE expires > now()`)
	if err != nil {
		return "", err
	}
	if controllers > 1 {
		return "", failure(ErrInUse, "%d controllers share this database, and each needs the new key first; %s", controllers, advice)
	}
	key, err := seal.AddKey(db.keyFile)
	if err != nil {
		return "", failure(ErrInUse, "%v; %s", err, advice)
	}
	return key.ID(), nil
}
