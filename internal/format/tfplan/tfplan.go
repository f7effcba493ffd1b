// Package tfplan writes a plan in the format of `tofu show -json`, for policy tools to read.
//
// It differs from OpenTofu's in three ways. A sensitive value is "(sensitive)", where OpenTofu has it in the
// clear. There is no configuration, variables, resource_drift or checks. And what only Reeve knows is under
// the key "reeve", at the top and in each resource change.
package tfplan

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/model"
)

// Plan is what is written. All that must not be shown is marked.
type Plan struct {
	Made      time.Time
	Resources []Resource // by address, with those that stay as they are
	Outputs   []Output
	Context   Context
}

// Context says what a plan is of.
type Context struct {
	Environment string `json:"environment"`
	// Kind is "release", or the model.RequestKind of a request.
	Kind   string `json:"kind"`
	Author string `json:"author,omitempty"`
	// Outdated says that the plan no longer holds, and so lacks the resources and outputs that it left as they were.
	Outdated bool `json:"outdated"`
}

// Resource is one resource's part of a plan.
type Resource struct {
	// Change is read for all but its values and its Diff.
	Change        model.PlannedChange
	Before, After cty.Value // null where there is no object
	ReplacePaths  []string  // as model.Path spells them
	Provider      model.ProviderSource
	SchemaVersion int64
}

// Output is one output's part of a plan. One that stays as it is has equal sides.
type Output struct {
	Name          string
	Before, After cty.Value // null where there is none; marked as a whole, if at all
	Changes       bool
}

type document struct {
	FormatVersion   string            `json:"format_version"`
	LanguageVersion string            `json:"terraform_version"`
	PlannedValues   values            `json:"planned_values"`
	ResourceChanges []resourceChange  `json:"resource_changes"`
	OutputChanges   map[string]change `json:"output_changes,omitempty"`
	PriorState      priorState        `json:"prior_state"`
	Timestamp       string            `json:"timestamp"`
	Errored         bool              `json:"errored"`
	Reeve           Context           `json:"reeve"`
}

type priorState struct {
	FormatVersion   string `json:"format_version"`
	LanguageVersion string `json:"terraform_version"`
	Values          values `json:"values"`
}

// identity names a resource instance.
type identity struct {
	Address  model.Address `json:"address"`
	Mode     string        `json:"mode"`
	Type     string        `json:"type"`
	Name     string        `json:"name"`
	Index    tree          `json:"index,omitempty"`
	Provider string        `json:"provider_name,omitempty"`
}

type resourceChange struct {
	identity
	PreviousAddress model.Address `json:"previous_address,omitempty"`
	Module          model.Address `json:"module_address,omitempty"`
	Change          change        `json:"change"`
	Reeve           struct {
		Intent model.Intent `json:"intent"`
		Agent  string       `json:"agent"`
	} `json:"reeve"`
}

type change struct {
	Actions         []string   `json:"actions"`
	Before          tree       `json:"before"`
	After           tree       `json:"after"`
	AfterUnknown    tree       `json:"after_unknown"`
	BeforeSensitive tree       `json:"before_sensitive"`
	AfterSensitive  tree       `json:"after_sensitive"`
	ReplacePaths    [][]tree   `json:"replace_paths,omitempty"`
	Importing       *importing `json:"importing,omitempty"`
}

type importing struct {
	ID string `json:"id"`
}

