package cli

import (
	"context"
	"io"
	"os"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/terminal"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Save the whole controller to a file",
		Long: `Save every environment, user, checkpoint and agent's identity, and the CA, as of
one moment. Deploys go on meanwhile. FILE is replaced only by a whole backup, and
is - for standard output.

The file is sealed and does not hold the key. 'reeve controller --restore FILE'
needs the controller's key file too, so keep a copy of that somewhere else.`,
		Example: `  reeve backup reeve.backup`,
		RunE: a.connected(func(ctx context.Context, args []string) (err error) {
			var size int64
			save := func(to io.Writer) (err error) {
				size, err = a.Client.WriteBackup(ctx, &adminv1.DownloadBackupRequest{}, to)
				return err
			}
			switch {
			case args[0] != "-":
				err = atomicfile.Fill(args[0], save)
			case terminal.Is(os.Stdout):
				err = errors.New("a backup is not text; name a file, or redirect standard output")
			default:
				err = save(os.Stdout)
			}
			if err == nil {
				a.Say("Saved a backup of %d bytes. Restoring it needs the controller's key file, which it does not hold.", size)
			}
			return err
		}),
	}
}
