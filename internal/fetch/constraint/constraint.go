// Package constraint reads the version constraints of providers and modules. OpenTofu reads
// the two with different libraries, which disagree: "~> 1" keeps a provider within 1.x, and
// gives a module no upper bound. This package uses the same two.
package constraint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/apparentlymart/go-versions/versions"
	"github.com/hashicorp/go-version"
	"github.com/juju/errors"
)

// Constraint is a set of versions. The zero value holds all but prereleases.
type Constraint struct {
	accepts func(*version.Version) bool
	exact   *version.Version
}

// prefix matches what may stand before a version's number, and means nothing.
var prefix = regexp.MustCompile(`(^|[,=<>])\s*v?`)

// ParseProvider reads text such as ">= 1.2, < 2.0", which may be empty. An error is errors.NotValid.
func ParseProvider(text string) (Constraint, error) {
	if strings.TrimSpace(text) == "" {
		return Constraint{}, nil
	}
	set, err := versions.MeetingConstraintsStringRuby(prefix.ReplaceAllString(text, "$1"))
	if err != nil {
		return Constraint{}, invalid(text)
	}
	return Constraint{exact: exactTerm(text), accepts: func(v *version.Version) bool {
		same, err := versions.ParseVersion(v.String())
		return err == nil && set.Has(same)
	}}, nil
}

// ParseModule is ParseProvider for a module's version.
func ParseModule(text string) (Constraint, error) {
	if strings.TrimSpace(text) == "" {
		return Constraint{}, nil
	}
	terms, err := version.NewConstraint(text)
	if err != nil {
		return Constraint{}, invalid(text)
	}
	c := Constraint{exact: exactTerm(text)}
	// A prerelease is taken only if the one term names it.
	named := len(terms) == 1 && c.exact != nil
	c.accepts = func(v *version.Version) bool { return (named || v.Prerelease() == "") && terms.Check(v) }
	return c, nil
}

func exactTerm(text string) *version.Version {
	for term := range strings.SplitSeq(text, ",") {
		if v, err := version.NewSemver(strings.Trim(term, "= \t")); err == nil {
			return v
		}
	}
	return nil
}

func invalid(text string) error {
	return errors.NewNotValid(nil, fmt.Sprintf(`%q is not a version constraint such as "~> 2.1"`, text))
}

// Exact returns the version that one of the terms names outright, or nil. No other
// version is accepted then, and the other terms may rule out this one too.
func (c Constraint) Exact() *version.Version { return c.exact }

// Accepts reports whether v is in the set.
func (c Constraint) Accepts(v *version.Version) bool {
	if c.accepts == nil {
		return v.Prerelease() == ""
	}
	return c.accepts(v)
}

// Newest returns the highest of the numbers that is accepted, passing over any that
// is no version. If there is none, the error is errors.NotFound and names the latest few.
func (c Constraint) Newest(numbers []string) (*version.Version, error) {
	var offered []*version.Version
	for _, number := range numbers {
		if v, err := version.NewSemver(number); err == nil {
			offered = append(offered, v)
		}
	}
	slices.SortFunc(offered, func(a, b *version.Version) int { return b.Compare(a) })
	if i := slices.IndexFunc(offered, c.Accepts); i >= 0 {
		return offered[i], nil
	}
	if len(offered) == 0 {
		return nil, errors.NewNotFound(nil, "there is no version")
	}
	var latest []string
	for _, v := range offered[:min(len(offered), 5)] {
		latest = append(latest, v.String())
	}
	return nil, errors.NewNotFound(nil, "no version meets the constraint; the latest are "+strings.Join(latest, ", "))
}

// ProviderAccepts reports whether a provider's constraint allows a version. It is false if either is not valid.
func ProviderAccepts(text, number string) bool {
	parsed, err := version.NewVersion(number)
	if err != nil {
		return false
	}
	wanted, err := ParseProvider(text)
	return err == nil && wanted.Accepts(parsed)
}
