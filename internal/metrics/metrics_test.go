package metrics_test

import (
	"errors"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/metrics"
	"github.com/reeve/reeve/internal/model"
)

func expect(t *testing.T, gatherer prometheus.Gatherer, want map[string]float64) {
	t.Helper()
	got := samples(t, gatherer)
	for series, value := range want {
		if have, ok := got[series]; !ok || have != value {
			t.Errorf("%s is %v (present: %t), want %v", series, have, ok, value)
		}
	}
}

// samples returns values by series, written as "name value value" in the order of the
// labels' names. A histogram gives its count.
func samples(t *testing.T, gatherer prometheus.Gatherer) map[string]float64 {
	t.Helper()
	families, err := gatherer.Gather()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			series := family.GetName()
			for _, label := range metric.GetLabel() {
				series += " " + label.GetValue()
			}
			all[series] = metric.GetGauge().GetValue() + metric.GetCounter().GetValue() + float64(metric.GetHistogram().GetSampleCount())
		}
	}
	return all
}

var prod = metrics.Environment{
	ID: 1, Name: "prod", LastRelease: 4, LastRequest: 9, Agents: metrics.Agents{Connected: 2, Disconnected: 1},
	Relations: map[model.RelationStatus]int{model.Unreachable: 1},
	Progress:  model.Progress{Release: 3, Request: 7, Status: model.ReleaseFailed, Counts: map[model.Status]int{model.Failed: 1, model.Pending: 5}},
}

// everything has every metric.
func everything() prometheus.Gatherer {
	m := metrics.NewMeter()
	commit := &model.Commit{Ended: []model.Action{
		{Kind: model.KindDeploy, Status: model.Failed},
		{Kind: model.KindRepair, Status: model.Deployed, Ending: model.Ending{Change: model.Updated}},
		{Kind: model.KindRepair, Status: model.Deployed, Ending: model.Ending{Change: model.Unchanged}},
	}}
	m.Commit(prod.ID, commit, time.Second, errors.New("lost"))
	m.Commit(prod.ID, commit, time.Millisecond, nil)
	return m.Gatherer(metrics.View{
		Whole: true, Environments: []metrics.Environment{prod}, Workers: []actors.Status{{Path: "janitor", State: actors.BackingOff, Restarts: 2}},
	})
}

func TestValues(t *testing.T) {
	expect(t, everything(), map[string]float64{
		"reeve_resources prod failed": 1, "reeve_resources prod held": 0,
		"reeve_release prod": 3, "reeve_release_status prod failed": 1, "reeve_release_status prod deployed": 0,
		"reeve_queue_depth prod resources": 5, "reeve_queue_depth prod releases": 1, "reeve_queue_depth prod requests": 2,
		"reeve_relations prod unreachable": 1, "reeve_relations prod joined": 0,
		"reeve_agents prod connected": 2, "reeve_agents prod disconnected": 1,
		"reeve_actions_total prod failed": 1, "reeve_actions_total prod deployed": 2, "reeve_drift_repairs_total prod": 1,
		"reeve_action_duration_seconds repair": 2, "reeve_commit_duration_seconds": 2, "reeve_commit_failures_total": 1,
		"reeve_worker_restarts_total  janitor": 2, "reeve_workers backoff": 1,
	})
	if problems, err := testutil.GatherAndLint(everything()); err != nil || len(problems) > 0 {
		t.Errorf("the names break Prometheus's conventions: %v %v", problems, err)
	}
}

func TestRestartsNeverFall(t *testing.T) {
	m := metrics.NewMeter()
	for _, step := range []struct {
		restarts map[string]int
		want     float64
	}{
		{map[string]int{"a": 5, "b": 3}, 8},
		{map[string]int{"a": 5, "b": 3}, 8},
		{map[string]int{"a": 6}, 9},          // b is removed
		{map[string]int{"a": 1, "b": 0}, 10}, // their parent has restarted
	} {
		view := metrics.View{Environments: []metrics.Environment{prod}}
		for name, n := range step.restarts {
			view.Workers = append(view.Workers, actors.Status{Path: "env/prod/agent/" + name, Restarts: n})
		}
		expect(t, m.Gatherer(view), map[string]float64{"reeve_worker_restarts_total prod agent": step.want})
	}
}

