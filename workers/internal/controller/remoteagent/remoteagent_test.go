package remoteagent

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

// peer is a link with a pretended agent process at its far end.
type peer struct {
	said   chan model.AgentMessage
	closed chan struct{}
	ended  chan error

	mu     sync.Mutex
	cause  error
	delay  time.Duration // before it takes each message
	silent bool
	got    []string
	taken  time.Time     // the last message
	gap    time.Duration // the longest between two
}

func (p *peer) Send(message model.ControllerMessage) error {
	p.mu.Lock()
	delay := p.delay
	p.mu.Unlock()
	select {
	case <-p.closed:
		return p.cause
	case <-time.After(delay):
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.taken, p.gap = time.Now(), max(p.gap, time.Since(p.taken))
	for _, chunk := range message.Chunks {
		if chunk.Error != "" {
			p.got = append(p.got, "no content")
		} else {
			p.got = append(p.got, fmt.Sprint(len(chunk.Data), " bytes"))
		}
	}
	switch role := message.Role; {
	case role == nil:
	case role.Primary:
		p.got = append(p.got, "primary")
	case role.Copy && role.Superseded:
		p.got = append(p.got, "copy")
	case role.Superseded:
		p.got = append(p.got, "superseded")
	default:
		p.got = append(p.got, "undecided")
	}
	if message.Files != nil {
		p.got = append(p.got, "files")
	}
	for _, task := range message.Tasks {
		p.got = append(p.got, "task "+string(task.Action))
	}
	for range message.Requests {
		p.got = append(p.got, "request")
	}
	for _, ack := range message.Acks {
		p.got = append(p.got, "ack "+string(ack.Action))
	}
	if message.Watches != nil {
		for _, watch := range message.Watches.Set {
			p.got = append(p.got, "watch "+string(watch.Task.Resource))
		}
		for _, provider := range message.Watches.Sweeps {
			p.got = append(p.got, "sweep "+string(provider.Name)+provider.Version)
		}
	}
	return nil
}

func (p *peer) Receive() (model.AgentMessage, error) {
	for {
		select {
		case <-p.closed:
			return model.AgentMessage{}, p.cause
		case message := <-p.said:
			return message, nil
		case <-time.After(liveness.Heartbeat):
		}
		p.mu.Lock()
		silent := p.silent
		p.mu.Unlock()
		if !silent {
			return model.AgentMessage{}, nil
		}
	}
}

func (p *peer) Close(cause error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cause == nil {
		p.cause = cause
		close(p.closed)
	}
}

func (p *peer) slow(delay time.Duration, silent bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.delay, p.silent = delay, silent
}

func (p *peer) longestGap() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(p.gap, time.Since(p.taken))
}

func (p *peer) report(id model.ActionID) {
	p.said <- model.AgentMessage{Results: []model.Result{{Action: id}}}
	synctest.Wait()
}

// rig plays the scheduler.
type rig struct {
	*testing.T
	dispatcher *dispatcher.Dispatcher
	heartbeat  *Heartbeat
}

// run fails if a goroutine outlasts the worker, as any bubble does.
func run(t *testing.T, story func(rig)) { runWithLease(t, 0, story) }

func runWithLease(t *testing.T, lease time.Duration, story func(rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := rig{t, dispatcher.New(), &Heartbeat{Lease: lease}}
		defer r.stop(catacomb.Go(r.heartbeat.Run))
		defer r.start("web")()
		story(r)
	})
}

func (r rig) start(agent string) (stop func()) {
	w, err := New(Config{ReadPiece: readZeros, Name: agent, AgentQueue: r.dispatcher.AgentQueue(agent), Heartbeat: r.heartbeat, Logger: zap.NewNop()})
	if err != nil {
		r.Fatal(err)
	}
	return func() { r.stop(w) }
}

func (r rig) stop(w catacomb.Worker) {
	if err := catacomb.Stop(w); err != nil {
		r.Error(err)
	}
}

func (r rig) dial(journal string) *peer { return r.dialAs("web", journal) }

