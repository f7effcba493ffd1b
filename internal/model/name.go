package model

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"
)

// The names that always exist.
const (
	DefaultEnvironment = "default"
	DefaultAgent       = "default"
)

// Lengths are checked apart: a counted repeat is slow to compile, and every command would.
var (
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

// ValidIdentifier is hclsyntax.ValidIdentifier, without a lexer's run for the usual name.
func ValidIdentifier(name string) bool {
	const starts = "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if name != "" && strings.IndexByte(starts, name[0]) >= 0 && strings.Trim(name, starts+"0123456789-") == "" {
		return true
	}
	return hclsyntax.ValidIdentifier(name)
}
