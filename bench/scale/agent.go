package main

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/internal/system/liveness"
)

// An agent's pauses between its attempts to connect, as a real one's.
const (
	firstPause = 100 * time.Millisecond
	maxPause   = 3 * time.Second
)

// agent has a real agent's dialer, credential, TLS connection, heartbeats and lease. Its
// journal and its disk are in memory, and it knows only how to deploy a host_file. Its checks
// are reported when a real agent's would be, and find nothing.
type agent struct {
	fleet       *fleet
	environment string
	dialer      *facade.Dialer
	hello       model.Hello
	journal     map[model.ActionID]model.Result // not yet acknowledged
	fetched     string                          // the hash of the source that has just come
	joined      chan struct{}                   // closed when it first has a link
}

func newAgent(f *fleet, environment string, dialer *facade.Dialer) *agent {
	return &agent{
		fleet: f, environment: environment, dialer: dialer,
		hello:   model.Hello{Journal: uuid.NewString(), Hostname: dialer.Name(), Capabilities: model.AllCapabilities},
		journal: map[model.ActionID]model.Result{}, joined: make(chan struct{}),
	}
}

func (a *agent) run() {
	join := sync.OnceFunc(func() { close(a.joined) })
	for pause := firstPause; ; pause = min(2*pause, maxPause) {
		if link, err := a.dial(); errors.Is(err, errors.Unauthorized) {
			a.fleet.fail(err)
		} else if err == nil {
			began := time.Now()
			a.fleet.links.Add(1)
			join()
			if a.serve(link); time.Since(began) >= liveness.Heartbeat {
				pause = firstPause
			}
		}
		select {
		case <-a.fleet.ctx.Done():
			return
		case <-time.After(pause - rand.N(pause/2)):
		}
	}
}

func (a *agent) dial() (model.ControllerLink, error) {
	a.fleet.awaitProcessor()
	ctx, cancel := context.WithTimeout(a.fleet.ctx, liveness.AgentLease)
	defer cancel()
	return a.dialer.Dial(ctx, a.hello)
}

// serve returns when the link has ended.
func (a *agent) serve(link model.ControllerLink) {
	defer link.Close()
	defer context.AfterFunc(a.fleet.ctx, link.Close)()
	silence := time.AfterFunc(liveness.AgentLease, link.Close)
	defer silence.Stop()
	out := newSender(link)
	defer out.stop()
	var source transfer
	primary, watches := int64(0), map[model.ResourceID]*watch{}
	defer func() {
		a.fleet.primaries.Add(-primary)
		a.fleet.watches.Add(-int64(len(watches)))
	}()

	for results := slices.Collect(maps.Values(a.journal)); ; {
		if checks := dueChecks(watches, time.Now()); len(results)+len(checks) > 0 {
			out.send(model.AgentMessage{Results: results, Drifts: checks})
		}
		message, err := link.Receive()
		if err != nil {
			return
		}
		silence.Reset(liveness.AgentLease)
		if message.IsHeartbeat() {
			out.send(model.AgentMessage{})
		}
		if message.Rewound {
			a.fleet.fail(errors.New("the database has lost a commit"))
		}
		if message.Mark.Revision > a.hello.Mark.Revision {
			a.hello.Mark = message.Mark
		}
		if message.Role != nil && message.Role.Primary && primary == 0 {
			primary = 1
			a.fleet.primaries.Add(1)
		}
		a.fetched = source.follow(&message, a.journal, out)
		results = a.work(message)
		a.plan(message.DryRuns, out)
		a.fleet.watches.Add(int64(follow(watches, message)))
	}
}

// work does a message's new tasks, and drops what it acknowledges.
func (a *agent) work(message model.ControllerMessage) (results []model.Result) {
	for _, task := range message.Tasks {
		if _, done := a.journal[task.Action]; done {
			continue
		}
		result, err := a.deploy(task)
		if err != nil {
			a.fleet.fail(err)
		}
		a.journal[task.Action], results = result, append(results, result)
	}
	for _, ack := range message.Acks {
		delete(a.journal, ack.Action)
	}
	if len(message.Acks) > 0 {
		a.fleet.acknowledged(message.Acks)
	}
	return results
}

