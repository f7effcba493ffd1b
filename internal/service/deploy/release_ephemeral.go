package deploy

import (
	"context"
	"maps"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// setEphemeralApart moves the values of a new release's ephemeral variables to where only the newest release
// keeps them.
//
// Two kinds of release take over those of the release before, since they have none of their own. One that
// goes back takes the ones that it declares. One that destroys everything takes all, for its providers.
func (s *Service) setEphemeralApart(ctx context.Context, env state.Environment, cfg *config.Config, release *model.Release, goesBack bool) error {
	ephemeral := map[string]model.Value{}
	if destroys := len(release.Manifest.Files) == 0; goesBack || destroys {
		newest, err := releasedb.LatestRelease(ctx, s.db, env.ID)
		if err != nil && !errors.Is(err, errors.NotFound) {
			return err
		}
		for name, value := range newest.Ephemeral {
			if !value.IsZero() && (destroys || cfg.IsEphemeral(name)) {
				ephemeral[name] = value
			}
		}
	}
	release.Variables = maps.Clone(release.Variables)
	for name, value := range release.Variables {
		if cfg.IsEphemeral(name) {
			ephemeral[name] = value
			delete(release.Variables, name)
		}
	}
	if len(ephemeral) > 0 {
		release.Ephemeral = ephemeral
	}
	return nil
}
