// Package admin serves the admin API. Each method converts its request, calls the service, and converts
// the result. The service decides who may do what.
package admin

import (
	"context"
	"net/http"
	"slices"

	"connectrpc.com/connect"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/facade/proto/reeve/admin/v1/adminv1connect"
	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
)

const (
	// maxRequest bounds the requests that hold no files and no values.
	maxRequest = 64 << 20
	// maxSmallRequest bounds those that hold only a few names.
	maxSmallRequest = 64 << 10
)

// server implements every service of the admin API.
type server struct{ gate.Gate }

// Register adds the admin API to a mux.
func Register(mux *http.ServeMux, g gate.Gate) {
	s := server{g}
	serve := func(path string, handler http.Handler) { mux.Handle(path, g.Admit(auth.KindUser, handler)) }
	serve(adminv1connect.NewClusterServiceHandler(s, g.Options(maxRequest)))
	serve(adminv1connect.NewConsoleServiceHandler(s, g.Options(maxRequest)))
	serve(adminv1connect.NewUserServiceHandler(s, g.Options(maxSmallRequest)))
	serve(adminv1connect.NewIssuerServiceHandler(s, g.Options(maxSmallRequest)))
	mux.Handle(adminv1connect.NewSignInServiceHandler(s, g.Options(maxSmallRequest))) // its callers have no token yet
	serve(adminv1connect.NewKeyServiceHandler(s, g.Options(maxSmallRequest)))
	serve(adminv1connect.NewOfferServiceHandler(s, g.Options(maxSmallRequest)))
	serve(adminv1connect.NewWebhookServiceHandler(s, g.Options(maxSmallRequest)))
	serve(adminv1connect.NewFreezeServiceHandler(s, g.Options(maxSmallRequest)))
	serve(adminv1connect.NewSourceServiceHandler(s, g.Options(maxSmallRequest)))
	serve(adminv1connect.NewPullServiceHandler(s, g.Options(maxSmallRequest)))
	mux.HandleFunc("POST /hooks/{environment}", s.receiveDelivery)
	serve(adminv1connect.NewBackupServiceHandler(s, g.Options(maxSmallRequest)))

	size := limit.RequestSize.Int()
	path, handler := adminv1connect.NewAdminServiceHandler(s, g.Options(size))
	serve(path, limitSize(limit.RequestSize, size, handler))
	size += limit.ReleaseSize.Int() // a file is uploaded whole, and may be as large as a release
	_, handler = adminv1connect.NewAdminServiceHandler(s, g.Options(size))
	upload := limitSize(limit.ReleaseSize, size, limitUploads(handler))
	serve(adminv1connect.AdminServiceUploadFilesProcedure, upload)
	serve(adminv1connect.AdminServiceImportStateProcedure, upload)

	path, handler = adminv1connect.NewProposalServiceHandler(s, g.Options(limit.RequestSize.Int()))
	serve(path, limitSize(limit.RequestSize, limit.RequestSize.Int(), handler))
	_, handler = adminv1connect.NewProposalServiceHandler(s, g.Options(size)) // a state file may be proposed
	serve(adminv1connect.ProposalServiceCreateProposalProcedure, limitSize(limit.ReleaseSize, size, limitUploads(handler)))

	path, small := adminv1connect.NewCheckpointServiceHandler(s, g.Options(maxRequest))
	serve(path, small)
	_, large := adminv1connect.NewCheckpointServiceHandler(s, g.Options(checkpoint.MaxArchiveBytes+maxRequest))
	// Only a caller who may restore can send a request of that size. Any other gets the small limit, and
	// is then refused by the service.
	serve(adminv1connect.CheckpointServiceRestoreCheckpointProcedure, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if deploy.MayRestore(gate.Caller(r.Context())) {
			large.ServeHTTP(w, r)
		} else {
			small.ServeHTTP(w, r)
		}
	}))
}

// send sends one message of a stream. A failure means that the caller has left, so it is not reported as a
// fault of the controller.
func send[Response any](stream *connect.ServerStream[Response], response *Response) error {
	if stream.Send(response) != nil {
		return context.Canceled
	}
	return nil
}

// chunkSize is how much of a file one message carries.
const chunkSize = 128 << 10

// sender writes a file as messages.
type sender func(part []byte) error

func (send sender) Write(data []byte) (int, error) {
	for part := range slices.Chunk(data, chunkSize) {
		if err := send(part); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

type pagedRequest interface {
	GetPageSize() int32
	GetCursor() string
}

func paging(request pagedRequest) listing.Paging {
	p := listing.Paging{Size: int(request.GetPageSize()), Cursor: request.GetCursor()}
	if sorted, ok := request.(interface{ GetSort() string }); ok {
		p.Sort = sorted.GetSort()
	}
	return p
}

func (s server) CreateEnvironment(ctx context.Context, r *adminv1.CreateEnvironmentRequest) (*adminv1.CreateEnvironmentResponse, error) {
	env, err := s.Service.Deploy.CreateEnvironment(ctx, gate.Caller(ctx), r.GetEnvironment())
	return &adminv1.CreateEnvironmentResponse{Environment: environmentMessage(env)}, err
}

func (s server) ListEnvironments(ctx context.Context, r *adminv1.ListEnvironmentsRequest) (*adminv1.ListEnvironmentsResponse, error) {
	page, err := s.Service.Deploy.ListEnvironments(ctx, gate.Caller(ctx), paging(r))
	return &adminv1.ListEnvironmentsResponse{Environments: listing.Map(page.Items, environmentMessage), NextCursor: page.Next}, err
}

func (s server) GetEnvironment(ctx context.Context, r *adminv1.GetEnvironmentRequest) (*adminv1.GetEnvironmentResponse, error) {
	env, err := s.Service.Deploy.GetEnvironment(ctx, gate.Caller(ctx), r.GetEnvironment())
	return &adminv1.GetEnvironmentResponse{Environment: environmentMessage(env)}, err
}

func (s server) UpdateEnvironment(ctx context.Context, r *adminv1.UpdateEnvironmentRequest) (*adminv1.UpdateEnvironmentResponse, error) {
	env, err := s.Service.Deploy.UpdateEnvironment(ctx, gate.Caller(ctx), r.GetEnvironment(),
		state.EnvironmentChange{Settings: r.GetSettings(), Halted: r.Halted})
	return &adminv1.UpdateEnvironmentResponse{Environment: environmentMessage(env)}, err
}

func (s server) DeleteEnvironment(ctx context.Context, r *adminv1.DeleteEnvironmentRequest) (*adminv1.DeleteEnvironmentResponse, error) {
	return &adminv1.DeleteEnvironmentResponse{}, s.Service.Deploy.DeleteEnvironment(ctx, gate.Caller(ctx), r.GetEnvironment())
}
