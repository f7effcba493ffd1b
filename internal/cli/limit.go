package cli

import (
	"os"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/internal/model/limit"
)

// addLimitFlag lets every command change limits: the command line evaluates a
// configuration too, before a controller does.
func addLimitFlag(root *cobra.Command) {
	settings := root.PersistentFlags().StringArray("limit", nil, "change a limit of this process, as `NAME=VALUE`; repeatable [$REEVE_LIMIT]")
	next := root.PersistentPreRunE
	root.PersistentPreRunE = func(command *cobra.Command, args []string) error {
		if err := limit.Set(os.Getenv("REEVE_LIMIT")); err != nil {
			return errors.Annotate(err, "REEVE_LIMIT")
		}
		for _, setting := range *settings {
			if err := limit.Set(setting); err != nil {
				return errors.Annotate(err, "--limit")
			}
		}
		return next(command, args)
	}
}
