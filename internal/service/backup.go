package service

import (
	"context"
	"io"
)

// Backup writes the whole controller as of one moment, sealed, and without the key that opens it.
func (s *Service) Backup(ctx context.Context, caller Caller, to io.Writer) error {
	if err := caller.may(admin); err != nil {
		return err
	}
	return s.db.Backup(ctx, to)
}
