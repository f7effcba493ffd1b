package deploy

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/tfplan"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// StoredPlan names a plan that was made earlier, by its ticket or by its proposal.
type StoredPlan struct {
	Ticket   []byte
	Proposal int
}

// ShownPlan is a stored plan in one of two forms.
type ShownPlan struct {
	Plan     *Plan
	TofuJSON []byte // as package tfplan writes it
	// Outdated says that a release or a state import came after it, or that its proposal is closed.
	Outdated bool
}

// ShowPlan returns a stored plan as PlanRelease would, or in OpenTofu's format.
func (s *Service) ShowPlan(ctx context.Context, caller access.Caller, environment string, stored StoredPlan, asTofuJSON bool) (ShownPlan, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return ShownPlan{}, err
	}
	change, about, err := s.findPlan(ctx, env, stored)
	if err != nil {
		return ShownPlan{}, err
	}
	shown := ShownPlan{Outdated: about.Outdated}
	if asTofuJSON {
		shown.TofuJSON, err = s.tofuJSON(ctx, env, change, about)
		return shown, err
	}
	plan, err := s.showStored(ctx, caller, env, *change.Base, change.Effects)
	shown.Plan = &plan
	return shown, err
}

// findPlan returns a change that has at least its Base and its Effects.
func (s *Service) findPlan(ctx context.Context, env state.Environment, stored StoredPlan) (releasedb.Change, tfplan.Context, error) {
	if (len(stored.Ticket) > 0) == (stored.Proposal != 0) {
		return releasedb.Change{}, tfplan.Context{}, errkind.Invalidf("name exactly one of a plan's ticket and a proposal")
	}
	if stored.Proposal == 0 {
		change, err := s.readTicket(ctx, env, stored.Ticket)
		if err == nil && change.Effects == nil {
			err = errOldPlan
		}
		return change, contextOf(env, change, ""), err
	}
	p, err := proposaldb.Get(ctx, s.db, env.ID, stored.Proposal)
	if err == nil && p.Change.Effects == nil {
		err = errkind.Invalidf("proposal %d changes settings, and has no plan; see `reeve proposal show %[1]d`", p.Number)
	}
	p.Change.Base = p.Base
	about := contextOf(env, p.Change, p.Author)
	about.Outdated = about.Outdated || p.Status != model.ProposalOpen
	return p.Change, about, err
}

func contextOf(env state.Environment, change releasedb.Change, author string) tfplan.Context {
	about := tfplan.Context{Environment: env.Name, Author: author, Outdated: change.Base == nil || *change.Base != releasedb.BaseOf(env)}
	if change.Release != nil {
		about.Kind = "release"
	} else if change.Request != nil {
		about.Kind = string(change.Request.Kind)
	}
	return about
}

// tofuJSON writes a planned change in OpenTofu's format. That also lists all that stays as it is, which a
// plan does not hold. It is taken from today's state, unless the plan is outdated.
func (s *Service) tofuJSON(ctx context.Context, env state.Environment, change releasedb.Change, about tfplan.Context) ([]byte, error) {
	snapshot, err := resourcedb.Snapshot(ctx, s.db, env.ID)
	if err != nil {
		return nil, err
	}
	objects := map[model.Address]*model.Object{}
	for _, row := range snapshot.Resources {
		objects[row.Address] = row.Current
	}
	changes := slices.Clone(change.Effects.Changes)
	if !about.Outdated {
		changes = append(changes, unchanged(snapshot.Resources, changes)...)
	}
	changes = slices.DeleteFunc(changes, func(c model.PlannedChange) bool { return c.Address.IsCall() })
	slices.SortStableFunc(changes, func(a, b model.PlannedChange) int { return a.Address.Compare(b.Address) })
	builds, schemas, err := s.storedSchemas(ctx, env, *change.Base, change.Effects.Providers, changes)
	if err != nil {
		return nil, err
	}
	var whole int64 // OpenTofu's format repeats a long string wherever it is
	for _, planned := range changes {
		whole += int64(planned.Before.Data.Len() + planned.After.Data.Len())
	}
	account, err := s.awaitMemory(ctx, env.ID, shownCopies*whole)
	if err != nil {
		return nil, errors.Annotate(err, "the controller has no room to write this plan in OpenTofu's format")
	}
	defer account.Close()
	return withWorkSlot(ctx, s, env.ID, func() (_ []byte, err error) {
		plan := tfplan.Plan{Made: change.Effects.Made, Context: about, Resources: make([]tfplan.Resource, len(changes))}
		for i, planned := range changes {
			r := &plan.Resources[i]
			if *r, err = tofuResource(planned, schemas); err != nil {
				return nil, errors.Annotatef(err, "comparing %s", planned.Address)
			}
			r.Provider, r.SchemaVersion = providerOf(planned, objects[cmp.Or(planned.MovedFrom, planned.Address)], builds)
		}
		if about.Outdated {
			snapshot.Outputs = nil
		}
		if plan.Outputs, err = tofuOutputs(change.Effects.Outputs, snapshot.Outputs); err != nil {
			return nil, err
		}
		return tfplan.Write(plan)
	})
}

