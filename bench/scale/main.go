// Command scale measures a real controller at size: many resources, agents, environments
// and releases. It checks every result, and prints each row as it ends. docs/reference/performance.md has
// the method. It reads /proc, and so needs Linux.
package main

import (
	"context"
	stderrors "errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/juju/errors"
)

// bench is one run: the flags, and the measurements that several rows share.
type bench struct {
	reeve, work, profiles                                   string
	resources, hops, agents, environments, blocks, releases int
	hosts                                                   int
	fileMiB                                                 int
	idle                                                    time.Duration
	rows                                                    []row
	out                                                     io.Writer

	deploys map[int]deploy    // by the number of resources
	fleets  map[int]fleetCost // by the number of agents
}

type row struct {
	name string
	run  func(*bench, context.Context) error
}

func rows() []row {
	return []row{
		{"chains", (*bench).chainsRow},
		{"hops", (*bench).hopsRow},
		{"fleet", (*bench).fleetRow},
		{"idle", (*bench).idleRow},
		{"join", (*bench).joinRow},
		{"large-file", (*bench).largeFileRow},
		{"shared-file", (*bench).sharedFileRow},
		{"shared-text", (*bench).sharedTextRow},
		{"tenfold-resources", (*bench).moreResources},
		{"tenfold-blocks", (*bench).moreBlocks},
		{"tenfold-agents", (*bench).moreAgents},
		{"tenfold-releases", (*bench).moreReleases},
	}
}

func main() {
	// The simulated agents share the cores with what is measured, and should leave it as much as they can.
	debug.SetGCPercent(300)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	b, err := parseFlags(os.Args[1:], os.Stdout)
	if err == nil {
		err = b.run(ctx)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "scale:", err)
		os.Exit(1)
	}
}

func parseFlags(args []string, out io.Writer) (*bench, error) {
	b := &bench{out: out, deploys: map[int]deploy{}, fleets: map[int]fleetCost{}}
	flags := flag.NewFlagSet("scale", flag.ExitOnError)
	flags.StringVar(&b.reeve, "reeve", "bin/reeve", "the reeve `binary`")
	flags.StringVar(&b.work, "work", ".", "the `folder` below which it works; on a tmpfs, durability would cost nothing")
	flags.StringVar(&b.profiles, "profiles", "", "a `folder` for the controller's CPU and heap profiles, which slow it")
	flags.IntVar(&b.resources, "resources", 100_000, "how many resources the chains have in all; a multiple of 100")
	flags.IntVar(&b.hops, "hops", 1000, "how long the chain across two agents is")
	flags.IntVar(&b.agents, "agents", 10_000, "how many agents the fleet has, each with 10 resources")
	flags.IntVar(&b.hosts, "hosts", 1000, "how many hosts have a role when one more joins")
	flags.IntVar(&b.environments, "environments", 1000, "how many environments are idle")
	flags.IntVar(&b.blocks, "blocks", 10_000, "how many blocks are compared with a tenth of them")
	flags.IntVar(&b.releases, "releases", 1000, "how many one-value releases are made")
	flags.IntVar(&b.fileMiB, "file-mib", 200, "the size of the large file, in MiB")
	flags.DurationVar(&b.idle, "idle", 15*time.Second, "how long an idle controller is watched")
	only := flags.String("rows", "", "run only the rows whose names match this `regexp`: chains, hops, fleet, idle, join, large-file, shared-file, shared-text, tenfold-{resources,blocks,agents,releases}")
	_ = flags.Parse(args) // it exits on an error

	switch {
	case flags.NArg() > 0:
		return nil, errors.Errorf("%q is not a flag", flags.Arg(0))
	case b.resources < 100 || b.resources%100 != 0:
		return nil, errors.New("-resources must be a multiple of 100")
	case min(b.agents, b.blocks, b.releases) < 10:
		return nil, errors.New("-agents, -blocks and -releases must be at least 10, since each is compared with a tenth")
	case b.hosts <= fewHosts:
		return nil, errors.Errorf("-hosts must be above %d, which it is compared with", fewHosts)
	case b.fileMiB < 1:
		return nil, errors.New("-file-mib must be at least 1")
	case b.hops < 2 || b.environments < 2 || b.idle <= 0:
		return nil, errors.New("-hops and -environments must be at least 2, and -idle above zero")
	}
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return nil, errors.Annotate(err, "-rows")
	}
	if b.rows = slices.DeleteFunc(rows(), func(r row) bool { return !wanted.MatchString(r.name) }); len(b.rows) == 0 {
		return nil, errors.Errorf("no row matches %q", *only)
	}
	for _, path := range []*string{&b.reeve, &b.work} {
		if _, err := os.Stat(*path); err != nil {
			return nil, errors.Errorf("%v; `make bench-scale` sets everything up", err)
		}
		if *path, err = filepath.Abs(*path); err != nil {
			return nil, errors.Trace(err)
		}
	}
	return b, nil
}

// run goes on after a row that fails, and returns the errors of all.
func (b *bench) run(ctx context.Context) (failures error) {
	fmt.Fprint(b.out, "| Row | Figure | Seen |\n|---|---|---|\n")
	for _, r := range b.rows {
		if err := r.run(b, ctx); err != nil {
			b.print(r.name, "", "**failed**")
			failures = stderrors.Join(failures, errors.Annotate(err, r.name))
		}
		if ctx.Err() != nil {
			break
		}
	}
	return failures
}

// print writes a line of the table.
func (b *bench) print(row, figure, format string, args ...any) {
	fmt.Fprintf(b.out, "| %s | %s | %s |\n", row, figure, fmt.Sprintf(format, args...))
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }
func mib(bytes int64) float64    { return float64(bytes) / (1 << 20) }

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
