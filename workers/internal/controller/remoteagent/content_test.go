package remoteagent

import (
	"context"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
)

// readZeros stands for a database in which every file holds zeros.
func readZeros(_ context.Context, _ string, size int64, n int) ([]byte, error) {
	return make([]byte, bundle.PieceLength(size, n)), nil
}

func (p *peer) fetch(sum string, piece int) {
	p.said <- model.AgentMessage{ContentRequests: []model.ContentRequest{{SHA256: sum, Piece: piece}}}
}

func TestAnAgentGetsOnlyWhatItsOwnOpenTasksName(t *testing.T) {
	run(t, func(r rig) {
		a, b := r.pair()
		withSource := func(id model.ActionID, agent, sum string) schedule.Assignment {
			assignment := assigned(id)[0]
			assignment.Agent, assignment.Task.Source = agent, &model.Source{Files: []model.SourceFile{{SHA256: sum, Size: bundle.PieceSize + chunkSize + 1}}}
			return assignment
		}
		released := bundle.FromFiles(".", map[string]string{"key": "secret"})
		r.dispatcher.SetFiles(released)
		r.dispatcher.Publish(schedule.Output{Opened: []schedule.Assignment{withSource("1", "web", "mine"), withSource("2", "db", "theirs")}}, nil)
		r.want(a, "task 1")
		a.fetch("mine", 1)
		r.want(a, "65536 bytes", "1 bytes")

		for sum, piece := range map[string]int{"theirs": 0, released.Manifest.Files[0].SHA256: 0, "mine": 2} {
			a.fetch(sum, piece)
			r.want(a, "no content")
		}
		b.fetch("mine", 0)
		r.want(b, "no content")
		r.commit("1")
		a.fetch("mine", 0)
		r.want(a, "no content")

		a.slow(time.Second, false)
		a.said <- model.AgentMessage{ContentRequests: make([]model.ContentRequest, model.MaxContentRequests+2)}
		r.wantEnded(a, errors.NotValid)
	})
}
