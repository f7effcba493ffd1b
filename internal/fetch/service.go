package fetch

import (
	"context"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/juju/errors"
)

// DefaultRegistry serves the modules and providers whose source names no host.
const DefaultRegistry = "registry.opentofu.org"

// Service is one API of a registry or mirror, with the token for it.
type Service struct {
	client *Client
	base   *url.URL
	host   string // whose token it takes
	token  string
}

// Discover finds a service of a registry, such as "modules.v1".
func (c *Client) Discover(ctx context.Context, host, id string) (*Service, error) {
	settings, err := c.settings()
	if err != nil {
		return nil, err
	}
	root := &Service{client: c, base: &url.URL{Scheme: "https", Host: host}, host: host, token: settings.tokens[host]}
	at := root.base.JoinPath(".well-known", "terraform.json")
	location, configured := settings.services[host][id]
	if !configured {
		var services map[string]json.RawMessage // some are objects
		document, err := root.JSON(ctx, &services, ".well-known", "terraform.json")
		if err != nil {
			return nil, errors.Annotatef(err, "looking for a registry at %s", host)
		}
		if json.Unmarshal(services[id], &location) != nil {
			return nil, errors.NewNotFound(nil, host+" does not offer the service "+id)
		}
		at = document.URL
	}
	base, err := at.Parse(location)
	if err != nil {
		return nil, Invalidf("%s gives no valid URL for the service %s", host, id)
	}
	root.base = base
	return root, CheckPrivate(base)
}

// ServiceAt returns the service at a URL, with the token for that URL's host.
func (c *Client) ServiceAt(base *url.URL) (*Service, error) {
	settings, err := c.settings()
	if err != nil {
		return nil, err
	}
	host := normalHost(base.Host)
	return &Service{client: c, base: base, host: host, token: settings.tokens[host]}, CheckPrivate(base)
}

// CheckPrivate refuses a URL that others could listen in on or answer for: any but
// https, or http on loopback. A service is sent tokens, and names programs to run.
func CheckPrivate(u *url.URL) error {
	address, _ := netip.ParseAddr(u.Hostname())
	if u.Scheme == "https" && u.Host != "" || u.Scheme == "http" && (address.IsLoopback() || u.Hostname() == "localhost") {
		return nil
	}
	return Invalidf("%s is not an https URL; plain http is only for loopback", Shown(u))
}

// Get reads the document at a path below the service.
func (s *Service) Get(ctx context.Context, path ...string) (*Document, error) {
	document, err := s.client.get(ctx, s.base.JoinPath(path...), s.token)
	return document, s.withAdvice(err)
}

// Download writes at most limit bytes of a package that the service named to a file. The service says
// whether the request takes its credentials. Otherwise it has none, which a signed URL may depend on.
func (s *Service) Download(ctx context.Context, u *url.URL, withCredentials bool, path string, limit int64) error {
	if !withCredentials {
		return s.client.download(ctx, u, http.Header{}, path, limit)
	}
	if err := CheckPrivate(u); err != nil {
		return errors.Annotatef(err, "%s asks for its credentials to be sent", s.host)
	}
	return s.withAdvice(s.client.download(ctx, u, s.client.credentials(u, s.token), path, limit))
}

// withAdvice adds to a refusal what to do about it.
func (s *Service) withAdvice(err error) error {
	if !errors.Is(err, errors.Unauthorized) {
		return err
	}
	advice := "the token for " + s.host + " was refused"
	if s.token == "" {
		advice = "give a token for " + s.host + " in a TF_TOKEN_ variable or a credentials block of the CLI configuration"
	}
	return errors.NewUnauthorized(nil, err.Error()+"; "+advice)
}

// JSON is Get, and decodes the body into a pointer.
func (s *Service) JSON(ctx context.Context, into any, path ...string) (*Document, error) {
	document, err := s.Get(ctx, path...)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(document.Body, into); err != nil {
		return nil, Invalidf("%s is not the JSON that the protocol asks for: %v", Shown(document.URL), err)
	}
	return document, nil
}
