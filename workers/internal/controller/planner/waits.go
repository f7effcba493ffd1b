package planner

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/reeve/reeve/internal/model"
)

const (
	// waitsPeriod is how often a plan says what it waits for.
	waitsPeriod = time.Second
	namedWaits  = 3
)

// sentTask is one that an agent has yet to answer.
type sentTask struct {
	address model.Address
	agent   string
	sent    time.Time
}

// logWaits names the tasks that have waited longest, in the plan's live log.
func (r *run) logWaits() {
	if r.Log == "" {
		return
	}
	tasks := slices.SortedFunc(maps.Values(r.unanswered), func(a, b sentTask) int {
		return cmp.Or(a.sent.Compare(b.sent), a.address.Compare(b.address))
	})
	var names []string
	for _, task := range tasks[:min(len(tasks), namedWaits)] {
		names = append(names, fmt.Sprintf("%s on agent %s (%s)", task.address, task.agent, time.Since(task.sent).Round(time.Second)))
	}
	if more := len(tasks) - namedWaits; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	r.Worker.Dispatcher.SetLog(r.Log, model.LogLine{Time: time.Now(), Level: model.LevelInfo, Message: strings.Join(names, ", ")})
}
