package admin

import (
	"context"

	"connectrpc.com/connect"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

func (s server) DownloadBackup(ctx context.Context, _ *adminv1.DownloadBackupRequest, stream *connect.ServerStream[adminv1.DownloadBackupResponse]) error {
	return s.Service.Operate.Backup(ctx, gate.Caller(ctx), sender(func(part []byte) error {
		return send(stream, &adminv1.DownloadBackupResponse{Data: part})
	}))
}
