package state

import (
	"bytes"
	"context"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/reeve/reeve/internal/security/seal"
)

// keyring is this process's copy of the database's data keys. Each renewal of the lease
// brings it up to date; see RotateKey.
type keyring struct {
	file     string
	rotating sync.Mutex // held throughout a rotation that this process runs
	reading  sync.Mutex // held while the row is read, so that no older one replaces a newer
	held     atomic.Pointer[heldKeys]
}

// heldKeys is one generation of the keys. It never changes.
type heldKeys struct {
	row    keyringRow
	stored seal.Chain // the keys of row, without next
	next   *seal.Key  // nil if none is announced, or if the key file cannot open it
	chain  seal.Chain // stored, with next
}

type keyringRow struct {
	DataKey, DataKeys, NextKey []byte
	Generation                 int64
}

func (h *heldKeys) lacksNext() bool { return h.row.NextKey != nil && h.next == nil }

func (k *keyring) chain() seal.Chain { return k.held.Load().chain }

// first returns the key that the database began with. It names what must keep its name through a rotation.
func (k *keyring) first() *seal.Key { return k.chain().Keys()[0] }

const wrongKeyAdvice = "name the key file that this database was created with, as it has been since the last `reeve key rotate` (--key-file)"

// unwrap opens a data key. It reads the key file only for one that it does not hold.
func (k *keyring) unwrap(wrapped []byte) (*seal.Key, error) {
	switch held := k.held.Load(); {
	case held == nil:
	case bytes.Equal(wrapped, held.row.DataKey):
		return held.stored.Current(), nil
	case bytes.Equal(wrapped, held.row.NextKey) && held.next != nil:
		return held.next, nil
	}
	master, err := seal.LoadKeyFile(k.file)
	if err != nil {
		return nil, refuse("%v; %s", err, wrongKeyAdvice)
	}
	key, err := master.Unwrap(wrapped)
	if err != nil {
		return nil, refuse("%s holds the wrong key; %s", k.file, wrongKeyAdvice)
	}
	return key, nil
}

// querier is a connection or a pool.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
}

// read brings the keys up to date. It is ErrRefused if the key file cannot open the database any more.
func (k *keyring) read(ctx context.Context, from querier) (*heldKeys, error) {
	k.reading.Lock()
	defer k.reading.Unlock()
	for {
		rows, _ := from.Query(ctx, `SELECT data_key, data_keys, next_key, generation FROM keyring`) // rows carries the error
		row, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[keyringRow])
		if err != nil {
			return nil, err
		}
		before := k.held.Load()
		if before != nil && before.row.Generation == row.Generation && bytes.Equal(before.row.DataKey, row.DataKey) &&
			bytes.Equal(before.row.NextKey, row.NextKey) && !before.lacksNext() {
			return before, nil
		}
		held, err := k.open(row)
		if err != nil {
			return nil, err
		}
		all := held.stored
		if before != nil {
			all = all.Opening(before.stored.Keys()...)
		}
		if len(all.Keys()) == len(held.stored.Keys()) {
			k.held.Store(held)
			return held, nil
		}
		// The database went back in time, as after the promotion of a standby that lagged. This
		// process may have written to it under a key that it no longer has, so that key goes back in.
		_, err = from.Exec(ctx, `UPDATE keyring SET data_keys = $1, generation = generation + 1 WHERE generation = $2`, all.Export(), row.Generation)
		if err != nil {
			return nil, err
		}
	}
}

func (k *keyring) open(row keyringRow) (*heldKeys, error) {
	current, err := k.unwrap(row.DataKey)
	if err != nil {
		return nil, err
	}
	held := &heldKeys{row: row}
	if held.stored, err = seal.OpenChain(current, row.DataKeys); err != nil {
		return nil, refuse("its data keys cannot be read: %v", err)
	}
	if held.chain = held.stored; row.NextKey != nil {
		if next, err := k.unwrap(row.NextKey); err == nil { // otherwise the rotation is told, and gives up
			held.next, held.chain = next, held.stored.Opening(next)
		}
	}
	return held, nil
}

// followKeys reads the keys, and records for a rotation that this controller has.
func (db *DB) followKeys(ctx context.Context, conn querier) error {
	held, err := db.keys.read(ctx, conn)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, `UPDATE controllers SET keyring = $1, lacks_key = $2 WHERE process = $3 AND (keyring, lacks_key) <> ($1, $2)`,
		held.row.Generation, held.lacksNext(), db.member.process)
	return err
}
