package deploy

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/releasedb"
)

// Plan is what a release would change. It holds no sensitive value that can be read.
type Plan struct {
	Changes  []Change
	Outputs  []diff.Node
	Findings Findings
	Warnings []string
	// Errors says why the plan cannot be applied, if it cannot.
	Errors []string
	// AbsentAgents holds the agents that the changes need and that have never connected.
	AbsentAgents []string
	// Made is when the dry run ended. OldestRead and Unread are as in model.Plan.
	Made, OldestRead time.Time
	Unread           int
	// Ticket is for ApplyPlan. A plan with errors has none.
	Ticket []byte
}

// Change is a model.PlannedChange as it may be shown. Its Before, After and Diff are zero, since
// they hold sensitive values. Destroys is set only if applying the plan approves that.
type Change struct {
	model.PlannedChange
	BeforeJSON, AfterJSON string
	Attributes            []diff.Node
	ReplacePaths          []string
}

// PlanRelease refuses what CreateRelease would refuse, and otherwise has the
// agents do a dry run of the release. It changes nothing.
func (s *Service) PlanRelease(ctx context.Context, caller access.Caller, environment string, draft Draft) (Plan, error) {
	// The plan's base comes from env, which is read before the state is. So a release
	// or an import that comes in between makes the plan stale.
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return Plan{}, err
	}
	done, err := s.plans.Take(ctx, env.ID, limit.Plans.Int(), math.MaxInt)
	if err != nil {
		return Plan{}, err
	}
	defer done()
	checked, err := s.check(ctx, caller, env, draft, false)
	if err != nil {
		return Plan{}, err
	}
	if err := await.Import(ctx, s.db, env); err != nil {
		return Plan{}, err
	}
	found, err := s.controller.Plan(ctx, env.ID, checked.files, checked.config, checked.inputs, model.PlanOptions{Refresh: draft.Refresh, Log: planLog(draft.PlanID)})
	if err != nil {
		return Plan{}, errors.Annotate(err, "planning")
	}
	schemas, err := inspect.SchemasFor(ctx, s.db, env, checked.inputs.Builds, found.Changes)
	if err != nil {
		return Plan{}, err
	}
	plan, err := show(found, schemas)
	if err != nil {
		return Plan{}, err
	}
	plan.Findings, plan.Made = checked.findings, time.Now()

	release := checked.inputs.Release
	release.Approval = found.Approval
	needed := listing.Map(plan.Changes, func(change Change) string { return change.Agent })
	if plan.AbsentAgents, err = inspect.AbsentAgents(ctx, s.db, env.ID, needed); err != nil || len(plan.Errors) > 0 {
		return plan, err
	}
	plan.Ticket, err = releasedb.SealPlan(s.db, releasedb.Plan{Environment: env.UUID, Name: env.Name, Base: releasedb.BaseOf(env), Release: release})
	return plan, err
}

// planLog returns the id of a plan's live log. It is a hash, so a caller
// cannot choose the id of an action and read that one's log.
func planLog(id string) model.ActionID {
	if id == "" {
		return ""
	}
	return model.ActionID(uuid.NewSHA1(uuid.Nil, []byte(id)).String())
}

// GetPlanProgress says what the plan with a Draft.PlanID waits for. It is empty if that is not known.
func (s *Service) GetPlanProgress(ctx context.Context, caller access.Caller, environment, id string) (string, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return "", err
	}
	if lines := s.controller.LiveLogs(env.ID)[planLog(id)]; len(lines) > 0 {
		return lines[0].Message, nil
	}
	return "", nil
}

