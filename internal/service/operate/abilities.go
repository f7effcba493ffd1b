package operate

import (
	"slices"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// Abilities says what a caller may do, so that the console offers no action that would be refused.
type Abilities struct {
	Plan, Operate, Administer bool // in the environment that was asked about
	SeeWorkers, SeeAudit      bool
	caller                    access.Caller
}

// In returns what the caller may do in another environment.
func (a Abilities) In(env state.EnvironmentID) Abilities {
	role := a.caller.RoleIn(env)
	a.Plan, a.Operate, a.Administer = role >= auth.Planner, role >= auth.Operator, role >= auth.Admin
	return a
}

// Restart reports whether RestartWorker would let the caller restart a worker.
func (a Abilities) Restart(path string) bool {
	name := workerEnvironment(path)
	return a.caller.Require(auth.Admin) == nil || name != "" && slices.ContainsFunc(a.caller.Credential().Grants, func(g accessdb.Grant) bool {
		return g.EnvironmentName == name && g.Role >= auth.Admin
	})
}

// AbilitiesOf says what a caller may do outside any environment.
func AbilitiesOf(caller access.Caller) Abilities {
	return Abilities{SeeWorkers: caller.RequireAnywhere(auth.Viewer) == nil, SeeAudit: caller.RequireAnywhere(auth.Admin) == nil, caller: caller}
}
