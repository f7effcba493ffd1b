package deploy

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Selection is a model.Selection as an operator typed it.
type Selection struct{ Targets, Excludes, Replace []string }

// selectFrom reads a draft's selection. A destroy of only a part is a release of the newest release's files
// and variables, so that the rest stays declared. The draft that is returned says so.
func (s *Service) selectFrom(ctx context.Context, env state.Environment, draft Draft) (Draft, model.Selection, error) {
	var failure error
	parse := func(texts []string) (addresses []model.Address) {
		for _, text := range texts {
			address, err := model.ParseAddress(text)
			addresses, failure = append(addresses, address), cmp.Or(failure, err)
		}
		return addresses
	}
	given := draft.Selection
	selection := model.Selection{Targets: parse(given.Targets), Excludes: parse(given.Excludes), Replace: parse(given.Replace)}
	draft.Message = cmp.Or(draft.Message, describe(selection, draft.Destroy))
	switch {
	case failure != nil:
		return draft, selection, failure
	case len(given.Targets) > 0 && len(given.Excludes) > 0:
		return draft, selection, errkind.Invalidf("a release can have targets or excludes, but not both")
	case draft.Destroy && len(given.Replace) > 0:
		return draft, selection, errkind.Invalidf("a destroy replaces nothing")
	case !draft.Destroy || !selection.IsPartial():
		return draft, selection, nil
	}
	newest, err := releasedb.LatestRelease(ctx, s.db, env.ID)
	if err == nil && len(newest.Manifest.Files) == 0 {
		err = errkind.Invalidf("release %d declares nothing, so no part of it can be chosen; `reeve destroy` destroys all that is left", newest.Number)
	}
	draft.Destroy, draft.Rollback, selection.Destroy = false, newest.Number, true
	return draft, selection, err
}

// describe says what a selection is, for a release that has no other message. It returns "" for none.
func describe(selection model.Selection, destroys bool) string {
	var parts []string
	if destroys && selection.IsPartial() {
		parts = append(parts, "destroy")
	}
	if len(selection.Targets) > 0 {
		parts = append(parts, "only "+tfstate.Enumerate(selection.Targets))
	}
	if len(selection.Excludes) > 0 {
		parts = append(parts, "all but "+tfstate.Enumerate(selection.Excludes))
	}
	if len(selection.Replace) > 0 {
		parts = append(parts, "replacing "+tfstate.Enumerate(selection.Replace))
	}
	return strings.Join(parts, " ")
}

// checkSelection refuses an address that names nothing. A mistyped exclude would change what it was meant to spare.
func (s *Service) checkSelection(ctx context.Context, env state.Environment, cfg *config.Config, selection model.Selection) error {
	for _, address := range slices.Concat(selection.Targets, selection.Excludes) {
		if cfg.Declares(address) {
			continue
		}
		found, err := resourcedb.HasResource(ctx, s.db, env.ID, resourcedb.ResourceFilter{Address: state.Within(address)})
		if err != nil {
			return err
		} else if !found {
			return errkind.Invalidf("neither the configuration nor the environment %s has anything at %s", env.Name, address)
		}
	}
	scope := cfg.Scope(selection)
	for _, address := range selection.Replace {
		if !scope.Covers(address) {
			return errkind.Invalidf("%s cannot be replaced by a release that leaves it out", address)
		}
		if _, err := s.existingAddress(ctx, env, string(address)); err != nil {
			return err
		}
		if err := s.checkFeasible(ctx, env, model.RequestReplace, address); err != nil {
			return err
		}
	}
	return nil
}
