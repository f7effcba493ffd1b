package access

import (
	"context"
	"slices"
	"sync"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// Succeeded is the outcome of an audited call that returned no error.
const Succeeded = "ok"

// AuditedCall describes a call for the audit trail, and holds no secret.
type AuditedCall struct {
	Name        string
	Peer        string
	Environment string // empty for a call that names none
	Details     map[string]string
}

// auditScope collects the environments in which a call's roles were checked. The audit trail files the
// call under those if its request names no environment, as when it names only a checkpoint.
type auditScope struct {
	mu           sync.Mutex
	environments []state.EnvironmentID
}

// NoteEnvironment files the caller's present call under an environment in the audit trail.
// Checking a role there does so too.
func (c Caller) NoteEnvironment(env state.EnvironmentID) {
	j := c.auditScope
	if j == nil || env == 0 {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if !slices.Contains(j.environments, env) {
		j.environments = append(j.environments, env)
	}
}

func (j *auditScope) all() []state.EnvironmentID {
	if j == nil {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.environments)
}

// Recording is a call whose start is in the audit trail.
type Recording struct {
	db    *state.DB
	id    int64
	scope *auditScope
}

// End records how the call ended, even if that was by its cancellation.
func (r Recording) End(ctx context.Context, outcome string, details map[string]string) error {
	return accessdb.EndAudit(context.WithoutCancel(ctx), r.db, r.id, accessdb.AuditEnd{Outcome: outcome, Details: details, Environments: r.scope.all()})
}

// Audited records in the audit trail that a caller begins a call. If that fails, the call must
// not run. Facades use it themselves, and must not offer it as an API method.
func (g *Gate) Audited(ctx context.Context, caller Caller, call AuditedCall) (Recording, error) {
	entry := accessdb.AuditEntry{
		Actor: caller.Name(), Token: caller.TokenID(), Peer: call.Peer,
		Call: call.Name, Environment: call.Environment, Details: call.Details,
	}
	if caller.Kind() != auth.KindUser {
		entry.Actor = "(" + string(caller.Kind()) + " " + caller.Name() + ")" // which no user can be called
	}
	if id := caller.credential.Environment; id != 0 {
		env, err := g.db.Environment(ctx, id)
		if err != nil {
			return Recording{}, err
		}
		entry.Environment = env.Name
	}
	id, err := accessdb.BeginAudit(ctx, g.db, entry)
	return Recording{g.db, id, caller.auditScope}, err
}
