package codec

import (
	"unique"

	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/model/packed"
)

// unpack decodes msgpack within the limits. The value shares the data's texts.
func unpack(data packed.Data, ty cty.Type) (cty.Value, error) {
	stubbed := data.WithStubs()
	numerals, err := checkPacked(stubbed)
	if err != nil {
		return cty.NilVal, err
	}
	value, err := decodeWithNumerals(stubbed, numerals, func(data []byte) (cty.Value, error) { return ctymsgpack.Unmarshal(data, ty) })
	if err == nil && data.HasTexts() {
		value, _ = withTexts(value, data.TextFor)
	}
	return value, err
}

// ShareTexts returns an equal value whose long strings take no memory of their own, for as long as
// the texts that it also returns are kept.
func ShareTexts(value cty.Value) (cty.Value, []packed.Text) {
	return withTexts(value, func(s string) (packed.Text, bool) {
		if len(s) < packed.MinText {
			return packed.Text{}, false
		}
		return unique.Make(s), true
	})
}

// withTexts replaces each string for which there is a text.
func withTexts(value cty.Value, textFor func(string) (packed.Text, bool)) (_ cty.Value, texts []packed.Text) {
	replaced, _ := cty.Transform(value, func(_ cty.Path, part cty.Value) (cty.Value, error) { // which never fails
		plain, marks := part.Unmark()
		if plain.Type() != cty.String || !plain.IsKnown() || plain.IsNull() {
			return part, nil
		}
		text, ok := textFor(plain.AsString())
		if !ok {
			return part, nil
		}
		texts = append(texts, text)
		return cty.StringVal(text.Value()).WithMarks(marks), nil
	})
	if len(texts) == 0 {
		return value, nil // whose parts may be shared with other values
	}
	return replaced, texts
}

// checkPacked refuses msgpack that it would be unsafe to decode: cty's decoder allocates as many elements
// as a header claims, and recurses for each level. It returns the offsets of the strings that it would be
// unsafe to convert to numbers.
func checkPacked(data []byte) (numerals []int, err error) {
	// A dynamic value takes two levels, and so a map takes two items for each element.
	levels, room := 2*limit.Nesting.Int()+2, 2*limit.ValueSize.Get()/limit.ElementSize
	err = packed.Scan(data, func(item packed.Item) error {
		switch room -= int64(item.Parts); {
		case room < 0:
			return limit.TooLarge()
		case item.Depth > levels:
			return limit.Nesting.Exceeded("a value is nested too deeply")
		case item.End > item.Start && isHugeNumeral(data[item.Start:item.End]):
			numerals = append(numerals, item.Start)
		}
		return nil
	})
	return numerals, err
}
