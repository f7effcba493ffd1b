package diff

import (
	"bytes"
	"encoding/json"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/security/mask"
)

// MaskedJSON writes a value with "(sensitive)" in place of each sensitive part.
func MaskedJSON(value model.Value) (string, error) {
	if value.IsZero() {
		return "", nil
	}
	marked, err := codec.DecodeMarked(value)
	if err != nil {
		return "", err
	}
	return ToJSON(marked), nil
}

// ToJSON writes a value as `tofu output -json` would, but masks what is marked.
func ToJSON(value cty.Value) string { return toJSON(value, nil) }

func toJSON(value cty.Value, allowance *Allowance) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(jsonShape(value, allowance)) // jsonShape returns only what JSON can hold
	return string(bytes.TrimSpace(text.Bytes()))
}

func jsonShape(value cty.Value, allowance *Allowance) any {
	ty := value.Type()
	switch {
	case value.IsMarked():
		return mask.Shown
	case !value.IsKnown():
		return "(known after apply)"
	case value.IsNull():
		return nil
	case ty == cty.String:
		return allowance.forJSON(value.AsString())
	case ty == cty.Bool:
		return value.True()
	case ty == cty.Number && value.AsBigFloat().IsInf():
		return value.AsBigFloat().String() // JSON has no such number
	case ty == cty.Number:
		return json.Number(value.AsBigFloat().Text('f', -1))
	case ty.IsObjectType() || ty.IsMapType():
		parts := make(map[string]any, value.LengthInt())
		for key, part := range value.Elements() {
			parts[key.AsString()] = jsonShape(part, allowance)
		}
		return parts
	}
	parts := make([]any, 0, value.LengthInt())
	for _, part := range value.Elements() {
		parts = append(parts, jsonShape(part, allowance))
	}
	return parts
}
