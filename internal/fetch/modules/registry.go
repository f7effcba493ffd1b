package modules

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/constraint"
)

// locationHeader is where a registry or a page says where the package really is.
const locationHeader = "X-Terraform-Get"

type registryOrigin struct {
	host       string
	name       string // NAMESPACE/NAME/SYSTEM
	constraint string
}

func (o registryOrigin) String() string { return o.host + "/" + o.name }

func (o registryOrigin) fetch(ctx context.Context, f *Fetcher) (fetched, error) {
	wanted, err := constraint.ParseModule(o.constraint)
	if err != nil {
		return fetched{}, err
	}
	if exact := wanted.Exact(); exact != nil && wanted.Accepts(exact) {
		if p, ok := f.cache.get("registry", o.String(), exact.String()); ok {
			return p, nil
		}
	}
	registry, err := f.registry(ctx, o.host)
	if err != nil {
		return fetched{}, err
	}
	numbers, err := listVersions(ctx, registry, o)
	if err != nil {
		return fetched{}, err
	}
	chosen, err := wanted.Newest(numbers)
	if err != nil {
		return fetched{}, errors.Annotatef(err, "%s %s", o, o.constraint)
	}
	if p, ok := f.cache.get("registry", o.String(), chosen.String()); ok {
		return p, nil
	}
	location, folder, err := locate(ctx, registry, o.name, chosen.Original())
	if err != nil {
		return fetched{}, err
	}
	p, err := f.fetch(ctx, location, folder)
	if err != nil {
		return fetched{}, errors.Annotatef(err, "%s %s", o, chosen)
	}
	p.Description = o.String() + " " + chosen.String()
	f.cache.put(p, "registry", o.String(), chosen.String())
	return p, nil
}

func (f *Fetcher) registry(ctx context.Context, host string) (*fetch.Service, error) {
	if f.registries[host] == nil {
		registry, err := f.client.Discover(ctx, host, "modules.v1")
		if err != nil {
			return nil, err
		}
		f.registries[host] = registry
	}
	return f.registries[host], nil
}

func listVersions(ctx context.Context, registry *fetch.Service, o registryOrigin) ([]string, error) {
	var list struct {
		Modules []struct{ Versions []struct{ Version string } }
	}
	_, err := registry.JSON(ctx, &list, o.name, "versions")
	if errors.Is(err, errors.NotFound) || err == nil && len(list.Modules) == 0 {
		return nil, errors.NewNotFound(nil, o.host+" has no module "+o.name+"; a local path would start with ./ or ../")
	} else if err != nil {
		return nil, err
	}
	var numbers []string
	for _, entry := range list.Modules[0].Versions {
		numbers = append(numbers, entry.Version)
	}
	return numbers, nil
}

// locate asks where a version is. Some registries answer in the body, and others in a header.
func locate(ctx context.Context, registry *fetch.Service, name, version string) (origin, string, error) {
	document, err := registry.Get(ctx, name, version, "download")
	if err != nil {
		return nil, "", err
	}
	var body struct {
		Location       string
		UseCredentials json.RawMessage `json:"use_registry_credentials"`
	}
	_ = json.Unmarshal(document.Body, &body) // with the header, the body may be anything
	if body.UseCredentials != nil {
		o, err := parseHosted(registry, document.URL, body.Location, string(body.UseCredentials))
		return o, ".", err
	}
	location := cmp.Or(body.Location, document.Header.Get(locationHeader))
	if location == "" {
		return nil, "", fetch.Invalidf("%s does not say where the module is", fetch.Shown(document.URL))
	}
	return parseReferral(document.URL, location)
}
