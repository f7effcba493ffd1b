// Command bench times whole commands of Reeve and of OpenTofu side by side, checks that
// they leave the same files, and prints a table. A second one says how soon Reeve repairs
// a managed file, and a third how soon a value crosses a relation. docs/performance.md has the method.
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
	"slices"
	"syscall"

	"github.com/juju/errors"
)

// standardSize is the number of resources for which the rows' targets are set.
const standardSize = 1000

// options are the flags. Their paths are absolute.
type options struct {
	reeve, tofu, providers, work string
	resources, runs, repairs     int
	changes                      int
	relations                    bool // whether their rows are wanted
	rows                         []row
	damages                      []damage
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	o, err := parseFlags(os.Args[1:])
	if err == nil {
		err = run(ctx, o, os.Stdout, os.Stderr)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags(args []string) (o options, err error) {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&o.reeve, "reeve", "bin/reeve", "the reeve `binary`")
	flags.StringVar(&o.tofu, "tofu", ".tools/bin/tofu", "the tofu `binary`")
	flags.StringVar(&o.providers, "providers", ".tools/providers", "a filesystem `mirror` that has hashicorp/local")
	flags.StringVar(&o.work, "work", ".", "the `folder` below which both work; on a tmpfs, durability would cost nothing")
	flags.IntVar(&o.resources, "resources", standardSize, "how many resources a module has")
	flags.IntVar(&o.runs, "runs", 5, "how often each command is timed")
	flags.IntVar(&o.repairs, "repairs", 500, "how often each kind of repair is timed")
	flags.IntVar(&o.changes, "changes", 200, "how often each kind of change over a relation is timed")
	only := flags.String("rows", "", "run only the rows whose names match this `regexp`")
	_ = flags.Parse(args) // it exits on an error

	if flags.NArg() > 0 {
		return o, errors.Errorf("%q is not a flag", flags.Arg(0))
	}
	if o.resources < 1 || o.runs < 1 || o.repairs < 1 || o.changes < 1 {
		return o, errors.New("-resources, -runs, -repairs and -changes must be at least 1")
	}
	for _, path := range []*string{&o.reeve, &o.tofu, &o.providers, &o.work} {
		if _, err := os.Stat(*path); err != nil {
			return o, errors.Errorf("%v; `make bench` sets everything up", err)
		}
		if *path, err = filepath.Abs(*path); err != nil {
			return o, errors.Trace(err)
		}
	}
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return o, errors.Annotate(err, "-rows")
	}
	o.rows = slices.DeleteFunc(rows(), func(r row) bool { return !wanted.MatchString(r.name) })
	o.damages = slices.DeleteFunc(damages(), func(d damage) bool { return !wanted.MatchString(d.name) })
	o.relations = wanted.MatchString(valueRow) || wanted.MatchString(requestRow)
	if len(o.rows)+len(o.damages) == 0 && !o.relations {
		return o, errors.Errorf("no row matches -rows %q", *only)
	}
	return o, nil
}

func run(ctx context.Context, o options, stdout, progress io.Writer) error {
	// A missed target in one table does not hold back the others.
	return stderrors.Join(runComparisons(ctx, o, stdout, progress), runRepairs(ctx, o, stdout, progress), runRelations(ctx, o, stdout, progress))
}

func runRepairs(ctx context.Context, o options, stdout, progress io.Writer) error {
	if len(o.damages) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	results, err := measureRepairs(ctx, o, progress)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(stdout, "\n%s", repairTable(o, results)); err != nil {
		return errors.Trace(err)
	}
	for _, r := range results {
		if slow := percentile(r.times, 99); o.resources == standardSize && slow > repairTarget {
			return errors.Errorf("%s: the 99th percentile is %s, and must be at most %s", r.name, show(slow), show(repairTarget))
		}
	}
	return nil
}

func runComparisons(ctx context.Context, o options, stdout, progress io.Writer) error {
	if len(o.rows) == 0 {
		return nil
	}
	heading, err := describe(ctx, o)
	if err != nil {
		return err
	}
	var results []result
	for _, r := range o.rows {
		measured, err := measure(ctx, o, r, progress)
		if err != nil {
			return errors.Annotate(err, r.name)
		}
		results = append(results, measured)
	}
	if _, err := fmt.Fprintf(stdout, "\n%s\n\n%s", heading, table(results)); err != nil {
		return errors.Trace(err)
	}
	for _, r := range results {
		if o.resources == standardSize && r.ratio() < r.target {
			return errors.Errorf("%s: the ratio is %.1f, and must be at least %g", r.name, r.ratio(), r.target)
		}
	}
	return nil
}
