package deploy

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/releasedb"
)

// Proposed is a change that is to wait for people. It has exactly one of the fields before Message.
type Proposed struct {
	Ticket   []byte // from PlanRelease
	Request  *Request
	Move     *Move
	State    []byte // a state file to import
	Settings map[string]string
	Message  string
}

// Move holds the two addresses of MoveResources.
type Move struct{ From, To string }

// Proposal is a proposal as it stands in its environment.
type Proposal struct {
	proposaldb.Summary
	// Outdated says that it is open, and that a release or a state import came after its plan.
	Outdated bool
	// ApprovalsNeeded is 0 unless it is open.
	ApprovalsNeeded int
}

func proposalIn(env state.Environment, summary proposaldb.Summary) Proposal {
	p := Proposal{Summary: summary}
	if p.Status == model.ProposalOpen {
		settings, _ := model.ParseSettings(env.Settings) // they were checked when they were set
		p.Outdated = p.Base != nil && *p.Base != releasedb.BaseOf(env)
		p.ApprovalsNeeded = state.ApprovalsNeeded(settings, append([]string{p.Author}, p.Coauthors...), p.Approvers)
	}
	return p
}

// CreateProposal checks a change as its own use case would, and stores it with its plan.
func (s *Service) CreateProposal(ctx context.Context, caller access.Caller, environment string, proposed Proposed) (Proposal, error) {
	needed := auth.Planner
	if len(proposed.Settings) > 0 {
		needed = auth.Admin
	}
	env, err := access.Enter(ctx, s.db, caller, environment, needed)
	if err != nil {
		return Proposal{}, err
	}
	change, err := s.changeOf(ctx, env, proposed)
	if err != nil {
		return Proposal{}, err
	}
	return s.propose(ctx, env, caller.Name(), proposed.Message, change)
}

// changeOf returns the change that a caller proposes, with its effects.
func (s *Service) changeOf(ctx context.Context, env state.Environment, p Proposed) (releasedb.Change, error) {
	given := []bool{len(p.Ticket) > 0, p.Request != nil, p.Move != nil, len(p.State) > 0, len(p.Settings) > 0}
	var request model.Request
	var err error
	switch {
	case len(slices.DeleteFunc(given, func(is bool) bool { return !is })) != 1:
		err = errkind.Invalidf("a proposal takes exactly one of a plan's ticket, a request, a move, a state file that is not empty, and settings")
	case len(p.Ticket) > 0:
		change, err := s.openTicket(ctx, env, p.Ticket)
		if err == nil && change.Effects == nil {
			err = errOldPlan
		}
		return change, err
	case len(p.Settings) > 0:
		_, err := model.ParseSettings(p.Settings)
		return releasedb.Change{Settings: p.Settings}, err
	case p.Request != nil && p.Request.CheckOnly:
		err = errkind.Invalidf("a request that is only to be checked cannot be proposed")
	case p.Request != nil:
		if request, err = s.requestOf(ctx, env, *p.Request); err == nil && !request.IsChange() {
			err = errkind.Invalidf("a request to %s needs no proposal, since it approves nothing and leaves the state as it is", request.Kind)
		}
	case p.Move != nil:
		request, err = moveRequest(*p.Move)
	default:
		request, err = s.adoptRequest(ctx, env.ID, p.State)
	}
	if err != nil {
		return releasedb.Change{}, err
	}
	change, err := s.planRequest(ctx, env, request)
	if err == nil && len(change.Effects.Changes) == 0 {
		err = errkind.Invalidf("there is nothing to propose, since %s", whyNoEffect(request))
	}
	return change, err
}

func whyNoEffect(request model.Request) string {
	if request.Kind == model.RequestDeploy {
		return "nothing is held that an approval would let go ahead"
	}
	return fmt.Sprintf("there is no object at %s", request.Address)
}

// propose opens a proposal in an author's name. It judges no caller.
func (s *Service) propose(ctx context.Context, env state.Environment, author, message string, change releasedb.Change) (Proposal, error) {
	if err := checkMessage("a proposal's message", message); err != nil {
		return Proposal{}, err
	}
	if err := s.requirePolicy(ctx, env, change, author); err != nil {
		return Proposal{}, err
	}
	number, err := proposaldb.Add(ctx, s.db, env.ID, proposaldb.Heading{Author: author, Title: titleOf(change), Message: message}, change)
	if err != nil {
		return Proposal{}, err
	}
	return s.proposal(ctx, env, number)
}

func (s *Service) proposal(ctx context.Context, env state.Environment, number int) (Proposal, error) {
	summary, err := proposaldb.GetSummary(ctx, s.db, env.ID, number)
	return proposalIn(env, summary), err
}

// titleOf says what kind of change a proposal is. Its author does not choose these words.
func titleOf(change releasedb.Change) string {
	switch release, request := change.Release, change.Request; {
	case release != nil && len(release.Manifest.Files) == 0:
		return "destroy everything"
	case release != nil && release.Message != "": // a rollback, a promotion or a selection has described itself
		return release.Message
	case release != nil:
		return "release"
	case request == nil:
		words := []string{"set"}
		for _, name := range slices.Sorted(maps.Keys(change.Settings)) {
			words = append(words, name+"="+strconv.Quote(change.Settings[name]))
		}
		return strings.Join(words, " ")
	case request.Kind == model.RequestAdopt:
		return "import a state file"
	case request.Kind == model.RequestDeploy:
		return "approve what is held"
	case request.Kind == model.RequestMove:
		return fmt.Sprintf("move %s to %s", request.Address, request.To)
	default:
		return fmt.Sprintf("%s %s", request.Kind, request.Address)
	}
}
