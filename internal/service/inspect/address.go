package inspect

import (
	"context"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// addressPattern reads a filter: the address of an instance, a block or a module, or else a glob. A key
// may itself have a *, as a wildcard certificate's does. Where something is or was at such an address, that is meant.
// A search, if there is one, takes the filter's place.
func (s *Service) addressPattern(ctx context.Context, env state.EnvironmentID, text, search string) (state.Pattern, error) {
	if search != "" {
		return state.Search(search), nil
	} else if text == "" {
		return state.Pattern{}, nil
	}
	address, err := model.ParseAddress(text)
	switch isGlob := strings.Contains(text, "*"); {
	case !isGlob && err != nil:
		return state.Pattern{}, errkind.Invalidf("%v, nor a pattern with *", err)
	case !isGlob:
		return state.Within(address), nil
	case err != nil || slices.ContainsFunc(address.Steps(), func(step model.Step) bool { return step.Key == model.AnyKey }):
		return state.Glob(text), nil
	}
	known, err := resourcedb.IsKnown(ctx, s.db, env, state.Within(address))
	if known {
		return state.Within(address), err
	}
	return state.Glob(text), err
}
