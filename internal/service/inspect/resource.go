package inspect

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// ResourceFilter selects resources. One must pass every filter that is set.
type ResourceFilter struct {
	Statuses []model.Status // any of these, among which there may be resourcedb.Paused
	Agent    string         // a glob
	Type     string
	Address  string // an instance, a block or a module; or a glob, in which only * is special
	Search   string // in place of Address, a part of one in any case
	// Attributes holds tests of the form PATH=VALUE. Nothing that is masked passes one.
	Attributes []string
	// Release, unless it is 0, asks for the objects as they were at the end of that release. They have no status.
	Release int
	// WithCounts fills the first page's Counts.
	WithCounts bool
	// WithPreviews fills each page's Previews.
	WithPreviews bool
}

// ResourcePage is one page of resources.
type ResourcePage struct {
	listing.Page[resourcedb.Summary]
	Counts   map[model.Status]int       // of all pages
	Previews map[model.Address]*Preview // of this page's resources that are held or drifted
}

// resourceSearch is a valid filter, split into a query for the database
// and the tests that are applied to its rows afterwards.
type resourceSearch struct {
	db         *state.DB
	env        state.EnvironmentID
	query      resourcedb.ResourceQuery
	attributes attributeFilter
}

func (s *Service) searchResources(ctx context.Context, env state.Environment, f ResourceFilter) (*resourceSearch, error) {
	for _, status := range f.Statuses {
		if err := listing.OneOf("status of a resource", status, append(model.Statuses(), resourcedb.Paused)); err != nil {
			return nil, err
		}
	}
	if f.Release != 0 && (len(f.Statuses) > 0 || f.WithCounts) {
		return nil, errkind.Invalidf("history keeps no statuses, so a list as of a release can be neither filtered nor counted by them")
	}
	address, badAddress := s.addressPattern(ctx, env.ID, f.Address, f.Search)
	attributes, badAttributes := parseAttributeFilter(f.Attributes)
	return &resourceSearch{db: s.db, env: env.ID, attributes: attributes, query: resourcedb.ResourceQuery{
		ResourceFilter: resourcedb.ResourceFilter{Address: address, Agent: state.Glob(f.Agent), Type: f.Type, Statuses: f.Statuses},
		Release:        f.Release, WithValues: len(attributes) > 0,
	}}, cmp.Or(badAddress, badAttributes, checkAsOf(env, f.Release))
}

func checkAsOf(env state.Environment, release int) error {
	if release < 0 || release > env.LastRelease {
		return errkind.Errorf(errors.NotFound, "there is no release %d; `reeve release list` shows them all", release)
	}
	return nil
}

func bookmarkOf(r resourcedb.Listed) []byte { return r.Bookmark }

func (s *resourceSearch) asOf(ctx context.Context, revision int64) listing.Fetcher[resourcedb.Listed] {
	read := func(after []byte, limit int) ([]resourcedb.Listed, error) {
		q := s.query
		q.Revision, q.After, q.Limit = revision, after, limit
		return resourcedb.Resources(ctx, s.db, s.env, q)
	}
	if len(s.attributes) == 0 {
		return read
	}
	return listing.Filtered(read, bookmarkOf, func(batch []resourcedb.Listed) (passed []resourcedb.Listed, err error) {
		for _, r := range batch {
			if ok, err := s.attributes.passes(r.Value); err != nil {
				return nil, errors.Annotatef(err, "reading the attributes of %s", r.Address)
			} else if ok {
				passed = append(passed, resourcedb.Listed{Summary: r.Summary, Bookmark: r.Bookmark})
			}
		}
		return passed, nil
	})
}

func (s *resourceSearch) count(ctx context.Context, revision int64) (map[model.Status]int, error) {
	if len(s.attributes) == 0 {
		return resourcedb.CountResources(ctx, s.db, s.env, s.query.ResourceFilter)
	}
	all, err := s.asOf(ctx, revision)(nil, math.MaxInt)
	counts := map[model.Status]int{}
	for _, r := range all {
		counts[r.Status]++
	}
	return counts, err
}

// ListResources lists resources by address. One that is renamed after the first page
// was read stays where its old address was.
func (s *Service) ListResources(ctx context.Context, caller access.Caller, environment string, filter ResourceFilter, paging listing.Paging) (ResourcePage, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return ResourcePage{}, err
	}
	order, badOrder := listing.ParseOrder("resources", paging.Sort, "address", "-address")
	search, err := s.searchResources(ctx, env, filter)
	if err := cmp.Or(err, badOrder); err != nil {
		return ResourcePage{}, err
	}
	search.query.Descending = order.Descending
	listed, err := listing.PaginateAsOf(order.Cursor, paging, env, bookmarkOf, func(revision int64) listing.Fetcher[resourcedb.Listed] {
		return search.asOf(ctx, revision)
	})
	if err != nil {
		return ResourcePage{}, err
	}
	page := ResourcePage{Page: listing.Page[resourcedb.Summary]{Next: listed.Next}}
	page.Items = listing.Map(listed.Items, func(r resourcedb.Listed) resourcedb.Summary { return r.Summary })
	if filter.WithPreviews {
		if page.Previews, err = s.previews(ctx, env, page.Items); err != nil {
			return ResourcePage{}, err
		}
	}
	if filter.WithCounts && paging.Cursor == "" {
		page.Counts, err = search.count(ctx, env.Revision)
	}
	return page, err
}

// ResourceDetail is one resource in full, without its secrets.
type ResourceDetail struct {
	resourcedb.Summary
	// Attributes is JSON, with "(sensitive)" in place of each sensitive part. It is
	// empty if there is no object.
	Attributes   string
	Tainted      bool
	PausedBy     *model.Stamp   // nil unless it is paused, and that is known
	Running      model.ActionID // its open action, if it has one
	Deposed      int            // how many older objects wait to be destroyed
	Dependencies []Dependency
	Preview      *Preview         // nil unless it is held or drifted
	Uncertain    *UncertainCreate // nil unless it is uncertain
}

