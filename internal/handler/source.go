package handler

import (
	"context"
	"os"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// Cache holds the content of sources on an agent, and fetches what it lacks from the controller. If the link
// to that is lost, the error is ErrWithdrawn.
type Cache interface {
	// Fetch returns once the cache has some files.
	Fetch(ctx context.Context, files []model.SourceFile) error
	// Open returns a file that was just found to have its SHA-256. The caller closes it.
	Open(ctx context.Context, file model.SourceFile) (*os.File, error)
}

// fetchSource comes before a change begins. So a transfer that is slow, or is cut off, leaves nothing half done.
func (a *action) fetchSource(ctx context.Context, goal Goal) error {
	if goal.Source == nil {
		return nil
	}
	return errors.Annotate(a.call.Cache.Fetch(ctx, goal.Source.Files), "fetching the source")
}

// sourceOfUpdate returns the task's source, unless ignore_changes names it.
func (a *action) sourceOfUpdate() *model.Source {
	if slices.ContainsFunc(a.task.Ignore, func(ignored model.Path) bool { return ignored.Covers(model.Path{model.SourceArgument}) }) {
		return nil
	}
	return a.task.Source
}
