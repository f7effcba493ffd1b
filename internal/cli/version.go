package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// scripts/dist.sh sets these. Any other build has what Go records of it.
var stampedVersion, stampedCommit string

// build says what this program is.
type build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit"` // empty if it was not built in a checkout
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func thisBuild() build {
	b := build{Version: stampedVersion, Commit: stampedCommit, Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if info, ok := debug.ReadBuildInfo(); ok {
		b.Version = cmp.Or(b.Version, info.Main.Version)
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				b.Commit = cmp.Or(b.Commit, setting.Value)
			}
		}
	}
	b.Version = cmp.Or(b.Version, "(devel)")
	return b
}

func version() string { return thisBuild().Version }

func (a *app) versionCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "version",
		Short: "Show what this program is",
		Long: `Show this program's version, and what it was built from. 'reeve controllers' and
'reeve agent list' show the versions that run elsewhere.`,
		Example: `  reeve version --json`,
		RunE: func(*cobra.Command, []string) error {
			b := thisBuild()
			if a.asJSON {
				return json.NewEncoder(a.Stdout).Encode(b)
			}
			text := fmt.Sprintf("reeve %s for %s, built with %s", b.Version, b.Platform, b.Go)
			if b.Commit != "" {
				text += " from commit " + b.Commit
			}
			return a.Print(text + "\n")
		},
	})
}
