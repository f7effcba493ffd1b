package schedule

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

type failer interface {
	Fatalf(format string, args ...any)
}

// world is all that surrounds a scheduler: a database, agents, a clock and a cloud.
// After every step it rebuilds a second scheduler from the database alone, and
// demands that the two agree on everything.
type world struct {
	t failer
	cloud
	s   *Scheduler
	now time.Time
	ids int

	// The database.
	rows     map[model.ResourceID][]byte
	saved    model.Snapshot // but for Resources
	controls model.Controls
	config   *config.Config
	inputs   eval.Inputs
	releases map[int]eval.PastRelease
	requests int64
	self     model.Hop
	exchange model.Exchange
	listed   model.AgentList
	actions  []model.Action // as they were started
	// checkpoints counts the commits that asked for one.
	checkpoints int

	// The agents.
	presence map[string]model.Presence
	open     map[model.ActionID]Assignment
	watches  map[model.ResourceID]Watch
	sweeps   []Sweep // as they were asked for
	onStart  func(Assignment)
}

func newWorld(t failer, agents ...string) *world {
	settings, _ := model.ParseSettings(nil)
	w := &world{
		t: t, now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC),
		cloud: cloud{things: map[string]map[string]cty.Value{}, facts: map[string]string{}},
		rows:  map[model.ResourceID][]byte{}, controls: model.Controls{Settings: settings},
		presence: map[string]model.Presence{}, open: map[model.ActionID]Assignment{}, releases: map[int]eval.PastRelease{},
		listed: model.AgentList{},
	}
	w.config, _ = config.NewLoader().Load(&bundle.Bundle{})
	for _, name := range agents {
		w.presence[name] = model.Presence{Agent: name, Connected: true, Hello: hello(name)}
	}
	w.restart()
	return w
}

func hello(journal string) model.Hello {
	return model.Hello{Journal: journal, Capabilities: model.AllCapabilities}
}

func (w *world) newID() string {
	w.ids++
	return fmt.Sprintf("id-%d", w.ids)
}

func (w *world) snapshot() model.Snapshot {
	snapshot := w.saved
	for _, id := range slices.Sorted(maps.Keys(w.rows)) {
		var row model.Resource
		if err := json.Unmarshal(w.rows[id], &row); err != nil {
			w.t.Fatalf("reading a row: %v", err)
		}
		snapshot.Resources = append(snapshot.Resources, row)
	}
	return snapshot
}

func (w *world) build(newID func() string) *Scheduler {
	s := New(Config{Snapshot: w.snapshot(), Controls: w.controls, Environment: w.self, Exchange: w.exchange, Agents: w.listed, Now: w.now, NewID: newID})
	w.setRelease(s)
	return s
}

// setRelease gives a scheduler the newest release, and the earlier ones that it asks for.
func (w *world) setRelease(s *Scheduler) {
	s.SetRelease(w.config, w.inputs)
	w.releases[w.inputs.Release.Number] = eval.PastRelease{Config: w.config, Inputs: w.inputs}
	var formers []eval.PastRelease
	for _, number := range s.FormerReleases() {
		formers = append(formers, w.releases[number])
	}
	s.SetFormerReleases(formers)
}

// restart replaces the scheduler with one built from the database.
func (w *world) restart() {
	w.s, w.watches = w.build(w.newID), map[model.ResourceID]Watch{}
	for _, name := range slices.Sorted(maps.Keys(w.presence)) {
		w.s.SetPresence(w.now, w.presence[name])
	}
	if open := w.s.Open(); len(open) != len(w.open) {
		w.t.Fatalf("%d actions are open after a restart, and %d were before", len(open), len(w.open))
	}
	w.step()
}

// upgrade restarts from rows that lack all that version 1 of the format lacks.
func (w *world) upgrade() {
	rows := w.snapshot().Resources
	for i := range rows {
		row := &rows[i]
		row.ReadAt, row.Preview, row.Durable, row.AskedBy, row.Recreate = time.Time{}, nil, false, model.Asker{}, false
		row.Finding, row.Repairs, row.FailedChecks, row.Context, row.ImportSeen = nil, nil, nil, "", ""
	}
	w.commit(&model.Commit{Resources: rows})
	w.restart()
}

func (w *world) step() {
	w.s.Step(w.now)
	out := w.s.Take()
	w.commit(&out.Commit)
	for _, assignment := range out.Opened {
		w.open[assignment.Task.Action] = assignment
		if w.onStart != nil {
			w.onStart(assignment)
		}
	}
	for _, assignment := range out.Closed {
		delete(w.open, assignment.Task.Action)
	}
	for _, watch := range out.Watches {
		if watch.Watch != nil {
			w.watches[watch.Resource] = watch
		} else if w.watches[watch.Resource].Agent == watch.Agent {
			delete(w.watches, watch.Resource)
		}
	}
	w.sweeps = append(w.sweeps, out.Sweeps...)
	w.compareWithRebuilt()
}

