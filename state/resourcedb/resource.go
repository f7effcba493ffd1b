// Package resourcedb stores resources, with their actions and the versions of their objects.
//
// Only an environment's scheduler writes them. It takes an Ownership, loads a snapshot, and
// then saves each model.Commit as one statement, which the database refuses once a later
// Ownership exists (commit.go). The other files read those rows, for lists and for history.
package resourcedb

import (
	"context"
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Summary is the part of a resource that is stored unsealed, for lists.
type Summary struct {
	ID       model.ResourceID
	Address  model.Address
	Type     string
	Agent    string
	Status   model.Status
	Reason   string
	Declared bool
	Paused   bool
	Release  int
	Durable  bool
	// LastRead is when an action or a check last read its object. It is zero if that is not known.
	LastRead time.Time
	// Was is the model.Run.Was of its running action, if it has one.
	Was model.Status
}

// Standing returns its status, or the one that it had if it is only being tried or read again.
func (s Summary) Standing() model.Status {
	if s.Status == model.Deploying && s.Was != "" {
		return s.Was
	}
	return s.Status
}

// summaryColumns selects the fields of a Summary. The query's $1 must be the environment.
const summaryColumns = `id, address, type, agent, status, reason, declared, paused, release, durable, was,
	greatest(read_at, (SELECT checked FROM checks WHERE environment = $1 AND resource = id)) AS last_read`

func (s *Summary) fields() []any {
	return []any{
		(*string)(&s.ID), &s.Address, &s.Type, &s.Agent, &s.Status, &s.Reason, &s.Declared, &s.Paused, &s.Release,
		&s.Durable, &s.Was, (*pg.OptionalTime)(&s.LastRead),
	}
}

func scanSummary(row pgx.CollectableRow) (s Summary, err error) {
	err = row.Scan(s.fields()...)
	return s, err
}

// ResourceFilter selects resources. One must pass every filter that is set.
type ResourceFilter struct {
	Address, Agent state.Pattern
	Type           string
	Statuses       []model.Status // any of these, among which there may be Paused
	OnlyDeclared   bool
}

// Paused is no status, but stands in a filter for the resources that are paused.
const Paused model.Status = "paused"

// resourceMatches is the condition whose arguments are ResourceFilter.args, up to $7.
const resourceMatches = `environment = $1 AND ` + addressMatches + ` AND ($4::text[] IS NULL OR agent LIKE ANY ($4))
	AND $5 IN ('', type) AND (cardinality($6::text[]) = 0 OR status = ANY ($6) OR paused AND 'paused' = ANY ($6))
	AND (declared OR NOT $7)`

func (f ResourceFilter) args(env state.EnvironmentID, rest ...any) []any {
	return append(addressArgs(f.Address, env, f.Agent.Likes, pg.Clean(f.Type), pg.Column(f.Statuses, pg.Clean), f.OnlyDeclared), rest...)
}

// ResourcesByStatus lists the first resources in the order in which the filter
// gives their statuses, and then by address.
func ResourcesByStatus(ctx context.Context, db *state.DB, env state.EnvironmentID, f ResourceFilter, limit int) ([]Summary, error) {
	return pg.List(ctx, db, "listing resources", scanSummary, `
		SELECT `+summaryColumns+` FROM resources WHERE `+resourceMatches+`
		ORDER BY array_position($6, status), sort_key LIMIT $8`, f.args(env, limit)...)
}

// HasResource reports whether any resource passes the filter.
func HasResource(ctx context.Context, db *state.DB, env state.EnvironmentID, f ResourceFilter) (bool, error) {
	return pg.One(ctx, db, "looking for resources", nil, pgx.RowTo[bool],
		`SELECT EXISTS (SELECT FROM resources WHERE `+resourceMatches+`)`, f.args(env)...)
}

// IsKnown reports whether a resource, a version or an action has an address that a pattern selects.
func IsKnown(ctx context.Context, db *state.DB, env state.EnvironmentID, address state.Pattern) (bool, error) {
	in := func(table string) string {
		return `EXISTS (SELECT FROM ` + table + ` WHERE environment = $1 AND ` + addressMatches + `)`
	}
	return pg.One(ctx, db, "looking for resources", nil, pgx.RowTo[bool],
		`SELECT `+in("resources")+` OR `+in("versions")+` OR `+in("actions"), addressArgs(address, env)...)
}

// GetResource returns the resource at an address, sensitive values included, or errors.NotFound.
func GetResource(ctx context.Context, db *state.DB, env state.EnvironmentID, address model.Address) (model.Resource, error) {
	found, err := Records(ctx, db, env, []model.Address{address})
	if err != nil {
		return model.Resource{}, err
	} else if len(found) == 0 {
		return model.Resource{}, errkind.Errorf(errors.NotFound, "there is no resource %s", address)
	}
	return found[0].Row, nil
}

// Record is a resource's whole row, sensitive values included, with its summary.
type Record struct {
	Summary
	Row model.Resource
}

// Records returns those of the resources at some addresses that exist, by address.
func Records(ctx context.Context, db *state.DB, env state.EnvironmentID, addresses []model.Address) ([]Record, error) {
	scan := func(row pgx.CollectableRow) (r Record, err error) {
		var sealed sealedRow
		if err := row.Scan(append(r.fields(), sealed.fields()...)...); err != nil {
			return r, err
		}
		r.Row, err = sealed.resource(db, env, r.ID)
		return r, err
	}
	return pg.List(ctx, db, "reading resources", scan, `
		SELECT DISTINCT ON (sort_key) `+summaryColumns+`, `+sealedColumns("resources", "true")+` FROM resources
		WHERE environment = $1 AND sort_key = ANY ($2) ORDER BY sort_key, declared DESC`, env, pg.Column(addresses, pg.SortKey))
}

// internNames makes equal strings share their memory, both within a row and
// between rows. A scheduler holds all of its rows in memory.
func internNames(r *model.Resource) {
	intern(&r.Type, &r.Agent, (*string)(&r.Status))
	if object := r.Current; object != nil {
		intern(&object.State.Value.Type, &object.Agent, (*string)(&object.Provider), (*string)(&object.Source))
		if object.Inputs == r.Wanted {
			object.Inputs = r.Wanted
		}
	}
	if attempt := r.Attempt; attempt != nil {
		intern((*string)(&attempt.Kind))
		if attempt.Inputs == r.Wanted {
			attempt.Inputs = r.Wanted
		}
	}
}

func intern(texts ...*string) {
	for _, text := range texts {
		*text = unique.Make(*text).Value()
	}
}

// Statuses returns the status of each of these instances that exists, and for each
// group the status among its members that most needs an operator.
func Statuses(ctx context.Context, db *state.DB, env state.EnvironmentID, addresses []model.Address) (map[model.Address]model.Status, error) {
	wanted := make(map[model.Address]bool, len(addresses))
	prefixes := pg.Column(addresses, func(address model.Address) []byte {
		wanted[address] = true
		fixed, _, _ := strings.Cut(pg.Clean(address), string(model.AnyKey))
		return pg.KeyPrefix(fixed)
	})
	near, err := pg.List(ctx, db, "reading statuses", scanSummary, `
		SELECT `+summaryColumns+` FROM (SELECT DISTINCT unnest($2::bytea[])) p (prefix)
		JOIN resources ON environment = $1 AND sort_key >= prefix AND sort_key < prefix || '\xff'::bytea`, env, prefixes)
	if err != nil {
		return nil, err
	}
	urgency := model.Statuses()
	statuses := map[model.Address]model.Status{}
	for _, resource := range near {
		for _, name := range resource.Address.Names() {
			known, ok := statuses[name]
			if wanted[name] && (!ok || slices.Index(urgency, resource.Status) < slices.Index(urgency, known)) {
				statuses[name] = resource.Status
			}
		}
	}
	return statuses, nil
}

// ResourcesOn returns the resources of some types on some agents, sensitive values included.
func ResourcesOn(ctx context.Context, db *state.DB, env state.EnvironmentID, agents, types []string) ([]model.Resource, error) {
	scan := func(row pgx.CollectableRow) (model.Resource, error) {
		var id string
		var sealed sealedRow
		if err := row.Scan(append([]any{&id}, sealed.fields()...)...); err != nil {
			return model.Resource{}, err
		}
		return sealed.resource(db, env, model.ResourceID(id))
	}
	return pg.List(ctx, db, "reading resources", scan, `
		SELECT id::text, `+sealedColumns("resources", "true")+` FROM resources
		WHERE environment = $1 AND agent = ANY ($2) AND type = ANY ($3)`, env, agents, types)
}

// addressMatches is the condition that a row's address matches a
// state.Pattern. Its arguments come from addressArgs.
const addressMatches = `($2::text[] IS NULL OR $3::bytea IS NULL AND address ILIKE ANY ($2)
	OR sort_key >= $3 AND sort_key < $3 || '\xff'::bytea AND address LIKE ANY ($2))`

// addressArgs returns the first arguments of a query that uses addressMatches,
// followed by the rest.
func addressArgs(p state.Pattern, env state.EnvironmentID, rest ...any) []any {
	return append([]any{env, p.Likes, p.Prefix}, rest...)
}
