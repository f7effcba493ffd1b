package admin

import (
	"context"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/listing"
)

func (s server) PlanRelease(ctx context.Context, r *adminv1.PlanReleaseRequest) (*adminv1.PlanReleaseResponse, error) {
	draft, err := draftOf(r.GetConfiguration())
	if err != nil {
		return nil, err
	}
	draft.Destroy, draft.Rollback, draft.Checkpoint = r.GetDestroy(), int(r.GetRollback()), r.GetCheckpoint()
	draft.Refresh, draft.PlanID, draft.Selection = r.GetRefresh(), r.GetPlanId(), selectionOf(r.GetSelection())
	plan, err := s.Service.Deploy.PlanRelease(ctx, gate.Caller(ctx), r.GetEnvironment(), draft)
	return &adminv1.PlanReleaseResponse{Plan: PlanMessage(plan), Ticket: plan.Ticket, Refusal: text(plan.Refusal)}, err
}

// PlanMessage returns a plan as the API shows it.
func PlanMessage(plan deploy.Plan) *adminv1.Plan {
	return &adminv1.Plan{
		Changes:       listing.Map(plan.Changes, changeMessage),
		Outputs:       listing.Map(plan.Outputs, differenceMessage),
		Findings:      findingsMessage(plan.Findings),
		Warnings:      listing.Map(plan.Warnings, text),
		Errors:        listing.Map(plan.Errors, text),
		Denials:       listing.Map(plan.Denials, text),
		ChangesOffers: plan.ChangesOffers,
		AbsentAgents:  plan.AbsentAgents,
		Made:          timestamp(plan.Made),
		OldestRead:    timestamp(plan.OldestRead),
		Unread:        int32(plan.Unread),
	}
}

func (s server) GetPlanProgress(ctx context.Context, r *adminv1.GetPlanProgressRequest) (*adminv1.GetPlanProgressResponse, error) {
	waitsFor, err := s.Service.Deploy.GetPlanProgress(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetPlanId())
	return &adminv1.GetPlanProgressResponse{WaitsFor: text(waitsFor)}, err
}

func changeMessage(c deploy.Change) *adminv1.PlannedChange {
	return &adminv1.PlannedChange{
		Address:      text(string(c.Address)),
		Type:         text(c.Type),
		Agent:        text(c.Agent),
		Intent:       string(c.Intent),
		Reason:       text(c.Reason),
		MovedFrom:    text(string(c.MovedFrom)),
		ImportId:     text(c.ImportID),
		Drifted:      c.Drifted,
		Overwrites:   c.Overwrites,
		CreateFirst:  c.CreateFirst,
		Destroys:     c.Destroys,
		Prevented:    c.Prevented,
		BeforeJson:   c.BeforeJSON,
		AfterJson:    c.AfterJSON,
		Attributes:   listing.Map(c.Attributes, differenceMessage),
		ReplacePaths: listing.Map(c.ReplacePaths, text),
	}
}

func differenceMessage(n diff.Node) *adminv1.Difference {
	return &adminv1.Difference{
		Name:      text(n.Name),
		Op:        string(n.Op),
		Shape:     string(n.Shape),
		Before:    text(n.Before),
		After:     text(n.After),
		Sensitive: n.Sensitive,
		Unknown:   n.Unknown,
		Replaces:  n.Replaces,
		Parts:     listing.Map(n.Parts, differenceMessage),
	}
}
