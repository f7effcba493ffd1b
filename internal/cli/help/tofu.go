package help

import (
	"github.com/juju/errors"
	"github.com/spf13/cobra"
)

// tofuFlags maps a flag of tofu to advice on what to use instead. The advice is given only by the commands
// that have the flag named in "on".
var tofuFlags = map[string]struct{ on, instead string }{
	"auto-approve": {"yes", "use --yes"},
	"refresh-only": {"var", "use `reeve plan --refresh` to see drift, and `reeve repair` to undo it"},
	"parallelism":  {"var", "use `reeve env set parallelism=N`"},
	"no-color":     {"var", "set NO_COLOR"},
}

// tofuCommands maps a command that a user of tofu may try to advice on what to use instead.
var tofuCommands = map[string]string{
	"reeve import":       "release an import block",
	"reeve taint":        "use `reeve resource replace ADDRESS`",
	"reeve untaint":      "use `reeve resource untaint ADDRESS`",
	"reeve refresh":      "use `reeve plan --refresh` to see drift, and `reeve repair` to undo it",
	"reeve workspace":    "use `reeve env`, and -e to pick one",
	"reeve force-unlock": "there is no lock to undo",
	"reeve fmt":          "`tofu fmt` works on the same files",
	"reeve state list":   "use `reeve resource list`",
	"reeve state show":   "use `reeve resource show ADDRESS`",
	"reeve state rm":     "use `reeve resource forget ADDRESS`",
	"reeve state mv":     "use `reeve resource move FROM TO`, or release a moved block",
	"reeve state pull":   "use `reeve state export`",
	"reeve state push":   "use `reeve state import FILE`",
}

// InitCommand returns a hidden `reeve init`, which tells a user of tofu that none is needed.
func InitCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "init",
		Args:               cobra.ArbitraryArgs,
		Hidden:             true,
		DisableFlagParsing: true,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("there is nothing to initialise: `reeve plan DIR` and `reeve apply DIR` fetch modules, and agents install providers")
		},
	}
}
