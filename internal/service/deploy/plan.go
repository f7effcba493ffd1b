package deploy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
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
	// ChangesOffers says that an offer would send new values. PlanConsumers finds what those would do.
	ChangesOffers bool
	// Denials says why the environment's policy would refuse it now.
	Denials []string
	// Ticket is for ApplyPlan. A plan with errors has none.
	Ticket []byte
	// Refusal says why the caller could not apply the ticket now, and must propose it. It is empty if they could.
	Refusal string
}

// err returns the plan's Errors as one, or nil.
func (p Plan) err() error {
	if len(p.Errors) == 0 {
		return nil
	}
	return errkind.Invalidf("%s", strings.Join(p.Errors, "\n"))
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
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err != nil {
		return Plan{}, err
	}
	planned, err := s.plan(ctx, env, draft, s.checkpointsFor(caller))
	change, plan := planned.change, planned.shown
	if err != nil || len(plan.Errors) > 0 {
		return plan, err
	}
	verdict, err := s.judge(ctx, env, change, caller.Name())
	if err != nil {
		return Plan{}, err
	}
	plan.Denials, plan.Warnings = verdict.Denials, slices.Concat(plan.Warnings, verdict.Warnings)
	if plan.Refusal, err = s.refusal(ctx, caller, env); err != nil {
		return Plan{}, err
	}
	plan.Ticket, err = releasedb.SealPlan(ctx, s.db, env.ID, releasedb.Plan{
		Environment: env.UUID, Name: env.Name, Base: *change.Base, Release: *change.Release, Draft: change.Draft, Effects: change.Effects,
	})
	return plan, err
}

// refusal returns why a caller could not make a release now, or "".
func (s *Service) refusal(ctx context.Context, caller access.Caller, env state.Environment) (string, error) {
	if caller.RoleIn(env.ID) < auth.Operator {
		return fmt.Sprintf("%s is a planner, so an operator must approve this; make it a proposal with --propose", caller.Name()), nil
	}
	_, err := s.checkRules(ctx, env, state.ActRelease, nil)
	if errors.Is(err, errors.Forbidden) {
		return err.Error(), nil
	}
	return "", err
}

// plannedDraft is a draft whose dry run is done. Its change must not be committed if what is shown has errors.
type plannedDraft struct {
	checkedDraft
	change releasedb.Change
	shown  Plan
}

// plan checks a draft and has its dry run done. It judges no caller.
func (s *Service) plan(ctx context.Context, env state.Environment, draft Draft, find checkpointFinder) (plannedDraft, error) {
	done, err := s.takePlanTurn(ctx, &s.plans, env.ID)
	if err != nil {
		return plannedDraft{}, err
	}
	defer done()
	checked, err := s.check(ctx, env, draft, find, false)
	if err != nil {
		return plannedDraft{}, err
	}
	if err := await.Import(ctx, s.db, env); err != nil {
		return plannedDraft{}, err
	}
	ctx, end, err := s.awaitPlanMemory(ctx, env.ID, checked.report)
	defer end()
	if err != nil {
		return plannedDraft{}, err
	}
	found, err := s.controller.Plan(ctx, env.ID, checked.files, checked.config, checked.inputs, model.PlanOptions{Refresh: draft.Refresh, Log: planLog(draft.PlanID)})
	if err == nil {
		err = chargeForShowing(ctx, found)
	}
	if err != nil {
		return plannedDraft{}, errors.Annotate(err, "planning")
	}
	release := checked.inputs.Release
	release.Approval = found.Approval
	change := releasedb.Change{
		Release: &release,
		Base:    new(releasedb.BaseOf(env)),
		Draft:   releasedb.Draft{Manifest: draft.Manifest, Variables: draft.Variables, Destroy: draft.Destroy, Rollback: draft.Rollback, Refresh: draft.Refresh},
		Effects: &releasedb.Effects{
			Plan: found, Made: time.Now(), Notes: checked.findings.Notes, Providers: release.Providers, Unchecked: checked.findings.Unchecked,
		},
	}
	schemas, err := inspect.SchemasFor(ctx, s.db, env, checked.inputs.Builds, found.Changes)
	if err != nil {
		return plannedDraft{}, err
	}
	plan, err := show(change.Effects, schemas, s.sourceTexts(ctx, env.ID))
	if err != nil {
		return plannedDraft{}, err
	}
	needed := listing.Map(plan.Changes, func(change Change) string { return change.Agent })
	plan.AbsentAgents, err = inspect.AbsentAgents(ctx, s.db, env.ID, needed)
	return plannedDraft{checked, change, plan}, err
}

