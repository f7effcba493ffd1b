package mask

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

const (
	// maxEncodedSecret bounds the secrets whose escaped spellings are looked for too.
	maxEncodedSecret = 16 << 10
	// A piece of a secret is masked by itself if it is long, or short but with a digit.
	shortPiece, longPiece = 6, 16
)

// Text masks secrets in free text. It holds every spelling of them.
type Text map[string]struct{}

// AddParts adds each string and number at some paths of an unmarked value.
func (s Text) AddParts(value cty.Value, paths []model.Path) {
	for _, path := range paths {
		eachText(path.Follow(value), s.Add)
	}
}

// Add adds a secret as programs echo one: whole, line by line, quoted or encoded.
func (s Text) Add(secret string) {
	if strings.TrimSpace(secret) == "" {
		return
	}
	s.addQuoted(secret)
	for line := range strings.Lines(secret) {
		line = strings.TrimSpace(line)
		if len(line) >= shortSecret || strings.ContainsFunc(line, isWordRune) {
			s.addQuoted(line)
		}
	}
	for _, form := range spellings(secret) {
		s[form] = struct{}{}
	}
	if len(secret) <= maxEncodedSecret {
		s.addPieces(secret)
	}
	for _, setting := range settingsOf(secret) {
		if setting.isCredential() {
			s.Add(setting.value)
		}
	}
}

// addPieces adds what looks like a credential inside a secret. A template makes a
// whole connection string sensitive, and an error then quotes only its password.
func (s Text) addPieces(secret string) {
	for _, separators := range []string{" \t\r\n\"'", " \t\r\n\"'=:@/,;&?"} {
		for piece := range strings.FieldsFuncSeq(secret, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if len(piece) >= longPiece || len(piece) >= shortPiece && strings.ContainsFunc(piece, unicode.IsDigit) {
				s[piece] = struct{}{}
			}
		}
	}
}

func (s Text) addQuoted(secret string) {
	s[secret] = struct{}{}
	if len(secret) > maxEncodedSecret || !strings.ContainsFunc(secret, needsEscape) {
		return
	}
	quoted := strconv.Quote(secret)
	s[quoted[1:len(quoted)-1]] = struct{}{}
	if encoded, err := json.Marshal(secret); err == nil {
		s[string(encoded[1:len(encoded)-1])] = struct{}{}
	}
}

func needsEscape(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\<>&`, r) }
func isWordRune(r rune) bool  { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Redact masks the secrets in what a program printed. A short one is masked where it stands as a word.
func (s Text) Redact(text string) string { return s.redact(text, 1) }

// RedactLong is like Redact, but ignores the short secrets. It is for a value whose origin is known, in
// which those can be masked by their paths.
func (s Text) RedactLong(text string) string { return s.redact(text, shortSecret) }

// redact finds all secrets before it masks any, so that of two that overlap no piece is left.
func (s Text) redact(text string, shortest int) string {
	var hidden []bool
	for secret := range s {
		covered := 0
		for from := 0; len(secret) >= shortest && len(text)-from >= len(secret); {
			i := strings.Index(text[from:], secret)
			if i < 0 {
				break
			}
			start, end := from+i, from+i+len(secret)
			from = start + 1
			if len(secret) < shortSecret && insideWord(text, start, end) {
				continue
			}
			if hidden == nil {
				hidden = make([]bool, len(text))
			}
			for covered = max(covered, start); covered < end; covered++ {
				hidden[covered] = true
			}
		}
	}
	if hidden == nil {
		return text
	}
	var b strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			b.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			b.WriteString(Shown)
		}
	}
	return b.String()
}

func insideWord(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return isWordRune(before) || isWordRune(after)
}
