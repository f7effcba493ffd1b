package remoteagent

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit/limittest"
)

func (r rig) wantRefusal(ended chan error, setting string) {
	r.Helper()
	if synctest.Wait(); len(ended) == 0 {
		r.Errorf("%s refused nothing", setting)
	} else if err := <-ended; err == nil || !strings.Contains(err.Error(), setting) {
		r.Errorf("got %v, want a refusal by %s", err, setting)
	}
}

func TestAFullBacklogPutsResultsOffUntilACommit(t *testing.T) {
	limittest.Set(t, "agent-backlog=2KiB")
	run(t, func(r rig) {
		a, _ := r.pair()
		for _, id := range []model.ActionID{"1", "2", "3"} {
			a.report(id)
		}
		r.wantRefusal(a.ended, "agent-backlog=2KiB")
		r.wantReported("1", "2")
		r.commit("1")
		r.dial("a").report("3")
		r.wantReported("3")
	})
}

func TestProcessesOfOneNameAreLimited(t *testing.T) {
	limittest.Set(t, "agent-processes=2")
	run(t, func(r rig) {
		r.pair()
		r.wantRefusal(r.dial("c").ended, "agent-processes=2")
		r.want(r.dial("a"), "primary") // which only dials again
	})
}

func TestAFloodOfDiscoveriesEndsOnlyItsReply(t *testing.T) {
	limittest.Set(t, "discovery-size=4KiB")
	run(t, func(r rig) {
		a, _ := r.pair()
		replied := r.ask(model.AgentRequest{Discover: &model.DiscoverRequest{}})
		for range 10 {
			a.said <- model.AgentMessage{Replies: []model.AgentReply{{ID: 1, More: true, Found: []model.Discovery{{ID: strings.Repeat("x", 1000)}}}}}
		}
		if reply := <-replied; len(reply.Found) != 2 || !strings.Contains(reply.Error, "discovery-size=4KiB") {
			r.Errorf("%d were kept, with the error %q", len(reply.Found), reply.Error)
		}
		a.report("1")
		r.wantReported("1")
	})
}
