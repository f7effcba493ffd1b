// Command failover times how soon an environment deploys again after its controller is
// stopped, killed or frozen, and prints a table. docs/guides/production.md has the method.
package main

import (
	"context"
	stderrors "errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/juju/errors"
)

// row is one way to lose a controller.
type row struct {
	name   string
	signal syscall.Signal
	limit  time.Duration // a slower run fails the benchmark
}

var rows = []row{
	{"Stopped (SIGTERM)", syscall.SIGTERM, time.Second},
	{"Killed (SIGKILL)", syscall.SIGKILL, 10 * time.Second},
	{"Frozen (SIGSTOP)", syscall.SIGSTOP, 10 * time.Second},
}

func main() {
	reeve := flag.String("reeve", "bin/reeve", "the reeve `binary`")
	work := flag.String("work", ".", "the `folder` below which it works")
	runs := flag.Int("runs", 10, "how often each row is timed")
	resources := flag.Int("resources", 1000, "how many resources the environment has")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *reeve, *work, *runs, *resources)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "failover:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, reeve, work string, runs, resources int) (err error) {
	if runs < 1 || resources < 1 {
		return errors.New("-runs and -resources must be at least 1")
	}
	s := &site{resources: resources}
	defer func() { err = stderrors.Join(err, s.close()) }()
	if err := s.open(ctx, reeve, work); err != nil {
		return err
	}
	table := "| The owner is | Median | Fastest | Slowest |\n| --- | ---: | ---: | ---: |\n"
	var tooSlow []error
	for _, r := range rows {
		times := make([]time.Duration, runs)
		for i := range times {
			if times[i], err = s.lose(ctx, r.signal); err != nil {
				return errors.Annotate(err, r.name)
			}
			fmt.Fprintf(os.Stderr, "%s, run %d of %d: %.2f s\n", r.name, i+1, runs, times[i].Seconds())
		}
		slices.Sort(times)
		median, slowest := (times[(runs-1)/2]+times[runs/2])/2, times[runs-1]
		table += fmt.Sprintf("| %s | %.2f s | %.2f s | %.2f s |\n", r.name, median.Seconds(), times[0].Seconds(), slowest.Seconds())
		if slowest > r.limit {
			tooSlow = append(tooSlow, errors.Errorf("%s: the slowest run took %v, and must take at most %v", r.name, slowest, r.limit))
		}
	}
	fmt.Print("\n", table)
	return stderrors.Join(tooSlow...)
}

// lose signals the environment's owner, and returns how long a change then takes.
func (s *site) lose(ctx context.Context, signal syscall.Signal) (time.Duration, error) {
	// The pause lets a controller that was started again settle, and varies where in its lease the signal falls.
	select {
	case <-ctx.Done():
		return 0, ctx.Err()
	case <-time.After(4*time.Second + rand.N(3*time.Second)):
	}
	owner, err := s.owner(ctx)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	if err := owner.cmd.Process.Signal(signal); err != nil {
		return 0, errors.Trace(err)
	}
	if err := s.change(ctx, owner, signal == syscall.SIGTERM); err != nil {
		return 0, err
	}
	took := time.Since(began)
	owner.kill()
	return took, s.start(ctx, owner)
}
