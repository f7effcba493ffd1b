package deploy

import (
	"context"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state/pulldb"
	"github.com/reeve/reeve/state/sourcedb"
)

// ListPulls lists the open pull requests into the source's branch, and says why the last look at them failed, if it did.
func (s *Service) ListPulls(ctx context.Context, caller access.Caller, environment string) (_ []pulldb.Pull, forgeError string, _ error) {
	source, err := s.enterForge(ctx, caller, environment, auth.Viewer)
	if err != nil {
		return nil, "", err
	}
	pulls, err := pulldb.List(ctx, s.db, source.Environment)
	return pulls, source.ForgeError, err
}

// AllowPull has a pull request's newest commit planned, whoever it is from. It takes the commit's
// whole id, since the author could make another commit whose id begins in the same way.
func (s *Service) AllowPull(ctx context.Context, caller access.Caller, environment string, number int, commit string) error {
	source, err := s.enterForge(ctx, caller, environment, auth.Operator)
	if err != nil {
		return err
	}
	return pulldb.Allow(ctx, s.db, source.Environment, number, commit)
}

// enterForge is access.Enter for an environment whose source must have a forge.
func (s *Service) enterForge(ctx context.Context, caller access.Caller, environment string, needed auth.Role) (sourcedb.Source, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, needed)
	if err != nil {
		return sourcedb.Source{}, err
	}
	source, err := sourcedb.Get(ctx, s.db, env.ID)
	if err == nil && source.Forge == "" {
		err = errkind.Invalidf("the source follows no pull requests; give `reeve source set` the flag --forge")
	}
	return source, err
}