// planLog returns the id of a plan's live log. It is a hash, so a caller
// cannot choose the id of an action and read that one's log.
func planLog(id string) model.ActionID {
	if id == "" {
		return ""
	}
	return model.ActionID(uuid.NewSHA1(uuid.Nil, []byte(id)).String())
}

// GetPlanProgress says what the plan with a Draft.PlanID waits for, or else any call of the environment that has
// yet to get its turn. It is empty if that is not known.
func (s *Service) GetPlanProgress(ctx context.Context, caller access.Caller, environment, id string) (string, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err != nil {
		return "", err
	}
	if lines := s.controller.LiveLogs(env.ID)[planLog(id)]; len(lines) > 0 {
		return lines[0].Message, nil
	}
	if env.Progress.Request < env.LastImport {
		if fault := s.controller.Faults(ctx, []state.EnvironmentID{env.ID})[env.ID]; fault != "" {
			return "the environment to take up a state import, but " + fault, nil
		}
	}
	return s.waits.of(env.ID), nil
}

// ApplyPlan commits the release that a plan was made of, and approves what that showed.
// It is state.ErrStale if a release or a state import came in between.
func (s *Service) ApplyPlan(ctx context.Context, caller access.Caller, environment string, sealed []byte, message string) (Released, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return Released{}, err
	}
	change, err := s.openTicket(ctx, env, sealed)
	if err != nil {
		return Released{}, err
	}
	change.Release.Author, change.Release.Message = caller.Name(), cmp.Or(message, change.Release.Message)
	if err := checkMessage("a release's message", message); err != nil {
		return Released{}, err
	}
	committed, err := s.commit(ctx, env, change, nil)
	return Released{Number: committed.Release, Cursor: committed.Cursor}, err
}

var errOldPlan = errkind.Invalidf("the plan was saved by an earlier version of Reeve, and does not hold its changes; make a new plan")

// readTicket returns the change in a ticket that was made for an environment.
func (s *Service) readTicket(ctx context.Context, env state.Environment, sealed []byte) (releasedb.Change, error) {
	saved, err := releasedb.OpenPlan(ctx, s.db, sealed)
	switch {
	case err != nil:
	case saved.Environment != env.UUID && saved.Name == env.Name:
		err = errkind.Invalidf("the plan is for an earlier environment named %s, which was removed; make a new plan", env.Name)
	case saved.Environment != env.UUID:
		err = errkind.Invalidf("the plan is for the environment %s, not for %s", saved.Name, env.Name)
	}
	return saved.Change(), err
}

// openTicket is readTicket for a plan that must still hold.
func (s *Service) openTicket(ctx context.Context, env state.Environment, sealed []byte) (releasedb.Change, error) {
	change, err := s.readTicket(ctx, env, sealed)
	if err != nil {
		return releasedb.Change{}, err
	}
	// This refuses a stale plan early. The commit checks again, under its lock.
	if err := change.Base.Check(releasedb.BaseOf(env)); err != nil {
		return releasedb.Change{}, err
	}
	_, err = s.files(ctx, env.ID, draftOf(*change.Release))
	return change, err
}

// showStored is show for effects that were found earlier, when the environment stood at base.
func (s *Service) showStored(ctx context.Context, caller access.Caller, env state.Environment, base releasedb.Base, effects *releasedb.Effects) (Plan, error) {
	_, schemas, err := s.storedSchemas(ctx, env, base, effects.Providers, effects.Changes)
	if err != nil {
		return Plan{}, err
	}
	texts := s.sourceTexts(ctx, env.ID)
	if caller.RoleIn(env.ID) < auth.Planner { // a viewer reads no file of a release
		texts.Read = func(string, int64) ([]byte, bool) { return nil, false }
	}
	return show(effects, schemas, texts)
}

// sourceTexts reads only what the environment was given, since the hashes come from its agents. A text that
// cannot be read is left out of the plan, which still has the hashes.
func (s *Service) sourceTexts(ctx context.Context, env state.EnvironmentID) *diff.SourceTexts {
	return &diff.SourceTexts{Read: func(sum string, size int64) ([]byte, bool) {
		if missing, err := releasedb.MissingFiles(ctx, s.db, env, []string{sum}); err != nil || len(missing) > 0 {
			return nil, false
		}
		content, err := releasedb.Piece(ctx, s.db, sum, size, 0)
		return content, err == nil
	}}
}

