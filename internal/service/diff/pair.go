package diff

import (
	"slices"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/security/mask"
)

// Pair is one thing before and after, with all that must not be shown marked.
type Pair struct {
	Before, After       cty.Value // null where there is none
	secrets             *mask.Finder
	hasBefore, hasAfter bool
	allowance           *Allowance
}

// NewPair decodes two values, either of which may be zero. A part that either value
// or the schema calls sensitive is marked on both sides. So is any copy of one, also
// where no agent has recorded it as such. The schema may be nil.
func NewPair(before, after model.Value, schema *model.Block) (Pair, error) {
	sides := []cty.Value{cty.NullVal(cty.DynamicPseudoType), cty.NullVal(cty.DynamicPseudoType)}
	var paths []model.Path
	for i, encoded := range []model.Value{before, after} {
		if encoded.IsZero() {
			continue
		}
		var err error
		if sides[i], err = codec.Decode(encoded); err != nil {
			return Pair{}, errors.Trace(err)
		}
		paths = slices.Concat(paths, encoded.Sensitive, schema.SensitivePaths(sides[i]))
	}
	known := new(mask.Finder)
	for _, side := range sides {
		known.Learn(side, paths)
	}
	for _, side := range sides {
		paths = append(paths, known.Find(side)...)
	}
	return Pair{codec.MarkPaths(sides[0], paths), codec.MarkPaths(sides[1], paths), known, !before.IsZero(), !after.IsZero(), nil}, nil
}

// JSON returns both sides as ToJSON writes them. A side that there is none of is empty.
func (p Pair) JSON() (before, after string) {
	if p.hasBefore {
		before = toJSON(p.Before, p.allowance)
	}
	if p.hasAfter {
		after = toJSON(p.After, p.allowance)
	}
	return before, after
}

// Reveals reports whether a text holds one of the pair's secrets.
func (p Pair) Reveals(text string) bool { return p.secrets.Reveals(text) }
