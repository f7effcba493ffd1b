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

// mirror speaks the provider network mirror protocol.
type mirror struct {
	service *fetch.Service
	address fetch.ProviderAddress
}

func (m *mirror) versions(ctx context.Context) ([]string, error) {
	var missing error
	for _, host := range m.address.Hosts() {
		var index struct{ Versions map[string]struct{} }
		_, err := m.service.JSON(ctx, &index, host, m.address.Namespace, m.address.Name, "index.json")
		if err == nil {
			m.address.Host = host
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
	document, err := m.service.JSON(ctx, &list, m.address.Host, m.address.Namespace, m.address.Name, version+".json")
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
