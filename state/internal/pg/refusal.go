package pg

import (
	"context"
	"sync"
	"time"

	"github.com/juju/errors"
)

// The reasons for which a server that answers takes no writes. They name nothing of the
// installation, so anybody may be shown them.
const (
	ErrDiskFull = errors.ConstError("the database takes no writes: its disk is full")
	ErrReadOnly = errors.ConstError("the database takes no writes: it is read-only")
)

// trialInterval is the least time between two trial writes.
const trialInterval = time.Second

// refusal remembers that the server has refused a write. Only a successful
// trial write clears it. An ordinary write that succeeds proves nothing,
// since a full disk still has room within its pages.
type refusal struct {
	mu    sync.Mutex
	cause error // nil, ErrDiskFull or ErrReadOnly
	tried time.Time
}

// The SQLSTATEs with which a server refuses every write.
const diskFull, readOnlyTransaction = "53100", "25006"

var refusalCauses = map[string]error{diskFull: ErrDiskFull, readOnlyTransaction: ErrReadOnly}

func (r *refusal) note(err error) {
	if cause := refusalCauses[ErrorCode(err)]; cause != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.cause = cause
	}
}

// WriteRefusal returns ErrDiskFull or ErrReadOnly if the server has refused a write for that
// reason and still does. It makes no query unless the server has.
func (db *Conn) WriteRefusal(ctx context.Context) error {
	r := &db.refusal
	r.mu.Lock()
	cause := r.cause
	due := cause != nil && time.Since(r.tried) >= trialInterval
	if due {
		r.tried = time.Now()
	}
	r.mu.Unlock()
	if !due || CallFor(ctx, db, PingTimeout, "trying a write", db.tryWrite) != nil {
		return cause
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cause = nil
	return nil
}

// tryWrite takes about a megabyte of new space, and gives it back.
func (db *Conn) tryWrite(ctx context.Context) error {
	tx, err := db.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback(ctx) }() // a connection that cannot roll back is closed
	_, err = tx.Exec(ctx, `CREATE UNLOGGED TABLE trial_write AS SELECT repeat('x', 1000) FROM generate_series(1, 1000)`)
	return err
}
