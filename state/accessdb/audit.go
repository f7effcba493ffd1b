package accessdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// AuditEntry records one call. It is not sealed, and must hold no secret.
type AuditEntry struct {
	ID          int64
	Time        time.Time
	Actor       string
	Token       string // the id of the one that was used
	Peer        string // the network address that the call came from
	Call        string
	Environment string // its name, or empty for a call that names none
	Details     map[string]string
	Outcome     string // empty while the call runs; it stays empty if the controller stopped meanwhile
}

func clipAll(details map[string]string) map[string]string {
	clipped := make(map[string]string, len(details))
	for key, value := range details {
		clipped[pg.Clip(key)] = pg.Clip(value)
	}
	return clipped
}

// BeginAudit records that a call is about to run, and returns the entry's id.
//
// It does not wait for the disk. PostgreSQL writes its log in order, so any later
// commit, of the call itself or of EndAudit, makes the entry durable too.
func BeginAudit(ctx context.Context, db *state.DB, e AuditEntry) (int64, error) {
	return pg.One(ctx, db, "writing the audit trail", nil, pgx.RowTo[int64], `
		INSERT INTO audit (actor, token, peer, call, environment, environment_name, details)
		SELECT $1, $2, $3, $4, (SELECT id FROM environments WHERE name = $5), $5, $6
		FROM set_config('synchronous_commit', 'off', true) RETURNING id`,
		pg.Clip(e.Actor), e.Token, pg.Clip(e.Peer), e.Call, pg.Clip(e.Environment), clipAll(e.Details))
}

// AuditEnd is what is known of a call only at its end.
type AuditEnd struct {
	Outcome      string
	Details      map[string]string     // added to the entry's details, without replacing any
	Environments []state.EnvironmentID // for a call that named no environment; each gets a copy of the entry
}

// EndAudit completes an entry. If the call created its environment, the entry is now linked to that.
func EndAudit(ctx context.Context, db *state.DB, id int64, end AuditEnd) error {
	_, err := pg.Exec(ctx, db, "writing the audit trail", `
		WITH others AS (
			INSERT INTO audit (started, actor, token, peer, call, environment, environment_name, details, outcome)
			SELECT started, actor, token, peer, call, e.id, e.name, $3::jsonb || details, $2 FROM audit a, environments e
			WHERE a.id = $1 AND environment_name = '' AND e.id = ANY (($4::bigint[])[2:])
		)
		UPDATE audit SET outcome = $2, details = $3 || details,
			environment = coalesce(environment, $4[1], (SELECT id FROM environments WHERE name = environment_name)),
			environment_name = coalesce(nullif(environment_name, ''), (SELECT name FROM environments WHERE id = $4[1]), '')
		WHERE id = $1`, id, end.Outcome, clipAll(end.Details), end.Environments)
	return err
}

// AuditQuery asks for entries. A zero field asks for any.
type AuditQuery struct {
	// Within holds ids, so it does not match the entries of a removed environment that had the same name.
	Within                   []state.EnvironmentID
	Environment, Actor, Call string
	Since                    time.Time
	Before                   int64 // only entries with a lower id
	Limit                    int
}

// AuditEntries lists entries, newest first.
func AuditEntries(ctx context.Context, db *state.DB, q AuditQuery) ([]AuditEntry, error) {
	return pg.List(ctx, db, "reading the audit trail", pgx.RowToStructByPos[AuditEntry], `
		SELECT id, started, actor, token, peer, call, environment_name, details, coalesce(outcome, '') FROM audit
		WHERE ($1::bigint[] IS NULL OR environment = ANY ($1)) AND ($2 = '' OR environment_name = $2)
			AND ($3 = '' OR actor = $3) AND ($4 = '' OR lower(call) = lower($4)) AND started >= $5 AND ($6::bigint = 0 OR id < $6)
		ORDER BY id DESC LIMIT nullif($7::bigint, 0)`,
		q.Within, pg.Clip(q.Environment), pg.Clip(q.Actor), pg.Clip(q.Call), pg.Clamp(q.Since), q.Before, q.Limit)
}
