package resourcedb

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
	"github.com/reeve/reeve/state/relationdb"
	"github.com/reeve/reeve/state/webhookdb"
)

// Commit is Prepare and Save.
func (o *Ownership) Commit(ctx context.Context, c *model.Commit) error {
	prepared, err := o.Prepare(c)
	if err != nil {
		return err
	}
	return prepared.Save(ctx)
}

// Prepared is a commit whose rows are sealed, and that is ready to be sent.
//
// It is one statement. Its first clause, "fence", updates the environment's row if the epoch is
// still this Ownership's, and every other clause is joined to that one. So a deposed scheduler
// writes nothing, and the row's lock puts commits in order. The server has all of the data before
// it takes that lock, so a slow controller cannot make others wait.
type Prepared struct {
	owner  *Ownership
	commit *model.Commit
	batch  pgx.Batch
	took   time.Duration // to prepare it
}

// Prepare does the work of a commit that needs no database, so it may run while an
// earlier commit is being saved. Commits must be saved in the order in which they were
// prepared, and none after one that failed or was left out.
func (o *Ownership) Prepare(c *model.Commit) (*Prepared, error) {
	began := time.Now()
	if err := maskEnded(c); err != nil {
		return nil, err
	}
	status := o.lastStatus
	if p := c.Progress; p != nil {
		status = releaseStatus{true, p.Release, p.Request, p.Status, p.Reason}
	}
	s := newCommitStatement(o.db, o.env, o.textsInHistory)
	s.fence(c, o.epoch, &o.mark.Revision)
	if status != o.lastStatus {
		s.releaseStatus()
	}
	webhookdb.AddEvents(&s.Statement, o.env, c, status != o.lastStatus)
	s.rows(c)
	prepared := &Prepared{owner: o, commit: c}
	onlyUpserts := status == o.lastStatus && len(c.Removed) == 0 && c.Published.IsEmpty()
	if onlyUpserts {
		prepared.batch.Queue(pg.KeepPlan)
	}
	if err := s.Queue(&prepared.batch, state.ErrDeposed); err != nil {
		o.db.Meter().Commit(int64(o.env), c, time.Since(began), err)
		return nil, errors.Annotate(err, "saving the environment's state")
	}
	o.lastStatus, prepared.took = status, time.Since(began)
	return prepared, nil
}

// Save saves all of the commit or none of it, and wakes the environment's progress
// watchers. After any error but state.ErrDeposed, the commit may or may not have been
// saved; to find out, call Own and Load again. Save may be called only once.
func (p *Prepared) Save(ctx context.Context) (err error) {
	o, c, began := p.owner, p.commit, time.Now()
	defer func() { o.db.Meter().Commit(int64(o.env), c, p.took+time.Since(began), err) }()
	if err := maskHistory(ctx, o.db, o.env, c.NewSecrets); err != nil {
		return err
	}
	// A deadline that ignored the size would refuse a large commit on every attempt.
	rows := len(c.Resources) + len(c.Removed) + len(c.Started) + len(c.Ended) + len(c.Checked) + len(c.Published.Replies)
	err = pg.CallFor(ctx, o.db, pg.Timeout(o.db)+time.Duration(rows)*time.Millisecond, "saving the environment's state",
		func(ctx context.Context) error { return pg.Pool(o.db).SendBatch(ctx, &p.batch).Close() })
	if err != nil {
		return err
	}
	o.mark.Revision++
	return nil
}

// PrepareRestore seals and encodes the rows of an environment that is being restored. The
// function that it returns queues their saving, given the epoch that the caller's transaction has set.
func PrepareRestore(db *state.DB, env state.EnvironmentID, c *model.Commit) func(batch *pgx.Batch, epoch int64) error {
	s := newCommitStatement(db, env, map[string]bool{})
	s.fence(c, 0, nil)
	s.rows(c)
	return func(batch *pgx.Batch, epoch int64) error {
		s.Add(``, pgx.NamedArgs{"epoch": epoch})
		return s.Queue(batch, state.ErrDeposed)
	}
}

