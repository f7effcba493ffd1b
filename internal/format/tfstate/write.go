package tfstate

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/juju/errors"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Export is a state file, with warnings for the user who asked for it.
type Export struct {
	Content  []byte   // holds sensitive values in the clear, as every state file does
	Warnings []string // what it lacks or cannot say; they hold no values
}

// Write returns a snapshot as a state file. Lineage must be the same for every
// snapshot of an environment, and serial must rise with each change.
func Write(snapshot model.Snapshot, lineage string, serial int64) (Export, error) {
	f := file{
		Version: formatVersion, LanguageVersion: LanguageVersion, Serial: serial, Lineage: lineage,
		Outputs: map[string]Output{},
	}
	w := &writer{graph: newGraph(snapshot.Resources), caveats: map[caveat][]string{}}
	var err error
	if f.Resources, err = w.blocks(w.choose(snapshot.Resources)); err != nil {
		return Export{}, err
	}
	for _, name := range slices.Sorted(maps.Keys(snapshot.Outputs)) {
		if err := addOutput(f.Outputs, name, snapshot.Outputs[name]); err != nil {
			return Export{}, errors.Annotatef(err, "writing the output %q", name)
		}
	}
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(f); err != nil {
		return Export{}, errors.Annotate(err, "writing the state")
	}
	return Export{content.Bytes(), w.warnings()}, nil
}

// caveat is the text of a warning. The addresses that it concerns are appended to it.
type caveat string

const (
	uncertain caveat = "a create was cut off and may have made an object that the file lacks (see `reeve resource resolve`)"
	running   caveat = "an action is running, and the file lacks its result"
	hostOnly  caveat = "left out, since OpenTofu cannot run host resources"
	elsewhere caveat = "managed by another agent than " + model.DefaultAgent + ", whereas OpenTofu runs every provider on its own machine"
	unmoved   caveat = "written at the address that it had, since its move to another type is not done; keep the moved block"
	mixed     caveat = "written under another provider configuration than its own, since a file has one for each block"
)

type writer struct {
	graph   *graph
	caveats map[caveat][]string
}

func (w *writer) note(c caveat, name model.Address) {
	w.caveats[c] = append(w.caveats[c], string(name))
}

func (w *writer) warnings() (warnings []string) {
	for _, c := range []caveat{uncertain, running, hostOnly, elsewhere, mixed, unmoved} {
		if names := slices.Compact(w.caveats[c]); len(names) > 0 {
			warnings = append(warnings, string(c)+": "+Enumerate(names))
		}
	}
	return warnings
}

// Enumerate lists names for a message, and counts those that are too many for one.
func Enumerate[Name ~string](names []Name) string {
	const most = 20
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, string(name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}

// choose returns, by address, the resources that belong in the file.
func (w *writer) choose(all []model.Resource) (chosen []model.Resource) {
	for _, resource := range slices.SortedFunc(slices.Values(all), byAddress) {
		if resource.UnknownCreate != nil || len(resource.Lost) > 0 {
			w.note(uncertain, resource.Address)
		} else if run := resource.Running; run != nil && run.Task.Kind != model.KindPlan && run.Task.Kind != model.KindRead {
			w.note(running, resource.Address)
		}
		switch objects := objectsOf(resource); {
		case len(objects) == 0 || resource.Status == model.Orphaned:
		case resource.Address.IsCall():
			w.graph.omitted[unkeyed(resource.Address)] = true
		case objects[0].Source == model.HostProvider:
			w.note(hostOnly, resource.Address)
			w.graph.omitted[unkeyed(resource.Address)] = true
		default:
			chosen = append(chosen, resource)
		}
	}
	return chosen
}

func objectsOf(resource model.Resource) []model.Object {
	if resource.Current == nil {
		return resource.Deposed
	}
	current := *resource.Current
	current.Key = ""
	return append([]model.Object{current}, resource.Deposed...)
}

func (w *writer) blocks(resources []model.Resource) ([]block, error) {
	blocks := []block{}
	indexes := map[[4]string]int{}
	holders := map[model.Address]model.Address{}
	for _, resource := range resources {
		for _, object := range objectsOf(resource) {
			address := resource.Address
			if origin := object.State.Origin; origin != nil {
				address = origin.Address
				w.note(unmoved, resource.Address)
			}
			if object.Key == "" {
				if other, taken := holders[address]; taken {
					return nil, errors.NewNotValid(nil, fmt.Sprintf(
						"%s and %s would both be written as %s; finish or undo the move to another type first", other, resource.Address, address))
				}
				holders[address] = resource.Address
			}
			b, key := blockOf(address)
			name := [4]string{b.Module, b.Mode, b.Type, b.Name}
			i, ok := indexes[name]
			if !ok {
				i, indexes[name], blocks = len(blocks), len(blocks), append(blocks, b)
			}
			if err := w.addObject(&blocks[i], resource.Address, key, object); err != nil {
				return nil, errors.Annotatef(err, "writing %s", resource.Address)
			}
		}
	}
	slices.SortFunc(blocks, func(a, b block) int {
		return cmp.Or(cmp.Compare(a.Module, b.Module), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Name, b.Name))
	})
	for i := range blocks {
		blocks[i].placeProvider()
	}
	return blocks, nil
}