// plan answers the tasks of dry runs, which must all be creates.
func (a *agent) plan(runs []model.DryRun, out *sender) {
	for _, run := range runs {
		for _, task := range run.Tasks {
			planned := model.Result{Action: task.Action, Outcome: model.Succeeded, Change: model.Unchanged, Planned: task.Config, Ended: time.Now()}
			planned.Diff = []model.AttributeDiff{{Path: "path", Before: "null", After: "(any)"}}
			out.send(model.AgentMessage{DryRunResults: []model.Result{planned}})
		}
	}
}

// watch is a resource that the agent checks.
type watch struct {
	serial   int64
	interval time.Duration
	due      time.Time // zero until its first check
}

// dueChecks checks a file as soon as its watch arrives, and then at some moment of each interval.
// It is called for each message, and so at least once a heartbeat.
func dueChecks(watches map[model.ResourceID]*watch, now time.Time) (checks []model.Drift) {
	for id, w := range watches {
		switch {
		case w.interval <= 0 || w.due.After(now):
			continue
		case w.due.IsZero():
			w.due = now.Add(rand.N(w.interval))
		default:
			w.due = now.Add(w.interval)
		}
		checks = append(checks, model.Drift{Resource: id, Serial: w.serial})
	}
	return checks
}

// follow brings a set of watched resources up to date, and returns by how much it grew.
func follow(watches map[model.ResourceID]*watch, message model.ControllerMessage) int {
	before := len(watches)
	for _, task := range message.Tasks {
		delete(watches, task.Resource)
	}
	if change := message.Watches; change != nil {
		if change.Reset {
			clear(watches)
		}
		for _, id := range change.Removed {
			delete(watches, id)
		}
		for _, given := range change.Set {
			watches[given.Task.Resource] = &watch{serial: given.Serial, interval: given.Interval}
		}
	}
	return len(watches) - before
}

// deploy answers with the state, the diff and the log lines that a real agent would send.
func (a *agent) deploy(task model.Task) (model.Result, error) {
	if task.Type != "host_file" || task.Kind != model.KindDeploy {
		return model.Result{}, errors.Errorf("%s was sent a task of the kind %s for %s", a.dialer.Name(), task.Kind, task.Address)
	}
	config, err := codec.Decode(task.Config)
	if err != nil {
		return model.Result{}, err
	}
	attributes := config.AsValueMap()
	path, content, checksum := attributes["path"].AsString(), a.fetched, a.fetched // the disk keeps only the hash of a source, or of a long text
	if task.Source == nil {
		content = attributes["content"].AsString()
		checksum = sum(content)
	}
	if len(content) >= packed.MinText {
		content = checksum
	}
	a.fleet.write(file{a.environment, a.dialer.Name(), path}, content)
	attributes["sha256"] = cty.StringVal(checksum)
	encoder, _ := codec.EncoderOf(task.Config) // Decode has decoded its type
	state, err := encoder.Encode(cty.ObjectVal(attributes))
	now, change := time.Now(), model.Created
	if task.Prior != nil {
		change = model.Updated
	}
	return model.Result{
		Action: task.Action, Outcome: model.Succeeded, Change: change, State: &model.State{Value: state}, Ended: now,
		Diff: []model.AttributeDiff{
			{Path: "content", Before: "null", After: strconv.Quote(content)},
			{Path: "path", Before: "null", After: strconv.Quote(path)},
			{Path: "sha256", Before: "null", After: strconv.Quote(checksum)},
		},
		Logs: []model.LogLine{{Time: now, Level: model.LevelInfo, Message: "wrote " + path}, {Time: now, Level: model.LevelInfo, Message: string(change)}},
	}, err
}

// sender sends messages, and a heartbeat after each silence. A failure shows in Receive.
type sender struct {
	mu        sync.Mutex
	link      model.ControllerLink // nil once stopped
	heartbeat *time.Timer
}

func newSender(link model.ControllerLink) *sender {
	s := &sender{link: link}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heartbeat = time.AfterFunc(liveness.AgentSilence, func() { s.send(model.AgentMessage{}) })
	return s
}

func (s *sender) send(message model.AgentMessage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.link != nil && s.link.Send(message) == nil {
		s.heartbeat.Reset(liveness.AgentSilence)
	}
}

func (s *sender) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.link = nil
	s.heartbeat.Stop()
}