func (r rig) dialAs(agent, journal string) *peer {
	return r.greet(agent, model.Hello{Journal: journal, Capabilities: model.CanDiscover})
}

func (r rig) greet(agent string, hello model.Hello) *peer {
	synctest.Wait()
	p := &peer{said: make(chan model.AgentMessage), closed: make(chan struct{}), ended: make(chan error, 1), taken: time.Now()}
	go attach(r.dispatcher.AgentQueue(agent), hello, p, p.ended)
	synctest.Wait()
	return p
}

func attach(queue *dispatcher.AgentQueue, hello model.Hello, link model.AgentLink, ended chan<- error) {
	incoming := dispatcher.NewIncomingLink(hello, link)
	queue.Links <- incoming
	ended <- incoming.Await()
}

// pair returns the primary, with the journal a, and a standby.
func (r rig) pair() (a, b *peer) {
	r.dispatcher.Reset(nil)
	a, b = r.dial("a"), r.dial("b")
	r.want(a, "primary")
	r.want(b, "superseded")
	return a, b
}

func assigned(id model.ActionID) []schedule.Assignment {
	return []schedule.Assignment{{Agent: "web", Journal: "a", Task: &model.Task{Action: id}}}
}

func (r rig) commit(id model.ActionID) {
	r.dispatcher.Publish(schedule.Output{Closed: assigned(id)}, map[string][]model.Ack{"web": {{Action: id}}})
}

func (r rig) watch(id model.ResourceID) {
	r.dispatcher.Publish(schedule.Output{Watches: []schedule.Watch{
		{Agent: "web", Resource: id, Watch: func() model.Watch { return model.Watch{Task: model.Task{Resource: id}} }},
	}}, nil)
}

// ask returns once the worker has dealt with a request.
func (r rig) ask(request model.AgentRequest) <-chan model.AgentReply {
	replied := make(chan model.AgentReply, 1)
	go func() {
		reply, _ := r.dispatcher.AgentQueue("web").SendRequest(r.Context(), request)
		replied <- reply
	}()
	synctest.Wait()
	return replied
}

// want checks all that a peer was sent since the last call.
func (r rig) want(p *peer, want ...string) {
	r.Helper()
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	if diff := cmp.Diff(want, p.got); diff != "" {
		r.Errorf("messages (-want +got):\n%s", diff)
	}
	p.got = nil
}

func (r rig) wantReported(want ...model.ActionID) {
	r.Helper()
	var got []model.ActionID
	for synctest.Wait(); len(r.dispatcher.Reports()) > 0; {
		for _, result := range (<-r.dispatcher.Reports()).Results {
			got = append(got, result.Action)
		}
	}
	if !slices.Equal(got, want) {
		r.Errorf("the scheduler got %q, want %q", got, want)
	}
}

func (r rig) wantEnded(p *peer, want error) {
	r.Helper()
	synctest.Wait()
	var got error
	if len(p.ended) > 0 {
		got = <-p.ended
	}
	if !errors.Is(got, want) {
		r.Errorf("the link ended with %v, want %v", got, want)
	}
}

func TestASoleProcessIsNeverSuperseded(t *testing.T) {
	run(t, func(r rig) {
		a := r.dial("a")
		r.want(a, "undecided")
		r.dispatcher.Reset(nil)
		r.want(a, "primary")
		r.dispatcher.Reset(nil)
		r.want(a)
		r.want(r.dial("a"), "primary")
	})
}

func TestAnIdlePrimaryThatDialsAgainKeepsItsPlace(t *testing.T) {
	run(t, func(r rig) {
		_, b := r.pair()
		r.watch("w")
		r.want(r.dial("a"), "primary", "watch w")
		r.want(b)
	})
}

