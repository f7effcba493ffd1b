package cwd

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Redirect lets a provider see a draft's files during a plan, while the link still leads to those of the
// deployed release. It swaps the two paths in what goes to the provider, and swaps them back in what returns.
// The zero value changes nothing.
type Redirect struct{ in, out swap }

// Redirect returns the Redirect to the folder that the link was read from.
func (l Link) Redirect() Redirect {
	if l == (Link{}) {
		return Redirect{}
	}
	return Redirect{in: swap{from: l.path, to: l.target}, out: swap{from: l.target, to: l.path}}
}

// OnlyChanged returns a Redirect that leaves a path alone if the draft has the same there as the deployed release.
// It is for programs whose results depend on how a path is spelt.
func (r Redirect) OnlyChanged() Redirect {
	r.in.spares = func(rest string) bool { return holdSame(r.in.from+rest, r.in.to+rest) }
	return r
}

// In returns a value as the provider should get it.
func (r Redirect) In(value cty.Value) cty.Value { return r.in.value(value) }

// Out returns a provider's value as it will be once the draft is released.
func (r Redirect) Out(value cty.Value) cty.Value { return r.out.value(value) }

// InEncoded is In for an encoded value.
func (r Redirect) InEncoded(encoded model.Value) (model.Value, error) {
	if r.in.from == "" || encoded.IsZero() {
		return encoded, nil
	}
	value, err := codec.Decode(encoded)
	if err != nil {
		return model.Value{}, err
	}
	encoder, _ := codec.EncoderOf(encoded) // Decode has met any error
	swapped, err := encoder.Encode(r.In(value))
	encoded.Data = swapped.Data
	return encoded, err
}

// swap replaces a folder's path wherever it stands in a text, but not where it is the start of a longer name.
type swap struct {
	from, to string
	// spares, if set, reports whether the path stays that goes on with this text, which is empty or starts with a slash.
	spares func(rest string) bool
}

func (s swap) text(text string) string {
	parts := strings.Split(text, s.from)
	for i, after := range parts[1:] {
		rest := after
		if end := strings.IndexFunc(after, func(r rune) bool { return config.EndsPath(r) || r == '\\' }); end >= 0 {
			rest = after[:end]
		}
		if rest != "" && rest[0] != '/' || s.spares != nil && s.spares(rest) {
			parts[i+1] = s.from + after
		} else {
			parts[i+1] = s.to + after
		}
	}
	return strings.Join(parts, "")
}

func (s swap) value(value cty.Value) cty.Value {
	if s.from == "" || value.Type() == cty.NilType {
		return value
	}
	swapped, _ := cty.Transform(value, func(_ cty.Path, part cty.Value) (cty.Value, error) {
		text, marks := part.Unmark()
		if text.Type() != cty.String || !text.IsKnown() || text.IsNull() {
			return part, nil
		}
		return cty.StringVal(s.text(text.AsString())).WithMarks(marks), nil
	})
	return swapped
}
