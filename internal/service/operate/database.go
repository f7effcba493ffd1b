package operate

import (
	"context"
	"io"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
)

// GetKeys describes this controller's key file.
func (s *Service) GetKeys(ctx context.Context, caller access.Caller) (state.Keys, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return state.Keys{}, err
	}
	return s.db.Keys(ctx)
}

// RotateKey puts the database under the key with an id or, given none, under a new one.
func (s *Service) RotateKey(ctx context.Context, caller access.Caller, id string) (state.Keys, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return state.Keys{}, err
	}
	return s.db.RotateKey(ctx, id)
}

// Backup writes the whole controller as of one moment, sealed, and without the key that opens it.
func (s *Service) Backup(ctx context.Context, caller access.Caller, to io.Writer) error {
	if err := caller.Require(auth.Admin); err != nil {
		return err
	}
	return s.db.Backup(ctx, to)
}
