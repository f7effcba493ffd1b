package state

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// Commit is Prepare and Save.
func (o *Ownership) Commit(ctx context.Context, c *model.Commit) error {
	prepared, err := o.Prepare(c)
	if err != nil {
		return err
	}
	return prepared.Save(ctx)
}

// Prepared is a commit that is sealed and encoded.
//
// It is one statement. Its first clause, "fence", updates the environment's row if
// the epoch holds, and every other clause is joined to that. So the row's lock
// orders commits, and is never held while the server waits for this process's data.
type Prepared struct {
	owner  *Ownership
	commit *model.Commit
	batch  pgx.Batch
	took   time.Duration // to prepare it
}

// Prepare may run while an earlier commit is saved. Commits must be saved in the order
// of their preparation, and none after one that failed or was left out.
func (o *Ownership) Prepare(c *model.Commit) (*Prepared, error) {
	began := time.Now()
	if err := concealEnded(c); err != nil {
		return nil, err
	}
	verdict := o.verdict
	if p := c.Progress; p != nil {
		verdict = releaseVerdict{true, p.Release, p.Request, p.Status, p.Reason}
	}
	s := &commitStatement{db: o.db, env: o.env}
	s.fence(c, o.epoch, &o.mark.Revision)
	if verdict != o.verdict {
		s.judge()
	}
	s.rows(c)
	prepared := &Prepared{owner: o, commit: c}
	if verdict == o.verdict && len(c.Removed) == 0 && c.Published.IsEmpty() {
		prepared.batch.Queue(keepPlan)
	}
	if err := s.queue(&prepared.batch); err != nil {
		o.db.meter.Commit(int64(o.env), c, time.Since(began), err)
		return nil, errors.Annotate(err, "saving the environment's state")
	}
	o.verdict, prepared.took = verdict, time.Since(began)
	return prepared, nil
}

// Save saves all of the commit or none of it, and wakes the environment's progress watchers.
// After an error other than ErrDeposed it is not known which; Own and Load tell.
// It may be called once.
func (p *Prepared) Save(ctx context.Context) error {
	began := time.Now()
	err := p.save(ctx)
	p.owner.db.meter.Commit(int64(p.owner.env), p.commit, p.took+time.Since(began), err)
	return err
}

func (p *Prepared) save(ctx context.Context) error {
	o, c := p.owner, p.commit
	if err := o.db.conceal(ctx, o.env, c.NewSecrets); err != nil {
		return err
	}
	// A deadline that ignored the size would refuse a large commit on every attempt.
	rows := len(c.Resources) + len(c.Removed) + len(c.Started) + len(c.Ended) + len(c.Checked) + len(c.Published.Replies)
	passedFence := false
	p.batch.QueuedQueries[p.batch.Len()-1].Exec(func(tag pgconn.CommandTag) error {
		passedFence = tag.RowsAffected() > 0
		return nil
	})
	err := o.db.within(ctx, o.db.timeout+time.Duration(rows)*time.Millisecond, "saving the environment's state",
		func(ctx context.Context) error { return o.db.pool.SendBatch(ctx, &p.batch).Close() })
	if err != nil {
		return err
	} else if !passedFence {
		return ErrDeposed
	}
	o.mark.Revision++
	return nil
}

// releaseVerdict is the part of Progress that also goes to the rows of releases and requests.
type releaseVerdict struct {
	saved   bool
	release int
	request int64
	status  model.ReleaseStatus
	reason  string
}

// commitStatement has clauses only for what a commit holds, which keeps a small one
// quick to plan. No two of them may touch one row. The large ones call unnest in the
// select list: in FROM, it would first copy each array to a store that spills to disk.
type commitStatement struct {
	statement
	db  *DB
	env EnvironmentID
}

// rows adds all that a commit holds to a statement that has its fence. The statement then
// returns one row if the fence holds, and none otherwise.
func (s *commitStatement) rows(c *model.Commit) {
	s.presence(c.Presence)
	s.versions(c)
	s.actions(c)
	s.resources(c)
	s.checks(c)
	s.removals(c)
	s.providers(c)
	s.outputs(c)
	s.unanswered(c.Unanswered)
	s.add(`SELECT pg_notify('reeve', @topic)`, pgx.NamedArgs{"topic": s.env.progressTopic()})
	addPublished(&s.statement, s.db, s.env, &c.Published)
	s.add(`FROM fence`, nil)
}

