package admin

import (
	"context"
	"time"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

func (s server) ListActions(ctx context.Context, r *adminv1.ListActionsRequest) (*adminv1.ListActionsResponse, error) {
	page, err := s.Service.Inspect.ListActions(ctx, gate.Caller(ctx), r.GetEnvironment(), actionFilter(r), paging(r))
	return &adminv1.ListActionsResponse{Actions: listing.Map(page.Items, actionMessage), NextCursor: page.Next, FollowCursor: page.Follow}, err
}

func (s server) GetAction(ctx context.Context, r *adminv1.GetActionRequest) (*adminv1.GetActionResponse, error) {
	action, err := s.Service.Inspect.GetAction(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetId())
	return &adminv1.GetActionResponse{Action: actionMessage(action)}, err
}

func (s server) CancelAction(ctx context.Context, r *adminv1.CancelActionRequest) (*adminv1.CancelActionResponse, error) {
	action, err := s.Service.Operate.CancelAction(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetId())
	return &adminv1.CancelActionResponse{Action: actionMessage(action)}, err
}

func (s server) FollowActions(ctx context.Context, r *adminv1.FollowActionsRequest, stream *connect.ServerStream[adminv1.FollowActionsResponse]) error {
	return s.Service.Inspect.FollowActions(ctx, gate.Caller(ctx), r.GetFilter().GetEnvironment(), actionFilter(r.GetFilter()), r.GetCursor(),
		func(actions []resourcedb.Action, cursor string) error {
			response := &adminv1.FollowActionsResponse{Cursor: cursor}
			for _, action := range listing.Map(actions, actionMessage) {
				if action.GetEnded() == nil {
					response.Running = append(response.Running, action)
				} else {
					response.Actions = append(response.Actions, action)
				}
			}
			return send(stream, response)
		})
}

func actionFilter(r *adminv1.ListActionsRequest) inspect.ActionFilter {
	return inspect.ActionFilter{
		Address:    r.GetAddress(),
		Agent:      r.GetAgent(),
		Type:       r.GetType(),
		Kind:       model.Kind(r.GetKind()),
		Status:     model.Status(r.GetStatus()),
		Change:     model.Change(r.GetChange()),
		Cause:      model.Cause(r.GetCause()),
		Release:    int(r.GetRelease()),
		Attributes: r.GetAttributes(),
		Changed:    r.GetChanged(),
		EventsFor:  r.GetEventsFor(),
		Level:      model.Level(r.GetLogLevel()),
		Since:      timeOf(r.GetSince()),
		Until:      timeOf(r.GetUntil()),
		WithLogs:   r.GetWithLogs(),
	}
}

func timeOf(t *timestamppb.Timestamp) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.AsTime()
}
