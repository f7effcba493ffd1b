package schedule

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// thingSchema describes the one type of the test providers. A new name replaces a
// thing, and a new value updates it.
var thingSchema = &model.Schema{Block: &model.Block{Attributes: map[string]*model.Attribute{
	"name":  {Type: cty.String, Required: true},
	"value": {Type: cty.String, Optional: true},
	"id":    {Type: cty.String, Computed: true},
}}}

// pathRules makes a thing own its name, as a host's file owns its path. The name "a#b" is a part of "a".
type pathRules struct{}

func (pathRules) Check(cty.Value) []model.Problem { return nil }
func (pathRules) Repeatable(cty.Value) bool       { return true }
func (pathRules) Owns(config cty.Value) string {
	if name := config.GetAttr("name"); name.IsKnown() {
		if whole, part, ok := strings.Cut(name.AsString(), "#"); ok {
			return model.PartOf("path "+whole, "line", part)
		}
		return "path " + name.AsString()
	}
	return ""
}

// builds has a remote provider (x_t), a local one whose objects are durable (random_t), one whose
// objects are not (time_t), and the host's (host_t).
func builds() map[model.ProviderSource]model.ProviderBuild {
	all := map[model.ProviderSource]model.ProviderBuild{}
	for _, source := range []model.ProviderSource{"hashicorp/x", "hashicorp/random", "hashicorp/time", model.HostProvider} {
		name, schema := source.Type()+"_t", *thingSchema
		if source == model.HostProvider {
			schema.Rules = pathRules{}
		}
		all[source] = model.ProviderBuild{Source: source, Version: "1.0.0", Build: "b", Schema: &model.ProviderSchema{
			Config:    &model.Block{Attributes: map[string]*model.Attribute{"token": {Type: cty.String, Optional: true}}},
			Resources: model.Types{name: &schema}, DataSources: model.Types{name: thingSchema},
		}}
	}
	all[model.HostProvider].Schema.DataSources[model.AgentListType] = host.Schema().DataSources[model.AgentListType]
	types := all[model.HostProvider].Schema.Resources
	types["host_line"] = types["host_t"] // which an old agent lacks
	return all
}

// cloud is the real world: the things that exist, and a log of all that was done to them.
type cloud struct {
	things map[string]map[string]cty.Value // by id
	facts  map[string]string               // what data sources read, by name
	made   int
	log    []string
	// denial is "gone" while reads find nothing, and "error" while they fail.
	denial string
	// expired is the id of a thing that its provider wants to update, though it is as declared.
	expired string
}

// fault is how an action goes wrong.
type fault string

const (
	noFault  fault = ""
	refuses  fault = "fail"    // with no change
	botches  fault = "botch"   // a create leaves a tainted thing
	diesLate fault = "cut-off" // the change is made, and no answer comes
	lacks    fault = "lack"    // the agent has no such provider
)

func encode(attributes map[string]cty.Value) model.Value {
	encoder, _ := codec.NewEncoder(thingSchema.Block.Type())
	value, err := encoder.Encode(cty.ObjectVal(attributes))
	if err != nil {
		panic(err)
	}
	return value
}

func decode(value model.Value) map[string]cty.Value {
	plain, err := codec.Decode(value)
	if err != nil {
		panic(err)
	}
	return plain.AsValueMap()
}

func text(value cty.Value) string {
	if value.IsNull() {
		return ""
	}
	if value.Type() == cty.Number {
		return value.AsBigFloat().String()
	}
	return value.AsString()
}

func (c *cloud) note(verb string, thing map[string]cty.Value) {
	entry := verb + ":" + text(thing["name"])
	if value := text(thing["value"]); value != "" && verb != "destroy" {
		entry += "=" + value
	}
	c.log = append(c.log, entry)
}

