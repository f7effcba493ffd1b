package inspect

import (
	"context"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// Transition says how a resource's object differs between two times.
type Transition string

// The transitions.
const (
	ObjectCreated Transition = "created"
	ObjectUpdated Transition = "updated"
	ObjectRemoved Transition = "removed" // destroyed or forgotten
	ObjectMoved   Transition = "moved"   // only its address or its agent differs
)

// ResourceChange compares one resource's object at two times. It holds no sensitive value.
type ResourceChange struct {
	ID         model.ResourceID
	Address    model.Address // after the change, or the last
	Type       string
	Agent      string
	Transition Transition
	Cause      model.Cause // of the last action that changed it; empty if there was none, or it is not known
	// AskedIn is the release that asked for that action, if a later one had come by its end, and otherwise 0.
	AskedIn int
	// Each is set only if it differs.
	FormerAddress model.Address
	FormerAgent   string

	BeforeJSON, AfterJSON string
	Attributes            []diff.Node
}

// Version is a resource's object from one change until the next.
type Version struct {
	Release      int
	UntilRelease *int // that of the next version; nil for the newest
	Time         time.Time
	Action       model.ActionID
	Change       ResourceChange // from the version before
}

// ListVersions lists, newest first, the history of the resource at an address under all
// of its addresses, and that of the resources which ended there before it.
func (s *Service) ListVersions(ctx context.Context, caller access.Caller, environment, text string, paging listing.Paging) (listing.Page[Version], error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return listing.Page[Version]{}, err
	}
	address, err := model.ParseAddress(text)
	if err != nil {
		return listing.Page[Version]{}, err
	}
	holders, err := resourcedb.ResourcesOfAddress(ctx, s.db, env.ID, address)
	if err != nil {
		return listing.Page[Version]{}, err
	}
	if len(holders) == 0 {
		return listing.Page[Version]{}, s.noInstance(ctx, env, address)
	}
	steps, err := listing.Paginate("versions", paging,
		func(step resourcedb.VersionPair) []byte {
			return listing.WithRevision(step.After.Revision, []byte(step.After.Resource))
		},
		func(after []byte, limit int) ([]resourcedb.VersionPair, error) {
			revision, id := listing.CutRevision(after)
			return resourcedb.History(ctx, s.db, env.ID, resourcedb.HistoryQuery{
				Resources: holders, AfterRevision: revision, AfterResource: model.ResourceID(id), Limit: limit,
			})
		})
	if err != nil {
		return listing.Page[Version]{}, err
	}
	changes, err := s.compare(ctx, env, steps.Items)
	page := listing.Page[Version]{Next: steps.Next}
	for i, change := range changes {
		step := steps.Items[i]
		page.Items = append(page.Items, Version{step.After.Release, step.NextRelease, step.After.Time, step.After.Action, change})
	}
	return page, err
}

// compare masks and compares the two versions of each pair, as a plan would.
func (s *Service) compare(ctx context.Context, env state.Environment, steps []resourcedb.VersionPair) ([]ResourceChange, error) {
	subjects := listing.Map(steps, func(step resourcedb.VersionPair) model.PlannedChange {
		return model.PlannedChange{Address: lastObject(step).Address, Type: lastObject(step).Type}
	})
	schemas, err := SchemasFor(ctx, s.db, env, builtin.Builds(), subjects)
	if err != nil {
		return nil, err
	}
	changes := make([]ResourceChange, len(steps))
	var allowance diff.Allowance
	for i, step := range steps {
		if changes[i], err = showStep(step, schemas.Block(subjects[i]), &allowance); err != nil {
			return nil, errors.Annotatef(err, "comparing %s", subjects[i].Address)
		}
	}
	return changes, nil
}

func lastObject(step resourcedb.VersionPair) resourcedb.Version {
	if step.After.Value.IsZero() && !step.Before.Value.IsZero() {
		return step.Before
	}
	return step.After
}

func showStep(step resourcedb.VersionPair, schema *model.Block, allowance *diff.Allowance) (ResourceChange, error) {
	before, after, last := step.Before, step.After, lastObject(step)
	change := ResourceChange{ID: last.Resource, Address: last.Address, Type: last.Type, Agent: last.Agent, Transition: ObjectUpdated}
	change.Cause, change.AskedIn = after.Cause, after.AskedIn
	if before.Revision > after.Revision { // the later release is compared with the earlier
		change.Cause, change.AskedIn = before.Cause, before.AskedIn
	}
	switch {
	case before.Value.IsZero():
		change.Transition = ObjectCreated
	case after.Value.IsZero():
		change.Transition = ObjectRemoved
	case before.Value.Equal(after.Value):
		change.Transition = ObjectMoved
	}
	if change.Transition != ObjectCreated && before.Address != last.Address {
		change.FormerAddress = before.Address
	}
	if change.Transition != ObjectCreated && before.Agent != last.Agent {
		change.FormerAgent = before.Agent
	}
	pair, err := diff.NewPair(before.Value, after.Value, schema)
	if err != nil {
		return ResourceChange{}, err
	}
	pair = pair.Within(allowance)
	if change.Transition != ObjectMoved {
		change.Attributes = pair.Attributes(schema, nil)
	}
	change.BeforeJSON, change.AfterJSON = pair.JSON()
	return change, nil
}
