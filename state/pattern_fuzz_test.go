package state_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

var likeParts = regexp.MustCompile(`(?s)\\.|.`)

// selects is what addressMatches means in SQL.
func selects(p state.Pattern, address model.Address) bool {
	return p.Likes == nil || bytes.HasPrefix(pg.SortKey(address), p.Prefix) && slices.ContainsFunc(p.Likes, func(like string) bool {
		expression := likeParts.ReplaceAllStringFunc(like, func(part string) string {
			if wild, ok := map[string]string{"%": ".*", "_": "."}[part]; ok {
				return wild
			}
			return regexp.QuoteMeta(strings.TrimPrefix(part, `\`))
		})
		return regexp.MustCompile(`(?s)^` + expression + `$`).MatchString(string(address))
	})
}

// FuzzPattern holds that only * is special in a glob, that an index's prefix hides no
// match, and that sort keys order addresses as they compare.
func FuzzPattern(f *testing.F) {
	f.Add(`a.b[1*`, `a.b[12]`)
	f.Add(`*_%\*`, `a.b["_%\\"]`)
	f.Add(`a.b[2]`, `a.b[10]`)
	f.Add(`module.m["[1"]`, `module.m["[1"].a.b`)
	f.Fuzz(func(t *testing.T, glob, text string) {
		if both := glob + " " + text; glob == "" || !utf8.ValidString(both) || strings.ContainsRune(both, 0) || len(both) > 200 {
			return
		}
		address := model.Address(text)
		matches := regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(glob), `\*`, ".*") + `$`).MatchString(text)
		if got := selects(state.Glob(glob), address); got != matches {
			t.Errorf("the glob %q selects %q: %v", glob, text, got)
		}
		if got := bytes.Compare(pg.SortKey(model.Address(glob)), pg.SortKey(address)); got != model.Address(glob).Compare(address) {
			t.Errorf("the keys of %q and %q compare as %d", glob, text, got)
		}
		if outer, err := model.ParseAddress(glob); err == nil && selects(state.Within(outer), address) != outer.Contains(address) {
			t.Errorf("Within and Contains disagree on %q and %q", outer, text)
		}
	})
}
