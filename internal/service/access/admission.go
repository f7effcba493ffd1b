package access

import (
	"context"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// recheckAfter is the pause after a check of a token that failed because the database was unavailable.
const recheckAfter = 3 * time.Second

// ErrAccessChanged is the kind of the cause of an Admission's Context, if
// that ended because the caller lost their token or a role.
const ErrAccessChanged = errors.ConstError("the caller's access has changed")

// errDemoted asks the caller to try again, so that the call is checked against their new roles.
var errDemoted = errkind.Errorf(errors.NotYetAvailable, "you lost a role during this call; make it again")

// Admission lets a caller make one call.
type Admission struct {
	Caller Caller
	// Context is the one for the call. A user's is cancelled when their token is
	// revoked or expires, or they lose a role, through whichever controller.
	Context context.Context
	// Leave must be called when the call has ended.
	Leave func()
}

// Admit is Authenticate for a call that may run for a long time, and so must end if the caller loses access.
func (g *Gate) Admit(ctx context.Context, bearer string) (Admission, error) {
	// The watch begins before the token is read, so no change is missed, and the token need not be read twice.
	watcher := accessdb.WatchUsers(g.db)
	<-watcher.Changes()
	caller, err := g.Authenticate(ctx, bearer)
	if err != nil || caller.Kind() != auth.KindUser {
		watcher.Kill()
		return Admission{caller, ctx, func() {}}, err
	}
	caller.auditScope = &auditScope{}
	ctx, cancel := context.WithCancelCause(ctx)
	guard := catacomb.Go(func(ctx context.Context) error {
		if cause := g.awaitAccessChange(ctx, caller, watcher); cause != nil {
			cancel(errors.WithType(cause, ErrAccessChanged))
		}
		return nil
	})
	return Admission{caller, ctx, func() {
		_ = catacomb.Stop(guard) // it never fails
		watcher.Kill()
		cancel(nil)
	}}, nil
}

// awaitAccessChange returns why a user's call must end, or nil if ctx ends first.
// An outage of the database revokes nobody, but tokens expire all the same.
func (g *Gate) awaitAccessChange(ctx context.Context, caller Caller, watcher *state.Watcher) error {
	var expiry, retry <-chan time.Time
	if !caller.credential.Expires.IsZero() {
		expiry = time.After(caller.credential.Remaining)
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-expiry:
			return expired(caller.credential)
		case <-watcher.Changes():
		case <-retry:
		}
		switch now, err := g.callerOf(ctx, caller.credential.Hash); {
		case errors.Is(err, errors.Unauthorized):
			return err
		case err != nil:
			retry = time.After(recheckAfter)
		case slices.ContainsFunc(caller.credential.Grants, func(had accessdb.Grant) bool { return now.RoleOn(had.Scope) < had.Role }):
			return errDemoted
		}
	}
}
