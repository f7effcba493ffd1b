package remoteagent

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/reeve/reeve/internal/limit/limittest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/workers/internal/controller/board"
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

func TestAFloodOfDiscoveriesEndsOnlyItsSurvey(t *testing.T) {
	limittest.Set(t, "discovery-size=4KiB")
	run(t, func(r rig) {
		a, _ := r.pair()
		survey := &board.Survey{Ended: make(chan error, 1)}
		r.board.Desk("web").Surveys <- survey
		for range 10 {
			a.said <- model.AgentMessage{Surveyed: []model.SurveyBatch{{ID: 1, Found: []model.Discovery{{ID: strings.Repeat("x", 1000)}}}}}
		}
		if r.wantRefusal(survey.Ended, "discovery-size=4KiB"); len(survey.Found) != 2 {
			r.Errorf("%d were kept", len(survey.Found))
		}
		a.report("1")
		r.wantReported("1")
	})
}