// releaseStatus is the part of model.Progress that is also written to the rows of
// releases and requests. A commit updates those only when it has changed.
type releaseStatus struct {
	saved   bool
	release int
	request int64
	status  model.ReleaseStatus
	reason  string
}

// commitStatement builds the one statement of a commit. It has clauses only for what the
// commit holds, which keeps a small one quick to plan. No two clauses may touch the same
// row. The large ones call unnest in the select list, because in FROM PostgreSQL would
// first copy each array to a store that spills to disk.
type commitStatement struct {
	pg.Statement
	db    *state.DB
	env   state.EnvironmentID
	texts commitTexts
}

func newCommitStatement(db *state.DB, env state.EnvironmentID, textsInHistory map[string]bool) *commitStatement {
	return &commitStatement{db: db, env: env, texts: commitTexts{needed: map[string]neededText{}, inHistory: textsInHistory}}
}

// rows adds all that a commit holds to a statement that has its fence. The statement then
// returns one row if the fence holds, and none otherwise.
func (s *commitStatement) rows(c *model.Commit) {
	s.presence(c.Presence)
	s.versions(c)
	s.actions(c)
	s.resources(c)
	s.storeTexts()
	s.checks(c)
	s.removals(c)
	s.providers(c)
	s.outputs(c)
	s.unanswered(c.Unanswered)
	s.Add(`SELECT pg_notify('reeve', @topic)`, pgx.NamedArgs{"topic": topic.Progress(s.env)})
	relationdb.AddPublished(&s.Statement, s.db, s.env, &c.Published)
	s.Add(`FROM fence`, nil)
}

// fence adds the first clause, which holds only if the environment has the given epoch and,
// unless that is nil, the revision that is found there when the statement is sent. It yields the
// environment's id as env, this commit's revision and exchange, and as base the position after
// which the commit's actions stand.
func (s *commitStatement) fence(c *model.Commit, epoch int64, revision *int64) {
	s.Add(`WITH fence AS (UPDATE environments SET revision = revision + 1, last_position = last_position + @positions`,
		pgx.NamedArgs{"positions": len(c.Started) + len(c.Ended)})
	if !c.Published.IsEmpty() {
		s.Add(`, last_exchange = last_exchange + 1`, nil)
	}
	p := c.Progress
	if p != nil {
		s.Add(`, release = @release, request = @request, status = @status, reason = @reason,
			counts = coalesce(@counts::jsonb, 'null'), warnings = nullif(@warnings::text[], '{}'), destroyed = @destroyed`,
			pgx.NamedArgs{
				"release": p.Release, "request": p.Request, "status": pg.Clean(p.Status), "reason": pg.Clean(p.Reason),
				"counts": p.Counts, "warnings": pg.Column(p.Warnings, pg.Clean), "destroyed": p.Destroyed,
			})
	}
	s.Add(`WHERE id = @env AND epoch = @epoch AND revision = coalesce(@revision, revision)
		RETURNING id AS env, revision, last_exchange AS exchange, last_position - @positions AS base)`,
		pgx.NamedArgs{"env": s.env, "epoch": epoch, "revision": revision})
}

