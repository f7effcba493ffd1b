package main

import (
	"context"
	stderrors "errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/juju/errors"
)

const (
	// slowestRepair is the 99th percentile above which repairs fail the benchmark.
	slowestRepair = 100 * time.Millisecond
	repairTimeout = time.Minute
	// pauseBetweenRuns lets one repair or change be recorded before the next is timed.
	pauseBetweenRuns = 25 * time.Millisecond
	pollInterval     = 500 * time.Microsecond
)

// damage is a row that times how long a managed file stays wrong. OpenTofu has no part
// in it, since it repairs nothing until it is run.
type damage struct {
	name string
	do   func(path string) error
}

func damages() []damage {
	return []damage{
		{"Repair of a deleted file", os.Remove},
		{"Repair of an edited file", func(path string) error { return os.WriteFile(path, []byte("by hand"), 0o644) }},
	}
}

// timings has the times of one row of repairs, or of changes over a relation.
type timings struct {
	name  string
	times []time.Duration
}

// percentile returns the least time that the given share of all do not exceed.
func percentile(times []time.Duration, share int) time.Duration {
	return slices.Sorted(slices.Values(times))[(len(times)*share+99)/100-1]
}

func measureRepairs(ctx context.Context, o options, progress io.Writer) (results []timings, err error) {
	dir, err := os.MkdirTemp(o.work, "bench")
	if err != nil {
		return nil, errors.Trace(err)
	}
	defer func() { err = stderrors.Join(err, os.RemoveAll(dir)) }()
	s, stop, err := newReeve(ctx, o, dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = stderrors.Join(err, stop()) }()

	contents := firstContents(o.resources)
	if _, err := s.time(ctx, hostFiles(len(contents)), contents, reeve.commands[firstDeploy]...); err != nil {
		return nil, err
	}
	next := 0
	for _, d := range o.damages {
		fmt.Fprintf(progress, "%s, %d times\n", d.name, o.repairs)
		result := timings{name: d.name}
		for range o.repairs {
			next = (next + stride) % len(contents)
			took, err := timeRepair(ctx, d, filepath.Join(dir, "out", strconv.Itoa(next)), contents[next])
			if err != nil {
				return nil, errors.Annotate(err, d.name)
			}
			result.times = append(result.times, took)
		}
		results = append(results, result)
	}
	s.files = nil // repairs have written them again
	return results, errors.Annotate(s.verify(contents), "the result of the repairs is wrong")
}

func hostFiles(count int) string {
	return fmt.Sprintf(`variable "out" { type = string }

resource "host_file" "all" {
  count   = %d
  path    = "${var.out}/${count.index}"
  content = "content ${count.index}"
}
`, count)
}

func timeRepair(ctx context.Context, d damage, path, want string) (time.Duration, error) {
	time.Sleep(pauseBetweenRuns)
	start := time.Now()
	if err := d.do(path); err != nil {
		return 0, errors.Trace(err)
	}
	for ; ctx.Err() == nil; time.Sleep(pollInterval) {
		if content, err := os.ReadFile(path); err == nil && string(content) == want {
			return time.Since(start), nil
		} else if time.Since(start) > repairTimeout {
			return 0, errors.Errorf("%s was not back within %v", path, repairTimeout)
		}
	}
	return 0, ctx.Err()
}

// repairTable is Markdown, below a line that says what was measured.
func repairTable(o options, results []timings) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d `host_file` resources; %d repairs in each row.\n\n", o.resources, o.repairs)
	text.WriteString("| Row | Median | 99th percentile | Slowest |\n| --- | ---: | ---: | ---: |\n")
	for _, r := range results {
		fmt.Fprintf(&text, "| %s | %s | %s | %s |\n", r.name, show(median(r.times)), show(percentile(r.times, 99)), show(slices.Max(r.times)))
	}
	return text.String()
}
