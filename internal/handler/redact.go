package handler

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
	masked = "(sensitive)"
	// shortSecret is the length below which a secret is masked only where it stands
	// as a word. Masking every "a" would wreck a message and give the secret away.
	shortSecret = 4
	// maxEncodedSecret bounds the secrets whose escaped spellings are looked for too.
	maxEncodedSecret = 16 << 10
	// A piece of a secret is masked by itself if it is long, or short but with a digit.
	shortPiece, longPiece = 6, 16
)

// secrets holds every spelling of the strings that must not be shown.
type secrets map[string]struct{}

// addValue adds each string and number in an unmarked value.
func (s secrets) addValue(value cty.Value) {
	switch {
	case !Present(value):
	case value.Type() == cty.String:
		s.add(value.AsString())
	case value.Type() == cty.Number:
		s.add(value.AsBigFloat().Text('f', -1))
	case value.CanIterateElements():
		for _, part := range value.Elements() {
			s.addValue(part)
		}
	}
}

// add adds a secret as programs echo one: whole, line by line, quoted or encoded.
func (s secrets) add(secret string) {
	if strings.TrimSpace(secret) == "" {
		return
	}
	s.addQuoted(secret)
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= shortSecret || strings.ContainsFunc(line, isWordRune) {
			s.addQuoted(line)
		}
	}
	for _, form := range model.Spellings(secret) {
		s[form] = struct{}{}
	}
	if len(secret) <= maxEncodedSecret {
		s.addPieces(secret)
	}
}

// addPieces adds what looks like a credential inside a secret. A template makes a
// whole connection string sensitive, and an error then quotes only its password.
func (s secrets) addPieces(secret string) {
	for _, separators := range []string{" \t\r\n\"'", " \t\r\n\"'=:@/,;&?"} {
		for piece := range strings.FieldsFuncSeq(secret, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if len(piece) >= longPiece || len(piece) >= shortPiece && strings.ContainsFunc(piece, unicode.IsDigit) {
				s[piece] = struct{}{}
			}
		}
	}
}

func (s secrets) addQuoted(secret string) {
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

// redact masks the secrets in text. All are found before any is masked, so that
// of two that overlap no piece is left.
func (s secrets) redact(text string) string {
	var hidden []bool
	for secret := range s {
		covered := 0
		for from := 0; len(text)-from >= len(secret); {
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
			b.WriteString(masked)
		}
	}
	return b.String()
}

func insideWord(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return isWordRune(before) || isWordRune(after)
}

// printable makes text safe for a database and a terminal: valid UTF-8, with no
// control characters but newlines and tabs.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// shorten cuts the middle out of valid UTF-8 that is longer than limit bytes. It
// must come after redaction, which cannot find half a secret.
func shorten(text string, limit int) string {
	const gap = " … "
	if len(text) <= limit {
		return text
	}
	tail := limit / 3
	head := limit - tail - len(gap)
	return strings.ToValidUTF8(text[:head], "") + gap + strings.ToValidUTF8(text[len(text)-tail:], "")
}
