package environment

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/state"
)

// claimPause is the wait after a claim that failed.
const claimPause = time.Second

// Start starts the worker that claims this controller's share of the environments, and keeps one child for
// each. It retries after an error instead of failing, because a restart would drop every agent's link.
func (s *Set) Start(_ context.Context, node *actors.Node) (actors.Worker, error) {
	w := new(claimer)
	return w, catacomb.Invoke(catacomb.Plan{
		Site: &w.catacomb,
		Work: func() error { return s.claim(w.catacomb.Context(), node) },
		Init: []catacomb.Worker{catacomb.Go(s.heartbeat.Run)},
	})
}

type claimer struct{ catacomb catacomb.Catacomb }

func (w *claimer) Kill()       { w.catacomb.Kill(nil) }
func (w *claimer) Wait() error { return w.catacomb.Wait() }

func (s *Set) claim(ctx context.Context, node *actors.Node) error {
	c := s.config
	environments, roster := c.DB.WatchEnvironments(), c.DB.WatchKnownControllers()
	defer environments.Kill()
	defer roster.Kill()
	var children map[string]tenure
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-environments.Changes():
		case <-roster.Changes():
		case <-retry:
		}
		owned, err := c.DB.ClaimEnvironments(ctx, c.Controller)
		if err == nil {
			children, retry = s.declare(node, children, owned), nil
			continue
		}
		if retry == nil && ctx.Err() == nil {
			c.Logger.Warn("cannot claim environments", zap.Error(err))
		}
		retry = time.After(claimPause)
	}
}

// tenure identifies one period in which this controller owns an environment. It differs if the environment
// was removed and made again under the same name, or was owned by another controller in between.
type tenure struct {
	id     state.EnvironmentID
	number int64
}

// declare gives the node one child for each environment that is owned, and returns their tenures.
func (s *Set) declare(node *actors.Node, children map[string]tenure, owned []state.Owned) map[string]tenure {
	wanted := make(map[string]tenure, len(owned))
	for _, env := range owned {
		wanted[env.Name] = tenure{env.ID, env.Tenure}
	}
	for name, held := range children {
		if wanted[name] != held {
			s.config.Logger.Info("gave up an environment", zap.String("env", name))
			node.Remove(name)
		}
	}
	for _, env := range owned {
		if children[env.Name] == wanted[env.Name] {
			continue
		}
		s.config.Logger.Info("took up an environment", zap.String("env", env.Name))
		node.Add(actors.Spec{Name: env.Name, Start: func(ctx context.Context, node *actors.Node) (actors.Worker, error) {
			return s.startEnvironment(ctx, node, env)
		}})
	}
	return wanted
}
