package cli

import (
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// withTargets adds --target and --exclude to a command, and returns it.
func (a *app) withTargets(command *cobra.Command) *cobra.Command {
	command.Flags().StringArrayVar(&a.targets, "target", nil, "work only on this `ADDRESS`, and on what must go with it; may be repeated")
	command.Flags().StringArrayVar(&a.excludes, "exclude", nil, "leave out this `ADDRESS`, and what must stay with it; may be repeated")
	command.MarkFlagsMutuallyExclusive("target", "exclude")
	return command
}

func (a *app) selectionFlags(command *cobra.Command) {
	a.withTargets(command).Flags().StringArrayVar(&a.replace, "replace", nil, "replace the object of this `ADDRESS`; may be repeated")
}

// selection returns what those flags ask for, or nil if none was given.
func (a *app) selection() *adminv1.Selection {
	if len(a.targets)+len(a.excludes)+len(a.replace) == 0 {
		return nil
	}
	return &adminv1.Selection{Targets: a.targets, Excludes: a.excludes, Replace: a.replace}
}
