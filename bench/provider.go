package main

import (
	"context"
	stderrors "errors"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/model"
)

// parallelism is the default of both Reeve and OpenTofu.
const parallelism = 10

// providerAlone times the least that any client must do: start the provider, and have it
// validate, plan and apply each file. Nothing is evaluated, scheduled or saved.
func providerAlone(ctx context.Context, o options, dir string, contents []string) (_ time.Duration, err error) {
	const source = "hashicorp/local"
	binary, err := provider.Find([]string{o.providers}, model.Requirement{Source: source})
	if err != nil {
		return 0, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return 0, errors.Trace(err)
	}
	start := time.Now()
	p, err := provider.Start(ctx, provider.Config{Binary: binary, WorkDir: dir, Provider: model.Provider{Source: source}})
	if err != nil {
		return 0, err
	}
	defer func() {
		p.Kill()
		err = stderrors.Join(err, p.Wait())
	}()
	ty, err := p.Schema().Resource("local_file")
	if err != nil {
		return 0, err
	}
	var group errgroup.Group
	group.SetLimit(parallelism)
	for i, content := range contents {
		group.Go(func() error { return createFile(ctx, p, ty, filepath.Join(dir, "out", strconv.Itoa(i)), content) })
	}
	if err := group.Wait(); err != nil {
		return 0, errors.Annotate(err, "the provider alone")
	}
	took := time.Since(start)
	return took, errors.Annotate((&side{dir: dir}).verify(contents), "the result of the provider alone is wrong")
}

func createFile(ctx context.Context, p handler.Handler, ty *handler.Type, path, content string) error {
	arguments := map[string]cty.Value{}
	for name, attribute := range ty.Codec.Type().AttributeTypes() {
		arguments[name] = cty.NullVal(attribute)
	}
	arguments["filename"], arguments["content"] = cty.StringVal(path), cty.StringVal(content)
	call := handler.Call{Type: ty, Log: &handler.Log{}}
	goal := handler.Goal{Prior: handler.Object{Value: ty.Null()}, Config: cty.ObjectVal(arguments)}
	if err := p.Validate(ctx, call, goal.Config); err != nil {
		return err
	}
	plan, err := p.Plan(ctx, call, goal)
	if err == nil {
		_, err = p.Apply(ctx, call, goal, plan)
	}
	return err
}
