package admin

import (
	"context"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/service/operate"
)

func (s server) ListControllers(ctx context.Context, _ *adminv1.ListControllersRequest) (*adminv1.ListControllersResponse, error) {
	controllers, err := s.Service.Operate.ListControllers(ctx, gate.Caller(ctx))
	return &adminv1.ListControllersResponse{Controllers: each(controllers, func(c operate.ControllerStatus) *adminv1.Controller {
		return &adminv1.Controller{
			Id: c.ID, Hostname: c.Hostname, Version: c.Version, Addresses: c.Addresses,
			State: c.State(), Since: timestamp(c.Since), Environments: c.Environments,
		}
	})}, err
}
