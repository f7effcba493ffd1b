package remoteagent

import (
	"testing"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/liveness"
)

// dialSession dials with the journal a.
func (r rig) dialSession(last, session string) *peer {
	return r.greet("web", model.Hello{Journal: "a", LastSession: last, Session: session, Hostname: session, Capabilities: model.AllCapabilities})
}

func TestASuccessorWaitsOnlyUntilItsDeadPredecessorsLinkEnds(t *testing.T) {
	run(t, func(r rig) {
		r.dispatcher.Reset(nil)
		r.dialSession("", "dead").slow(0, true)
		for range 2 {
			r.wantEnded(r.dialSession("", "new"), errJournalInUse)
		}
		time.Sleep(liveness.AgentLease)
		r.want(r.dialSession("", "new"), "primary")
	})
}

func TestOfTwoCopiesOfARunningProcessOnlyOneGoesOn(t *testing.T) {
	run(t, func(r rig) {
		r.dispatcher.Reset(nil)
		r.dialSession("", "both")
		a := r.dialSession("both", "a")
		r.wantEnded(r.dialSession("both", "b"), errJournalInUse)
		r.want(a, "primary", "request")
		a.said <- model.AgentMessage{Replies: []model.AgentReply{{ID: 1}}}
		b := r.dialSession("both", "b")
		r.want(b, "copy")
		if host := r.dispatcher.AgentQueue("web").Presence().CopyHost; host != "b" {
			r.Errorf("the copy is said to be on %q", host)
		}

		b.said <- model.AgentMessage{Results: []model.Result{
			{Action: "begun", Outcome: model.Interrupted}, {Action: "done", Outcome: model.Succeeded, Change: model.Created},
		}}
		r.wantReported("done")
		r.want(b, "ack begun")

		a.slow(0, true)
		time.Sleep(3 * liveness.AgentLease)
		r.wantEnded(a, errSilent)
		r.want(b)
	})
}

func TestAClaimantsResultIsNotAcknowledgedAlongWithAnothers(t *testing.T) {
	run(t, func(r rig) {
		a, b := r.pair()
		a.report("1")
		b.said <- model.AgentMessage{Results: []model.Result{{Action: "1", Claim: "b"}}}
		r.wantEnded(b, errConflict)
	})
}
