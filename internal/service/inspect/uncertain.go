package inspect

import (
	"context"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/state"
)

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
	if err == nil {
		create.Arguments, err = diff.ToJSON(pair.After)
	}
	return create, errors.Annotatef(err, "reading the arguments of %s", r.Address)
}
