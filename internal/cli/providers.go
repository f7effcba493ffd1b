package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/handler/provider/install"
)

func providerDirFlag(command *cobra.Command, dirs *[]string) {
	command.Flags().StringArrayVar(dirs, "provider-dir", nil, "a `folder` of provider binaries, or a filesystem mirror; may be repeated")
}

func providerFlags(command *cobra.Command, config *install.Config) {
	providerDirFlag(command, &config.Dirs)
	flags := command.Flags()
	flags.StringVar(&config.Mirror, "provider-mirror", "", "the `URL` of a network mirror (default: each provider's registry, unless there is a --provider-dir)")
	flags.StringVar(&config.Cache, "provider-cache", "", "the `folder` for downloaded providers, which agents may share (default: ~/.cache/reeve/providers)")
}

// withProviderDefaults fills in what the flags leave open. Registries are used only if neither a folder
// nor a mirror was given.
func withProviderDefaults(config install.Config) install.Config {
	config.Registries = len(config.Dirs) == 0 && config.Mirror == ""
	config.Cache = cmp.Or(config.Cache, session.UserCache("providers"))
	config.Client = &fetch.Client{Environ: os.Environ()}
	return config
}