// ApplyPlan commits the release that a plan was made of, and approves what that showed.
// It is state.ErrStale if a release or a state import came in between.
func (s *Service) ApplyPlan(ctx context.Context, caller access.Caller, environment string, sealed []byte, message string) (Released, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return Released{}, err
	}
	saved, err := releasedb.OpenPlan(s.db, sealed)
	switch {
	case err != nil:
		return Released{}, err
	case saved.Environment != env.UUID && saved.Name == env.Name:
		return Released{}, errkind.Invalidf("the plan is for an earlier environment named %s, which was removed; make a new plan", env.Name)
	case saved.Environment != env.UUID:
		return Released{}, errkind.Invalidf("the plan is for the environment %s, not for %s", saved.Name, env.Name)
	}
	// This refuses a stale plan early. The commit checks again, under its lock.
	if err := saved.Base.Check(releasedb.BaseOf(env)); err != nil {
		return Released{}, err
	}
	release := saved.Release
	release.Message = cmp.Or(message, release.Message)
	if _, err := s.files(ctx, env.ID, draftOf(release)); err != nil {
		return Released{}, err
	}
	return s.commit(ctx, caller, env.ID, release, &saved.Base)
}

// show masks a plan, and finds what keeps it from being applied.
func show(found model.Plan, schemas inspect.Schemas) (Plan, error) {
	plan := Plan{Warnings: found.Warnings, Errors: slices.Clone(found.Faults), OldestRead: found.OldestRead, Unread: found.Unread}
	for _, planned := range found.Changes {
		change, err := showChange(planned, schemas.Block(planned))
		if err != nil {
			return Plan{}, errors.Annotatef(err, "comparing %s", planned.Address)
		}
		plan.Changes = append(plan.Changes, change)
		switch {
		case change.Intent == model.IntentFail:
			plan.Errors = append(plan.Errors, fmt.Sprintf("%s could not be planned: %s", change.Address, change.Reason))
		case change.Intent == model.IntentUnknown || change.Intent == model.IntentUnplanned:
			// It is not known to be destroyed. If it comes to that, the scheduler holds it.
		case change.Prevented:
			plan.Errors = append(plan.Errors, fmt.Sprintf(
				"%s would be destroyed, but has prevent_destroy; release its block with prevent_destroy = false first", change.Address))
		}
	}
	for _, output := range found.Outputs {
		nodes, err := showOutputChange(output)
		if err != nil {
			return Plan{}, errors.Annotatef(err, "comparing the output %q", output.Name)
		}
		plan.Outputs = append(plan.Outputs, nodes...)
	}
	return plan, nil
}

func showChange(planned model.PlannedChange, schema *model.Block) (Change, error) {
	change := Change{PlannedChange: planned}
	change.Before, change.After, change.Diff = model.Value{}, model.Value{}, nil
	change.Destroys = planned.Destroys && !planned.Prevented && planned.Intent != model.IntentUnplanned
	if planned.After.IsZero() && (planned.Intent == model.IntentKeep || planned.Intent == model.IntentForget) {
		planned.After = planned.Before
	}
	pair, err := diff.NewPair(planned.Before, planned.After, schema)
	if err != nil {
		return Change{}, err
	}
	if pair.Reveals(change.ImportID) {
		change.ImportID = mask.Shown
	}
	for _, attribute := range planned.Diff {
		if attribute.Replaces {
			change.ReplacePaths = append(change.ReplacePaths, attribute.Path)
		}
	}
	// With nothing planned, the object would look as if it lost every attribute.
	if !planned.After.IsZero() || planned.Intent == model.IntentDestroy {
		change.Attributes = pair.Attributes(schema, change.ReplacePaths)
	}
	change.BeforeJSON, change.AfterJSON = pair.JSON()
	return change, nil
}

func showOutputChange(output model.OutputChange) ([]diff.Node, error) {
	pair, err := diff.NewPair(output.Before, output.After, nil)
	if err != nil {
		return nil, err
	}
	if !output.Known && output.After.IsZero() {
		pair.After = cty.DynamicVal
	}
	if output.Sensitive || len(output.Before.Sensitive)+len(output.After.Sensitive) > 0 {
		pair.Before, pair.After = pair.Before.Mark(model.Sensitive), pair.After.Mark(model.Sensitive)
	}
	nodes := pair.Named(output.Name)
	for i := range nodes {
		if nodes[i].Op == diff.Keep { // only its type or its sensitivity changes
			nodes[i].Op = diff.Change
		}
	}
	return nodes, nil
}
