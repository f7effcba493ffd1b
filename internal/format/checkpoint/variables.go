package checkpoint

import (
	"encoding/json"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
)

// variable is an entry of VariablesFile, written as `tofu output -json` writes one.
type variable struct {
	Type  json.RawMessage `json:"type"`
	Value json.RawMessage `json:"value"`
}

func encodeVariables(values map[string]model.Value) ([]byte, error) {
	variables := make(map[string]variable, len(values))
	for name, encoded := range values {
		text, err := codec.ToJSON(encoded)
		if err != nil {
			return nil, errors.Annotatef(err, "the variable %q", name)
		}
		variables[name] = variable{Type: json.RawMessage(encoded.Type), Value: text}
	}
	content, err := json.MarshalIndent(variables, "", "  ")
	return append(content, '\n'), err
}

// Variables returns the values that the release was given.
func (c *Checkpoint) Variables() (map[string]model.Value, error) {
	if err := c.Need(func(path string) bool { return path == VariablesFile }); err != nil {
		return nil, err
	}
	// The parsers' own messages could quote a secret.
	var variables map[string]variable
	if json.Unmarshal(c.Contents[VariablesFile], &variables) != nil {
		return nil, invalid("%s is missing, or is not a JSON object of variables", VariablesFile)
	}
	values := make(map[string]model.Value, len(variables))
	for name, v := range variables {
		value, err := codec.FromTypedJSON(v.Value, v.Type)
		if refusal, ok := errors.AsType[*limit.Error](err); ok {
			return nil, invalid("%s: the variable %q: %v", VariablesFile, name, refusal)
		} else if err != nil || name == "" {
			return nil, invalid("%s: the variable %q has no value of its type", VariablesFile, name)
		}
		values[name] = value
	}
	return values, nil
}