// releaseStatus saves the status of the release, marks earlier unfinished ones
// as superseded, and drops the payloads of finished requests. It uses the
// arguments that fence adds for a commit with a Progress.
func (s *commitStatement) releaseStatus() {
	s.Add(`, judged AS (
		UPDATE releases SET status = @status, reason = @reason, result = coalesce(nullif(@status::text, 'deploying'), result)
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
	rows := pg.LastOfEach(c.Resources, func(r *model.Resource) model.ResourceID { return r.ID })
	if len(rows) == 0 {
		return
	}
	sealed, hashes := sealColumn(rows, s.sealResource)
	s.Add(`, saved AS (
		INSERT INTO resources (environment, id, address, sort_key, type, agent, status, reason, declared, paused, release,
			durable, was, read_at, sealed, texts)
		SELECT env, unnest(@r_id::uuid[]), unnest(@r_address::text[]), unnest(@r_sort_key::bytea[]), unnest(@r_type::text[]),
			unnest(@r_agent::text[]), unnest(@r_status::text[]), unnest(@r_reason::text[]), unnest(@r_declared::boolean[]),
			unnest(@r_paused::boolean[]), unnest(@r_release::bigint[]), unnest(@r_durable::boolean[]), unnest(@r_was::text[]),
			unnest(@r_read_at::timestamptz[]), unnest(@r_sealed::bytea[]), `+unnestHashes("r_texts")+`
		FROM fence
		ON CONFLICT (environment, id) DO UPDATE SET
			address = excluded.address, sort_key = excluded.sort_key, type = excluded.type, agent = excluded.agent,
			status = excluded.status, reason = excluded.reason, declared = excluded.declared, paused = excluded.paused,
			release = excluded.release, durable = excluded.durable, was = excluded.was, read_at = excluded.read_at,
			sealed = excluded.sealed, texts = excluded.texts
	)`, pgx.NamedArgs{
		"r_id":       pg.Encode(&s.Statement, rows, func(r *model.Resource) ([16]byte, error) { return pg.ParseID(r.ID) }),
		"r_address":  pg.Column(rows, func(r *model.Resource) string { return pg.Clean(r.Address) }),
		"r_sort_key": pg.Column(rows, func(r *model.Resource) []byte { return pg.SortKey(r.Address) }),
		"r_type":     pg.Column(rows, func(r *model.Resource) string { return pg.Clean(r.Type) }),
		"r_agent":    pg.Column(rows, func(r *model.Resource) string { return pg.Clean(r.Agent) }),
		"r_status":   pg.Column(rows, func(r *model.Resource) string { return pg.Clean(r.Status) }),
		"r_reason":   pg.Column(rows, func(r *model.Resource) string { return pg.Clean(r.Reason) }),
		"r_declared": pg.Column(rows, func(r *model.Resource) bool { return r.Declared }),
		"r_paused":   pg.Column(rows, func(r *model.Resource) bool { return r.Paused }),
		"r_durable":  pg.Column(rows, func(r *model.Resource) bool { return r.Durable }),
		"r_was":      pg.Column(rows, wasOf),
		"r_release":  pg.Column(rows, func(r *model.Resource) int64 { return int64(r.Release) }),
		"r_read_at":  pg.Column(rows, func(r *model.Resource) *time.Time { return timeOrNull(r.ReadAt) }),
		"r_sealed":   sealed,
		"r_texts":    hashes,
	})
}

func wasOf(r *model.Resource) string {
	if r.Running == nil {
		return ""
	}
	return string(r.Running.Was)
}

// removals deletes the resources that a commit removes. One that the commit both saves
// and removes is kept, since a lost row could not be brought back.
func (s *commitStatement) removals(c *model.Commit) {
	if len(c.Removed) == 0 {
		return
	}
	saved := make(map[model.ResourceID]bool, len(c.Resources))
	for i := range c.Resources {
		saved[c.Resources[i].ID] = true
	}
	removed := slices.DeleteFunc(slices.Clone(c.Removed), func(id model.ResourceID) bool { return saved[id] })
	s.Add(`, removed AS (
		DELETE FROM resources WHERE environment = @env AND id = ANY (@removed::uuid[]) AND EXISTS (TABLE fence)
	), unchecked AS (
		DELETE FROM checks WHERE environment = @env AND resource = ANY (@removed::uuid[]) AND EXISTS (TABLE fence)
	)`, pgx.NamedArgs{"removed": pg.Encode(&s.Statement, removed, pg.ParseID)})
}

func (s *commitStatement) providers(c *model.Commit) {
	rows := pg.LastOfEach(c.Providers, func(p *model.StoredProvider) model.ProviderName { return p.Name })
	if len(rows) == 0 {
		return
	}
	hash := func(p *model.StoredProvider) []byte { return pg.Keys(s.db).First().Hash("provider", []byte(p.Name)) }
	sealed := pg.Encode(&s.Statement, rows, func(p *model.StoredProvider) ([]byte, error) {
		return pg.SealJSON(s.db, p, pg.Place("providers", s.env, string(hash(p))))
	})
	s.Add(`, configured AS (
		INSERT INTO providers (environment, hash, sealed) SELECT env, p.* FROM fence, unnest(@p_hash::bytea[], @p_sealed::bytea[]) p
		ON CONFLICT (environment, hash) DO UPDATE SET sealed = excluded.sealed
	)`, pgx.NamedArgs{"p_hash": pg.Column(rows, hash), "p_sealed": sealed})
}

func (s *commitStatement) outputs(c *model.Commit) {
	if c.Outputs == nil {
		return
	}
	sealed, err := pg.SealJSON(s.db, c.Outputs, pg.Place("outputs", s.env, ""))
	s.Fail(err)
	s.Add(`, published AS (
		INSERT INTO outputs (environment, sealed) SELECT env, @outputs::bytea FROM fence
		ON CONFLICT (environment) DO UPDATE SET sealed = excluded.sealed
	)`, pgx.NamedArgs{"outputs": sealed})
}

func (s *commitStatement) presence(all []model.Presence) {
	agent := func(p *model.Presence) string { return pg.Clip(p.Agent) }
	rows := pg.LastOfEach(all, agent)
	if len(rows) == 0 {
		return
	}
	s.Add(`, present AS (
		INSERT INTO presence (environment, agent, connected, draining, journal, hostname, version, copy_host, changed)
		SELECT env, p.*, now() FROM fence, unnest(@h_agent::text[], @h_connected::boolean[], @h_draining::boolean[],
			@h_journal::text[], @h_hostname::text[], @h_version::text[], @h_copy_host::text[]) p
		ON CONFLICT (environment, agent) DO UPDATE SET connected = excluded.connected, draining = excluded.draining,
			journal = excluded.journal, hostname = excluded.hostname, version = excluded.version, copy_host = excluded.copy_host,
			changed = CASE WHEN presence.connected = excluded.connected THEN presence.changed ELSE now() END
	)`, pgx.NamedArgs{
		"h_agent":     pg.Column(rows, agent),
		"h_connected": pg.Column(rows, func(p *model.Presence) bool { return p.Connected }),
		"h_draining":  pg.Column(rows, func(p *model.Presence) bool { return p.Draining }),
		"h_journal":   pg.Column(rows, func(p *model.Presence) string { return pg.Clean(p.Hello.Journal) }),
		"h_hostname":  pg.Column(rows, func(p *model.Presence) string { return pg.Clean(p.Hello.Hostname) }),
		"h_version":   pg.Column(rows, func(p *model.Presence) string { return pg.Clean(p.Hello.Version) }),
		"h_copy_host": pg.Column(rows, func(p *model.Presence) string { return pg.Clean(p.CopyHost) }),
	})
}

// checks saves when resources were last checked. The removal of a resource deletes its time.
func (s *commitStatement) checks(c *model.Commit) {
	rows := pg.LastOfEach(c.Checked, func(checked *model.Checked) model.ResourceID { return checked.Resource })
	if len(rows) == 0 {
		return
	}
	s.Add(`, checked AS (
		INSERT INTO checks (environment, resource, checked)
		SELECT env, unnest(@c_resource::uuid[]), unnest(@c_checked::timestamptz[]) FROM fence
		ON CONFLICT (environment, resource) DO UPDATE SET checked = excluded.checked
	)`, pgx.NamedArgs{
		"c_resource": pg.Encode(&s.Statement, rows, func(c *model.Checked) ([16]byte, error) { return pg.ParseID(c.Resource) }),
		"c_checked":  pg.Column(rows, func(c *model.Checked) time.Time { return pg.Clamp(c.At) }),
	})
}

func scanChecked(row pgx.CollectableRow) (c model.Checked, err error) {
	err = row.Scan((*string)(&c.Resource), &c.At)
	c.At = c.At.UTC()
	return c, err
}
