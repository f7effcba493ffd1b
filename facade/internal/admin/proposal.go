package admin

import (
	"context"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/proposaldb"
)

func (s server) CreateProposal(ctx context.Context, r *adminv1.CreateProposalRequest) (*adminv1.CreateProposalResponse, error) {
	proposed := deploy.Proposed{Ticket: r.GetTicket(), State: r.GetState(), Settings: r.GetSettings(), Message: r.GetMessage()}
	if request := r.GetRequest(); request != nil {
		proposed.Request = new(requestOf(request))
	}
	if move := r.GetMove(); move != nil {
		proposed.Move = &deploy.Move{From: move.GetFrom(), To: move.GetTo()}
	}
	p, err := s.Service.Deploy.CreateProposal(ctx, gate.Caller(ctx), r.GetEnvironment(), proposed)
	return &adminv1.CreateProposalResponse{Proposal: int32(p.Number), ApprovalsNeeded: int32(p.ApprovalsNeeded)}, err
}

func (s server) ListProposals(ctx context.Context, r *adminv1.ListProposalsRequest) (*adminv1.ListProposalsResponse, error) {
	page, err := s.Service.Deploy.ListProposals(ctx, gate.Caller(ctx), r.GetEnvironment(), model.ProposalStatus(r.GetStatus()), paging(r))
	return &adminv1.ListProposalsResponse{Proposals: listing.Map(page.Items, proposalMessage), NextCursor: page.Next}, err
}

func (s server) GetProposal(ctx context.Context, r *adminv1.GetProposalRequest) (*adminv1.GetProposalResponse, error) {
	detail, err := s.Service.Deploy.GetProposal(ctx, gate.Caller(ctx), r.GetEnvironment(), int(r.GetProposal()), r.GetShowSensitive())
	response := &adminv1.GetProposalResponse{
		Proposal:  proposalMessage(detail.Proposal),
		Reviews:   listing.Map(detail.Reviews, reviewMessage),
		Files:     listing.Map(detail.Inputs.Files, inputChangeMessage),
		Variables: listing.Map(detail.Inputs.Variables, inputChangeMessage),
		Providers: listing.Map(detail.Inputs.Providers, inputChangeMessage),
		FilesDiff: text(detail.FilesDiff),
	}
	if detail.Plan != nil {
		response.Plan = PlanMessage(*detail.Plan)
	}
	return response, err
}

func (s server) ReplanProposal(ctx context.Context, r *adminv1.ReplanProposalRequest) (*adminv1.ReplanProposalResponse, error) {
	p, err := s.Service.Deploy.ReplanProposal(ctx, gate.Caller(ctx), r.GetEnvironment(), int(r.GetProposal()))
	return &adminv1.ReplanProposalResponse{Proposal: proposalMessage(p)}, err
}

func (s server) ApproveProposal(ctx context.Context, r *adminv1.ApproveProposalRequest) (*adminv1.ApproveProposalResponse, error) {
	approved, err := s.Service.Deploy.ApproveProposal(ctx, gate.Caller(ctx), r.GetEnvironment(), int(r.GetProposal()), int(r.GetRevision()), r.GetComment())
	return &adminv1.ApproveProposalResponse{
		Proposal: proposalMessage(approved.Proposal), Release: int32(approved.Release), Request: approved.Request, Cursor: approved.Cursor,
	}, err
}

func (s server) RejectProposal(ctx context.Context, r *adminv1.RejectProposalRequest) (*adminv1.RejectProposalResponse, error) {
	return &adminv1.RejectProposalResponse{}, s.Service.Deploy.RejectProposal(ctx, gate.Caller(ctx), r.GetEnvironment(), int(r.GetProposal()), r.GetComment())
}

func (s server) ShowPlan(ctx context.Context, r *adminv1.ShowPlanRequest) (*adminv1.ShowPlanResponse, error) {
	shown, err := s.Service.Deploy.ShowPlan(ctx, gate.Caller(ctx), r.GetEnvironment(), storedPlanOf(r.GetPlan()), r.GetTofuJson())
	response := &adminv1.ShowPlanResponse{TofuJson: string(shown.TofuJSON), Outdated: shown.Outdated}
	if shown.Plan != nil {
		response.Plan = PlanMessage(*shown.Plan)
	}
	return response, err
}

func (s server) PlanConsumers(ctx context.Context, r *adminv1.PlanConsumersRequest) (*adminv1.PlanConsumersResponse, error) {
	found, err := s.Service.Deploy.PlanConsumers(ctx, gate.Caller(ctx), r.GetEnvironment(), storedPlanOf(r.GetPlan()))
	consumers := listing.Map(found.Consumers, func(c deploy.ConsumerPlan) *adminv1.ConsumerPlan {
		return &adminv1.ConsumerPlan{Environment: c.Environment, Plan: PlanMessage(c.Plan)}
	})
	return &adminv1.PlanConsumersResponse{Consumers: consumers, Hidden: int32(found.Hidden), Foreign: int32(found.Foreign)}, err
}

func storedPlanOf(plan *adminv1.StoredPlan) deploy.StoredPlan {
	return deploy.StoredPlan{Ticket: plan.GetTicket(), Proposal: int(plan.GetProposal())}
}

func proposalMessage(p deploy.Proposal) *adminv1.Proposal {
	return &adminv1.Proposal{
		Number:          int32(p.Number),
		Status:          string(p.Status),
		Title:           p.Title,
		Author:          p.Author,
		Coauthors:       p.Coauthors,
		Message:         p.Message,
		Created:         timestamp(p.Created),
		Revision:        int32(p.Revision),
		Outdated:        p.Outdated,
		Approvers:       p.Approvers,
		ApprovalsNeeded: int32(p.ApprovalsNeeded),
		Release:         int32(p.Release),
		Pull:            int32(p.Pull),
	}
}

func reviewMessage(r proposaldb.Review) *adminv1.Review {
	return &adminv1.Review{Reviewer: r.Reviewer, Approves: r.Approves, Revision: int32(r.Revision), Comment: r.Comment, Created: timestamp(r.Created)}
}
