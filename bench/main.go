// Command bench times whole commands of Reeve, OpenTofu and Ansible side by side, checks that
// they leave the same files, and prints a table. A second one does so for a whole role. A third says how soon Reeve
// repairs a managed file, and a fourth how soon a value crosses a relation. docs/reference/performance.md has the method.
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
	"strconv"
	"strings"
	"syscall"

	"github.com/juju/errors"
)

// standardSize is the number of resources at which a row that is far too slow fails the benchmark.
const standardSize = 1000

// options are the flags. Their paths are absolute.
type options struct {
	reeve, tofu, ansible, providers, work string
	plot                                  string // may be empty
	runs, peerRuns                        int
	resources, repairs, changes           int
	relations                             bool // whether the rows of relations are wanted
	workloads                             []workload
	role                                  workload // with the rows that are wanted
	damages                               []damage
}

// sizes is a flag that holds numbers with commas between them.
type sizes []int

func (s *sizes) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(*s), "[]"), " ", ",")
}

func (s *sizes) Set(text string) error {
	*s = nil
	for word := range strings.SplitSeq(text, ",") {
		size, err := strconv.Atoi(word)
		if err != nil || size < 1 {
			return errors.Errorf("%q is not a number of resources", word)
		}
		*s = append(*s, size)
	}
	return nil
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
	flags.StringVar(&o.ansible, "ansible", ".tools/bin/ansible-playbook", "the ansible-playbook `program`")
	flags.StringVar(&o.plot, "plot", "", "draw time against size into this SVG `file`")
	local, host := sizes{100, 1000, 5000}, sizes{10, 100}
	flags.Var(&local, "sizes", "the `numbers` of local_file resources beside OpenTofu")
	flags.Var(&host, "host-sizes", "the `numbers` of host_file resources beside Ansible")
	flags.IntVar(&o.resources, "resources", standardSize, "how many resources there are for repairs, and consumers for relations")
	flags.IntVar(&o.runs, "runs", 5, "how often each of Reeve's commands is timed")
	flags.IntVar(&o.peerRuns, "peer-runs", 1, "how often each of a peer's commands is timed, up to -runs")
	flags.IntVar(&o.repairs, "repairs", 500, "how often each kind of repair is timed")
	flags.IntVar(&o.changes, "changes", 200, "how often each kind of change over a relation is timed")
	only := flags.String("rows", "", "run only the rows whose names match this `regexp`")
	_ = flags.Parse(args) // it exits on an error

	if flags.NArg() > 0 {
		return o, errors.Errorf("%q is not a flag", flags.Arg(0))
	}
	if o.resources < 1 || o.runs < 1 || o.peerRuns < 1 || o.repairs < 1 || o.changes < 1 {
		return o, errors.New("-resources, -runs, -peer-runs, -repairs and -changes must be at least 1")
	}
	for _, path := range []*string{&o.reeve, &o.tofu, &o.providers, &o.work} {
		if _, err := os.Stat(*path); err != nil {
			return o, errors.Errorf("%v; `make bench` sets everything up", err)
		}
		if *path, err = filepath.Abs(*path); err != nil {
			return o, errors.Trace(err)
		}
	}
	o.peerRuns = min(o.peerRuns, o.runs)
	if o.ansible, err = filepath.Abs(o.ansible); err != nil { // it need be there only for its own rows
		return o, errors.Trace(err)
	}
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return o, errors.Annotate(err, "-rows")
	}
	for _, w := range workloads(local, host) {
		if w.works = slices.DeleteFunc(w.works, func(what work) bool { return !wanted.MatchString(w.name(what)) }); len(w.works) > 0 {
			o.workloads = append(o.workloads, w)
		}
	}
	o.role = role
	o.role.works = slices.DeleteFunc(slices.Clone(role.works), func(what work) bool { return !wanted.MatchString(role.name(what)) })
	o.damages = slices.DeleteFunc(damages(), func(d damage) bool { return !wanted.MatchString(d.name) })
	o.relations = wanted.MatchString(valueRow) || wanted.MatchString(requestRow)
	if len(o.workloads)+len(o.role.works)+len(o.damages) == 0 && !o.relations {
		return o, errors.Errorf("no row matches -rows %q", *only)
	}
	return o, nil
}

func run(ctx context.Context, o options, stdout, progress io.Writer) error {
	// A failure in one table does not hold back the others.
	return stderrors.Join(runComparisons(ctx, o, stdout, progress), runRole(ctx, o, stdout, progress),
		runRepairs(ctx, o, stdout, progress), runRelations(ctx, o, stdout, progress))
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
		if slow := percentile(r.times, 99); o.resources == standardSize && slow > slowestRepair {
			return errors.Errorf("%s: the 99th percentile is %s, and must be at most %s", r.name, show(slow), show(slowestRepair))
		}
	}
	return nil
}

func runComparisons(ctx context.Context, o options, stdout, progress io.Writer) error {
	if len(o.workloads) == 0 {
		return nil
	}
	text, err := heading(ctx, o)
	if err == nil {
		_, err = io.WriteString(stdout, text)
	}
	var results []result
	for i := 0; err == nil && i < len(o.workloads); i++ {
		err = measure(ctx, o, o.workloads[i], progress, func(r result) error {
			results = append(results, r)
			_, err := io.WriteString(stdout, r.lines())
			return errors.Trace(err)
		})
	}
	if err == nil && o.plot != "" {
		err = os.WriteFile(o.plot, []byte(plot(results)), 0o644)
	}
	if err != nil {
		return err
	}
	for _, r := range results {
		if ratio := r.ratio(ofPeer, ofReeve); r.work == oneChange && r.size >= standardSize && ratio < leastSpeedup {
			return errors.Errorf("%s: the ratio is %.1f, and must be at least %d", r.name(r.work), ratio, leastSpeedup)
		}
	}
	return nil
}
