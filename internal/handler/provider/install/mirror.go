package install

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/handler/provider"
)

// otherPublicRegistry is the host under which Terraform, unlike OpenTofu, puts public providers in a
// mirror.
const otherPublicRegistry = "registry.terraform.io"

// mirror speaks the provider network mirror protocol.
type mirror struct {
	service *fetch.Service
	address address
}

func (m *mirror) versions(ctx context.Context) ([]string, error) {
	hosts := []string{m.address.host}
	if m.address.host == fetch.DefaultRegistry {
		hosts = append(hosts, otherPublicRegistry)
	}
	var missing error
	for _, host := range hosts {
		var index struct{ Versions map[string]struct{} }
		_, err := m.service.JSON(ctx, &index, host, m.address.namespace, m.address.name, "index.json")
		if err == nil {
			m.address.host = host
			return slices.Collect(maps.Keys(index.Versions)), nil
		}
		if !errors.Is(err, errors.NotFound) {
			return nil, err
		}
		missing = cmp.Or(missing, err)
	}
	return nil, errors.Annotate(missing, "the mirror does not have it")
}

func (m *mirror) locate(ctx context.Context, version string) (*url.URL, []string, error) {
	var list struct {
		Archives map[string]struct {
			URL    string
			Hashes []string
		}
	}
	document, err := m.service.JSON(ctx, &list, m.address.host, m.address.namespace, m.address.name, version+".json")
	if err != nil {
		return nil, nil, err
	}
	listed, ok := list.Archives[provider.Platform]
	if !ok {
		return nil, nil, errors.NewNotFound(nil, "the mirror has no package of "+version+" for "+provider.Platform+
			", only for "+strings.Join(slices.Sorted(maps.Keys(list.Archives)), ", "))
	}
	location, err := link(document, "url", listed.URL)
	if err == nil && len(listed.Hashes) == 0 {
		err = fetch.CheckPrivate(location) // nothing else vouches for it
	}
	return location, listed.Hashes, err
}

// link resolves a URL that a document gives in a field.
func link(document *fetch.Document, field, text string) (*url.URL, error) {
	u, err := document.URL.Parse(text)
	if err != nil || text == "" {
		return nil, fetch.Invalidf("%s has no valid %s", fetch.Shown(document.URL), field)
	}
	return u, nil
}
