package service

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/accounts"
	"github.com/reeve/reeve/state/agentdb"
)

func (f *fixture) scrape(caller access.Caller, to io.Writer) {
	for _, family := range must(must(f.Operate.GetMetrics(f.t.Context(), caller)).Gather()) {
		must(expfmt.MetricFamilyToText(to, family))
	}
}

func TestMetricsShowOnlyWhatTheCallerMaySee(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	must(f.Deploy.CreateEnvironment(ctx, f.admin, "hidden"))
	f.tree.workers = []actors.Status{{Path: "janitor"}, {Path: "env/hidden/scheduler"}, {Path: "env/default/scheduler", Restarts: 2}}
	for _, name := range []string{"web-1", "web-2", "web-3"} {
		must(f.Accounts.Join(ctx, f.signIn(f.joinToken(name)), ""))
	}
	ok(t, agentdb.RevokeAgent(ctx, f.db, f.env, "web-3"))
	ok(t, agentdb.PauseAgent(ctx, f.db, f.env, "web-2", true, "ann"))
	r := resource("terraform_data.a", "web-1", model.Deployed)
	f.commit(model.Commit{
		Resources: []model.Resource{r}, Started: []model.Action{action(r)}, Ended: []model.Action{action(r)},
		Published: model.Published{Relations: []model.Relation{{Name: "db", Offer: "platform.db"}}},
		Presence:  []model.Presence{{Agent: "web-1", Connected: true}}, Progress: progress(0, model.ReleaseDeployed, r),
	})

	local := f.signIn(f.user("local", accounts.GrantChange{Role: "viewer", Environment: "default"}))
	var own, all strings.Builder
	f.scrape(local, &own)
	f.scrape(f.admin, &all)
	for _, sample := range []string{
		`reeve_resources{environment="default",status="deployed"} 1`,
		`reeve_actions_total{environment="default",status="deployed"} 1`,
		`reeve_agents{environment="default",state="connected"} 1`,
		`reeve_agents{environment="default",state="disconnected"} 1`,
		`reeve_relations{environment="default",status="joining"} 1`,
		`reeve_agents_paused{environment="default"} 1`,
		`reeve_worker_restarts_total{environment="default",worker="scheduler"} 2`,
	} {
		equal(t, sample, strings.Contains(own.String(), sample+"\n"), true)
	}
	for line := range strings.Lines(own.String()) {
		if !strings.HasPrefix(line, "#") && !strings.Contains(line, `{environment="default"`) {
			t.Errorf("a viewer of one environment gets %s", line)
		}
	}
	for text, want := range map[string]bool{"hidden": true, "janitor": true, "reeve_commit_duration_seconds_count 1\n": true, "web-1": false, "terraform_data": false} {
		equal(t, "an admin gets "+text, strings.Contains(all.String(), text), want)
	}
}

func BenchmarkScrape(b *testing.B) {
	f, made := newFixture(b), 1
	for _, environments := range []int{10, 100, 1000} {
		for ; made < environments; made++ {
			name := fmt.Sprint("env-", made)
			must(f.Deploy.CreateEnvironment(b.Context(), f.admin, name))
			for _, worker := range []string{"", "/log", "/scheduler", "/agent/default"} {
				f.tree.workers = append(f.tree.workers, actors.Status{Path: "env/" + name + worker})
			}
		}
		b.Run(fmt.Sprint(environments), func(b *testing.B) {
			for b.Loop() {
				f.scrape(f.admin, io.Discard)
			}
		})
	}
}
