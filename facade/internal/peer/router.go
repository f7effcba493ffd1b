// Package peer lets any controller serve any call. What needs the memory of an environment's
// owner is forwarded to that controller, through an API that only controllers can call.
//
// Router is the calling side, and server the answering side. Both work below package service,
// so a caller is checked and audited once, where the call came in. The server answers from its
// own workers alone and forwards nothing, so there can be no loop.
package peer

import (
	"context"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/wire"
	peerv1 "github.com/reeve/reeve/facade/proto/reeve/peer/v1"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

const (
	// timeout is how long a call waits for an owner that answers. It outlasts a failover.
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
	life      context.Context // ends with Close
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

// Close stops the mirrors of live logs, and waits for them.
func (r *Router) Close() {
	r.mu.Lock()
	r.end()
	r.mu.Unlock()
	r.mirroring.Wait()
}

// routedCall is one call in its two forms: for an environment that runs here, and for one that runs elsewhere.
type routedCall struct {
	here  func(context.Context) error
	there func(context.Context, remote) error
	// begun, if set, reports whether the call has gone too far to be run again.
	begun func() bool
}

var errNoOwner = errors.NewNotYetAvailable(nil, "no live controller has taken up the environment yet; see `reeve controllers`")

// route runs a call at an environment's owner. It runs the call again if the owner did not answer.
// It also does so if the environment changed hands meanwhile, since the old owner had lost its agents.
func (r *Router) route(ctx context.Context, env state.EnvironmentID, c routedCall) error {
	watcher := r.config.DB.WatchOwner(env)
	defer watcher.Kill()
	<-watcher.Changes()
	for deadline := time.Now().Add(timeout); ; {
		at, err := r.config.DB.Placement(ctx, env)
		if err != nil {
			return err
		}
		err = r.run(ctx, at, watcher, c)
		switch {
		case ctx.Err() != nil, c.begun != nil && c.begun():
			return err
		case r.moved(ctx, at):
			deadline = time.Now().Add(timeout)
			continue
		case !isTemporary(err), time.Now().After(deadline):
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

// run ends the call's context if the environment changes hands.
func (r *Router) run(ctx context.Context, at state.Placement, watcher *state.Watcher, c routedCall) error {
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
		return c.here(ctx)
	}
	return c.there(ctx, r.remote(at.Owner, at.Addresses))
}

// moved reports whether the environment has changed hands. It reports false if the database cannot say.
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
	err := r.route(ctx, env, routedCall{here: here, there: func(ctx context.Context, to remote) error {
		chosen, err := call(ctx, to, api.ChooseBuild, &peerv1.ChooseBuildRequest{
			EnvironmentId: int64(env), Source: string(requirement.Source), Constraint: requirement.Constraint,
			Hashes: requirement.Hashes, Current: requirement.Current,
		})
		if err == nil {
			build, err = releasedb.GetBuild(ctx, r.config.DB, env, requirement.Source, chosen.GetBuild())
		}
		return err
	}})
	if isTemporary(err) {
		err = here(ctx)
	}
	return build, err
}

// Plan implements service.Controller.
func (r *Router) Plan(ctx context.Context, env state.EnvironmentID, files *bundle.Bundle, cfg *config.Config, inputs eval.Inputs, options model.PlanOptions) (plan model.Plan, _ error) {
	err := r.route(ctx, env, routedCall{
		here: func(ctx context.Context) (err error) {
			plan, err = r.config.Local.Plan(ctx, env, files, cfg, inputs, options)
			return err
		},
		there: func(ctx context.Context, to remote) error {
			builds := map[string]string{}
			for source, build := range inputs.Builds {
				builds[string(source)] = build.Build
			}
			sent, _ := files.Split()
			response, err := call(ctx, to, api.Plan, &peerv1.PlanRequest{
				EnvironmentId: int64(env), Release: wire.EncodeRelease(inputs.Release), Builds: builds, Lenient: inputs.Lenient,
				Files:   wire.EncodeFiles(&model.WorkFiles{Root: files.Manifest.Root, Files: files.Manifest.Files, Contents: sent}),
				Refresh: options.Refresh, Log: string(options.Log), Assumed: wire.EncodeAssumed(options.Assumed),
			})
			if err == nil {
				plan, err = wire.DecodePlan(response)
			}
			return err
		},
	})
	return plan, err
}

// SendRequest implements service.Controller. It does not forward a Describe, which only Build sends.
func (r *Router) SendRequest(ctx context.Context, env state.EnvironmentID, agent string, request model.AgentRequest) (reply model.AgentReply, _ error) {
	err := r.route(ctx, env, routedCall{
		here: func(ctx context.Context) (err error) {
			reply, err = r.config.Local.SendRequest(ctx, env, agent, request)
			return err
		},
		there: func(ctx context.Context, to remote) error {
			response, err := call(ctx, to, api.CallAgent, &peerv1.CallAgentRequest{EnvironmentId: int64(env), Agent: agent, Request: wire.EncodeRequest(request)})
			reply = wire.DecodeReply(response.GetReply())
			return err
		},
	})
	return reply, err
}