// fence adds the first clause, which holds only if the environment has the given epoch and,
// unless that is nil, the revision that is found there when the statement is sent. It yields the
// environment's id as env, this commit's revision and exchange, and as base the position after
// which the commit's actions stand.
func (s *commitStatement) fence(c *model.Commit, epoch int64, revision *int64) {
	s.add(`WITH fence AS (UPDATE environments SET revision = revision + 1, last_position = last_position + @positions`,
		pgx.NamedArgs{"positions": len(c.Started) + len(c.Ended)})
	if !c.Published.IsEmpty() {
		s.add(`, last_exchange = last_exchange + 1`, nil)
	}
	p := c.Progress
	if p != nil {
		s.add(`, release = @release, request = @request, status = @status, reason = @reason,
			counts = coalesce(@counts::jsonb, 'null'), warnings = nullif(@warnings::text[], '{}'), destroyed = @destroyed`,
			pgx.NamedArgs{
				"release": p.Release, "request": p.Request, "status": clean(p.Status), "reason": clean(p.Reason),
				"counts": p.Counts, "warnings": column(p.Warnings, clean), "destroyed": p.Destroyed,
			})
	}
	s.add(`WHERE id = @env AND epoch = @epoch AND revision = coalesce(@revision, revision)
		RETURNING id AS env, revision, last_exchange AS exchange, last_position - @positions AS base)`,
		pgx.NamedArgs{"env": s.env, "epoch": epoch, "revision": revision})
}

// judge follows a fence that has the arguments of a Progress.
func (s *commitStatement) judge() {
	s.add(`, judged AS (
		UPDATE releases SET status = @status, reason = @reason
		WHERE environment = @env AND number = @release AND (status, reason) <> (@status, @reason) AND EXISTS (TABLE fence)
	), superseded AS (
		UPDATE releases SET status = 'superseded', reason = format('release %s came before it was done', @release::bigint)
		WHERE environment = @env AND number < @release AND status IN ('deploying', 'waiting') AND EXISTS (TABLE fence)
	), emptied AS (
		UPDATE requests SET sealed = NULL
		WHERE environment = @env AND id <= @request AND sealed IS NOT NULL AND EXISTS (TABLE fence)
	)`, nil)
}

func (s *commitStatement) resources(c *model.Commit) {
	rows := lastOfEach(c.Resources, func(r *model.Resource) model.ResourceID { return r.ID })
	if len(rows) == 0 {
		return
	}
	s.add(`, saved AS (
		INSERT INTO resources (environment, id, address, sort_key, type, agent, status, reason, declared, paused, release,
			durable, read_at, sealed)
		SELECT env, unnest(@r_id::uuid[]), unnest(@r_address::text[]), unnest(@r_sort_key::bytea[]), unnest(@r_type::text[]),
			unnest(@r_agent::text[]), unnest(@r_status::text[]), unnest(@r_reason::text[]), unnest(@r_declared::boolean[]),
			unnest(@r_paused::boolean[]), unnest(@r_release::bigint[]), unnest(@r_durable::boolean[]),
			unnest(@r_read_at::timestamptz[]), unnest(@r_sealed::bytea[])
		FROM fence
		ON CONFLICT (environment, id) DO UPDATE SET
			address = excluded.address, sort_key = excluded.sort_key, type = excluded.type, agent = excluded.agent,
			status = excluded.status, reason = excluded.reason, declared = excluded.declared, paused = excluded.paused,
			release = excluded.release, durable = excluded.durable, read_at = excluded.read_at, sealed = excluded.sealed
	)`, pgx.NamedArgs{
		"r_id":       encode(&s.statement, rows, func(r *model.Resource) ([16]byte, error) { return parseID(r.ID) }),
		"r_address":  column(rows, func(r *model.Resource) string { return clean(r.Address) }),
		"r_sort_key": column(rows, func(r *model.Resource) []byte { return sortKey(r.Address) }),
		"r_type":     column(rows, func(r *model.Resource) string { return clean(r.Type) }),
		"r_agent":    column(rows, func(r *model.Resource) string { return clean(r.Agent) }),
		"r_status":   column(rows, func(r *model.Resource) string { return clean(r.Status) }),
		"r_reason":   column(rows, func(r *model.Resource) string { return clean(r.Reason) }),
		"r_declared": column(rows, func(r *model.Resource) bool { return r.Declared }),
		"r_paused":   column(rows, func(r *model.Resource) bool { return r.Paused }),
		"r_durable":  column(rows, func(r *model.Resource) bool { return r.Durable }),
		"r_release":  column(rows, func(r *model.Resource) int64 { return int64(r.Release) }),
		"r_read_at":  column(rows, func(r *model.Resource) *time.Time { return timeOrNull(r.ReadAt) }),
		"r_sealed": encode(&s.statement, rows, func(r *model.Resource) ([]byte, error) {
			return sealCBOR(s.db, r, place("resources", s.env, string(r.ID)))
		}),
	})
}

