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

var (
	environmentName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,62}$`)
	agentName       = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,252}$`)
)

// CheckEnvironmentName refuses what cannot name an environment. A dot is refused
// because ENV.NAME names an offer.
func CheckEnvironmentName(name string) error {
	if !environmentName.MatchString(name) {
		return errors.NewNotValid(nil, fmt.Sprintf(
			"%q cannot name an environment: use up to 63 letters, digits, '-' and '_', starting with a letter or digit", name))
	}
	return nil
}

// CheckAgentName refuses what cannot name an agent. Any host name can.
func CheckAgentName(name string) error {
	if !agentName.MatchString(name) {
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
