package bundle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model/limit"
)

// CheckSize refuses a release of so many files and bytes if that is past a limit.
// Controllers and agents hold all but the large files of a bundle in memory.
func CheckSize(files int, bytes int64) error {
	switch {
	case files > limit.ReleaseFiles.Int():
		return limit.ReleaseFiles.Exceeded("%d files are more than a release may hold", files)
	case bytes > limit.ReleaseSize.Get():
		return limit.ReleaseSize.Exceeded("the files are bigger than the %s that a release may have", byteSize(limit.ReleaseSize.Get()))
	}
	return nil
}

// checkFound refuses files that pass a limit, and names the places that weigh most.
func checkFound(dir string, files map[string]source) error {
	var total int64
	for _, file := range files {
		total += file.size
	}
	const advice = "move what the configuration does not need, or list it in " + ignoreFile
	switch {
	case len(files) > limit.ReleaseFiles.Int():
		return invalidf("%s holds more than the %d files that a release may have; most are in %s; %s (%s)", dir, limit.ReleaseFiles.Int(),
			heaviest(files, func(source) int64 { return 1 }, func(n int64) string { return fmt.Sprint(n) }), advice, limit.ReleaseFiles.Advice())
	case total > limit.ReleaseSize.Get():
		return invalidf("%s holds %s, and a release may have %s; the biggest parts are %s; %s (%s)", dir, byteSize(total),
			byteSize(limit.ReleaseSize.Get()), heaviest(files, func(s source) int64 { return s.size }, byteSize), advice, limit.ReleaseSize.Advice())
	}
	return nil
}

// heaviest lists the few entries of the root module's folder, or of those above it,
// that weigh most.
func heaviest(files map[string]source, weigh func(source) int64, spell func(int64) string) string {
	weights := map[string]int64{}
	for name, file := range files {
		up, rest := splitUp(name)
		first, _, isFolder := strings.Cut(rest, "/")
		if isFolder {
			first += "/"
		}
		weights[strings.Repeat("../", up)+first] += weigh(file)
	}
	names := slices.SortedFunc(maps.Keys(weights), func(a, b string) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a, b))
	})
	names = names[:min(len(names), 3)]
	for i, name := range names {
		names[i] = fmt.Sprintf("%s (%s)", name, spell(weights[name]))
	}
	return strings.Join(names, ", ")
}

func byteSize(n int64) string {
	switch {
	case n >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
	case n >= 1<<10:
		return fmt.Sprintf("%.1f KiB", float64(n)/(1<<10))
	}
	return fmt.Sprintf("%d bytes", n)
}
