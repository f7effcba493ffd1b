package install

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/hashicorp/go-version"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/fetch"
)

// download returns the path of a version's binary in the cache, and fetches it if it is not there.
func (s *search) download(ctx context.Context, chosen *version.Version) (string, error) {
	// refusalKey is made of the published and the locked hashes, which decide whether the package is
	// accepted. It is empty if none are published.
	var refusalKey string
	binary, err := s.cache.ensure(ctx, s.versionDir(chosen.String()), s.locked, func(scratch string) (archive, error) {
		location, published, err := s.locate(ctx, chosen)
		if err != nil {
			return archive{}, err
		}
		if len(published) > 0 {
			refusalKey = fmt.Sprint(published, s.locked)
		}
		if refusal, ok := s.refused.Load(refusalKey); ok {
			return archive{}, refusal.(error)
		}
		s.logger.Info("downloading a provider", zap.String("name", s.address.Namespace+"/"+s.address.Name),
			zap.Stringer("version", chosen), zap.String("from", fetch.Shown(location)))
		a := archive{path: filepath.Join(scratch, "package.zip"), published: published}
		return a, s.config.Client.Download(ctx, location, a.path, limits.Bytes)
	})
	if errors.Is(err, errNotLocked) && refusalKey != "" {
		s.refused.Store(refusalKey, err)
	}
	return binary, err
}
