package board

import (
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// Survey asks an agent what it finds on its host.
type Survey struct {
	// Found belongs to the agent's worker until that has sent to Ended.
	Found []model.Discovery
	Size  int64 // of Found, as that worker counts it
	// Ended is sent nil, or why Found is not complete. It has room for that.
	Ended chan error
}

// Discover returns what the agent finds on its host. With an error, that may be a part.
func (d *Desk) Discover(ctx context.Context) ([]model.Discovery, error) {
	if !d.Presence().Connected {
		return nil, errors.New("it is not connected")
	}
	survey := &Survey{Ended: make(chan error, 1)}
	for surveys := d.Surveys; ; surveys = nil {
		select {
		case surveys <- survey:
		case err := <-survey.Ended:
			return survey.Found, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
