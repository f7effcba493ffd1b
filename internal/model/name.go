package model

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/juju/errors"
)

// The names that always exist.
const (
	DefaultEnvironment = "default"
	DefaultAgent       = "default"
)

var (
	// Lengths are checked separately. A counted repeat is slow to compile, and every command would pay for
	// that when it starts.
	environmentName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]*$`)
	agentName       = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]*$`)
)

// CheckEnvironmentName refuses what cannot name an environment. A dot is refused
// because ENV.NAME names an offer.
func CheckEnvironmentName(name string) error {
	if len(name) > 63 || !environmentName.MatchString(name) {
		return errors.NewNotValid(nil, fmt.Sprintf(
			"%q cannot name an environment: use up to 63 letters, digits, '-' and '_', starting with a letter or digit", name))
	}
	return nil
}

// CheckAgentName refuses what cannot name an agent. Any host name can.
func CheckAgentName(name string) error {
	if len(name) > 253 || !agentName.MatchString(name) {
		return errors.NewNotValid(nil, fmt.Sprintf(
			"%q cannot name an agent: use up to 253 letters, digits, '.', '-' and '_', starting with a letter or digit", name))
	}
	return nil
}

// CheckAgentGlob refuses what is neither an agent's name nor a glob over such names.
func CheckAgentGlob(glob string) error {
	if !strings.Contains(glob, "*") {
		return CheckAgentName(glob)
	} else if CheckAgentName(strings.ReplaceAll(glob, "*", "x")) != nil {
		return errors.NewNotValid(nil, fmt.Sprintf("%q is no glob over agents' names: use letters, digits, '.', '-', '_', and * for any text", glob))
	}
	return nil
}

// MatchesAgent reports whether a glob that CheckAgentGlob accepts covers a name.
func MatchesAgent(glob, name string) bool {
	matches, _ := path.Match(glob, name) // in neither is any other character special
	return matches
}
