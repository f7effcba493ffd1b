package operate

import (
	"context"
	"io"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
)

// Backup writes the whole controller as of one moment, sealed, and without the key that opens it.
func (s *Service) Backup(ctx context.Context, caller access.Caller, to io.Writer) error {
	if err := caller.Require(auth.Admin); err != nil {
		return err
	}
	return s.db.Backup(ctx, to)
}
