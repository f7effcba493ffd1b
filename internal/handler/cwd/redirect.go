package cwd

import (
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"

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
	return Redirect{in: newSwap(l.path, l.target), out: newSwap(l.target, l.path)}
}

// In returns a value as the provider should get it.
func (r Redirect) In(value cty.Value) cty.Value { return r.in.value(value) }

// Out returns a provider's value as it will be once the draft is released.
func (r Redirect) Out(value cty.Value) cty.Value { return r.out.value(value) }

// InEncoded is In for an encoded value.
func (r Redirect) InEncoded(encoded model.Value) (model.Value, error) {
	if r.in.from == nil || encoded.IsZero() {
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
	from *regexp.Regexp
	to   string
}

func newSwap(from, to string) swap {
	return swap{regexp.MustCompile(regexp.QuoteMeta(from) + `($|[^\pL\pN_.-])`), strings.ReplaceAll(to, "$", "$$") + "${1}"}
}

func (s swap) value(value cty.Value) cty.Value {
	if s.from == nil || value.Type() == cty.NilType {
		return value
	}
	swapped, _ := cty.Transform(value, func(_ cty.Path, part cty.Value) (cty.Value, error) {
		text, marks := part.Unmark()
		if text.Type() != cty.String || !text.IsKnown() || text.IsNull() {
			return part, nil
		}
		return cty.StringVal(s.from.ReplaceAllString(text.AsString(), s.to)).WithMarks(marks), nil
	})
	return swapped
}
