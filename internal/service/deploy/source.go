package deploy

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch/modules"
	"github.com/reeve/reeve/internal/forge"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state/sourcedb"
)

// NewSource describes a source that is to be set.
type NewSource struct {
	sourcedb.Settings
	// Token is nil to keep the earlier one. That is kept only for the same URL, so it cannot be sent elsewhere.
	Token            *string
	NewWebhookSecret bool
}

// SetSource has an environment follow a branch. It declares nothing by itself: the source's worker
// proposes what it finds there, with the caller among the authors. It returns the secret of the
// incoming webhook if that is new.
func (s *Service) SetSource(ctx context.Context, caller access.Caller, environment string, given NewSource) (webhookSecret string, _ error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err != nil {
		return "", err
	}
	earlier, err := sourcedb.Get(ctx, s.db, env.ID)
	if err != nil && !errors.Is(err, errors.NotFound) {
		return "", err
	}
	settings, secrets := given.Settings, earlier.Secrets
	settings.Dir, settings.Interval = path.Clean(settings.Dir), cmp.Or(settings.Interval, time.Minute)
	if given.Token != nil {
		secrets.Token = strings.TrimSpace(*given.Token)
	} else if settings.URL != earlier.URL {
		secrets.Token = ""
	}
	if _, err := modules.OpenRepository(settings.URL, secrets.Token); err != nil {
		return "", err
	}
	if err := checkSource(settings); err != nil {
		return "", err
	}
	if settings.Forge == "" {
		err = s.dropPulls(ctx, env.ID)
	} else if _, err = forge.Open(forge.Kind(settings.Forge), settings.URL, secrets.Token); err == nil && secrets.Token == "" {
		err = errkind.Invalidf("--forge needs a token with which to comment on pull requests; give one with --credential")
	}
	if err != nil {
		return "", err
	}
	if given.NewWebhookSecret || secrets.WebhookSecret == "" {
		webhookSecret = rand.Text()
		secrets.WebhookSecret = webhookSecret
	}
	return webhookSecret, sourcedb.Set(ctx, s.db, env.ID, caller.Name(), settings, secrets)
}

// notInBranch matches what git allows in no branch's name, and would take for an option, a pattern or a range.
var notInBranch = regexp.MustCompile(`^$|^[-/]|/$|\.\.|@\{|[\x00-\x20\x7f~^:?*\[\\]`)

func checkSource(s sourcedb.Settings) error {
	inside := func(name string) bool { return filepath.IsLocal(name) && !strings.ContainsRune(name, 0) }
	switch {
	case notInBranch.MatchString(s.Branch):
		return errkind.Invalidf("%q is not the name of a branch", s.Branch)
	case !inside(s.Dir):
		return errkind.Invalidf("the folder %q lies outside the repository; name it by its path from the repository's top", s.Dir)
	case s.Interval < time.Second || s.Interval > 24*time.Hour:
		return errkind.Invalidf("the interval must be from 1s to 24h, not %s", s.Interval)
	}
	for _, name := range s.VarFiles {
		if name == "" || path.IsAbs(name) || !inside(path.Join(s.Dir, name)) {
			return errkind.Invalidf("the variable file %q lies outside the repository; name it by its path from the root module's folder", name)
		}
	}
	return nil
}

// GetSource returns an environment's source, and whether that has a token.
func (s *Service) GetSource(ctx context.Context, caller access.Caller, environment string) (_ sourcedb.Summary, hasToken bool, _ error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return sourcedb.Summary{}, false, err
	}
	source, err := sourcedb.Get(ctx, s.db, env.ID)
	return source.Summary, source.Token != "", err
}

// RemoveSource stops an environment from following its source. What is declared stays as it is.
func (s *Service) RemoveSource(ctx context.Context, caller access.Caller, environment string) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err == nil {
		err = s.dropPulls(ctx, env.ID)
	}
	if err != nil {
		return err
	}
	return sourcedb.Remove(ctx, s.db, env.ID)
}

// Delivery is a post of a repository's webhook. It has one of two proofs.
type Delivery struct {
	Body      io.Reader
	Signature string // the body's HMAC-SHA256 under the webhook's secret, in hex
	Secret    string // the secret itself, as GitLab sends it
}

var errUnsigned = errkind.Errorf(errors.Unauthorized, "the post is not signed with the webhook secret of this environment's source")

// WakeSource has a source looked at now, if a delivery proves that it knows the webhook's secret. What
// the delivery says is never parsed. An environment that has no source, or is not there, gets the answer of a wrong secret.
func (s *Service) WakeSource(ctx context.Context, environment string, d Delivery) error {
	env, err := s.db.EnvironmentNamed(ctx, environment)
	var source sourcedb.Source
	if err == nil {
		source, err = sourcedb.Get(ctx, s.db, env.ID)
	}
	if err != nil && !errors.Is(err, errors.NotFound) {
		return err
	}
	mac := hmac.New(sha256.New, []byte(source.WebhookSecret))
	if _, err := io.Copy(mac, d.Body); err != nil {
		return errkind.Invalidf("reading the post: %v", err)
	}
	signed := hmac.Equal([]byte(d.Signature), []byte(hex.EncodeToString(mac.Sum(nil))))
	if source.WebhookSecret == "" || !signed && !hmac.Equal([]byte(d.Secret), []byte(source.WebhookSecret)) {
		return errUnsigned
	}
	return sourcedb.Wake(ctx, s.db, env.ID)
}
