// Reeve keeps infrastructure the way it was declared. This one program is its
// controller, its agent and its command line.
package main

import (
	"fmt"
	"os"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/reeve/reeve/internal/cli"
	"github.com/reeve/reeve/internal/system/spawn"
)

func main() {
	if os.Getpid() == 1 {
		status, err := spawn.RunAsInit()
		if err == nil {
			os.Exit(status)
		}
		fmt.Fprintln(os.Stderr, "Warning: orphaned processes will not be reaped:", err)
	}
	// Unless GOMEMLIMIT is set, the garbage collector aims to stay within 90% of the cgroup's memory limit,
	// or else of the machine's memory. That is the cap of package memory. If neither is known, there is none.
	_, _ = memlimit.Set(memlimit.WithProvider(memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)))
	os.Exit(cli.Main(os.Args))
}
