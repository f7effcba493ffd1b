// Package pg is the plumbing that package state and the packages below it share: the
// connections to PostgreSQL, deadlines and kinds of error, batches, and the sealing of rows.
//
// Its functions take a DB, which in practice is a *state.DB. They are functions and not
// methods so that code outside state, which cannot import this package, has no way to run SQL.
package pg

import (
	"reflect"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// DB is a Conn, or a type that embeds one.
type DB interface{ conn() *Conn }

// Conn is one process's access to a database. It is safe for concurrent use.
type Conn struct {
	pool    *pgxpool.Pool
	timeout time.Duration
	process string
	keys    Keyring
	refusal refusal
	perDB   sync.Map // see PerDB
}

// NewConn returns a Conn that can seal nothing until its Keys have been read.
func NewConn(pool *pgxpool.Pool, timeout time.Duration, process, keyFile string) *Conn {
	return &Conn{pool: pool, timeout: timeout, process: process, keys: Keyring{File: keyFile}}
}

func (db *Conn) conn() *Conn { return db }

// Pool returns the connections. Use them only within Call or one of its variants, which set a deadline.
func Pool(db DB) *pgxpool.Pool { return db.conn().pool }

// Timeout returns the deadline of an ordinary call.
func Timeout(db DB) time.Duration { return db.conn().timeout }

// Process returns the random id of this process, as the table controllers has it.
func Process(db DB) string { return db.conn().process }

// Keys returns this process's copy of the data keys.
func Keys(db DB) *Keyring { return &db.conn().keys }

// PerDB returns the one T that a Conn has, which starts as the zero value. A package keeps
// a cache there, under a type of its own, so that the cache lives as long as the database is open.
func PerDB[T any](db DB) *T {
	key, all := reflect.TypeFor[T](), &db.conn().perDB
	value, ok := all.Load(key)
	if !ok {
		value, _ = all.LoadOrStore(key, new(T))
	}
	return value.(*T)
}
