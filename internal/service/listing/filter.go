package listing

import (
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model/errkind"
)

// OneOf refuses a word that is not among the valid ones, and lists those.
func OneOf[S ~string](what string, given S, valid []S) error {
	if slices.Contains(valid, given) {
		return nil
	}
	words := Map(valid, func(word S) string { return string(word) })
	return errkind.Invalidf("%q is no %s; use one of %s", given, what, strings.Join(words, ", "))
}

// NoneOrOneOf is OneOf for a filter, which may be left out.
func NoneOrOneOf[S ~string](what string, given S, valid ...S) error {
	if given == "" {
		return nil
	}
	return OneOf(what, given, valid)
}

// Mentions reports whether a text has a part in it, in any case.
func Mentions(text, part string) bool {
	return part == "" || strings.Contains(strings.ToLower(text), strings.ToLower(part))
}
