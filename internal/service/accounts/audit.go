package accounts

import (
	"context"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// ListAuditEntries lists, newest first, the entries of the environments in which the
// caller is an admin. An admin over all gets every entry, those of removed environments too.
func (s *Service) ListAuditEntries(ctx context.Context, caller access.Caller, query accessdb.AuditQuery, paging listing.Paging) (listing.Page[accessdb.AuditEntry], error) {
	if caller.Require(auth.Admin) != nil {
		var err error
		if query.Environment == "" {
			err = caller.RequireAnywhere(auth.Admin)
		} else {
			_, err = access.Enter(ctx, s.db, caller, query.Environment, auth.Admin)
		}
		if err != nil {
			return listing.Page[accessdb.AuditEntry]{}, err
		}
		query.Within = []state.EnvironmentID{}
		for _, grant := range caller.Credential().Grants {
			if grant.Environment != 0 && grant.Role == auth.Admin {
				query.Within = append(query.Within, grant.Environment)
			}
		}
	}
	return listing.Paginate("audit entries", paging,
		func(entry accessdb.AuditEntry) []byte { return listing.SequenceKey(entry.ID) },
		func(after []byte, limit int) ([]accessdb.AuditEntry, error) {
			query.Before, query.Limit = listing.KeySequence(after), limit
			return accessdb.AuditEntries(ctx, s.db, query)
		})
}
