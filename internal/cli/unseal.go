package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/internal/security/seal"
)

func (a *app) agentUnsealCommand() *cobra.Command {
	var keyFile string
	command := &cobra.Command{
		Use:   "unseal FILE",
		Short: "Print a sealed file from an agent's data folder",
		Long: `Print the copy of a file that a host_file overwrote, the output of a
host_process that has a sensitive argument, or a result that the controller refused.
Run it on the agent's host, as a user who may read the agent's key. It needs no controller.`,
		Example: `  reeve agent unseal agent/processes/ID.log.sealed
  reeve agent unseal --seal-key-file /etc/reeve/agent.key COPY.sealed >motd`,
		RunE: func(_ *cobra.Command, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			keys, err := seal.LoadKeyFile(cmp.Or(keyFile, filepath.Join(filepath.Dir(args[0]), "..", "agent.key")))
			if errors.Is(err, errors.NotFound) && keyFile == "" {
				return errors.Errorf("%v; name the agent's with --seal-key-file, which under systemd is /etc/reeve/agent.key", err)
			} else if err != nil {
				return err
			}
			return errors.Annotatef(keys[0].OpenStream(a.exactOutput(), file), "some or all of %s is left out", args[0])
		},
	}
	command.Flags().StringVar(&keyFile, "seal-key-file", "", "the `file` with the agent's key (default: agent.key in the data folder that holds FILE)")
	return command
}
