package main

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
)

// heading says what is measured and on what, and begins a table in Markdown.
func heading(ctx context.Context, o options) (string, error) {
	var versions []string
	for _, w := range o.workloads {
		output, err := exec.CommandContext(ctx, w.peer.program(o), "--version").Output()
		if err != nil {
			return "", errors.Annotatef(err, "asking %s for its version; `make bench` sets everything up", w.peer.name)
		}
		version, _, _ := strings.Cut(string(output), "\n")
		versions = append(versions, version)
	}
	return fmt.Sprintf("\n%s; %s/%s with %d CPUs; the median and range of %d runs, and of %d for a peer.\n\n",
		strings.Join(slices.Compact(versions), "; "), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), o.runs, o.peerRuns) +
		"| Row | Reeve | Beside | Its time | Ratio |\n| --- | ---: | --- | ---: | ---: |\n", nil
}

// lines returns a result's lines of the table.
func (r result) lines() string {
	line := func(who int, name, ratio string) string {
		return fmt.Sprintf("| %s | %s | %s | %s | %s |\n", r.name(r.work), cell(r.times[ofReeve]), name, cell(r.times[who]), ratio)
	}
	text := line(ofPeer, r.peer.name, fmt.Sprintf("%.1f× as fast", r.ratio(ofPeer, ofReeve)))
	if len(r.times[ofProvider]) == 0 {
		return text
	}
	return text + line(ofProvider, "The provider alone", fmt.Sprintf("%.2f× as long", r.ratio(ofReeve, ofProvider)))
}

func cell(times []time.Duration) string {
	if len(times) == 1 {
		return show(times[0])
	}
	return fmt.Sprintf("%s (%s to %s)", show(median(times)), show(slices.Min(times)), show(slices.Max(times)))
}

func show(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
