// Reeve keeps infrastructure the way it was declared. This one program is its
// controller, its agent and its command line.
package main

import (
	"os"

	"github.com/reeve/reeve/internal/cli"
	"github.com/reeve/reeve/internal/headroom"
)

func main() {
	headroom.Adapt()
	os.Exit(cli.Main(os.Args))
}
