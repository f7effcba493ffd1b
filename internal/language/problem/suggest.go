package problem

import (
	"fmt"

	"github.com/agext/levenshtein"
)

// Suggest returns " Did you mean ...?" with the nearest of the names, or "" if none is near.
func Suggest(given string, names []string) string {
	best, distance := "", 3
	for _, name := range names {
		if d := levenshtein.Distance(given, name, nil); d < distance || d == distance && name < best {
			best, distance = name, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" Did you mean %q?", best)
}
