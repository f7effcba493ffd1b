// Package remotestate is the data source terraform_remote_state, which gives the outputs of a state that
// another configuration keeps. It only ever reads: it takes no lock, and creates no workspace or table.
//
// To add a backend, list its arguments and write the function that fetches a state. local.go is the
// shortest example.
package remotestate

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/system/memory"
)

const (
	defaultWorkspace = "default"
	// readTimeout keeps a server that never answers from holding up a release for ever.
	readTimeout = 4 * time.Minute
)

// backend is one kind of place where states are kept.
type backend struct {
	arguments     arguments
	hasWorkspaces bool
	// fetch returns no content and no error if there is no state. The place names the state in messages,
	// so it holds no credential. It is empty if the settings do not lead to one.
	fetch func(context.Context, request) (place string, content []byte, err error)
}

var backends = map[string]backend{"local": localBackend, "http": httpBackend, "s3": s3Backend, "pg": pgBackend}

// request says which state to fetch.
type request struct {
	settings
	workspace string
	workDir   string
}

// Schema returns the schema of the data source.
func Schema() *model.Schema {
	return &model.Schema{
		Rules: rules{},
		Block: &model.Block{Attributes: map[string]*model.Attribute{
			"backend":   {Type: cty.String, Required: true},
			"config":    {Type: cty.DynamicPseudoType, Optional: true, Credentials: credentialFinder{}},
			"workspace": {Type: cty.String, Optional: true},
			"defaults":  {Type: cty.DynamicPseudoType, Optional: true},
			"outputs":   {Type: cty.DynamicPseudoType, Computed: true},
		}},
	}
}

// credentialFinder finds the credentials in a config. It looks for those of every backend, since a plan
// may show a config whose backend is not known yet.
type credentialFinder struct{}

func (credentialFinder) Find(config cty.Value) (paths []model.Path) {
	for _, b := range backends {
		paths = append(paths, b.arguments.credentialsIn(config)...)
	}
	slices.SortFunc(paths, slices.Compare)
	return paths
}

// rules checks a block on the controller, where the agent's environment variables are not known.
type rules struct{}

func (rules) Owns(cty.Value) string     { return "" }
func (rules) Repeatable(cty.Value) bool { return true }

func (rules) Check(block cty.Value) (problems []model.Problem) {
	add := func(attribute, detail string) {
		problems = append(problems, model.Problem{Attribute: attribute, Detail: detail})
	}
	if defaults := block.GetAttr("defaults"); handler.Present(defaults) && !isObject(defaults) {
		add("defaults", "must be an object")
	}
	name := block.GetAttr("backend")
	if !handler.Present(name) {
		return problems
	}
	b, ok := backends[name.AsString()]
	if !ok {
		add("backend", fmt.Sprintf("Reeve cannot read the backend %q; it reads %s",
			name.AsString(), strings.Join(slices.Sorted(maps.Keys(backends)), ", ")))
		return problems
	}
	if workspace := block.GetAttr("workspace"); !b.hasWorkspaces && handler.Present(workspace) && workspace.AsString() != defaultWorkspace {
		add("workspace", fmt.Sprintf("the %s backend does not support workspaces", name.AsString()))
	}
	_, faults := b.arguments.decode(block.GetAttr("config"))
	for _, fault := range faults {
		add("config", fault)
	}
	return problems
}

// DataSource implements handler.DataSource.
type DataSource struct {
	// WorkDir is the folder that the agent runs in.
	WorkDir string
}

// ReadData returns the block with its outputs. OpenTofu does not treat a sensitive output of another
// state as sensitive, so neither does the language here. Such an output is marked as a copy of a secret,
// which masks it and all that is computed from it.
func (d DataSource) ReadData(ctx context.Context, call handler.Call, block cty.Value) (cty.Value, error) {
	stored, err := d.read(ctx, call.Log, block)
	if err != nil {
		return cty.NilVal, err
	}
	outputs := map[string]cty.Value{}
	if defaults := block.GetAttr("defaults"); !defaults.IsNull() {
		maps.Copy(outputs, defaults.AsValueMap())
	}
	for name, output := range stored {
		value, err := codec.Decode(output.Value)
		if err != nil {
			return cty.NilVal, errors.Annotatef(err, "the output %q", name)
		}
		if output.Sensitive {
			value = value.Mark(model.Copied)
		}
		outputs[name] = value
	}
	all := cty.ObjectVal(outputs)
	if _, refusal := limit.Measure(all, limit.ValueSize.Get()); refusal != nil {
		return cty.NilVal, errors.Annotate(refusal, "the outputs")
	}
	return handler.With(block, map[string]cty.Value{"outputs": all}), nil
}

// read returns the outputs of the state that a block names. The block must have passed rules.Check.
func (d DataSource) read(ctx context.Context, log *handler.Log, block cty.Value) (map[string]model.Output, error) {
	b := backends[block.GetAttr("backend").AsString()]
	r := request{workspace: defaultWorkspace, workDir: d.WorkDir}
	if workspace := block.GetAttr("workspace"); !workspace.IsNull() {
		r.workspace = workspace.AsString()
	}
	r.settings, _ = b.arguments.decode(block.GetAttr("config"))
	if err := b.arguments.addEnvironment(r.settings); err != nil {
		return nil, err
	}
	complete := cty.ObjectVal(r.settings)
	log.ConcealParts(complete, b.arguments.credentialsIn(complete))

	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	place, content, err := b.fetch(ctx, r)
	switch {
	case err != nil && place == "":
		return nil, err
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, errors.Errorf("%s: there was no whole answer within %s", place, readTimeout)
	case err != nil:
		return nil, errors.Annotate(err, place)
	case len(content) == 0:
		return nil, errors.Errorf("no stored state was found at %s", place)
	}
	memory.AwaitDecoding(ctx, int64(len(content)))
	outputs, err := tfstate.ReadOutputs(content)
	return outputs, errors.Annotate(err, place)
}

// largestState returns the size up to which a state is read: that of a release, if the memory cap allows it.
func largestState() int64 { return min(limit.ReleaseSize.Get(), memory.Process().Cap()/16) }

func readWithinLimit(from io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(from, largestState()+1))
	if len(content) > limit.ReleaseSize.Int() {
		return nil, limit.ReleaseSize.Exceeded("the state is too large")
	} else if int64(len(content)) > largestState() {
		return nil, errors.Errorf("the state has over %d MiB, which is too much for its agent's memory cap; raise GOMEMLIMIT", largestState()>>20)
	}
	return content, err
}