// Write returns a plan as JSON.
func Write(plan Plan) ([]byte, error) {
	d := document{
		FormatVersion: "1.2", LanguageVersion: tfstate.LanguageVersion, Timestamp: plan.Made.UTC().Format(time.RFC3339), Reeve: plan.Context,
		PriorState:      priorState{FormatVersion: "1.0", LanguageVersion: tfstate.LanguageVersion},
		ResourceChanges: []resourceChange{}, OutputChanges: map[string]change{},
	}
	for _, r := range plan.Resources {
		id, module := identify(r.Change.Address, r.Provider)
		if !r.Before.IsNull() {
			d.PriorState.Values.addResource(module, id, r.SchemaVersion, r.Before)
		}
		if id.Mode == "data" && r.Change.Intent == model.IntentKeep { // it has been read, and so is only state
			continue
		}
		if r.Change.Intent != model.IntentDestroy { // as in OpenTofu, one that is forgotten is listed with no values
			d.PlannedValues.addResource(module, id, r.SchemaVersion, r.After)
		}
		d.ResourceChanges = append(d.ResourceChanges, changeOf(r, id, module))
	}
	for _, o := range plan.Outputs {
		d.PriorState.Values.addOutput(o.Name, o.Before)
		d.PlannedValues.addOutput(o.Name, o.After)
		d.OutputChanges[o.Name] = change{
			Actions: []string{outputAction(o)}, Before: known(o.Before), After: known(o.After), AfterUnknown: unknownFlags(o.After, false),
			BeforeSensitive: o.Before.IsMarked(), AfterSensitive: o.After.IsMarked(),
		}
	}
	return json.Marshal(d)
}

func identify(address model.Address, provider model.ProviderSource) (id identity, module model.Address) {
	steps := address.Steps()
	last := steps[len(steps)-1]
	id = identity{Address: address, Mode: "managed", Provider: tfstate.FullSource(provider)}
	name, isData := strings.CutPrefix(last.Name, "data.")
	if isData {
		id.Mode = "data"
	}
	id.Type, id.Name, _ = strings.Cut(name, ".")
	if key := last.Key.Value(); key.Type() != cty.NilType {
		id.Index = known(key)
	}
	return id, model.JoinSteps(steps[:len(steps)-1])
}

func changeOf(r Resource, id identity, module model.Address) resourceChange {
	c := resourceChange{identity: id, PreviousAddress: r.Change.MovedFrom, Module: module, Change: change{
		Actions: actions(r), Before: known(r.Before), After: known(r.After), AfterUnknown: unknownFlags(r.After, map[string]tree{}),
		BeforeSensitive: sensitiveFlags(r.Before), AfterSensitive: sensitiveFlags(r.After),
	}}
	c.Reeve.Intent, c.Reeve.Agent = r.Change.Intent, r.Change.Agent
	if r.Change.ImportID != "" {
		c.Change.Importing = &importing{r.Change.ImportID}
	}
	for _, path := range r.ReplacePaths {
		if steps := stepsOf(path); steps != nil {
			c.Change.ReplacePaths = append(c.Change.ReplacePaths, steps)
		}
	}
	return c
}

// actions returns OpenTofu's words for a change. Where Reeve cannot tell what it will do, those are the most
// that applying the plan approves, so that a policy errs on the safe side.
func actions(r Resource) []string {
	switch c := r.Change; {
	case c.Intent == model.IntentDestroy:
		return []string{"delete"}
	case c.Destroys && c.CreateFirst:
		return []string{"create", "delete"}
	case c.Destroys: // a replacement, a change that may be one, or one that also destroys a deposed object
		return []string{"delete", "create"}
	case c.Intent == model.IntentKeep:
		return []string{"no-op"}
	case slices.Contains([]model.Intent{model.IntentCreate, model.IntentRead, model.IntentForget}, c.Intent):
		return []string{string(c.Intent)}
	case c.Address.IsData():
		return []string{"read"}
	case r.Before.IsNull():
		return []string{"create"}
	}
	return []string{"update"}
}

func outputAction(o Output) string {
	switch {
	case !o.Changes:
		return "no-op"
	case o.Before.IsNull():
		return "create"
	case o.After.IsNull():
		return "delete"
	}
	return "update"
}

// stepsOf splits a path into names and indexes. It returns nil for one that does not begin with an attribute.
func stepsOf(path string) (steps []tree) {
	traversal, _ := hclsyntax.ParseTraversalAbs([]byte(path), "", hcl.InitialPos) // which returns the steps that it could read
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			steps = append(steps, step.Name)
		case hcl.TraverseAttr:
			steps = append(steps, step.Name)
		case hcl.TraverseIndex:
			steps = append(steps, known(step.Key))
		}
	}
	return steps
}
