package service

import (
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/listing"
)

func TestAgentsOwnWorkersAreListedAndRestarted(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	const at = "env/default/agent/"
	for _, path := range []string{"agents/default", at + "away", at + "default", at + "old", at + "web", at + "web-2", "janitor"} {
		f.tree.workers = append(f.tree.workers, actors.Status{Path: path})
	}
	own := model.AgentReply{Workers: []model.WorkerStatus{{Path: "connection"}, {Path: "drift"}, {Path: "provider/a/b", LastError: "crashed"}}}
	f.tree.replies = map[string]model.AgentReply{"away": {Error: model.NotConnected}, "default": own, "old": {Error: "too old"}, "web": own}

	for size := 1; size <= 4; size++ {
		var listed []string
		for paging := (listing.Paging{Size: size}); ; {
			page := must(f.Operate.ListWorkers(ctx, f.admin, paging))
			for _, worker := range page.Items {
				listed = append(listed, worker.Path+" "+worker.LastError)
			}
			if paging.Cursor = page.Next; page.Next == "" {
				break
			}
		}
		equal(t, "the workers", listed, []string{
			"agents/default ", at + "away ", at + "default ", at + "old ", at + "old/* too old",
			at + "web ", at + "web/connection ", at + "web/drift ", at + "web/provider/a/b crashed", at + "web-2 ", "janitor ",
		})
	}

	ok(t, f.Operate.RestartWorker(ctx, f.admin, at+"web/provider/a/b"))
	ok(t, f.Operate.RestartWorker(ctx, f.admin, at+"web"))
	equal(t, "the restarts", f.tree.restarts, []string{"provider/a/b of web: restarted by admin", at + "web: restarted by admin"})
	fails(t, f.Operate.RestartWorker(ctx, f.admin, at+"away/drift"), errors.NotFound, "agent away: it is not connected")
}
