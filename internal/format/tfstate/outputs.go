package tfstate

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
)

// ReadOutputs reads only the outputs of a state file, so it also takes one whose resources Read would
// refuse. Its errors are errors.NotValid.
func ReadOutputs(content []byte) (map[string]model.Output, error) {
	f, err := decode(content)
	if errors.Is(err, errEncrypted) {
		return nil, invalid("%v, and Reeve cannot decrypt it; pass its outputs in as variables, or move that configuration to Reeve", errEncrypted)
	} else if err != nil {
		return nil, err
	}
	return readOutputs(f.Outputs)
}

func readOutputs(written map[string]Output) (map[string]model.Output, error) {
	outputs := make(map[string]model.Output, len(written))
	for _, name := range slices.Sorted(maps.Keys(written)) {
		out := written[name]
		value, err := codec.FromTypedJSON(out.Value, out.Type)
		if refusal, ok := errors.AsType[*limit.Error](err); ok {
			return nil, errors.Annotatef(refusal, "the output %q", name)
		} else if err != nil {
			return nil, invalid("the output %q has no value of the type that it states", name)
		}
		outputs[name] = model.Output{Value: value, Sensitive: out.Sensitive}
	}
	return outputs, nil
}

// WriteOutputs returns a state file that has only outputs. It is for reading, so it has no lineage.
func WriteOutputs(outputs map[string]Output) ([]byte, error) {
	content, err := json.Marshal(file{Version: formatVersion, LanguageVersion: LanguageVersion, Outputs: outputs, Resources: []block{}})
	return content, errors.Annotate(err, "writing the outputs")
}
