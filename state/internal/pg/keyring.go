package pg

import (
	"bytes"
	"context"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
)

// Keyring is this process's copy of the database's data keys. Each renewal of the lease
// brings it up to date; see RotateKey.
type Keyring struct {
	File     string
	Rotating sync.Mutex // held throughout a rotation that this process runs
	reading  sync.Mutex // held while the row is read, so that no older one replaces a newer
	Held     atomic.Pointer[HeldKeys]
}

// HeldKeys is one generation of the keys. It never changes.
type HeldKeys struct {
	Row    keyringRow
	Stored seal.Chain // the keys of row, without next
	Next   *seal.Key  // nil if none is announced, or if the key file cannot open it
	Chain  seal.Chain // stored, with next
}

type keyringRow struct {
	DataKey, DataKeys, NextKey []byte
	Generation                 int64
}

// LacksNext reports whether a rotation has announced a key that this process's key file cannot open.
func (h *HeldKeys) LacksNext() bool { return h.Row.NextKey != nil && h.Next == nil }

// Chain returns the keys that seal and open rows now.
func (k *Keyring) Chain() seal.Chain { return k.Held.Load().Chain }

// First returns the key that the database began with. Hashes that must
// stay the same through a rotation are made with it.
func (k *Keyring) First() *seal.Key { return k.Chain().Keys()[0] }

const wrongKeyAdvice = "name the key file that this database was created with, as it has been since the last `reeve key rotate` (--key-file)"

// Unwrap opens a data key. It reads the key file only for one that it does not hold.
func (k *Keyring) Unwrap(wrapped []byte) (*seal.Key, error) {
	switch held := k.Held.Load(); {
	case held == nil:
	case bytes.Equal(wrapped, held.Row.DataKey):
		return held.Stored.Current(), nil
	case bytes.Equal(wrapped, held.Row.NextKey) && held.Next != nil:
		return held.Next, nil
	}
	master, err := seal.LoadKeyFile(k.File)
	if err != nil {
		return nil, Refuse("%v; %s", err, wrongKeyAdvice)
	}
	key, err := master.Unwrap(wrapped)
	if err != nil {
		return nil, Refuse("%s holds the wrong key; %s", k.File, wrongKeyAdvice)
	}
	return key, nil
}

// Querier is a connection or a pool.
type Querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
}

// Read brings the keys up to date. It is ErrRefused if the key file cannot open the database any more.
func (k *Keyring) Read(ctx context.Context, from Querier) (*HeldKeys, error) {
	k.reading.Lock()
	defer k.reading.Unlock()
	for {
		rows, _ := from.Query(ctx, `SELECT data_key, data_keys, next_key, generation FROM keyring`) // rows carries the error
		row, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[keyringRow])
		if err != nil {
			return nil, err
		}
		before := k.Held.Load()
		unchanged := before != nil && before.Row.Generation == row.Generation &&
			bytes.Equal(before.Row.DataKey, row.DataKey) && bytes.Equal(before.Row.NextKey, row.NextKey)
		if unchanged && !before.LacksNext() {
			return before, nil
		}
		held, err := k.open(row)
		if err != nil {
			return nil, err
		}
		all := held.Stored
		if before != nil {
			all = all.Opening(before.Stored.Keys()...)
		}
		if len(all.Keys()) == len(held.Stored.Keys()) {
			k.Held.Store(held)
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

func (k *Keyring) open(row keyringRow) (*HeldKeys, error) {
	current, err := k.Unwrap(row.DataKey)
	if err != nil {
		return nil, err
	}
	held := &HeldKeys{Row: row}
	if held.Stored, err = seal.OpenChain(current, row.DataKeys); err != nil {
		return nil, Refuse("its data keys cannot be read: %v", err)
	}
	held.Chain = held.Stored
	if row.NextKey != nil {
		if next, err := k.Unwrap(row.NextKey); err == nil { // if not, the rotation learns that from lacks_key, and gives up
			held.Next, held.Chain = next, held.Stored.Opening(next)
		}
	}
	return held, nil
}

// ErrRefused is state.ErrRefused.
const ErrRefused = errors.ConstError("the database cannot be used")

// Refuse returns an ErrRefused with a text of its own.
func Refuse(format string, args ...any) error { return errkind.Errorf(ErrRefused, format, args...) }
