package help

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	"github.com/reeve/reeve/internal/cli/session"
)

// nearest returns the name that was most likely meant, or "" if none is close.
func nearest(given string, names []string) string {
	given = strings.ToLower(given)
	// Two swapped letters count as two edits, so at least two are allowed.
	best, least := "", min(max(2, len(given)/5), len(given)-2, 4)+1
	for _, name := range names {
		if apart := len(name) - len(given); max(apart, -apart) >= least {
			continue
		}
		if edits := levenshtein.Distance(given, strings.ToLower(name), nil); edits < least {
			best, least = name, edits
		}
	}
	if best != "" || len(given) < 3 {
		return best
	}
	for _, name := range names {
		if lower := strings.ToLower(name); strings.HasPrefix(lower, given) || strings.HasSuffix(lower, "."+given) {
			return name
		}
	}
	return ""
}

// SuggestName adds "Did you mean" to an error that quotes a name which the controller does not know. It
// takes the candidates from lists that the user may read, so it reveals nothing.
func SuggestName(s *session.Session, command *cobra.Command, args []string, err error) error {
	if err == nil || errors.HasType[session.ExitCode](err) || client.Temporary(err) || errors.Is(err, errors.Unauthorized) {
		return err
	}
	ctx, cancel := context.WithTimeout(command.Context(), lookupTimeout)
	defer cancel()
	meant := func(kind nameKind, given string) string {
		if text := err.Error(); !strings.Contains(text, given) && !strings.Contains(text, fmt.Sprintf("%q", given)) {
			return ""
		}
		names := listNames(ctx, s, kind, "")
		if kind == addresses {
			instances := names
			names = nil
			for _, address := range instances {
				names = append(names, enclosing(address)...)
			}
		}
		if slices.Contains(names, given) {
			return ""
		}
		return nearest(given, names)
	}
	var name string
	if errors.Is(err, errors.NotFound) {
		name = meant(environments, s.Environment)
	}
	for i := 0; i < len(args) && name == ""; i++ {
		switch kind := nameKindOf(command, i); kind {
		case settings:
			key, _, _ := strings.Cut(args[i], "=")
			name = meant(kind, key)
		case addresses, agents, workerPaths, outputs:
			name = meant(kind, args[i])
		}
	}
	if name == "" {
		return err
	}
	return fmt.Errorf("%w\nDid you mean %s?", err, session.ShellWord(name))
}
