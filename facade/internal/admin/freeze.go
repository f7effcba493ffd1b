package admin

import (
	"context"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/freeze"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
)

func (s server) CreateFreeze(ctx context.Context, r *adminv1.CreateFreezeRequest) (*adminv1.CreateFreezeResponse, error) {
	created, err := s.Service.Deploy.CreateFreeze(ctx, gate.Caller(ctx), r.GetEnvironment(), freeze.Freeze{
		Reason: r.GetReason(), Starts: timeOf(r.GetStarts()), Ends: timeOf(r.GetEnds()),
		Schedule: r.GetSchedule(), Zone: r.GetZone(), Length: r.GetLength().AsDuration(),
	})
	return &adminv1.CreateFreezeResponse{Freeze: freezeMessage(created)}, err
}

func (s server) ListFreezes(ctx context.Context, r *adminv1.ListFreezesRequest) (*adminv1.ListFreezesResponse, error) {
	freezes, err := s.Service.Deploy.ListFreezes(ctx, gate.Caller(ctx), r.GetEnvironment())
	return &adminv1.ListFreezesResponse{Freezes: listing.Map(freezes, freezeMessage)}, err
}

func (s server) LiftFreeze(ctx context.Context, r *adminv1.LiftFreezeRequest) (*adminv1.LiftFreezeResponse, error) {
	return &adminv1.LiftFreezeResponse{}, s.Service.Deploy.LiftFreeze(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetId(), r.GetOnce())
}

func freezeMessage(f deploy.Freeze) *adminv1.Freeze {
	message := &adminv1.Freeze{
		Id: f.ID, Author: f.Author, Reason: f.Reason, Holds: f.Holds, From: timestamp(f.Window.From), Until: timestamp(f.Window.Until),
		Schedule: f.Schedule, Zone: f.Zone,
	}
	if f.Schedule != "" {
		message.Length = durationpb.New(f.Length)
	}
	return message
}