// storedSchemas returns the builds that a plan was made with, and the schemas for showing some changes of it.
func (s *Service) storedSchemas(ctx context.Context, env state.Environment, base releasedb.Base, providers map[model.ProviderSource]string, changes []model.PlannedChange) (map[model.ProviderSource]model.ProviderBuild, inspect.Schemas, error) {
	builds := maps.Clone(builtin.Builds())
	if err := releasedb.LoadBuilds(ctx, s.db, env.ID, model.Release{Providers: providers}, builds); err != nil {
		return nil, nil, err
	}
	env.LastRelease = base.Release
	schemas, err := inspect.SchemasFor(ctx, s.db, env, builds, changes)
	return builds, schemas, err
}

// show masks a plan, and finds what keeps it from being applied.
func show(found *releasedb.Effects, schemas inspect.Schemas, texts *diff.SourceTexts) (Plan, error) {
	plan := Plan{
		Findings: Findings{found.Notes, found.Unchecked}, Warnings: found.Warnings, Errors: slices.Clone(found.Faults),
		Made: found.Made, OldestRead: found.OldestRead, Unread: found.Unread, ChangesOffers: len(found.Offered) > 0,
	}
	var allowance diff.Allowance
	for _, planned := range found.Changes {
		change, err := showChange(planned, schemas.Block(planned), texts, &allowance)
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

// maskChange returns a change without its values, and those values with all that must not be shown marked.
func maskChange(planned model.PlannedChange, schema *model.Block) (Change, diff.Pair, error) {
	change := Change{PlannedChange: planned}
	change.Before, change.After, change.Diff, change.SecretSpans = model.Value{}, model.Value{}, nil, nil
	change.Destroys = planned.Destroys && !planned.Prevented && planned.Intent != model.IntentUnplanned
	if planned.After.IsZero() && (planned.Intent == model.IntentKeep || planned.Intent == model.IntentForget) {
		planned.After = planned.Before
	}
	pair, err := diff.NewPair(planned.Before, planned.After, schema)
	if err != nil {
		return Change{}, pair, err
	}
	if pair.Reveals(change.ImportID) {
		change.ImportID = mask.Shown
	}
	for _, attribute := range planned.Diff {
		if attribute.Replaces {
			change.ReplacePaths = append(change.ReplacePaths, attribute.Path)
		}
	}
	return change, pair, nil
}

func showChange(planned model.PlannedChange, schema *model.Block, texts *diff.SourceTexts, allowance *diff.Allowance) (Change, error) {
	change, pair, err := maskChange(planned, schema)
	if err != nil {
		return Change{}, err
	}
	pair = pair.Within(allowance)
	// With nothing planned, the object would look as if it lost every attribute.
	if !pair.After.IsNull() || planned.Intent == model.IntentDestroy {
		change.Attributes = texts.Add(planned.Type, pair, pair.Attributes(schema, change.ReplacePaths))
		pair.ShowTemplates(change.Attributes, planned.SecretSpans)
	}
	change.BeforeJSON, change.AfterJSON = pair.JSON()
	return change, nil
}

// maskOutput returns an output's values. If any part of either must not be shown, both are marked as a whole.
func maskOutput(output model.OutputChange) (diff.Pair, error) {
	pair, err := diff.NewPair(output.Before, output.After, nil)
	if err != nil {
		return pair, err
	}
	if !output.Known && output.After.IsZero() {
		pair.After = cty.DynamicVal
	}
	if output.Sensitive || len(output.Before.Sensitive)+len(output.After.Sensitive) > 0 {
		pair.Before, pair.After = pair.Before.Mark(model.Sensitive), pair.After.Mark(model.Sensitive)
	}
	return pair, nil
}

func showOutputChange(output model.OutputChange) ([]diff.Node, error) {
	pair, err := maskOutput(output)
	if err != nil {
		return nil, err
	}
	nodes := pair.Named(output.Name)
	for i := range nodes {
		if nodes[i].Op == diff.Keep { // only its type or its sensitivity changes
			nodes[i].Op = diff.Change
		}
	}
	return nodes, nil
}
