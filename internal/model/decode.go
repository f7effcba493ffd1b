package model

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model/limit"
)

// ValueFromJSON reads a value that a user gave as JSON, within the limits. If ty is
// cty.NilType, the JSON implies the type. Only a *limit.Error is sure to quote none of it.
func ValueFromJSON(text []byte, ty cty.Type) (_ Value, err error) {
	defer recoverDecoding(&err)
	if _, refusal := limit.CheckJSON(text); refusal != nil {
		return Value{}, refusal
	}
	if ty == cty.NilType {
		if ty, err = ctyjson.ImpliedType(text); err != nil {
			return Value{}, err
		}
	}
	value, err := decodeWithNumerals(text, quotedNumerals(text), func(text []byte) (cty.Value, error) { return ctyjson.Unmarshal(text, ty) })
	if err != nil {
		return Value{}, err
	}
	if _, refusal := limit.Measure(value, limit.ValueSize.Get()); refusal != nil {
		return Value{}, refusal
	}
	return NewValue(value)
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

// decodeWithNumerals decodes data unless a string at one of these offsets is taken as a
// number. Only the types can tell, of which some are in the data: "12e45678" may well be
// a commit. So a copy in which they are no numerals is tried first.
func decodeWithNumerals(data []byte, numerals []int, decode func([]byte) (cty.Value, error)) (cty.Value, error) {
	if len(numerals) > 0 {
		spoilt := slices.Clone(data)
		for _, at := range numerals {
			spoilt[at] = 'x'
		}
		// An attribute's name may have been spoilt too, which is no fault of the data.
		if _, err := decode(spoilt); err != nil && strings.Contains(err.Error(), "number is required") {
			return cty.NilVal, limit.NumberDigits.Exceeded("a number has too many digits")
		}
	}
	return decode(data)
}

// recoverDecoding is deferred around cty's decoders, which panic at some input, such as a
// list whose elements differ in type.
func recoverDecoding(err *error) {
	if recover() != nil {
		*err = errors.New("the data is not that of a valid value")
	}
}
