package codec

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

// FromJSON reads a value that a user gave as JSON, within the limits. If ty is cty.NilType, the JSON
// implies the type. An error may quote the text, unless it is a *limit.Error.
func FromJSON(text []byte, ty cty.Type) (_ model.Value, err error) {
	defer recoverDecoding(&err)
	if _, refusal := limit.CheckJSON(text); refusal != nil {
		return model.Value{}, refusal
	}
	if ty == cty.NilType {
		if ty, err = ctyjson.ImpliedType(text); err != nil {
			return model.Value{}, err
		}
	}
	value, err := decodeWithNumerals(text, quotedNumerals(text), func(text []byte) (cty.Value, error) { return ctyjson.Unmarshal(text, ty) })
	if err != nil {
		return model.Value{}, err
	}
	if _, refusal := limit.Measure(value, limit.ValueSize.Get()); refusal != nil {
		return model.Value{}, refusal
	}
	return Encode(value)
}

// quotedNumerals returns the offsets of the strings in JSON that it would be unsafe to take as numbers.
func quotedNumerals(text []byte) (numerals []int) {
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		start, escaped := i+1, false
		for i++; i < len(text) && text[i] != '"'; i++ {
			if text[i] == '\\' {
				i, escaped = i+1, true
			}
		}
		if i >= len(text) {
			break
		}
		content := text[start:i]
		if unquoted := ""; escaped && json.Unmarshal(text[start-1:i+1], &unquoted) == nil {
			content = []byte(unquoted)
		}
		if isHugeNumeral(content) {
			numerals = append(numerals, start)
		}
	}
	return numerals
}

func isHugeNumeral(text []byte) bool {
	return len(text) > 0 && strings.IndexByte("0123456789+-.", text[0]) >= 0 && limit.CheckNumeral(string(text)) != nil
}

// decodeWithNumerals decodes data, but refuses it if one of the strings at these offsets would be
// converted to a huge number. Only the types can tell, and some of those are inside the data: "12e45678"
// may well be a commit's hash. So it first decodes a copy in which those strings are changed to be no
// numerals, and sees whether the decoder then asks for a number.
func decodeWithNumerals(data []byte, numerals []int, decode func([]byte) (cty.Value, error)) (cty.Value, error) {
	if len(numerals) > 0 {
		defused := slices.Clone(data)
		for _, at := range numerals {
			defused[at] = 'x'
		}
		// An attribute's name may have been changed too, which is no fault of the data.
		if _, err := decode(defused); err != nil && strings.Contains(err.Error(), "number is required") {
			return cty.NilVal, limit.NumberDigits.Exceeded("a number has too many digits")
		}
	}
	return decode(data)
}

// ToJSON writes a value under the type that it was stored with, so that each part whose
// schema leaves the type open carries its own.
func ToJSON(v model.Value) (json.RawMessage, error) {
	value, err := Decode(v)
	if err != nil {
		return nil, err
	}
	ty, _ := TypeOf(v) // Decode has read it
	return ctyjson.Marshal(value, ty)
}

// FromTypedJSON is FromJSON for a type that is given in cty's JSON notation.
func FromTypedJSON(text, notation []byte) (model.Value, error) {
	ty, err := TypeOf(model.Value{Type: string(notation)})
	if err != nil {
		return model.Value{}, err
	}
	return FromJSON(text, ty)
}
