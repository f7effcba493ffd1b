package auth

import (
	"fmt"
	"slices"

	"github.com/juju/errors"
)

// Role is how far a user is trusted. Each includes the ones before it.
type Role int

// The roles.
const (
	NoRole   Role = iota
	Viewer        // reads all but sensitive values, release files and state
	Planner       // also plans and proposes
	Operator      // also reads those, and releases, approves, deploys and pauses
	Admin         // also manages environments, users, tokens and workers
)

// The names are a storage format.
var roleNames = []string{"none", "viewer", "planner", "operator", "admin"}

// String returns the name that ParseRole reads.
func (r Role) String() string { return roleNames[r] }

// ParseRole reads a role's name, of which "none" is one.
func ParseRole(name string) (Role, error) {
	i := slices.Index(roleNames, name)
	if i < 0 {
		return NoRole, errors.NewNotValid(nil, fmt.Sprintf(
			"%q is no role; use viewer, planner, operator or admin, or none to take a grant back", name))
	}
	return Role(i), nil
}

// UnmarshalText reads a role's name, as ParseRole does.
func (r *Role) UnmarshalText(name []byte) (err error) {
	*r, err = ParseRole(string(name))
	return err
}
