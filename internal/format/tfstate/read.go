package tfstate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Import is what a state file holds, as a model.Request adopts it.
type Import struct {
	Resources []model.Resource // and data sources, by address
	Outputs   map[string]model.Output
}

// MemoryToRead returns about how many bytes it takes to read JSON that holds a state, and to store that.
func MemoryToRead(content []byte) int64 {
	const copies, itemSize, objectSize = 7, 192, 2 << 10
	return copies*int64(len(content)) + itemSize*int64(bytes.Count(content, []byte(","))) + objectSize*int64(bytes.Count(content, []byte(`"attributes"`)))
}

// Read reads a state file. One with any fault is refused whole, as errors.NotValid.
func Read(content []byte) (Import, error) {
	f, err := decode(content)
	if err != nil {
		return Import{}, err
	}
	var read Import
	if read.Resources, err = readResources(f.Resources); err != nil {
		return Import{}, err
	}
	if read.Outputs, err = readOutputs(f.Outputs); err != nil {
		return Import{}, err
	}
	return read, nil
}

func readResources(blocks []block) ([]model.Resource, error) {
	rows := map[model.Address]model.Resource{}
	for i, b := range blocks {
		address, err := b.address()
		if err != nil {
			return nil, errors.Annotatef(err, "resource %d of the state", i+1)
		}
		for _, in := range b.Instances {
			key, err := readKey(in.Key)
			if err != nil {
				return nil, errors.Annotate(err, string(address))
			}
			at := address + model.Address(key)
			row := rows[at]
			row.Address, row.Type = at, b.Type
			if err := addObject(&row, b, in); err != nil {
				return nil, errors.Annotate(err, string(at))
			}
			rows[at] = row
		}
	}
	return slices.SortedFunc(maps.Values(rows), byAddress), nil
}

func byAddress(a, b model.Resource) int { return a.Address.Compare(b.Address) }

func addObject(row *model.Resource, b block, in instance) error {
	placement, err := readPlacement(cmp.Or(in.Provider, b.Provider), in)
	if err != nil {
		return err
	}
	state, err := readState(in, placement.Source)
	if err != nil {
		return err
	}
	object := model.Object{State: state, Placement: placement, Key: model.ActionID(in.Deposed)}
	switch {
	case object.Key == "" && row.Current != nil:
		return invalid("the state has it twice; remove the entry that is out of date")
	case object.Key == "":
		row.Current = &object
	case slices.ContainsFunc(row.Deposed, func(other model.Object) bool { return other.Key == object.Key }):
		return invalid("the state has its deposed object %q twice; remove the entry that is out of date", object.Key)
	default:
		row.Deposed = append(row.Deposed, object)
	}
	return nil
}

var ephemeralBlock = regexp.MustCompile(`^(module\.[^.]+\.)*ephemeral\.[^.]+\.[^.]+$`)

func readPlacement(provider string, in instance) (placement model.Placement, err error) {
	placement.Agent, placement.CreateBeforeDestroy, placement.SkipDestroy = model.DefaultAgent, in.CreateBeforeDestroy, in.SkipDestroy
	if placement.Provider, placement.Source, err = readProvider(provider); err != nil {
		return placement, err
	}
	var groups []model.Address
	for _, text := range in.Dependencies {
		if ephemeralBlock.MatchString(text) {
			continue // it has no row, and what it depends on is listed too
		}
		address, err := model.ParseAddress(text)
		if err != nil {
			return placement, invalid("its dependency %q is not an address", text)
		}
		groups = append(groups, address.Widen(0))
	}
	slices.Sort(groups)
	for _, group := range slices.Compact(groups) {
		placement.Dependencies = append(placement.Dependencies, model.Dependency{On: group})
	}
	return placement, nil
}

func readState(in instance, source model.ProviderSource) (model.State, error) {
	switch {
	case absent(in.Attributes) && !absent(in.Flatmap):
		return model.State{}, invalid("its attributes are in the flatmap form of Terraform 0.11; " +
			"run `tofu apply -refresh-only` to upgrade them, and import the result")
	case in.Status != "" && in.Status != statusTainted:
		return model.State{}, invalid("its status %q is not known", in.Status)
	case in.SchemaVersion < 0:
		return model.State{}, invalid("its schema_version is negative")
	}
	attributes, err := impliedObject(in.Attributes)
	if err != nil {
		return model.State{}, errors.Annotate(err, "its attributes")
	}
	if source == model.TerraformProvider {
		// Its attributes are known to be dynamic, and a destroy command may read them
		// before any agent has.
		attributes = unwrapEach(attributes)
	}
	var raw bytes.Buffer
	if err := json.Compact(&raw, in.Attributes); err != nil {
		return model.State{}, errors.Trace(err)
	}
	state := model.State{Raw: raw.Bytes(), SchemaVersion: in.SchemaVersion, Private: in.Private, Tainted: in.Status == statusTainted}
	state.Value, err = withSensitive(attributes, in.Sensitive)
	if err != nil || absent(in.Identity) {
		return state, err
	}
	identity, err := impliedObject(in.Identity)
	if err != nil {
		return state, errors.Annotate(err, "its identity")
	}
	if in.IdentityVersion != nil {
		state.IdentityVersion = *in.IdentityVersion
	}
	state.Identity, err = codec.Encode(identity)
	return state, err
}

func impliedObject(text json.RawMessage) (cty.Value, error) {
	if !bytes.HasPrefix(text, []byte("{")) {
		return cty.NilVal, invalid("a JSON object is needed")
	}
	var implied ctyjson.SimpleJSONValue
	if err := implied.UnmarshalJSON(text); err != nil {
		return cty.NilVal, invalid("%v", err)
	}
	return implied.Value, nil
}