// removals keeps a resource that the commit also saves: of the two, only losing a
// row cannot be mended.
func (s *commitStatement) removals(c *model.Commit) {
	if len(c.Removed) == 0 {
		return
	}
	saved := make(map[model.ResourceID]bool, len(c.Resources))
	for i := range c.Resources {
		saved[c.Resources[i].ID] = true
	}
	removed := slices.DeleteFunc(slices.Clone(c.Removed), func(id model.ResourceID) bool { return saved[id] })
	s.add(`, removed AS (
		DELETE FROM resources WHERE environment = @env AND id = ANY (@removed::uuid[]) AND EXISTS (TABLE fence)
	), unchecked AS (
		DELETE FROM checks WHERE environment = @env AND resource = ANY (@removed::uuid[]) AND EXISTS (TABLE fence)
	)`, pgx.NamedArgs{"removed": encode(&s.statement, removed, parseID)})
}

func (s *commitStatement) providers(c *model.Commit) {
	rows := lastOfEach(c.Providers, func(p *model.StoredProvider) model.ProviderName { return p.Name })
	if len(rows) == 0 {
		return
	}
	hash := func(p *model.StoredProvider) []byte { return s.db.keys.first().Hash("provider", []byte(p.Name)) }
	sealed := encode(&s.statement, rows, func(p *model.StoredProvider) ([]byte, error) {
		return sealJSON(s.db, p, place("providers", s.env, string(hash(p))))
	})
	s.add(`, configured AS (
		INSERT INTO providers (environment, hash, sealed) SELECT env, p.* FROM fence, unnest(@p_hash::bytea[], @p_sealed::bytea[]) p
		ON CONFLICT (environment, hash) DO UPDATE SET sealed = excluded.sealed
	)`, pgx.NamedArgs{"p_hash": column(rows, hash), "p_sealed": sealed})
}

func (s *commitStatement) outputs(c *model.Commit) {
	if c.Outputs == nil {
		return
	}
	sealed, err := sealJSON(s.db, c.Outputs, place("outputs", s.env, ""))
	s.fail(err)
	s.add(`, published AS (
		INSERT INTO outputs (environment, sealed) SELECT env, @outputs::bytea FROM fence
		ON CONFLICT (environment) DO UPDATE SET sealed = excluded.sealed
	)`, pgx.NamedArgs{"outputs": sealed})
}

func (s *commitStatement) presence(all []model.Presence) {
	agent := func(p *model.Presence) string { return clip(p.Agent) }
	rows := lastOfEach(all, agent)
	if len(rows) == 0 {
		return
	}
	s.add(`, present AS (
		INSERT INTO presence (environment, agent, connected, draining, journal, hostname, version, copy_host)
		SELECT env, p.* FROM fence, unnest(@h_agent::text[], @h_connected::boolean[], @h_draining::boolean[],
			@h_journal::text[], @h_hostname::text[], @h_version::text[], @h_copy_host::text[]) p
		ON CONFLICT (environment, agent) DO UPDATE SET connected = excluded.connected, draining = excluded.draining,
			journal = excluded.journal, hostname = excluded.hostname, version = excluded.version, copy_host = excluded.copy_host
	)`, pgx.NamedArgs{
		"h_agent":     column(rows, agent),
		"h_connected": column(rows, func(p *model.Presence) bool { return p.Connected }),
		"h_draining":  column(rows, func(p *model.Presence) bool { return p.Draining }),
		"h_journal":   column(rows, func(p *model.Presence) string { return clean(p.Hello.Journal) }),
		"h_hostname":  column(rows, func(p *model.Presence) string { return clean(p.Hello.Hostname) }),
		"h_version":   column(rows, func(p *model.Presence) string { return clean(p.Hello.Version) }),
		"h_copy_host": column(rows, func(p *model.Presence) string { return clean(p.CopyHost) }),
	})
}

// lastOfEach keeps the last row with each key, since a statement can write a row only once.
func lastOfEach[R any, K comparable](all []R, key func(*R) K) []*R {
	rows := make([]*R, 0, len(all))
	at := make(map[K]int, len(all))
	for i := range all {
		row := &all[i]
		if earlier, ok := at[key(row)]; ok {
			rows[earlier] = row
			continue
		}
		at[key(row)] = len(rows)
		rows = append(rows, row)
	}
	return rows
}

// column returns one value of each row, for unnest.
func column[R, V any](rows []R, value func(R) V) []V {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = value(row)
	}
	return values
}

func tryColumn[R, V any](rows []R, value func(R) (V, error)) (values []V, err error) {
	values = make([]V, len(rows))
	for i, row := range rows {
		if values[i], err = value(row); err != nil {
			return nil, err
		}
	}
	return values, nil
}
