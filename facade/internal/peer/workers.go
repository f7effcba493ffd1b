package peer

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/facade/internal/wire"
	peerv1 "github.com/reeve/reeve/facade/proto/reeve/peer/v1"
	"github.com/reeve/reeve/internal/model"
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
			response, err := call(ctx, r.remote(other.ID, other.Addresses), api.ListWorkers, &peerv1.ListWorkersRequest{})
			if err != nil {
				reports[i] = []actors.Status{{Path: "controller/" + other.ID, State: unreachable, LastError: err.Error(), Since: other.Since.UTC()}}
			}
			for _, worker := range response.GetWorkers() {
				w := wire.DecodeWorker(worker)
				reports[i] = append(reports[i], actors.Status{Path: w.Path, State: actors.State(w.State), Restarts: w.Restarts, LastError: w.LastError, Since: w.Since})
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

// Restart implements service.Controller. A path outside env/ names a worker of this controller.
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
		return here(ctx) // whose error says that there is no such worker
	} else if err != nil {
		return err
	}
	return r.route(ctx, env.ID, routedCall{here: here, there: func(ctx context.Context, to remote) error {
		_, err := call(ctx, to, api.RestartWorker, &peerv1.RestartWorkerRequest{Path: path, Cause: cause.Error()})
		return err
	}})
}

func (s server) ListWorkers(context.Context, *peerv1.ListWorkersRequest) (*peerv1.ListWorkersResponse, error) {
	response := &peerv1.ListWorkersResponse{}
	for _, w := range s.Local.Report() {
		if strings.HasPrefix(w.Path, environmentsPath) {
			response.Workers = append(response.Workers,
				wire.EncodeWorker(model.WorkerStatus{Path: w.Path, State: string(w.State), Restarts: w.Restarts, LastError: w.LastError, Since: w.Since}))
		}
	}
	return response, nil
}

func (s server) RestartWorker(_ context.Context, r *peerv1.RestartWorkerRequest) (*peerv1.RestartWorkerResponse, error) {
	return &peerv1.RestartWorkerResponse{}, s.Local.Restart(r.GetPath(), errors.New(r.GetCause()))
}
