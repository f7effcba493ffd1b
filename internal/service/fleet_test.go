package service

import (
	"fmt"
	"testing"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/operate"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
)

func TestRevokingVoidsOnlyWhatIsForThatName(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	glob, exact := f.signIn(f.joinToken("web-*")), f.joinToken("web-1")
	held := f.signIn(exact)
	one, two := must(f.Accounts.Join(ctx, glob, "web-1")), must(f.Accounts.Join(ctx, glob, "web-2"))

	ok(t, f.Operate.RevokeAgent(ctx, f.admin, "", "web-1"))
	fails(t, errOf(f.Gate.Authenticate(ctx, one.String())), errors.Unauthorized, "revoked")
	fails(t, errOf(f.Gate.Authenticate(ctx, exact.String())), errors.Unauthorized, "revoked")
	fails(t, errOf(f.Accounts.Join(ctx, held, "")), errors.Unauthorized, "revoked") // a call that was admitted before
	fails(t, errOf(f.Accounts.Join(ctx, glob, "web-1")), errors.AlreadyExists, "in use")
	ok(t, errOf(f.Gate.Authenticate(ctx, two.String())))
	agents := must(f.Operate.ListAgents(ctx, f.admin, "", listing.Paging{})).Items
	equal(t, "who is revoked", each(agents, func(a agentdb.Agent) bool { return a.Revoked }), []bool{true, false})

	ok(t, errOf(f.Operate.RemoveAgent(ctx, f.admin, "", "web-1", false)))
	ok(t, errOf(f.Accounts.Join(ctx, glob, "web-1")))

	ok(t, f.Operate.RevokeAgent(ctx, f.admin, "", "web-*"))
	fails(t, errOf(f.Accounts.Join(ctx, glob, "web-3")), errors.Unauthorized, "revoked")
	ok(t, errOf(f.Gate.Authenticate(ctx, two.String())))

	fails(t, f.Operate.RevokeAgent(ctx, f.admin, "", "db"), errors.NotFound, `no agent "db"`)
	fails(t, errOf(f.Operate.RemoveAgent(ctx, f.admin, "", "db", true)), errors.NotFound, `no agent "db"`)
	fails(t, errOf(f.Operate.RemoveAgent(ctx, f.admin, "", "", true)), errors.NotValid, "cannot name an agent")
}

func TestRemovalIsRefusedForAnyObjectOnTheAgent(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	credential := must(f.Accounts.Join(ctx, f.signIn(f.joinToken("old")), ""))
	there := model.Placement{Agent: "old"}
	rows := []model.Resource{
		resource("a.deposed", "new", model.Pending), resource("a.doubted", "new", model.Uncertain),
		resource("a.moving", "new", model.Pending), resource("a.running", "old", model.Deploying),
		resource("a.waiting", "old", model.Pending), resource("data.a.read", "old", model.Deployed),
	}
	rows[0].Deposed, rows[1].UnknownCreate = []model.Object{{Placement: there}}, &model.UnknownCreate{Placement: there}
	rows[2].Current, rows[3].Running, rows[5].Current = &model.Object{Placement: there}, &model.Run{Placement: there}, &model.Object{Placement: there}
	f.commit(model.Commit{Resources: rows})

	fails(t, errOf(f.Operate.RemoveAgent(ctx, f.admin, "", "old", false)), state.ErrInUse, "(4): a.deposed, a.doubted, a.moving, a.running;")
	ok(t, errOf(f.Gate.Authenticate(ctx, credential.String())))
}

func TestDiscoveriesFollowTheLastCompleteAnswer(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	found := func(names ...string) []model.Discovery {
		return each(names, func(name string) model.Discovery {
			return model.Discovery{
				ID: "user " + name, Type: "host_user", ImportID: name,
				Arguments: value(cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal(name)})),
			}
		})
	}
	listed := func(filter operate.DiscoveryFilter) []string {
		return each(allPages(func(p listing.Paging) (listing.Page[operate.Discovery], error) {
			return f.Operate.ListDiscoveries(ctx, f.admin, "", filter, p)
		}),
			func(d operate.Discovery) string { return fmt.Sprint(d.Agent, " ", d.ImportID, " ", d.ManagedBy) })
	}
	for _, name := range []string{"a", "b"} {
		must(f.Accounts.Join(ctx, f.signIn(f.joinToken(name)), ""))
	}
	owner := resource("host_user.y", "b", model.Deployed)
	owner.Type, owner.Current = "host_user", &model.Object{Placement: model.Placement{Agent: "b", Owns: "user y"}}
	f.commit(model.Commit{Resources: []model.Resource{owner}})

	f.tree.found = map[string][]model.Discovery{"a": found("z", "y", "x", "x"), "b": found("y")}
	must(f.Operate.Discover(ctx, f.admin, "", ""))
	equal(t, "all", listed(operate.DiscoveryFilter{}), []string{"a x ", "a y ", "a z ", "b y host_user.y"})
	equal(t, "one id", listed(operate.DiscoveryFilter{ID: "* y"}), []string{"a y ", "b y host_user.y"})
	equal(t, "another type", listed(operate.DiscoveryFilter{Type: "host_group"}), nil)

	f.tree.found, f.tree.failure = map[string][]model.Discovery{"a": found("w")}, errors.New("it disconnected")
	equal(t, "the surveys", must(f.Operate.Discover(ctx, f.admin, "", "a")), []operate.Survey{{Agent: "a", Found: 1, Error: "it disconnected"}})
	equal(t, "after part of an answer", listed(operate.DiscoveryFilter{Agent: "a"}), []string{"a w ", "a x ", "a y ", "a z "})

	f.tree.failure = nil
	must(f.Operate.Discover(ctx, f.admin, "", "a"))
	equal(t, "after a whole answer", listed(operate.DiscoveryFilter{}), []string{"a w ", "b y host_user.y"})

	must(f.Operate.RemoveAgent(ctx, f.admin, "", "a", false))
	equal(t, "after a removal", listed(operate.DiscoveryFilter{}), []string{"b y host_user.y"})

	fails(t, errOf(f.Operate.Discover(ctx, f.admin, "", "c*")), errors.NotFound, `matches "c*"`)
	fails(t, errOf(f.Operate.ListDiscoveries(ctx, f.admin, "", operate.DiscoveryFilter{Type: "user"}, listing.Paging{})), errors.NotValid, "host_user")
}
