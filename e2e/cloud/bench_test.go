//go:build cloud

package cloud

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/reeve/reeve/e2e/internal/rig"
)

// These benchmarks run Reeve and OpenTofu on one workload, and print tables. Each takes its own number of runs,
// whatever b.N is. docs/reference/performance.md has the method.

var (
	benchRuns   = flag.Int("runs", 3, "how often each of Reeve's changes is timed")
	smallCopies = flag.Int("copies", 5, "copies of the module for a change; the large size has ten times as many, and a first deploy four")
	restTime    = flag.Duration("rest", 65*time.Second, "the pause before a change at rest; an agent keeps a spare provider process for a minute")
	plotFile    = flag.String("plot", "", "draw the times into this SVG `file`")
	profileDir  = flag.String("profiles", "", "save profiles of Reeve in this `folder`")
)

// soon is a pause after which a change finds a spare provider process.
const soon = 3 * time.Second

// timing is what some runs of one piece of work cost.
type timing struct {
	times []time.Duration
	calls int // in the last run
}

func (t *timing) add(aws *account, work func()) {
	before, start := len(aws.calls()), time.Now()
	work()
	t.times, t.calls = append(t.times, time.Since(start)), len(aws.calls())-before
}

func (t timing) seconds() float64 {
	return slices.Sorted(slices.Values(t.times))[len(t.times)/2].Seconds()
}

func (t timing) String() string {
	if len(t.times) == 1 {
		return fmt.Sprintf("%.2f s", t.seconds())
	}
	return fmt.Sprintf("%.2f s (%.2f to %.2f)", t.seconds(), slices.Min(t.times).Seconds(), slices.Max(t.times).Seconds())
}

// comparison is one piece of work, done by both programs. unrefreshed is tofu with -refresh=false, if that differs.
type comparison struct {
	name                     string
	reeve, tofu, unrefreshed timing
}

func (c comparison) row() string {
	unrefreshed := ""
	if len(c.unrefreshed.times) > 0 {
		unrefreshed = fmt.Sprintf("%s: %.0f×", c.unrefreshed, c.unrefreshed.seconds()/c.reeve.seconds())
	}
	return fmt.Sprintf("| %s | %s | %s | %.1f× | %d; %d | %s |\n",
		c.name, c.reeve, c.tofu, c.tofu.seconds()/c.reeve.seconds(), c.reeve.calls, c.tofu.calls, unrefreshed)
}

// BenchmarkStack has a part for each kind of work.
func BenchmarkStack(b *testing.B) {
	var all []comparison
	part := func(name string, run func(*testing.B) []comparison) {
		b.Run(name, func(b *testing.B) {
			all = append(all, run(b)...)
			b.ReportMetric(0, "ns/op") // which would include all the preparation
		})
	}
	part("change", func(b *testing.B) []comparison { return compareChanges(b, *smallCopies, true) })
	part("tenfold", func(b *testing.B) []comparison { return compareChanges(b, 10**smallCopies, false) })
	part("deploy", func(b *testing.B) []comparison { return compareFirstDeploys(b, 4**smallCopies) })

	fmt.Print("\n| Work | Reeve | `tofu apply` | Ratio | Calls to AWS by each | With `-refresh=false` |\n|---|--:|--:|--:|--:|--:|\n")
	for _, c := range all {
		fmt.Print(c.row())
	}
	if *plotFile != "" {
		check(b, os.WriteFile(*plotFile, []byte(plot(all)), 0o644))
	}
}

// startBench starts `reeve dev` with a private PostgreSQL, which syncs to disk.
func startBench(b *testing.B, aws *account) *stack {
	s := prepareStack(b, aws.env())
	s.dev = s.Dev()
	return s
}

// tofuAtItsDefaults returns one that is ready in a folder. The tests speed it up in two ways, which this undoes.
func (s *stack) tofuAtItsDefaults(folder string) *rig.Tofu {
	tofu := s.tofu(folder).With("GOGC=", "TF_DISABLE_PLUGIN_TLS=")
	tofu.Run("init")
	return tofu
}

// compareChanges times one edit with Reeve, and then with tofu on the same objects.
func compareChanges(b *testing.B, copies int, alsoUndelayed bool) []comparison {
	aws := newAccount(b)
	s := startBench(b, aws)
	w := s.newWorkload("site", "change", copies)
	w.deploy()
	timed := func(t *timing, pause time.Duration, change func()) {
		time.Sleep(pause)
		w.edit()
		writes := aws.watchWrites()
		t.add(aws, change)
		w.wantEdited(aws, writes())
	}
	reviewed := func() {
		s.Run("plan", "site", "--out", "saved.plan")
		s.Run("apply", "saved.plan")
	}
	name := fmt.Sprintf("One change among %d", s.managed())
	rested, quick, undelayed := comparison{name: name + ", at rest"}, comparison{name: name + ", soon after another"}, comparison{name: name + ", soon, with no delays"}
	for range *benchRuns {
		end := aws.slowDown()
		s.Run("repair") // so that no sweep falls into the time that follows
		timed(&rested.reeve, *restTime, reviewed)
		timed(&quick.reeve, soon, reviewed)
		end()
		timed(&undelayed.reeve, soon, reviewed)
	}
	s.profile(fmt.Sprint("change-", copies), func() { timed(&timing{}, 0, reviewed) })

	state := s.Run("state", "export")
	s.dev.Stop()
	s.Write("site/terraform.tfstate", state)
	tofu := s.tofuAtItsDefaults("site")
	withTofu := func(c *comparison) {
		timed(&c.tofu, 0, func() { tofu.Run("apply", "-auto-approve") })
		timed(&c.unrefreshed, 0, func() { tofu.Run("apply", "-auto-approve", "-refresh=false") })
	}
	end := aws.slowDown()
	withTofu(&rested)
	end()
	quick.tofu, quick.unrefreshed = rested.tofu, rested.unrefreshed
	if !alsoUndelayed {
		return []comparison{rested, quick}
	}
	withTofu(&undelayed)
	return []comparison{rested, quick, undelayed}
}

// compareFirstDeploys gives each program an empty account.
func compareFirstDeploys(b *testing.B, copies int) []comparison {
	ours, theirs := newAccount(b), newAccount(b)
	defer ours.slowDown()()
	defer theirs.slowDown()()
	s := startBench(b, ours)
	var c comparison
	w := s.newWorkload("site", "reeve", copies)
	c.reeve.add(ours, func() { w.deploy() })
	size := s.managed()
	s.dev.Stop()

	s.newWorkload("tofu", "tofu", copies)
	tofu := s.tofuAtItsDefaults("tofu").With(theirs.env()...)
	c.tofu.add(theirs, func() { contains(b, tofu.Run("apply", "-auto-approve"), fmt.Sprint(size, " added")) })
	c.name = fmt.Sprint("First deploy of ", size)
	return []comparison{c}
}

// profile repeats some work while the controller takes a profile, if those are wanted.
func (s *stack) profile(name string, work func()) {
	if *profileDir == "" {
		return
	}
	save := func(suffix, query string) {
		code, profile := s.HTTP("/debug/pprof/"+query, s.Token(), "")
		same(s.t, "the status of a profile", code, http.StatusOK)
		check(s.t, os.WriteFile(filepath.Join(*profileDir, name+suffix), []byte(profile), 0o644))
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		save(".cpu", "profile?seconds=10")
	}()
	for running := true; running; {
		work()
		select {
		case <-done:
			running = false
		default:
		}
	}
	save(".heap", "heap?gc=1")
}
