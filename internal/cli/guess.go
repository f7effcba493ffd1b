package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
)

// nearest returns the name that was most likely meant, or nothing if none is close.
func nearest(given string, names []string) string {
	given = strings.ToLower(given)
	// Two letters that trade places count as two slips.
	best, least := "", min(max(2, len(given)/5), len(given)-2, 4)+1
	for _, name := range names {
		if apart := len(name) - len(given); max(apart, -apart) >= least {
			continue
		}
		if slips := levenshtein.Distance(given, strings.ToLower(name), nil); slips < least {
			best, least = name, slips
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

// guess adds "did you mean" to an error that quotes a name which the controller does
// not have. It draws only on lists that the caller may read.
func (a *app) guess(command *cobra.Command, c *client.Client, args []string, err error) error {
	if err == nil || errors.HasType[exitCode](err) || client.Temporary(err) || errors.Is(err, errors.Unauthorized) {
		return err
	}
	ctx, cancel := context.WithTimeout(command.Context(), lookupTime)
	defer cancel()
	meant := func(v vocabulary, given string) string {
		if text := err.Error(); !strings.Contains(text, given) && !strings.Contains(text, fmt.Sprintf("%q", given)) {
			return ""
		}
		names := a.names(ctx, c, v, "")
		if v == addresses {
			instances := names
			names = nil
			for _, address := range instances {
				names = append(names, holders(address)...)
			}
		}
		if slices.Contains(names, given) {
			return ""
		}
		return nearest(given, names)
	}
	var name string
	if errors.Is(err, errors.NotFound) {
		name = meant(environments, a.environment)
	}
	for i := 0; i < len(args) && name == ""; i++ {
		switch v := vocabularyOf(command, i); v {
		case settings:
			key, _, _ := strings.Cut(args[i], "=")
			name = meant(v, key)
		case addresses, agents, workerPaths, outputs:
			name = meant(v, args[i])
		}
	}
	if name == "" {
		return err
	}
	return fmt.Errorf("%w\nDid you mean %s?", err, shellWord(name))
}
