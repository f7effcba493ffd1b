package environment

import (
	"context"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/sourcedb"
	"github.com/reeve/reeve/workers/internal/controller/pulls"
	"github.com/reeve/reeve/workers/internal/controller/source"
)

// watchSource keeps a child for as long as the environment has a source, and another if that has a forge, until stop is called.
func (e *Environment) watchSource(c Config, env state.Environment) (stop func()) {
	var children map[string]actors.Spec
	return sourcedb.Watch(c.DB, env.ID).Serve(func(ctx context.Context) error {
		sources, err := sourcedb.Summaries(ctx, c.DB, []state.EnvironmentID{env.ID})
		if err != nil {
			return err
		}
		wanted := map[string]actors.Spec{}
		if sources[env.ID] != nil {
			wanted["source"] = actors.Spec{Name: "source", Start: func(context.Context, *actors.Node) (actors.Worker, error) {
				return source.New(source.Config{DB: c.DB, Environment: env.ID, Deploy: c.Deploy, Logger: e.logger}), nil
			}}
		}
		if s := sources[env.ID]; s != nil && s.Forge != "" {
			wanted["pulls"] = actors.Spec{Name: "pulls", Start: func(context.Context, *actors.Node) (actors.Worker, error) {
				return pulls.New(pulls.Config{DB: c.DB, Environment: env.ID, Deploy: c.Deploy, ConsoleURL: c.ConsoleURL, Logger: e.logger}), nil
			}}
		}
		e.replaceChildren(children, wanted)
		children = wanted
		return nil
	})
}
