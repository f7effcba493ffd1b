package operate

import (
	"context"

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