func TestASweepFollowsItsWatchesAndIsNotKeptForALaterLink(t *testing.T) {
	run(t, func(r rig) {
		sweep := func(version string) schedule.Sweep {
			return schedule.Sweep{Agent: "web", Provider: model.Provider{Name: "aws", Version: version}}
		}
		r.dispatcher.Reset(nil)
		r.dispatcher.Publish(schedule.Output{Sweeps: []schedule.Sweep{sweep("0")}}, nil)
		a := r.dial("a")
		r.want(a, "primary")

		out := schedule.Output{Sweeps: []schedule.Sweep{sweep("1"), sweep("2")}}
		var want []string
		for i := range 2 * tasksPerMessage {
			id := model.ResourceID(fmt.Sprintf("%03d", i))
			watch := func() model.Watch { return model.Watch{Task: model.Task{Resource: id}} }
			out.Watches, want = append(out.Watches, schedule.Watch{Agent: "web", Resource: id, Watch: watch}), append(want, "watch "+string(id))
		}
		r.dispatcher.Publish(out, nil)
		r.want(a, append(want, "sweep aws2")...)
		r.dispatcher.Publish(schedule.Output{Sweeps: []schedule.Sweep{sweep("3")}}, nil)
		r.want(a, "sweep aws3")
	})
}

func TestAReleasesFilesAreSentThoughItHasNoTask(t *testing.T) {
	run(t, func(r rig) {
		defer r.start(model.DefaultAgent)()
		r.dispatcher.Reset(nil)
		a := r.dialAs(model.DefaultAgent, "a")
		r.want(a, "primary")
		r.dispatcher.SetFiles(&bundle.Bundle{Manifest: model.Manifest{Files: []model.File{{Path: "chart"}}}})
		r.want(a, "files")
	})
}

func TestAResultOutlastsALinkAndAScheduler(t *testing.T) {
	run(t, func(r rig) {
		a, b := r.pair()
		r.dispatcher.Publish(schedule.Output{Opened: assigned("1")}, nil)
		r.want(a, "task 1")
		a.report("1")
		r.wantReported("1")

		// A task that has its answer is not sent again: the process may have forgotten both.
		a = r.dial("a")
		r.want(a, "primary")
		a.report("1")
		r.wantReported()

		r.dispatcher.Reset(assigned("1"))
		r.want(a)
		r.wantReported("1")
		r.commit("1")
		r.want(a, "ack 1")

		r.dispatcher.Reset(nil)
		r.wantReported()
		r.want(a)
		r.want(b)
	})
}

func TestAStandbyWaitsOutTheLeaseOfABusyPrimary(t *testing.T) {
	run(t, func(r rig) {
		a, b := r.pair()
		r.watch("w")
		r.dispatcher.Publish(schedule.Output{Opened: assigned("1")}, nil)
		a.Close(errors.New("killed"))
		time.Sleep(liveness.AgentLease - time.Millisecond)
		r.want(b, "undecided")
		time.Sleep(time.Millisecond)
		r.want(b, "primary", "watch w")

		a = r.dial("a")
		a.report("1")
		r.wantReported("1")
		r.commit("1")
		r.want(a, "superseded", "ack 1")
		r.want(b)
	})
}

func TestTheLastPrimaryKeepsItsPlaceOverARestart(t *testing.T) {
	for returns, want := range map[bool]string{true: "superseded", false: "primary"} {
		run(t, func(r rig) {
			r.dispatcher.RestorePresence([]model.Presence{{Agent: "web", Connected: true, Hello: model.Hello{Journal: "a"}}})
			r.dispatcher.Reset(nil)
			b := r.dial("b")
			r.want(b, "undecided")
			if returns {
				r.want(r.dial("a"), "primary")
			}
			time.Sleep(liveness.AgentLease)
			r.want(b, want)
		})
	}
}

func TestAFrozenPrimaryHoldsUpNobody(t *testing.T) {
	run(t, func(r rig) {
		a, b := r.pair()
		a.slow(time.Hour, true)
		time.Sleep(liveness.Heartbeat + time.Second)
		b.report("late")
		r.wantReported("late")
		r.commit("late")
		r.want(b, "ack late")
		time.Sleep(liveness.AgentLease)
		r.wantEnded(a, errSilent)
		r.want(b, "primary")
	})
}