// do carries a task out as an agent would.
func (c *cloud) do(task model.Task, fault fault) model.Result {
	r := model.Result{Action: task.Action, Outcome: model.Succeeded, Change: model.Unchanged, State: task.Prior}
	if c.denial == "error" {
		fault = refuses
	}
	switch fault {
	case refuses:
		r.Outcome, r.Message = model.Errored, "it was refused"
		return r
	case lacks:
		r.Outcome, r.Message = model.NoHandler, "there is no such provider"
		return r
	}
	if prior := task.Prior; prior != nil && prior.Origin != nil && prior.Origin.Source != "hashicorp/random" {
		r.Outcome, r.Message = model.Errored, "only a random_t can be converted"
		return r
	}
	if task.Type != task.Provider.Source.Type()+"_t" {
		panic(fmt.Sprintf("%s was sent to %s as a %s", task.Address, task.Provider.Source, task.Type))
	}
	var found map[string]cty.Value
	if task.Prior != nil {
		found = c.things[text(decode(task.Prior.Value)["id"])]
	} else if task.Kind == model.KindImport {
		found = c.things[task.ImportID]
	}
	if c.denial == "gone" {
		found = nil
	}
	if r.State = nil; found != nil {
		r.State = &model.State{Value: encode(found), Tainted: task.Prior != nil && task.Prior.Tainted}
	}
	for _, command := range task.Commands {
		c.log = append(c.log, "run:"+command.Command)
	}
	before := r.State
	switch task.Kind {
	case model.KindProvision:
	case model.KindImport:
		if found == nil {
			r.Outcome, r.Message = model.Errored, "there is no such thing"
		}
	case model.KindRead:
		read := decode(task.Config)
		read["id"], read["value"] = cty.StringVal("data"), cty.StringVal(c.facts[text(read["name"])])
		r.State = &model.State{Value: encode(read)}
	case model.KindDestroy:
		c.destroy(found, &r)
	default:
		if !task.Config.IsZero() {
			c.converge(task, found, fault, &r)
		}
	}
	if fault == diesLate && r.Change != model.Unchanged {
		if r.Change == model.Replaced {
			before = nil
		}
		r.Outcome, r.State, r.Change, r.Message = model.Interrupted, before, model.Unchanged, "no answer came"
	}
	return r
}

func (c *cloud) destroy(thing map[string]cty.Value, r *model.Result) {
	if r.State = nil; thing != nil {
		c.note("destroy", thing)
		delete(c.things, text(thing["id"]))
		r.Change = model.Destroyed
	}
}

func (c *cloud) converge(task model.Task, found map[string]cty.Value, fault fault, r *model.Result) {
	wanted := decode(task.Config)
	wanted["id"] = cty.UnknownVal(cty.String)
	drifted := func(name string) bool { return found != nil && !found[name].RawEquals(decode(task.Prior.Value)[name]) }
	reacts := task.Triggered && task.Provider.Source == model.HostProvider
	replace := found != nil && (r.State.Tainted || task.Replace || task.Triggered && !reacts || !found["name"].RawEquals(wanted["name"]))
	if found != nil && !replace {
		wanted["id"] = found["id"]
		if len(task.Ignore) > 0 {
			wanted["value"] = found["value"]
		}
	}
	if found == nil || replace || reacts || !found["value"].RawEquals(wanted["value"]) || text(found["id"]) == c.expired {
		r.Diff = []model.AttributeDiff{{Path: "value", Drifted: drifted("value"), Declared: !wanted["value"].IsNull()}}
		if found != nil && text(found["id"]) == c.expired {
			r.Diff[0].After = model.KnownAfterApply
		}
	}
	if found != nil && !found["name"].RawEquals(wanted["name"]) {
		r.Diff = append(r.Diff, model.AttributeDiff{Path: "name", Replaces: true, Drifted: drifted("name"), Declared: true})
	}
	switch {
	case replace && !task.MayReplace:
		r.Outcome, r.Planned = model.MustReplace, encode(wanted)
		return
	case task.Kind == model.KindPlan:
		r.Planned = encode(wanted)
		return
	case len(r.Diff) == 0:
		return
	case found == nil && task.NoCreate || found != nil && !replace && task.NoUpdate:
		r.Outcome, r.Planned = model.NeedsApproval, encode(wanted)
		return
	}
	verb := "update"
	if r.Change = model.Updated; found == nil || replace {
		c.destroy(found, r)
		c.made++
		verb, wanted["id"], r.Change = "create", cty.StringVal("@"+strconv.Itoa(c.made)), model.Created
		if replace {
			r.Change = model.Replaced
		}
	}
	if !cty.ObjectVal(wanted).IsWhollyKnown() {
		panic(fmt.Sprintf("%s was to be applied with unknown values", task.Address))
	}
	if c.note(verb, wanted); text(wanted["id"]) == c.expired {
		c.expired = ""
	}
	c.things[text(wanted["id"])] = maps.Clone(wanted)
	if r.State = (&model.State{Value: encode(wanted)}); fault == botches && verb == "create" {
		r.Outcome, r.Message, r.State.Tainted = model.Errored, "it was half made", true
	}
}
