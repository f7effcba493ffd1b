package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/security/seal"
)

func (a *app) keyCommand() *cobra.Command {
	return help.Group("key", "Rotate the master key", a.keyShowCommand(), a.keyRotateCommand(), a.keyAddCommand())
}

func (a *app) keyShowCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "show",
		Short:   "Show the ids in the controller's key file, and which is in use",
		Example: "  reeve key show",
		RunE: showing(a, render.Keys, func(ctx context.Context, _ []string) (*adminv1.GetKeysResponse, error) {
			return a.Client.GetKeys(ctx, &adminv1.GetKeysRequest{})
		}),
	})
}

func (a *app) keyRotateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rotate [KEY_ID]",
		Short: "Put the database under a new master key",
		Long: `Have the controller add a key to its key file, and put the database under that key.
The data key is replaced too, and every stored secret is sealed again. Nothing stops,
and a crash at any point loses nothing. Earlier keys stay in the file, since earlier
backups need them.

With several controllers, or a key file that is read-only, first "reeve key add" a key,
give every controller that file, and then name the key here.`,
		Example: `  reeve key rotate
  reeve key rotate 9c1e07b4`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			rotated, err := a.Client.RotateKey(ctx, &adminv1.RotateKeyRequest{KeyId: optional(args, 0)})
			return fmt.Sprintf("The database is now under the key %s, in the controller's %s.\n"+
				"Bring your copies of that file up to date: without this key, neither the database nor a new backup opens.\n",
				rotated.GetKeyId(), rotated.GetFile()), err
		}),
	}
}

func (a *app) keyAddCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "add FILE",
		Short:   "Add a new key to a key file here, and print its id",
		Long:    `Add a new key to a key file on this machine, and print its id. Nothing uses it until "reeve key rotate" names it.`,
		Example: "  reeve key add master.key",
		RunE: func(_ *cobra.Command, args []string) error {
			key, err := seal.AddKey(args[0])
			if err != nil {
				return err
			}
			return a.Print(key.ID() + "\n")
		},
	}
}