func TestAPrimaryThatSpeaksButTakesNothingIsDropped(t *testing.T) {
	run(t, func(r rig) {
		a, b := r.pair()
		a.slow(time.Hour, false)
		time.Sleep(liveness.Heartbeat + liveness.AgentLease)
		r.wantEnded(a, errNotReading)
		r.want(b, "primary")
	})
}

func TestABacklogMayTakeLongerThanTheLease(t *testing.T) {
	run(t, func(r rig) {
		a, b := r.pair()
		a.slow(time.Second, false)
		var out schedule.Output
		var want []string
		for i := range 30 * tasksPerMessage {
			out.Opened = append(out.Opened, assigned(model.ActionID(fmt.Sprint(i)))...)
			want = append(want, fmt.Sprint("task ", i))
		}
		r.dispatcher.Publish(out, nil)
		time.Sleep(time.Minute)
		r.wantEnded(a, nil)
		r.want(a, want...)
		r.want(b)
	})
}

func TestARevokeEndsRequestsAndKeepsResults(t *testing.T) {
	run(t, func(r rig) {
		a, b := r.pair()
		replied := r.ask(model.AgentRequest{Describe: &model.DescribeRequest{}})
		a.report("1")
		for _, p := range []*peer{a, b} {
			p.Close(errors.Unauthorizedf("revoked"))
			r.wantEnded(p, errors.Unauthorized)
		}
		if reply := <-replied; reply.Error != "it disconnected" {
			r.Errorf("the reply is %+v", reply)
		}
		if names := r.dispatcher.Connected(); len(names) > 0 {
			r.Errorf("%q is still connected", names)
		}
		r.wantReported("1")
	})
}

func TestAnAgentIsAskedOnlyWhatItCanAnswer(t *testing.T) {
	run(t, func(r rig) {
		discover := model.AgentRequest{Discover: &model.DiscoverRequest{}}
		if reply := <-r.ask(discover); reply.Error != model.NotConnected {
			r.Errorf("the reply is %+v", reply)
		}
		a, b := r.pair()
		if reply := <-r.ask(model.AgentRequest{ListWorkers: &model.ListWorkersRequest{}}); !strings.Contains(reply.Error, "too old") {
			r.Errorf("the reply is %+v", reply)
		}
		r.want(a)

		replied := r.ask(discover)
		r.want(a, "request")
		b.said <- model.AgentMessage{Replies: []model.AgentReply{{ID: 1, Error: "it was not asked"}}}
		a.said <- model.AgentMessage{Replies: []model.AgentReply{{ID: 1, More: true, Found: []model.Discovery{{ID: "1"}}}}}
		a.said <- model.AgentMessage{Replies: []model.AgentReply{{ID: 1, Found: []model.Discovery{{ID: "2"}}, Error: "no dpkg"}}}
		if diff := cmp.Diff(model.AgentReply{Found: []model.Discovery{{ID: "1"}, {ID: "2"}}, Error: "no dpkg"}, <-replied); diff != "" {
			r.Errorf("the reply (-want +got):\n%s", diff)
		}
	})
}

// buggy is a link whose Receive panics.
type buggy struct{ *peer }

func (buggy) Receive() (model.AgentMessage, error) { panic("a bug") }

func TestAPanicInASessionFailsTheWorkerAndEndsTheLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := dispatcher.New().AgentQueue("web")
		p := &peer{closed: make(chan struct{}), ended: make(chan error, 1)}
		go attach(queue, model.Hello{Journal: "a"}, buggy{p}, p.ended)
		w, err := New(Config{Name: "web", AgentQueue: queue, Heartbeat: new(Heartbeat), Logger: zap.NewNop()})
		if err == nil {
			err = w.Wait()
		}
		if _, ok := errors.AsType[*catacomb.PanicError](err); !ok || <-p.ended == nil {
			t.Errorf("the worker ended with %v", err)
		}
	})
}