func (w *world) commit(c *model.Commit) {
	for _, id := range c.Removed {
		delete(w.rows, id)
	}
	for _, row := range c.Resources {
		var err error
		if w.rows[row.ID], err = json.Marshal(row); err != nil {
			w.t.Fatalf("saving a row: %v", err)
		}
	}
	w.actions = append(w.actions, c.Started...)
	for _, p := range c.Providers {
		w.saved.Providers = append(slices.DeleteFunc(w.saved.Providers, func(old model.StoredProvider) bool { return old.Name == p.Name }), p)
	}
	for _, p := range c.Presence {
		w.saved.Presence = append(slices.DeleteFunc(w.saved.Presence, func(old model.Presence) bool { return old.Agent == p.Agent }), p)
	}
	for _, checked := range c.Checked {
		w.saved.Checked = append(slices.DeleteFunc(w.saved.Checked, func(old model.Checked) bool { return old.Resource == checked.Resource }), checked)
	}
	for id, run := range c.Unanswered {
		w.saved.Unanswered = slices.DeleteFunc(w.saved.Unanswered, func(old model.Run) bool { return old.Task.Action == id })
		if run != nil {
			w.saved.Unanswered = append(w.saved.Unanswered, *run)
		}
	}
	if c.Checkpoint {
		w.checkpoints++
	}
	w.savePublished(c.Published)
	if c.Outputs != nil {
		w.saved.Outputs = c.Outputs
	}
	if c.Progress != nil {
		w.saved.Progress = *c.Progress
	}
}

// compareWithRebuilt checks that the incremental state equals one computed from scratch.
func (w *world) compareWithRebuilt() {
	rebuilt := w.build(func() string { return "unsaved" })
	for name, a := range w.s.agents { // links, and how long an agent has been gone, are not saved
		rebuilt.agent(name).presence, rebuilt.agent(name).expectedUntil = a.presence, a.expectedUntil
	}
	for address, n := range w.s.nodes { // the times of checks are saved late
		if twin := rebuilt.nodes[address]; twin != nil {
			twin.checked, twin.claimedAt = n.checked, n.claimedAt
		}
	}
	for key, q := range w.s.queues { // nor is the pace saved
		rebuilt.queue(key).cut = q.cut
	}
	rebuilt.Step(w.now)
	out := rebuilt.Take()
	for _, row := range out.Commit.Resources {
		var saved model.Resource
		_ = json.Unmarshal(w.rows[row.ID], &saved)
		w.t.Fatalf("a rebuilt scheduler changes %s (-saved +rebuilt):\n%s", row.Address, cmp.Diff(saved, row))
	}
	if p := out.Commit.Progress; slices.ContainsFunc(out.Commit.Removed, func(id model.ResourceID) bool { return id != "unsaved" }) ||
		p != nil && p.Status != model.ReleaseDeploying {
		w.t.Fatalf("a rebuilt scheduler removes %v, and says %+v in place of %+v", out.Commit.Removed, p, w.saved.Progress)
	}
	if out.Commit.Outputs != nil && w.saved.Progress.Status != model.ReleaseDeploying {
		w.t.Fatalf("a rebuilt scheduler has other outputs:\n%s", cmp.Diff(w.saved.Outputs, out.Commit.Outputs))
	}
	if !out.Commit.Published.IsEmpty() {
		w.t.Fatalf("a rebuilt scheduler publishes %+v", out.Commit.Published)
	}
	if len(rebuilt.nodes) != len(w.s.nodes) || len(w.rows) != len(w.s.nodes) || rebuilt.graph.Len() != w.s.graph.Len() {
		w.t.Fatalf("%d nodes and %d hubs, but %d rows, and %d and %d when rebuilt",
			len(w.s.nodes), w.s.graph.Len(), len(w.rows), len(rebuilt.nodes), rebuilt.graph.Len())
	}
	watches := 0
	for address, n := range w.s.nodes {
		twin := rebuilt.nodes[address]
		if !reflect.DeepEqual(n.want, twin.want) {
			w.t.Fatalf("%s evaluates otherwise from scratch:\n%s", address, cmp.Diff(n.want, twin.want))
		}
		if n.Told() != twin.Told() || n.verdict != twin.verdict {
			w.t.Fatalf("%s is judged %b %+v, but from scratch %b %+v", address, n.Told(), n.verdict, twin.Told(), twin.verdict)
		}
		if n.watched {
			if watches++; w.watches[n.row.ID].Watch == nil || w.watches[n.row.ID].Watch().Serial != n.row.Serial {
				w.t.Fatalf("%s is not watched as it stands", address)
			}
		}
	}
	if watches != len(w.watches) {
		w.t.Fatalf("agents watch %d resources, not %d", len(w.watches), watches)
	}
}

