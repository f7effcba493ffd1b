package diff

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// Pair is one thing before and after, with all that must not be shown marked.
type Pair struct {
	Before, After cty.Value // null where there is none
	secrets       *secrets
}

// NewPair decodes two values, either of which may be zero. A part that either value
// or the schema calls sensitive is marked on both sides. So is any copy of one: providers
// echo secrets in results that they do not call sensitive. The schema may be nil.
func NewPair(before, after model.Value, schema *model.Block) (Pair, error) {
	sides := []cty.Value{cty.NullVal(cty.DynamicPseudoType), cty.NullVal(cty.DynamicPseudoType)}
	var paths []model.Path
	for i, encoded := range []model.Value{before, after} {
		if encoded.IsZero() {
			continue
		}
		var err error
		if sides[i], err = encoded.Plain(); err != nil {
			return Pair{}, errors.Trace(err)
		}
		paths = slices.Concat(paths, encoded.Sensitive, schema.SensitivePaths(sides[i]))
	}
	known := &secrets{wholes: map[string]bool{}}
	if len(paths) == 0 {
		return Pair{sides[0], sides[1], known}, nil
	}
	for _, side := range sides {
		known.learn(model.MarkPaths(side, paths), false)
	}
	for _, side := range sides {
		for name, part := range partsOf(side) {
			paths = known.find(paths, part, model.Path{name})
		}
	}
	return Pair{model.MarkPaths(sides[0], paths), model.MarkPaths(sides[1], paths), known}, nil
}

// Reveals reports whether a text holds one of the pair's secrets.
func (p Pair) Reveals(text string) bool { return p.secrets.within(text) }

// shortSecret is the length below which a number's digits, or a string's base64, turn
// up in other strings by chance.
const shortSecret = 4

type secrets struct {
	texts  []string        // no string may contain one
	wholes map[string]bool // the fingerprints of numbers and collections
}

func (s *secrets) learn(value cty.Value, sensitive bool) {
	marked := value.IsMarked()
	value, _ = value.Unmark()
	sensitive = sensitive || marked
	switch {
	case value.IsNull() || !value.IsKnown():
	case value.CanIterateElements():
		if marked && value.LengthInt() > 0 && value.IsWhollyKnown() {
			s.wholes[fingerprint(value)] = true
		}
		for _, part := range value.Elements() {
			s.learn(part, sensitive)
		}
	case sensitive && value.Type() == cty.String:
		s.learnText(value.AsString())
	case sensitive && value.Type() == cty.Number:
		s.wholes[fingerprint(value)] = true
		if digits := spell(value); len(digits) >= shortSecret {
			s.learnText(digits)
		}
	}
}

func (s *secrets) learnText(secret string) {
	trimmed := strings.TrimSpace(secret)
	if trimmed == "" {
		return
	}
	s.texts = append(s.texts, trimmed)
	if escaped, _ := json.Marshal(trimmed); len(escaped) != len(trimmed)+2 { // a string always encodes
		s.texts = append(s.texts, string(escaped[1:len(escaped)-1]))
	}
	spellings := model.Spellings(secret)
	if spellings == nil && len(secret) >= shortSecret { // a large file's content often has a twin in base64
		spellings = []string{base64.RawStdEncoding.EncodeToString([]byte(secret))}
	}
	s.texts = append(s.texts, spellings...)
}

func (s *secrets) within(text string) bool {
	return slices.ContainsFunc(s.texts, func(secret string) bool { return strings.Contains(text, secret) })
}

// isKey passes over a short secret within a name: most names are the schema's.
func (s *secrets) isKey(name string) bool {
	return slices.ContainsFunc(s.texts, func(secret string) bool {
		return name == secret || len(secret) >= shortSecret && strings.Contains(name, secret)
	})
}

// find adds the paths of the parts of an unmarked value that give a secret away.
func (s *secrets) find(paths []model.Path, value cty.Value, at model.Path) []model.Path {
	switch {
	case value.IsNull() || !value.IsKnown():
	case value.Type() == cty.String:
		if s.within(value.AsString()) {
			return append(paths, at)
		}
		// JSON has many ways to escape a secret, and is shown decoded.
		if decoded, ok := decode(value); ok && len(s.find(nil, decoded, nil)) > 0 {
			return append(paths, at)
		}
	case len(s.wholes) > 0 && s.wholes[fingerprint(value)]:
		return append(paths, at)
	case isKeyed(value):
		for name, part := range partsOf(value) {
			if s.isKey(name) {
				return append(paths, at)
			}
			paths = s.find(paths, part, at.Child(name))
		}
	case isSequence(value):
		for i, part := range elementsOf(value) {
			paths = s.find(paths, part, at.Child(strconv.Itoa(i)))
		}
	}
	return paths
}
