package mask

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
)

// Finder finds copies of secrets in values. It matches more strictly than Text does, since a part that it
// finds is masked whole, and so is everything computed from that part. The zero Finder knows no secret.
type Finder struct {
	// texts holds every spelling of the secrets that are not short.
	texts []string
	// short holds the others. Only a string that is equal to one can be its copy.
	short map[string]bool
	// settings holds those of the secrets that are JSON or YAML. A provider may write such a
	// document out again in another form, as helm does with its values.
	settings map[setting]bool
	// wholes holds the collections that are secret as a whole, since even their keys may be secret.
	wholes []cty.Value
}

// Learn adds the secrets at some paths of an unmarked value.
func (f *Finder) Learn(value cty.Value, paths []model.Path) {
	for _, path := range paths {
		secret := path.Follow(value)
		eachText(secret, f.learn)
		if !secret.IsNull() && secret.CanIterateElements() && secret.IsWhollyKnown() && secret.LengthInt() > 0 {
			f.wholes = append(f.wholes, secret)
		}
	}
}

// Clone returns a Finder that can learn more without changing this one.
func (f *Finder) Clone() *Finder {
	return &Finder{slices.Clip(f.texts), maps.Clone(f.short), maps.Clone(f.settings), slices.Clip(f.wholes)}
}

// IsEmpty reports whether it knows no secret.
func (f *Finder) IsEmpty() bool { return len(f.texts)+len(f.short)+len(f.wholes) == 0 }

func (f *Finder) learn(secret string) {
	trimmed := strings.TrimSpace(secret)
	if trimmed == "" {
		return
	}
	if f.short == nil {
		f.short, f.settings = map[string]bool{}, map[setting]bool{}
	}
	if len(trimmed) < shortSecret {
		f.short[trimmed] = true
		return
	}
	f.learnSpellings(secret)
	if parsed, err := url.Parse(trimmed[:min(len(trimmed), maxEncodedSecret)]); err == nil {
		if password, _ := parsed.User.Password(); len(password) >= shortPiece {
			f.learnSpellings(password)
		}
	}
	for _, s := range settingsOf(trimmed) {
		f.settings[s] = true
		if s.isCredential() {
			f.learnSpellings(s.value)
		}
	}
}

func (f *Finder) learnSpellings(secret string) {
	trimmed := strings.TrimSpace(secret)
	if len(trimmed) < shortSecret || slices.Contains(f.texts, trimmed) {
		return
	}
	f.texts = append(f.texts, trimmed)
	if escaped, _ := json.Marshal(trimmed); len(escaped) != len(trimmed)+2 { // a string always encodes
		f.texts = append(f.texts, string(escaped[1:len(escaped)-1]))
	}
	forms := spellings(secret)
	if forms == nil { // a large file's content often has a twin in base64
		forms = []string{base64.RawStdEncoding.EncodeToString([]byte(secret))}
	}
	f.texts = append(f.texts, forms...)
}

var credentialKey = regexp.MustCompile(`(?i)(password|passwd|passphrase|secret|token|credentials?|(private|api|access|secret)[_-]?key)(_wo)?$`)

// IsCredentialName reports whether a key or a variable is named as if it held a secret.
func IsCredentialName(name string) bool { return credentialKey.MatchString(name) }

// isCredential tells a password from the names, regions and versions beside it in a sensitive
// document. Those also stand in results that owe nothing to the document, such as an id.
func (s setting) isCredential() bool {
	const shortestRandom = 12
	if IsCredentialName(s.key) {
		return len(s.value) >= shortPiece
	}
	return len(s.value) >= shortestRandom && !strings.ContainsAny(s.value, " .:/") &&
		strings.ContainsFunc(s.value, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) })
}

// Reveals reports whether a text gives away a secret that is not short.
func (f *Finder) Reveals(text string) bool {
	if len(f.texts) == 0 {
		return false
	}
	holds := func(text string) bool {
		return slices.ContainsFunc(f.texts, func(secret string) bool { return strings.Contains(text, secret) })
	}
	if holds(text) {
		return true
	}
	// A document may share settings with a secret one, or hide a secret behind escapes.
	return (len(f.settings) > 0 || strings.Contains(text, `\`)) && slices.ContainsFunc(settingsOf(text), func(s setting) bool { return f.settings[s] || holds(s.key) || holds(s.value) })
}

// Find returns the parts of an unmarked value that give away a secret which is not short.
func (f *Finder) Find(value cty.Value) []model.Path {
	if len(f.texts)+len(f.wholes) == 0 {
		return nil
	}
	return find(nil, value, nil, func(part cty.Value, at model.Path) bool {
		switch ty := part.Type(); {
		case ty.IsPrimitiveType():
			return f.Reveals(textOf(part))
		case len(at) == 0: // the names at the top are the schema's
			return false
		case ty.IsObjectType() || ty.IsMapType():
			for key := range part.Elements() {
				if f.Reveals(key.AsString()) {
					return true
				}
			}
		}
		return slices.ContainsFunc(f.wholes, func(secret cty.Value) bool { return sameContent(part, secret) })
	})
}

// sameContent compares two collections as they would be written, whatever their types.
func sameContent(a, b cty.Value) bool {
	if a.LengthInt() != b.LengthInt() {
		return false
	}
	first, err := ctyjson.SimpleJSONValue{Value: a}.MarshalJSON()
	second, _ := ctyjson.SimpleJSONValue{Value: b}.MarshalJSON()
	return err == nil && bytes.Equal(first, second)
}

// FindShort returns the strings of an unmarked value that are equal to a short secret. That
// may be chance, so the caller must rule out those that it knows to come from elsewhere.
func (f *Finder) FindShort(value cty.Value) []model.Path {
	if len(f.short) == 0 {
		return nil
	}
	return find(nil, value, nil, func(part cty.Value, _ model.Path) bool {
		return part.Type() == cty.String && f.short[strings.TrimSpace(part.AsString())]
	})
}

// find adds the paths of the outermost parts that pass a test. It tests only what is known and not null.
func find(paths []model.Path, value cty.Value, at model.Path, test func(cty.Value, model.Path) bool) []model.Path {
	switch ty := value.Type(); {
	case value.IsNull() || !value.IsKnown():
	case test(value, at):
		return append(paths, at)
	case ty.IsSetType(): // whose elements have no path
		if slices.ContainsFunc(value.AsValueSlice(), func(part cty.Value) bool { return len(find(nil, part, at, test)) > 0 }) {
			return append(paths, at)
		}
	case value.CanIterateElements():
		for key, part := range value.Elements() {
			paths = find(paths, part, at.Child(model.KeyStep(key)), test)
		}
	}
	return paths
}

// eachText visits each string and number in an unmarked value.
func eachText(value cty.Value, visit func(string)) {
	for _, part := range cty.DeepValues(value) {
		if part.IsKnown() && !part.IsNull() && part.Type().IsPrimitiveType() {
			visit(textOf(part))
		}
	}
}

// textOf spells a known string or number. It is empty for anything else.
func textOf(leaf cty.Value) string {
	switch leaf.Type() {
	case cty.String:
		return leaf.AsString()
	case cty.Number:
		return leaf.AsBigFloat().Text('f', -1)
	}
	return ""
}
