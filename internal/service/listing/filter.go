package listing

import (
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
)

// AddressPattern reads a glob, or else the address of an instance, a block or a module.
func AddressPattern(text string) (state.Pattern, error) {
	if text == "" || strings.Contains(text, "*") {
		return state.Glob(text), nil
	}
	address, err := model.ParseAddress(text)
	if err != nil {
		return state.Pattern{}, errkind.Invalidf("%v, nor a pattern with *", err)
	}
	return state.Within(address), nil
}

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