// unchanged returns a change that keeps it for each object that some changes do not name.
func unchanged(rows []model.Resource, changes []model.PlannedChange) (kept []model.PlannedChange) {
	named := map[model.Address]bool{}
	for _, change := range changes {
		named[change.Address], named[change.MovedFrom] = true, true
	}
	for _, row := range rows {
		if row.Current != nil && !row.Orphan && !named[row.Address] {
			kept = append(kept, model.PlannedChange{
				Address: row.Address, Type: row.Type, Agent: row.Agent, Intent: model.IntentKeep, Before: mask.Presentable(row.Current.State),
			})
		}
	}
	return kept
}

func tofuResource(planned model.PlannedChange, schemas inspect.Schemas) (tfplan.Resource, error) {
	change, pair, err := maskChange(planned, schemas.Block(planned))
	r := tfplan.Resource{Change: change.PlannedChange, Before: pair.Before, After: pair.After, ReplacePaths: change.ReplacePaths}
	none := cty.NullVal(cty.DynamicPseudoType)
	switch {
	case planned.Intent == model.IntentCreate: // whatever it overwrites on a host is no object of the state
		r.Before = none
	case planned.Intent == model.IntentForget:
		r.After = none
	case planned.After.IsZero() && planned.Intent != model.IntentKeep && planned.Intent != model.IntentDestroy:
		r.After = cty.DynamicVal
	}
	return r, err
}

// providerOf returns the provider of a resource, and the version of its type's schema. The object may be nil.
func providerOf(change model.PlannedChange, object *model.Object, builds map[model.ProviderSource]model.ProviderBuild) (model.ProviderSource, int64) {
	if object != nil && object.Source != "" && change.MovedFrom == "" {
		return object.Source, object.State.SchemaVersion
	}
	for _, source := range slices.Sorted(maps.Keys(builds)) {
		types := builds[source].Schema.Resources
		if change.Address.IsData() {
			types = builds[source].Schema.DataSources
		}
		if schema := types.Get(change.Type); schema != nil {
			return source, schema.Version
		}
	}
	return "", 0
}

// tofuOutputs returns the outputs that change, and those of today's that do not.
func tofuOutputs(changes []model.OutputChange, today map[string]model.Output) (outputs []tfplan.Output, _ error) {
	all, changed := map[string]model.OutputChange{}, map[string]bool{}
	for name, output := range today {
		all[name] = model.OutputChange{Name: name, Before: output.Value, After: output.Value, Known: true, Sensitive: output.Sensitive}
	}
	for _, change := range changes {
		all[change.Name], changed[change.Name] = change, true
	}
	for name, change := range all {
		pair, err := maskOutput(change)
		if err != nil {
			return nil, errors.Annotatef(err, "comparing the output %q", name)
		}
		outputs = append(outputs, tfplan.Output{Name: name, Before: pair.Before, After: pair.After, Changes: changed[name]})
	}
	return outputs, nil
}
