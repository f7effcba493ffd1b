package admin

import (
	"context"
	"net/http"

	"connectrpc.com/connect"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/facade/proto/reeve/admin/v1/adminv1connect"
	"github.com/reeve/reeve/internal/auth"
)

func registerBackup(mux *http.ServeMux, g gate.Gate) {
	path, handler := adminv1connect.NewBackupServiceHandler(server{g}, g.Options(maxUserRequest))
	mux.Handle(path, g.Admit(auth.KindUser, handler))
}

func (s server) DownloadBackup(ctx context.Context, _ *adminv1.DownloadBackupRequest, stream *connect.ServerStream[adminv1.DownloadBackupResponse]) error {
	return s.Service.Backup(ctx, gate.Caller(ctx), func(data []byte) error {
		return stream.Send(&adminv1.DownloadBackupResponse{Data: data})
	})
}
