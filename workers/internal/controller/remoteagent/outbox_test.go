package remoteagent

import (
	"strings"
	"testing"
	"time"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/internal/system/liveness"
)

// watchText has an agent check a resource that holds a string of some size.
func (r rig) watchText(agent string, size int) {
	encoded, err := msgpack.Marshal(strings.Repeat("x", size))
	if err != nil {
		r.Fatal(err)
	}
	task := model.Task{Resource: "text", Config: model.Value{Data: packed.New(encoded)}}
	r.dispatcher.Publish(schedule.Output{Watches: []schedule.Watch{
		{Agent: agent, Resource: task.Resource, Watch: func() model.Watch { return model.Watch{Task: task} }},
	}}, nil)
}

// behindASlowPeer returns a peer that has begun to take a string of some size, which takes it a delay, and one that is idle.
func (r rig) behindASlowPeer(size int, delay time.Duration) (slow, idle *peer) {
	r.dispatcher.Reset(nil)
	slow, idle = r.dial("a"), r.dialAs("db", "b")
	r.want(slow, "primary")
	r.want(idle, "primary")
	slow.slow(delay, false)
	r.watchText("web", size)
	r.want(slow)
	return slow, idle
}

func TestLongStringsTakeTurnsAndTheirPeersStillGetHeartbeats(t *testing.T) {
	const delay = liveness.AgentLease - time.Second
	run(t, func(r rig) {
		defer r.start("db")()
		slow, idle := r.behindASlowPeer(textsAtOnce+1, delay)
		r.watchText("db", packed.MinText)
		time.Sleep(delay - time.Millisecond)
		r.want(idle)
		if gap := idle.longestGap(); gap > liveness.Heartbeat {
			r.Errorf("the peer that waits was sent nothing for %v", gap)
		}
		time.Sleep(time.Millisecond)
		r.want(slow, "watch text")
		r.want(idle, "watch text")
	})
}

func TestStringsThatFitDoNotWaitForASlowPeer(t *testing.T) {
	for name, sizes := range map[string]struct{ onItsWay, next int }{
		"a short one": {textsAtOnce, 100},
		"a long one":  {textsAtOnce / 2, textsAtOnce / 4},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r rig) {
				defer r.start("db")()
				_, idle := r.behindASlowPeer(sizes.onItsWay, time.Second)
				r.watchText("db", sizes.next)
				r.want(idle, "watch text")
			})
		})
	}
}

func TestAStuckPeerLosesItsTurnWithItsLink(t *testing.T) {
	run(t, func(r rig) {
		defer r.start("db")()
		stuck, idle := r.behindASlowPeer(textsAtOnce, time.Hour)
		r.watchText("db", textsAtOnce)
		time.Sleep(liveness.AgentLease)
		r.wantEnded(stuck, errNotReading)
		r.wantEnded(idle, nil)
		r.want(idle, "watch text")
	})
}