func (w *writer) addObject(b *block, address model.Address, key model.Key, object model.Object) error {
	in, err := writeState(object.State)
	if err != nil {
		return err
	}
	if in.Key, err = writeKey(key); err != nil {
		return err
	}
	in.Deposed = deposedKey(object.Key)
	if b.Mode == modeManaged {
		in.Dependencies, in.CreateBeforeDestroy = w.graph.dependencies(address, object.Dependencies), object.CreateBeforeDestroy
		in.SkipDestroy = object.SkipDestroy
	}
	provider, providerKey := writeProvider(object.Placement)
	b.Provider = cmp.Or(b.Provider, provider)
	in.Provider = b.Provider + string(providerKey)
	if b.Provider != provider {
		w.note(mixed, address)
	}
	if object.Agent != model.DefaultAgent {
		w.note(elsewhere, address)
	}
	b.Instances = append(b.Instances, in)
	return nil
}

// placeProvider leaves the provider on the block alone, or on the instances alone if any has a key of its own.
func (b *block) placeProvider() {
	if slices.ContainsFunc(b.Instances, func(in instance) bool { return in.Provider != b.Provider }) {
		b.Provider = ""
		return
	}
	for i := range b.Instances {
		b.Instances[i].Provider = ""
	}
}

// deposedKey keeps a key that came from a file, and shortens the id of an action.
func deposedKey(key model.ActionID) string {
	if key == "" || len(key) == deposedKeyLength {
		return string(key)
	}
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:deposedKeyLength/2])
}

func writeState(state model.State) (instance, error) {
	in := instance{SchemaVersion: state.SchemaVersion, Attributes: state.Raw, Private: state.Private, Sensitive: []path{}}
	if state.Tainted {
		in.Status = statusTainted
	}
	value, err := codec.Decode(state.Value)
	if err != nil {
		return in, err
	}
	for _, names := range slices.Concat(state.Value.SensitiveToLanguage(), state.Value.Inner) {
		if p, found := writePath(value.Type(), names); found {
			in.Sensitive = append(in.Sensitive, p)
		}
	}
	if in.Attributes == nil {
		if in.Attributes, err = codec.ToJSON(state.Value); err != nil {
			return in, err
		}
	}
	if !state.Identity.IsZero() {
		in.IdentityVersion = &state.IdentityVersion
		in.Identity, err = codec.ToJSON(state.Identity)
	}
	return in, err
}

// addOutput passes over a null value, as OpenTofu does.
func addOutput(outputs map[string]Output, name string, stored model.Output) error {
	value, err := codec.Decode(stored.Value)
	if err != nil || value.IsNull() {
		return err
	}
	out := Output{Sensitive: stored.Sensitive || len(stored.Value.SensitiveToLanguage()) > 0}
	if out.Value, err = ctyjson.Marshal(value, value.Type()); err != nil {
		return err
	}
	out.Type, err = ctyjson.MarshalType(value.Type())
	outputs[name] = out
	return err
}