// Dependency is an instance or a group that a resource needs.
type Dependency struct {
	Address model.Address
	// Status is, for a group, the one that most needs an operator. It is empty if
	// nothing is there.
	Status model.Status
}

// GetResource returns one resource instance.
func (s *Service) GetResource(ctx context.Context, caller access.Caller, environment, address string) (ResourceDetail, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return ResourceDetail{}, err
	}
	record, err := s.instance(ctx, env, address)
	if err != nil {
		return ResourceDetail{}, err
	}
	r := &record.Row
	detail := ResourceDetail{Summary: record.Summary, Deposed: len(r.Deposed), PausedBy: r.PausedBy}
	if r.Running != nil {
		detail.Running = r.Running.Task.Action
	}
	if detail.Preview, err = showPreview(env, r); err != nil {
		return ResourceDetail{}, err
	}
	if detail.Uncertain, err = s.uncertainCreate(ctx, env.ID, r); err != nil {
		return ResourceDetail{}, err
	}
	if r.Current != nil {
		detail.Tainted = r.Current.State.Tainted
		if detail.Attributes, err = maskedObjectJSON(mask.Presentable(r.Current.State)); err != nil {
			return ResourceDetail{}, errors.Annotatef(err, "reading the attributes of %s", r.Address)
		}
	}
	statuses, err := resourcedb.Statuses(ctx, s.db, env.ID, r.Needs)
	detail.Dependencies = listing.Map(r.Needs, func(need model.Address) Dependency { return Dependency{need, statuses[need]} })
	return detail, err
}

// GetResourceAsOf returns the object that was at an address at the end
// of a release. It has no status and no dependencies.
func (s *Service) GetResourceAsOf(ctx context.Context, caller access.Caller, environment, text string, release int) (ResourceDetail, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return ResourceDetail{}, err
	}
	address, err := model.ParseAddress(text)
	if err := cmp.Or(err, checkAsOf(env, release)); err != nil {
		return ResourceDetail{}, err
	}
	version, err := resourcedb.VersionAsOf(ctx, s.db, env.ID, address, release)
	if err != nil {
		return ResourceDetail{}, err
	}
	attributes, err := maskedObjectJSON(version.Value)
	return ResourceDetail{Summary: version.Summary(), Attributes: attributes}, errors.Annotatef(err, "reading the attributes of %s", address)
}

// instance returns the resource at an address. Given a block, its error names an instance.
func (s *Service) instance(ctx context.Context, env state.Environment, text string) (resourcedb.Record, error) {
	address, err := model.ParseAddress(text)
	if err != nil {
		return resourcedb.Record{}, err
	}
	switch found, err := resourcedb.Records(ctx, s.db, env.ID, []model.Address{address}); {
	case err != nil:
		return resourcedb.Record{}, err
	case len(found) > 0:
		return found[0], nil
	}
	return resourcedb.Record{}, s.noInstance(ctx, env, address)
}

// noInstance explains why no resource is at an address.
func (s *Service) noInstance(ctx context.Context, env state.Environment, address model.Address) error {
	inside, err := resourcedb.Resources(ctx, s.db, env.ID, resourcedb.ResourceQuery{ResourceFilter: resourcedb.ResourceFilter{Address: state.Within(address)}, Limit: 1})
	switch {
	case err != nil:
		return err
	case len(inside) > 0:
		return errkind.Errorf(errors.NotFound, "%s is not one resource; name an instance, such as '%s'", address, inside[0].Address)
	}
	return NoResource(env, address)
}

// GetGraph returns every resource of an environment with its dependencies, by address.
func (s *Service) GetGraph(ctx context.Context, caller access.Caller, environment string) ([]resourcedb.Vertex, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	return resourcedb.Graph(ctx, s.db, env.ID)
}

// NoResource returns the error for an address at which an environment has no resource.
func NoResource(env state.Environment, address model.Address) error {
	return errkind.Errorf(errors.NotFound, "the environment %s has no resource %s; `reeve resource list` shows them all", env.Name, address)
}

// UncertainCreate describes a create that was cut off, so that its object can be looked for.
// Either part is zero if it was not recorded.
type UncertainCreate struct {
	Arguments string // JSON, with "(sensitive)" in place of each sensitive part
	Started   time.Time
}

// uncertainCreate returns nil for a resource that is not uncertain.
func (s *Service) uncertainCreate(ctx context.Context, env state.EnvironmentID, r *model.Resource) (*UncertainCreate, error) {
	if r.Status != model.Uncertain {
		return nil, nil
	}
	var config model.Value
	var source model.ProviderSource
	create := &UncertainCreate{}
	switch {
	case r.UnknownCreate != nil:
		config, source, create.Started = r.UnknownCreate.Config, r.UnknownCreate.Source, r.UnknownCreate.Started
	case r.Running != nil: // its agent is lost, and may still answer
		config, source, create.Started = r.Running.Task.Config, r.Running.Source, r.Running.Started
	}
	if config.IsZero() {
		return create, nil
	}
	// Arguments are not marked where only the provider calls them sensitive.
	schemas, err := s.knownSchemas(ctx, env, source)
	if err != nil {
		return nil, err
	}
	block := schemas.Block(model.PlannedChange{Address: r.Address, Type: r.Type})
	if block == nil {
		config.Sensitive, config.Copies = []model.Path{{}}, nil
	}
	pair, err := diff.NewPair(model.Value{}, config, block)
	_, create.Arguments = pair.JSON()
	return create, errors.Annotatef(err, "reading the arguments of %s", r.Address)
}