// draft loads and checks a configuration as the next release.
func (w *world) draft(files map[string]string, variables map[string]cty.Value) (*config.Config, eval.Inputs) {
	b := bundle.FromFiles(".", files)
	cfg, err := config.NewLoader().Load(b)
	if err != nil {
		w.t.Fatalf("%v\n%s", err, files)
	}
	inputs := eval.Inputs{Builds: builds(), Release: model.Release{
		Number: w.inputs.Release.Number + 1, Manifest: b.Manifest, Created: w.now,
		Variables: map[string]model.Value{}, Approval: model.Approval{All: true},
	}}
	for name, value := range variables {
		inputs.Release.Variables[name], _ = codec.Encode(value)
	}
	if _, err := check.Release(cfg, inputs); err != nil {
		w.t.Fatalf("%v\n%s", err, files)
	}
	return cfg, inputs
}

func (w *world) release(cfg *config.Config, inputs eval.Inputs) {
	w.config, w.inputs = cfg, inputs
	w.setRelease(w.s)
	w.step()
}

// plan also checks that it makes no difference to start from the scheduler's evaluation and rows, and
// from the last values of the data sources.
func (w *world) plan(cfg *config.Config, inputs eval.Inputs, refresh bool) model.Plan {
	fromScratch := w.planFrom(w.snapshot(), nil, cfg, inputs, refresh)
	snapshot := w.snapshot()
	if saved := w.s.SavedRows(); saved != nil {
		snapshot.Resources = slices.SortedFunc(slices.Values(saved), func(a, b model.Resource) int { return a.Address.Compare(b.Address) })
	}
	forked := w.planFrom(snapshot, w.s.Fork(), cfg, inputs, refresh)
	if diff := cmp.Diff(fromScratch, forked, cmpopts.EquateEmpty()); diff != "" {
		w.t.Fatalf("a plan differs (-from scratch +forked):\n%s", diff)
	}
	return forked
}

func (w *world) planFrom(snapshot model.Snapshot, fork *eval.Fork, cfg *config.Config, inputs eval.Inputs, refresh bool) model.Plan {
	snapshot.Presence = slices.Collect(maps.Values(w.presence))
	dryRun := NewDryRun(Config{Snapshot: snapshot, Controls: w.controls, Exchange: w.exchange, Agents: w.listed, Now: w.now, NewID: w.newID, Fork: fork}, cfg, inputs, refresh)
	if fork == nil {
		dryRun.hideLastValues()
	}
	logged := len(w.log)
	for tasks := dryRun.Next(); len(tasks) > 0; tasks = append(tasks[1:], dryRun.Next()...) {
		if err := dryRun.Report(tasks[0].Agent, w.do(*tasks[0].Task, noFault)); err != nil {
			w.t.Fatalf("%v", err)
		}
	}
	if len(w.log) > logged {
		w.t.Fatalf("a plan did %v", w.log[logged:])
	}
	return dryRun.Plan(snapshot.Outputs)
}

func (w *world) request(request model.Request) {
	w.requests++
	request.ID = w.requests
	w.s.Request(request)
	w.step()
}

func (w *world) setPresence(presence model.Presence) {
	w.presence[presence.Agent] = presence
	w.s.SetPresence(w.now, presence)
	w.step()
}

func (w *world) wait(d time.Duration) {
	w.now = w.now.Add(d)
	w.step()
}

// answerable returns the open actions whose agents are connected, oldest first.
func (w *world) answerable() []Assignment {
	var list []Assignment
	for _, action := range w.actions {
		if assignment, ok := w.open[action.ID]; ok && w.presence[assignment.Agent].Connected {
			list = append(list, assignment)
		}
	}
	return list
}

func (w *world) report(assignment Assignment, result model.Result) {
	if err := w.s.Report(w.now, assignment.Agent, result); err != nil {
		w.t.Fatalf("reporting %s: %v", assignment.Task.Address, err)
	}
}

func (w *world) finish(assignment Assignment, fault fault) {
	w.report(assignment, w.do(*assignment.Task, fault))
	w.step()
}

// settle lets every action succeed until there are no more, but for those given as ADDRESS:KIND.
func (w *world) settle(except ...string) {
	for range 2000 {
		open := slices.DeleteFunc(w.answerable(), func(a Assignment) bool { return slices.Contains(except, describe(a)) })
		if len(open) == 0 {
			return
		}
		w.finish(open[0], noFault)
	}
	w.t.Fatalf("the scheduler does not come to rest")
}

// check has the agents look for drift once, in all that they watch.
func (w *world) check() {
	for _, id := range slices.Sorted(maps.Keys(w.watches)) {
		watch := w.watches[id]
		found := handler.Finding(watch.Watch().Task, w.do(watch.Watch().Task, noFault))
		found.Serial = watch.Watch().Serial
		w.s.Drift(w.now, watch.Agent, found)
	}
	w.step()
}