func read(t *testing.T, page string) string {
	t.Helper()
	data, err := os.ReadFile("../../docs/" + page)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// labelled returns, for each of Reeve's metrics, its labels as "name" and as "name=value".
func labelled(t *testing.T) map[string]map[string]bool {
	families, err := everything().Gather()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]map[string]bool{}
	for _, family := range families {
		if !strings.HasPrefix(family.GetName(), "reeve_") {
			continue
		}
		labels := map[string]bool{"instance": true}
		for _, metric := range family.GetMetric() {
			labels["le"] = metric.GetHistogram() != nil
			for _, label := range metric.GetLabel() {
				labels[label.GetName()], labels[label.GetName()+"="+label.GetValue()] = true, true
			}
		}
		all[family.GetName()] = labels
	}
	return all
}

func TestTheManualListsEveryMetric(t *testing.T) {
	var listed []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(reeve_\\w+)`").FindAllStringSubmatch(read(t, "guides/monitoring.md"), -1) {
		listed = append(listed, row[1])
	}
	slices.Sort(listed)
	if want := slices.Sorted(maps.Keys(labelled(t))); !slices.Equal(listed, want) {
		t.Errorf("it lists\n%v, want\n%v", listed, want)
	}
}

func TestTheAlertRulesNameOnlyWhatExists(t *testing.T) {
	known, rules := labelled(t), read(t, "alerts.yml")
	selector := regexp.MustCompile(`(reeve_\w+)(?:\{(.*?)\})?`)
	matcher, grouping := regexp.MustCompile(`(\w+)[=!~]+"(.*?)"`), regexp.MustCompile(`by \((.*?)\)`)
	checked := 0
	for line := range strings.Lines(rules) {
		for _, found := range selector.FindAllStringSubmatch(line, -1) {
			checked++
			name, bucket := strings.CutSuffix(found[1], "_bucket")
			labels, ok := known[name]
			if !ok || bucket != labels["le"] {
				t.Errorf("there is no %s", found[1])
			}
			var used []string
			for _, match := range matcher.FindAllStringSubmatch(found[2], -1) {
				for value := range strings.SplitSeq(match[2], "|") {
					used = append(used, match[1]+"="+value)
				}
			}
			if by := grouping.FindStringSubmatch(line); by != nil {
				used = append(used, strings.Split(by[1], ", ")...)
			}
			for _, label := range used {
				if !labels[label] {
					t.Errorf("%s has no label %s", name, label)
				}
			}
		}
	}
	if want := strings.Count(rules, "- alert:") - 1; checked < want || want < 1 { // one is on Prometheus's own "up"
		t.Errorf("only %d metrics were found", checked)
	}
}

func TestARepairOfADurableObjectIsCountedAndDated(t *testing.T) {
	expect(t, everything(), map[string]float64{"reeve_durable_repairs_total prod": 0, "reeve_last_durable_repair_timestamp_seconds prod": 0})
	m, before := metrics.NewMeter(), time.Now().Unix()
	m.Commit(prod.ID, &model.Commit{Ended: []model.Action{
		{Kind: model.KindRepair, Durable: true, Ending: model.Ending{Change: model.Updated}},
		{Kind: model.KindRepair, Durable: true, Ending: model.Ending{Change: model.Unchanged}},
		{Kind: model.KindDeploy, Durable: true, Ending: model.Ending{Change: model.Updated}},
	}}, time.Second, nil)
	gatherer := m.Gatherer(metrics.View{Environments: []metrics.Environment{prod}})
	expect(t, gatherer, map[string]float64{"reeve_durable_repairs_total prod": 1, "reeve_drift_repairs_total prod": 1})
	if last := samples(t, gatherer)["reeve_last_durable_repair_timestamp_seconds prod"]; last < float64(before) {
		t.Errorf("the last repair was at %v, before the test began", last)
	}
}
