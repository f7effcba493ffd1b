package peer

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
)

const (
	// environmentsPath begins the path of every worker that moves with an environment.
	environmentsPath = "env/"
	// reportTimeout keeps a frozen controller from holding up the others' status.
	reportTimeout = 2 * time.Second
	// unreachable is the state of the entry that stands for a controller which did not answer.
	unreachable actors.State = "unreachable"
)

// Report implements service.Controller. It has this controller's workers, and those of
// every environment.
func (r *Router) Report() []actors.Status {
	ctx, cancel := context.WithTimeout(r.life, reportTimeout)
	defer cancel()
	others := r.config.DB.KnownControllers().Others(r.config.ID)
	reports := make([][]actors.Status, len(others))
	var asking sync.WaitGroup
	for i, other := range others {
		asking.Go(func() {
			var err error
			if reports[i], err = call[[]actors.Status](ctx, r.remote(other.ID, other.Addresses), workersPath, nothing{}); err != nil {
				reports[i] = []actors.Status{{Path: "controller/" + other.ID, State: unreachable, LastError: err.Error(), Since: other.Since}}
			}
			for j := range reports[i] { // so that two reports can be compared
				reports[i][j].Since = reports[i][j].Since.UTC()
			}
		})
	}
	asking.Wait()

	// While an environment moves it has workers in two places, and the newer ones count.
	all := slices.Concat(append(reports, r.config.Local.Report())...)
	slices.SortFunc(all, func(a, b actors.Status) int {
		if order := strings.Compare(a.Path, b.Path); order != 0 {
			return order
		}
		return b.Since.Compare(a.Since)
	})
	return slices.CompactFunc(all, func(a, b actors.Status) bool { return a.Path == b.Path })
}

// OwnReport is Report without the other controllers' part. It waits for nobody.
func (r *Router) OwnReport() []actors.Status { return r.config.Local.Report() }

// Restart implements service.Controller. A worker that is no environment's is this controller's.
func (r *Router) Restart(path string, cause error) error {
	here := func(context.Context) error { return r.config.Local.Restart(path, cause) }
	inner, ok := strings.CutPrefix(path, environmentsPath)
	if !ok {
		return here(r.life)
	}
	name, _, _ := strings.Cut(inner, "/")
	ctx, cancel := context.WithTimeout(r.life, 2*timeout)
	defer cancel()
	env, err := r.config.DB.EnvironmentNamed(ctx, name)
	if errors.Is(err, errors.NotFound) {
		return here(ctx) // which says so best
	} else if err != nil {
		return err
	}
	return r.route(ctx, env.ID, errand{here: here, there: func(ctx context.Context, to remote) error {
		_, err := call[nothing](ctx, to, restartPath, restartRequest{path, cause.Error()})
		return err
	}})
}
