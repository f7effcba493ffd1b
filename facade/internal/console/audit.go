package console

import (
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/accessdb"
)

func (v *visit) audit() (listing.Page[accessdb.AuditEntry], error) {
	v.Title, v.Static = "Audit trail", true // nothing announces a new entry
	query := accessdb.AuditQuery{Environment: v.get("env"), Actor: v.get("actor"), Call: v.get("call")}
	return v.service.Accounts.ListAuditEntries(v.ctx, v.caller, query, v.paging())
}
