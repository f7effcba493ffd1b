package workers

import (
	"context"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/handler/host/system"
	"github.com/reeve/reeve/internal/model"
)

const (
	discoveriesPerReply = 250
	// discoverTimeout is less than the controller's, so that a part still arrives in time.
	discoverTimeout = 45 * time.Second
)

// handleRequest carries out a request of the controller. It refuses one that this version does not know.
func (a *Agent) handleRequest(ctx context.Context, request model.AgentRequest, reply func(model.AgentReply)) {
	switch {
	case request.Describe != nil:
		a.describe(ctx, *request.Describe, reply)
	case request.Discover != nil:
		a.discover(ctx, reply)
	case request.ListWorkers != nil:
		a.listWorkers(reply)
	case request.RestartWorker != nil:
		a.restartWorker(*request.RestartWorker, reply)
	case request.Cancel != nil:
		reply(model.AgentReply{Error: textOf(a.deployer.Cancel(*request.Cancel))})
	default:
		reply(model.AgentReply{Error: "it does not know this request; upgrade it"})
	}
}

func (a *Agent) describe(ctx context.Context, request model.DescribeRequest, reply func(model.AgentReply)) {
	build, err := a.providers.Describe(ctx, request.Requirement, request.Known)
	reply(model.AgentReply{Build: &build, Error: textOf(err)})
}

// discover sends what is on the host in parts, between which results can pass.
func (a *Agent) discover(ctx context.Context, reply func(model.AgentReply)) {
	a.discovering.Lock()
	defer a.discovering.Unlock()
	ctx, cancel := context.WithTimeout(ctx, discoverTimeout)
	defer cancel()
	found, err := system.Discover(ctx)
	for part := range slices.Chunk(found, discoveriesPerReply) {
		reply(model.AgentReply{Found: part, More: true})
	}
	reply(model.AgentReply{Error: textOf(err)})
}

func (a *Agent) listWorkers(reply func(model.AgentReply)) {
	var workers []model.WorkerStatus
	for _, w := range a.Report() {
		workers = append(workers, model.WorkerStatus{Path: w.Path, State: string(w.State), Restarts: w.Restarts, LastError: w.LastError, Since: w.Since})
	}
	reply(model.AgentReply{Workers: workers})
}

// restartWorker replies first, since the worker may be the one that holds the link.
func (a *Agent) restartWorker(request model.RestartWorkerRequest, reply func(model.AgentReply)) {
	if !slices.ContainsFunc(a.Report(), func(w actors.Status) bool { return w.Path == request.Path }) {
		reply(model.AgentReply{Error: "it has no worker " + request.Path + "; `reeve workers` shows them all"})
		return
	}
	reply(model.AgentReply{})
	_ = a.Restart(request.Path, errors.New(request.Cause)) // it fails only if the worker has just ended
}

func textOf(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
