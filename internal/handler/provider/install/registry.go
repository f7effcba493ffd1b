package install

import (
	"bytes"
	"context"
	"net/url"
	"runtime"
	"slices"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp"
	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/handler/provider"
)

// registry speaks the provider registry protocol.
type registry struct {
	client  *fetch.Client
	service *fetch.Service
	address fetch.ProviderAddress
	logger  *zap.Logger
}

func (r *registry) versions(ctx context.Context) ([]string, error) {
	var list struct{ Versions []struct{ Version string } }
	_, err := r.service.JSON(ctx, &list, r.address.Namespace, r.address.Name, "versions")
	if errors.Is(err, errors.NotFound) {
		return nil, errors.NewNotFound(nil, r.address.Host+" does not have it; check its source in required_providers")
	}
	var numbers []string
	for _, entry := range list.Versions {
		numbers = append(numbers, entry.Version)
	}
	return numbers, err
}

// listing is a registry's description of one package.
type listing struct {
	Protocols    []string
	Filename     string
	SHA256       string `json:"shasum"`
	DownloadURL  string `json:"download_url"`
	SumsURL      string `json:"shasums_url"`
	SignatureURL string `json:"shasums_signature_url"`
	SigningKeys  struct {
		GPG []struct {
			Armor string `json:"ascii_armor"`
		} `json:"gpg_public_keys"`
	} `json:"signing_keys"`
}

func (r *registry) locate(ctx context.Context, version string) (*url.URL, []string, error) {
	var l listing
	document, err := r.service.JSON(ctx, &l, r.address.Namespace, r.address.Name, version, "download", runtime.GOOS, runtime.GOARCH)
	if errors.Is(err, errors.NotFound) {
		return nil, nil, errors.NewNotFound(nil, r.address.Host+" has no package of "+version+" for "+provider.Platform)
	} else if err != nil {
		return nil, nil, err
	}
	if len(l.Protocols) > 0 && !slices.ContainsFunc(l.Protocols, isSupportedProtocol) {
		return nil, nil, fetch.Invalidf("%s speaks protocol %s, and Reeve needs 5 or 6; choose another version", version, strings.Join(l.Protocols, ", "))
	}
	sums, err := r.getLinked(ctx, document, "shasums_url", l.SumsURL)
	if err != nil {
		return nil, nil, err
	}
	if err := r.checkSignature(ctx, document, l, sums); err != nil {
		return nil, nil, err
	}
	sum := strings.ToLower(l.SHA256)
	if !hasSum(sums, l.Filename, sum) {
		return nil, nil, fetch.Invalidf("the SHA256SUMS of %s does not list %q with the checksum that %s gives", version, l.Filename, r.address.Host)
	}
	location, err := link(document, "download_url", l.DownloadURL)
	return location, []string{"zh:" + sum}, err
}

func isSupportedProtocol(protocol string) bool {
	major, _, _ := strings.Cut(protocol, ".")
	return major == "5" || major == "6"
}

func (r *registry) getLinked(ctx context.Context, document *fetch.Document, field, text string) ([]byte, error) {
	u, err := link(document, field, text)
	if err != nil {
		return nil, err
	}
	linked, err := r.client.Get(ctx, u)
	if err != nil {
		return nil, err
	}
	return linked.Body, nil
}

func (r *registry) checkSignature(ctx context.Context, document *fetch.Document, l listing, sums []byte) error {
	if len(l.SigningKeys.GPG) == 0 {
		// Many authors never gave OpenTofu's registry their key, and OpenTofu installs those too.
		if r.address.Host != fetch.DefaultRegistry {
			return fetch.Invalidf("%s gives no key to check the package's signature with", r.address.Host)
		}
		r.logger.Warn("the registry has no key for this provider, so only its checksum is checked", zap.String("package", l.Filename))
		return nil
	}
	signature, err := r.getLinked(ctx, document, "shasums_signature_url", l.SignatureURL)
	if err != nil {
		return err
	}
	// One key that cannot be read must not hide the others.
	var keys openpgp.EntityList
	for _, key := range l.SigningKeys.GPG {
		more, unreadable := openpgp.ReadArmoredKeyRing(strings.NewReader(key.Armor))
		keys = append(keys, more...)
		if unreadable != nil {
			r.logger.Warn("a signing key cannot be read", zap.String("package", l.Filename), zap.Error(unreadable))
		}
	}
	_, err = openpgp.CheckDetachedSignature(keys, bytes.NewReader(sums), bytes.NewReader(signature), nil)
	switch {
	case errors.Is(err, pgperrors.ErrKeyExpired):
		// The signature itself is good. Old versions outlive their keys, which the registry still lists.
		r.logger.Warn("the key that signed this provider has expired", zap.String("package", l.Filename))
	case err != nil:
		return fetch.Invalidf("the SHA256SUMS of %s is not signed by a key that %s lists: %v", l.Filename, r.address.Host, err)
	}
	return nil
}

// hasSum reports whether the output of sha256sum has a file with a sum.
func hasSum(sums []byte, filename, sum string) bool {
	for line := range strings.Lines(string(sums)) {
		if fields := strings.Fields(line); len(fields) == 2 && strings.TrimPrefix(fields[1], "*") == filename {
			return strings.ToLower(fields[0]) == sum
		}
	}
	return false
}
