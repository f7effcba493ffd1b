package peer

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

const (
	// patience is how long a call waits for an owner that answers. It outlasts a failover.
	timeout = 15 * time.Second
	// retryPause is the wait before an owner that did not answer is tried again.
	retryPause = 500 * time.Millisecond
)

// Config is what a router needs.
type Config struct {
	DB     *state.DB
	ID     string             // this controller's
	Local  service.Controller // this controller's own workers
	Loader *config.Loader
}

// Router is a service.Controller that reaches every environment, wherever it runs.
type Router struct {
	config Config
	secret string

	mirroring sync.WaitGroup
	life      context.Context // of the mirrors
	end       context.CancelFunc
	mu        sync.Mutex
	mirrors   map[state.EnvironmentID]*mirror
}

// NewRouter returns a router, which must be closed.
func NewRouter(c Config) (*Router, error) {
	secret, err := c.DB.CA().PeerSecret()
	if err != nil {
		return nil, err
	}
	r := &Router{config: c, secret: secret, mirrors: map[state.EnvironmentID]*mirror{}}
	r.life, r.end = context.WithCancel(context.Background())
	return r, nil
}

// Close ends what the router does between calls.
func (r *Router) Close() {
	r.mu.Lock()
	r.end()
	r.mu.Unlock()
	r.mirroring.Wait()
}

// errand is one call, in the two forms that it can take.
type errand struct {
	here  func(context.Context) error
	there func(context.Context, remote) error
	// spent, if set, reports whether the errand cannot be run again.
	spent func() bool
}

var errNoOwner = errors.NewNotYetAvailable(nil, "no live controller has taken up the environment yet; see `reeve controllers`")

// route runs an errand at an environment's owner. It runs it again if the owner did not
// answer, or was the owner no more by the end: its agents had left it then.
func (r *Router) route(ctx context.Context, env state.EnvironmentID, e errand) error {
	watcher := r.config.DB.WatchOwner(env)
	defer watcher.Kill()
	<-watcher.Changes()
	for deadline := time.Now().Add(timeout); ; {
		at, err := r.config.DB.Placement(ctx, env)
		if err != nil {
			return err
		}
		err = r.run(ctx, at, watcher, e)
		switch {
		case ctx.Err() != nil, e.spent != nil && e.spent():
			return err
		case r.moved(ctx, at):
			deadline = time.Now().Add(timeout)
			continue
		case !mayPass(err), time.Now().After(deadline):
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-watcher.Changes():
		case <-time.After(retryPause):
		}
	}
}

// run ends the errand's context if the environment changes hands.
func (r *Router) run(ctx context.Context, at state.Placement, watcher *state.Watcher, e errand) error {
	if at.Owner != r.config.ID && len(at.Addresses) == 0 {
		return errNoOwner
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer watcher.OnChange(func(ctx context.Context) error {
		if r.moved(ctx, at) {
			cancel()
		}
		return nil
	})()
	if at.Owner == r.config.ID {
		return e.here(ctx)
	}
	return e.there(ctx, r.remote(at.Owner, at.Addresses))
}

// moved takes an outage for no change.
func (r *Router) moved(ctx context.Context, from state.Placement) bool {
	now, err := r.config.DB.Placement(ctx, from.ID)
	return err == nil && now.Tenure != from.Tenure
}

// Build implements service.Controller. With no owner to ask, it falls back on what is stored.
func (r *Router) Build(ctx context.Context, env state.EnvironmentID, requirement model.Requirement) (build model.ProviderBuild, _ error) {
	here := func(ctx context.Context) (err error) {
		build, err = r.config.Local.Build(ctx, env, requirement)
		return err
	}
	err := r.route(ctx, env, errand{here: here, there: func(ctx context.Context, to remote) error {
		chosen, err := call[model.ProviderBuild](ctx, to, buildPath, buildRequest{env, requirement})
		if err == nil {
			build, err = releasedb.GetBuild(ctx, r.config.DB, env, chosen.Source, chosen.Build)
		}
		return err
	}})
	if mayPass(err) {
		err = here(ctx)
	}
	return build, err
}

// Plan implements service.Controller.
func (r *Router) Plan(ctx context.Context, env state.EnvironmentID, files *bundle.Bundle, cfg *config.Config, inputs config.Inputs, options model.PlanOptions) (plan model.Plan, _ error) {
	err := r.route(ctx, env, errand{
		here: func(ctx context.Context) (err error) {
			plan, err = r.config.Local.Plan(ctx, env, files, cfg, inputs, options)
			return err
		},
		there: func(ctx context.Context, to remote) (err error) {
			request := planRequest{env, bundle.Bundle{Manifest: files.Manifest, Contents: files.Contents}, inputs, options}
			request.Inputs.Builds = maps.Clone(inputs.Builds)
			for source, build := range inputs.Builds {
				build.Schema = nil
				request.Inputs.Builds[source] = build
			}
			plan, err = call[model.Plan](ctx, to, planPath, request)
			return err
		},
	})
	return plan, err
}

// SendRequest implements service.Controller.
func (r *Router) SendRequest(ctx context.Context, env state.EnvironmentID, agent string, request model.AgentRequest) (reply model.AgentReply, _ error) {
	err := r.route(ctx, env, errand{
		here: func(ctx context.Context) (err error) {
			reply, err = r.config.Local.SendRequest(ctx, env, agent, request)
			return err
		},
		there: func(ctx context.Context, to remote) (err error) {
			reply, err = call[model.AgentReply](ctx, to, askPath, askRequest{env, agent, request})
			return err
		},
	})
	return reply, err
}
