package service

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// Succeeded is the outcome of an audited call that returned no error.
const Succeeded = "ok"

const auditCursor cursorKind = "audit entries"

// AuditedCall describes a call for the audit trail, and holds no secret.
type AuditedCall struct {
	Name        string
	Peer        string
	Environment string // empty for a call that names none
	Details     map[string]string
}

// judged collects the environments in which a call's role was judged. That places a call
// which names only a thing in one, such as a checkpoint.
type judged struct {
	mu           sync.Mutex
	environments []state.EnvironmentID
}

func (j *judged) note(env state.EnvironmentID) {
	if j == nil || env == 0 {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if !slices.Contains(j.environments, env) {
		j.environments = append(j.environments, env)
	}
}

func (j *judged) all() []state.EnvironmentID {
	if j == nil {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.environments)
}

// Recording is a call whose start is in the audit trail.
type Recording struct {
	db     *state.DB
	id     int64
	judged *judged
}

// End records how the call ended, even if that was by its cancellation.
func (r Recording) End(ctx context.Context, outcome string, details map[string]string) error {
	return accessdb.EndAudit(context.WithoutCancel(ctx), r.db, r.id, accessdb.AuditEnd{Outcome: outcome, Details: details, Environments: r.judged.all()})
}

// Audited records that a caller begins a call. One that cannot be recorded must not run.
// It is for the facades' own use, and none may offer it.
func (s *Service) Audited(ctx context.Context, caller Caller, call AuditedCall) (Recording, error) {
	entry := accessdb.AuditEntry{
		Actor: caller.Name(), Token: caller.TokenID(), Peer: call.Peer,
		Call: call.Name, Environment: call.Environment, Details: call.Details,
	}
	if caller.Kind() != auth.KindUser {
		entry.Actor = "(" + string(caller.Kind()) + " " + caller.Name() + ")" // which no user can be called
	}
	if id := caller.credential.Environment; id != 0 {
		env, err := s.db.Environment(ctx, id)
		if err != nil {
			return Recording{}, err
		}
		entry.Environment = env.Name
	}
	id, err := accessdb.BeginAudit(ctx, s.db, entry)
	return Recording{s.db, id, caller.judged}, err
}

// AuditFilter chooses entries. A zero field chooses all.
type AuditFilter struct {
	Environment, Actor, Call string
	Since                    time.Time
}

// ListAuditEntries lists, newest first, the entries of the environments in which the
// caller is an admin. An admin over all gets every entry, those of removed environments too.
func (s *Service) ListAuditEntries(ctx context.Context, caller Caller, filter AuditFilter, paging Paging) (Page[accessdb.AuditEntry], error) {
	query := accessdb.AuditQuery{Environment: filter.Environment, Actor: filter.Actor, Call: filter.Call, Since: filter.Since}
	if caller.may(admin) != nil {
		var err error
		if filter.Environment == "" {
			err = caller.mayAnywhere(admin)
		} else {
			_, err = s.enter(ctx, caller, filter.Environment, admin)
		}
		if err != nil {
			return Page[accessdb.AuditEntry]{}, err
		}
		query.Within = []state.EnvironmentID{}
		for _, grant := range caller.credential.Grants {
			if grant.Environment != 0 && grant.Role == admin {
				query.Within = append(query.Within, grant.Environment)
			}
		}
	}
	return paginate(auditCursor, paging,
		func(entry accessdb.AuditEntry) []byte { return sequenceKey(entry.ID) },
		func(after []byte, limit int) ([]accessdb.AuditEntry, error) {
			query.Before, query.Limit = keySequence(after), limit
			return accessdb.AuditEntries(ctx, s.db, query)
		})
}
