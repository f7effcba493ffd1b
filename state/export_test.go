package state

import (
	"context"
	"database/sql"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/internal/pg"
)

// The tests of this package and of those below it share one fixture, so they are in package
// state_test. This file gives them the internals that they reach for.

const MigrationsTable, LateWrites = migrationsTable, lateWrites

var (
	OwnTables    = ownTables
	ToClaim      = toClaim
	CheckVersion = checkVersion
	NewMigrator  = newMigrator
	AnnounceKey  = (*DB).announceKey
	SwitchKey    = (*DB).switchKey
)

func (db *DB) ForgetRenewal()            { db.membership.renewed = false }
func (db *DB) SetLastServer(name string) { db.membership.server = name }
func (db *DB) WatchedTopics() int        { return len(db.watchers.byTopic) }

// HasLost asks about several marks in one query.
func (db *DB) HasLost(ctx context.Context, environments []EnvironmentID, marks []model.Mark) (lost []bool, err error) {
	var seen []seenMark
	for i, mark := range marks {
		seen = append(seen, seenMark{environments[i], mark})
	}
	found, err := db.readLost(ctx, seen)
	return pg.Column(seen, func(s seenMark) bool { _, is := found[s]; return is }), err
}

func BeginSetup(ctx context.Context, url string, timeout time.Duration) (*pgx.Conn, *sql.DB, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, nil, err
	}
	session, err := beginSetup(ctx, config.ConnConfig, timeout)
	if err != nil {
		return nil, nil, err
	}
	return session.conn, session.conns, nil
}
