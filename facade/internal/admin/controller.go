package admin

import (
	"context"

	"connectrpc.com/connect"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/operate"
)

func (s server) ListControllers(ctx context.Context, _ *adminv1.ListControllersRequest) (*adminv1.ListControllersResponse, error) {
	controllers, err := s.Service.Operate.ListControllers(ctx, gate.Caller(ctx))
	return &adminv1.ListControllersResponse{Controllers: listing.Map(controllers, func(c operate.ControllerStatus) *adminv1.Controller {
		return &adminv1.Controller{
			Id: c.ID, Hostname: c.Hostname, Version: c.Version, Addresses: c.Addresses,
			State: c.State(), Since: timestamp(c.Since), Environments: c.Environments,
		}
	})}, err
}

func (s server) GetKeys(ctx context.Context, _ *adminv1.GetKeysRequest) (*adminv1.GetKeysResponse, error) {
	keys, err := s.Service.Operate.GetKeys(ctx, gate.Caller(ctx))
	return &adminv1.GetKeysResponse{File: text(keys.File), KeyIds: keys.IDs, InUse: keys.InUse}, err
}

func (s server) RotateKey(ctx context.Context, r *adminv1.RotateKeyRequest) (*adminv1.RotateKeyResponse, error) {
	keys, err := s.Service.Operate.RotateKey(ctx, gate.Caller(ctx), r.GetKeyId())
	return &adminv1.RotateKeyResponse{File: text(keys.File), KeyId: keys.InUse}, err
}

func (s server) ListWorkers(ctx context.Context, r *adminv1.ListWorkersRequest) (*adminv1.ListWorkersResponse, error) {
	page, err := s.Service.Operate.ListWorkers(ctx, gate.Caller(ctx), paging(r))
	return &adminv1.ListWorkersResponse{Workers: listing.Map(page.Items, workerMessage), NextCursor: page.Next}, err
}

func (s server) RestartWorker(ctx context.Context, r *adminv1.RestartWorkerRequest) (*adminv1.RestartWorkerResponse, error) {
	return &adminv1.RestartWorkerResponse{}, s.Service.Operate.RestartWorker(ctx, gate.Caller(ctx), r.GetPath())
}

func (s server) DownloadBackup(ctx context.Context, _ *adminv1.DownloadBackupRequest, stream *connect.ServerStream[adminv1.DownloadBackupResponse]) error {
	return s.Service.Operate.Backup(ctx, gate.Caller(ctx), sender(func(part []byte) error {
		return send(stream, &adminv1.DownloadBackupResponse{Data: part})
	}))
}
