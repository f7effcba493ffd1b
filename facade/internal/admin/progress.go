package admin

import (
	"context"
	"net/http"
	"time"

	"connectrpc.com/connect"

	"github.com/reeve/reeve/facade/internal/apicodec"
	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

func (s server) Follow(ctx context.Context, r *adminv1.FollowRequest, stream *connect.ServerStream[adminv1.FollowResponse]) error {
	subject := inspect.Subject{Release: int(r.GetRelease()), Request: r.GetRequest(), WithRunning: r.GetWithRunning()}
	return s.Service.Inspect.Follow(ctx, gate.Caller(ctx), r.GetEnvironment(), subject, r.GetCursor(), func(update inspect.Update) error {
		response := &adminv1.FollowResponse{
			Actions:  listing.Map(update.Actions, actionMessage),
			Cursor:   update.Cursor,
			Progress: progressMessage(update.Progress),
			Outcome:  outcomeMessage(update.Outcome),
			Fault:    update.Fault,
			TakenUp:  update.Progress.Release >= subject.Release && update.Progress.Request >= subject.Request,
		}
		if subject.WithRunning {
			response.Running = runningMessage(update.Running)
		}
		return send(stream, response)
	})
}

func runningMessage(actions []resourcedb.Action) *adminv1.Running {
	return &adminv1.Running{Actions: listing.Map(actions, actionMessage), Time: timestamp(time.Now())}
}

func (s server) WatchStatus(ctx context.Context, r *adminv1.WatchStatusRequest, stream *connect.ServerStream[adminv1.WatchStatusResponse]) error {
	return s.Service.Inspect.WatchStatus(ctx, gate.Caller(ctx), r.GetEnvironment(), func(update inspect.StatusUpdate) error {
		return send(stream, &adminv1.WatchStatusResponse{
			Status: statusMessage(update.EnvironmentStatus), Resources: listing.Map(update.Resources, resourceMessage), Running: runningMessage(update.Running),
		})
	})
}

func (s server) Wait(ctx context.Context, r *adminv1.WaitRequest) (*adminv1.WaitResponse, error) {
	var timeout *time.Duration
	if r.GetTimeout() != nil {
		timeout = new(r.GetTimeout().AsDuration())
	}
	waited, err := s.Service.Inspect.Wait(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetAgent(), timeout)
	return &adminv1.WaitResponse{Deployed: waited.Deployed, Resources: listing.Map(waited.Resources, resourceMessage)}, err
}

func (s server) GetOutputs(ctx context.Context, r *adminv1.GetOutputsRequest) (*adminv1.GetOutputsResponse, error) {
	outputs, err := s.Service.Inspect.GetOutputs(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetShowSensitive())
	return &adminv1.GetOutputsResponse{Outputs: outputMessages(outputs)}, err
}

func (s server) Evaluate(ctx context.Context, r *adminv1.EvaluateRequest) (*adminv1.EvaluateResponse, error) {
	value, err := s.Service.Deploy.Evaluate(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetExpression())
	return &adminv1.EvaluateResponse{Json: value}, err
}

func (s server) GetStatus(ctx context.Context, r *adminv1.GetStatusRequest) (_ *adminv1.GetStatusResponse, err error) {
	var status inspect.Status
	if r.GetAll() {
		status, err = s.Service.Inspect.GetAllStatus(ctx, gate.Caller(ctx))
	} else {
		status, err = s.Service.Inspect.GetStatus(ctx, gate.Caller(ctx), r.GetEnvironment())
	}
	return &adminv1.GetStatusResponse{
		Environments: listing.Map(status.Environments, statusMessage), Workers: listing.Map(status.Workers, workerMessage),
	}, err
}

// Status returns the handler of GET /status: GetStatus for all environments, as JSON.
func Status(g gate.Gate) http.Handler {
	return g.Admit(auth.KindUser, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var data []byte
		status, err := server{g}.GetStatus(r.Context(), &adminv1.GetStatusRequest{All: true})
		if err == nil {
			data, err = apicodec.MarshalJSON(status)
		}
		if err != nil {
			g.Refuse(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(append(data, '\n')) // a caller that is gone needs no answer
	}))
}
