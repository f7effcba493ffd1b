package operate

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/state/accessdb"
)

const (
	// These keep a frozen agent from holding up a list of workers, or a restart.
	workersTimeout = 2 * time.Second
	restartTimeout = liveness.AgentLease
)

// workerKey sorts a parent directly before its children.
func workerKey(worker actors.Status) []byte {
	return []byte(strings.ReplaceAll(worker.Path+"/", "/", "\x00"))
}

func compareWorkers(a, b actors.Status) int { return bytes.Compare(workerKey(a), workerKey(b)) }

// workerEnvironment returns the name of the environment that a worker belongs to, if any.
func workerEnvironment(path string) string {
	below, ok := strings.CutPrefix(path, "env/")
	if !ok {
		return ""
	}
	name, _, _ := strings.Cut(below, "/")
	return name
}

// VisibleWorkers returns all of them to a viewer over all, and to others those of their environments.
func VisibleWorkers(caller access.Caller, report []actors.Status) []actors.Status {
	all := slices.SortedFunc(slices.Values(report), compareWorkers)
	if caller.Require(auth.Viewer) == nil {
		return all
	}
	return slices.DeleteFunc(all, func(worker actors.Status) bool {
		name := workerEnvironment(worker.Path)
		return name == "" || !slices.ContainsFunc(caller.Credential().Grants, func(g accessdb.Grant) bool { return g.EnvironmentName == name })
	})
}

// agentPath is the path of a controller's worker for an agent, or of one of that agent's own
// workers, which are shown below it.
type agentPath struct {
	environment, agent string
	own                string // the path within the agent's tree; empty for the controller's worker
}

func parseAgentPath(path string) (agentPath, bool) {
	parts := strings.SplitN(path, "/", 5)
	if len(parts) < 4 || parts[0] != "env" || parts[2] != "agent" {
		return agentPath{}, false
	}
	return agentPath{parts[1], parts[3], strings.Join(parts[4:], "")}, true
}

func hasWorker(sorted []actors.Status, path string) bool {
	_, found := slices.BinarySearchFunc(sorted, actors.Status{Path: path}, compareWorkers)
	return found
}

// ListWorkers lists the workers that the caller may see, by path, parents first. It asks
// the agents whose own workers belong on the page.
func (s *Service) ListWorkers(ctx context.Context, caller access.Caller, paging listing.Paging) (listing.Page[actors.Status], error) {
	if err := caller.RequireAnywhere(auth.Viewer); err != nil {
		return listing.Page[actors.Status]{}, err
	}
	all := VisibleWorkers(caller, s.controller.Report())
	return listing.Paginate("workers", paging, workerKey, func(after []byte, limit int) (page []actors.Status, _ error) {
		isPast := func(w actors.Status) bool { return bytes.Compare(workerKey(w), after) <= 0 }
		// The last page may have ended among an agent's own workers. Then the agent's node comes
		// before the cursor, but the agent must still be asked for the rest.
		rest := slices.DeleteFunc(slices.Clone(all), func(w actors.Status) bool { return isPast(w) && !bytes.HasPrefix(after, workerKey(w)) })
		for some := range slices.Chunk(rest, requestsAtOnce) {
			page = append(page, slices.DeleteFunc(s.withAgentsWorkers(ctx, some, all), isPast)...)
			if len(page) >= limit {
				return page[:limit], ctx.Err()
			}
		}
		return page, ctx.Err()
	})
}

// withAgentsWorkers returns the workers in some, together with the own
// workers of each agent among them. all is the whole tree.
func (s *Service) withAgentsWorkers(ctx context.Context, some, all []actors.Status) []actors.Status {
	own := make([][]actors.Status, len(some))
	var asking sync.WaitGroup
	for i, node := range some {
		at, ok := parseAgentPath(node.Path)
		// The default agent that `reeve dev` runs in its own process is in the tree already.
		if ok && (at.agent != model.DefaultAgent || !hasWorker(all, "agents/"+at.environment)) {
			asking.Go(func() { own[i] = s.agentsWorkers(ctx, node, at) })
		}
	}
	asking.Wait()
	return slices.SortedFunc(slices.Values(slices.Concat(append(own, some)...)), compareWorkers)
}

// ListAgentWorkers asks one agent for its own workers, whichever controller it is connected to.
func (s *Service) ListAgentWorkers(ctx context.Context, caller access.Caller, environment, agent string) ([]actors.Status, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	workers := s.agentsWorkers(ctx, actors.Status{Path: "env/" + env.Name + "/agent/" + agent}, agentPath{environment: env.Name, agent: agent})
	return slices.SortedFunc(slices.Values(workers), compareWorkers), nil
}

// agentsWorkers asks an agent for its own workers. It returns none if the agent is not connected. If
// the agent is connected but gives no list, it returns one entry that says why.
func (s *Service) agentsWorkers(ctx context.Context, node actors.Status, at agentPath) (workers []actors.Status) {
	reply := s.sendRequestAt(ctx, at, model.AgentRequest{ListWorkers: &model.ListWorkersRequest{}}, workersTimeout)
	if reply.Error != "" && reply.Error != model.NotConnected {
		return []actors.Status{{Path: node.Path + "/*", State: "unreachable", LastError: reply.Error, Since: node.Since}}
	}
	for _, w := range reply.Workers {
		workers = append(workers, actors.Status{
			Path: node.Path + "/" + w.Path, State: actors.State(w.State), Restarts: w.Restarts, LastError: w.LastError, Since: w.Since,
		})
	}
	return workers
}

func (s *Service) sendRequestAt(ctx context.Context, at agentPath, request model.AgentRequest, timeout time.Duration) model.AgentReply {
	looking, cancel := context.WithTimeout(ctx, timeout) // the list is most needed when the database is in trouble
	defer cancel()
	env, err := s.db.EnvironmentNamed(looking, at.environment)
	if err != nil {
		return model.AgentReply{Error: err.Error()}
	}
	return s.sendRequest(ctx, env.ID, at.agent, request, timeout)
}

// RestartWorker kills one worker, which its supervisor then starts again.
func (s *Service) RestartWorker(ctx context.Context, caller access.Caller, path string) error {
	err := caller.Require(auth.Admin)
	if name := workerEnvironment(path); err != nil && name != "" {
		_, err = access.Enter(ctx, s.db, caller, name, auth.Admin)
	}
	if err != nil {
		return err
	}
	cause := fmt.Errorf("restarted by %s", caller.Name())
	at, _ := parseAgentPath(path)
	if at.own == "" {
		return s.controller.Restart(path, cause)
	}
	request := model.AgentRequest{RestartWorker: &model.RestartWorkerRequest{Path: at.own, Cause: cause.Error()}}
	if reply := s.sendRequestAt(ctx, at, request, restartTimeout); reply.Error != "" {
		return errkind.Errorf(errors.NotFound, "agent %s: %s", at.agent, reply.Error)
	}
	return nil
}
