package client

import (
	"context"
	"iter"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Users iterates over all pages of ListUsers. An error ends it.
func (c *Client) Users(ctx context.Context, request *adminv1.ListUsersRequest) iter.Seq2[*adminv1.User, error] {
	return pages(ctx, request, c.ListUsers, (*adminv1.ListUsersResponse).GetUsers,
		func(r *adminv1.ListUsersRequest, cursor string) { r.Cursor = cursor })
}

// AuditEntries iterates over all pages of ListAuditEntries. An error ends it.
func (c *Client) AuditEntries(ctx context.Context, request *adminv1.ListAuditEntriesRequest) iter.Seq2[*adminv1.AuditEntry, error] {
	return pages(ctx, request, c.ListAuditEntries, (*adminv1.ListAuditEntriesResponse).GetEntries,
		func(r *adminv1.ListAuditEntriesRequest, cursor string) { r.Cursor = cursor })
}
