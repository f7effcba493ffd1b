package state_test

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestANewSecretLeavesTheReadableRows(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	r, other := newResource("host_exec.a"), newResource("host_exec.b")
	echoed := func(r model.Resource, secret string) model.Action {
		a := ended(started(r), "fingerprint")
		a.Message, a.Logs[0].Message = "refused "+secret, "using "+secret
		a.Diff = append(a.Diff, model.AttributeDiff{Path: "environment.KEY", Before: "null", After: `"cut … short"`})
		return a
	}
	earlier, untouched, last := echoed(r, "hunter2"), echoed(other, "public"), echoed(r, "hunter2")
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{r, other}, Ended: []model.Action{earlier, untouched}}))

	arguments := must(codec.Encode(cty.ObjectVal(map[string]cty.Value{
		"environment": cty.MapVal(map[string]cty.Value{"KEY": cty.StringVal("hunter2").Mark(model.Sensitive)}),
	})))
	ok(t, f.Commit(ctx, &model.Commit{
		Resources: []model.Resource{r}, Ended: []model.Action{last}, NewSecrets: []model.NewSecrets{{Resource: r.ID, Address: r.Address, Value: arguments}},
	}))
	if strings.Contains(dump(t, f.DB), "hunter2") {
		t.Error("the database shows the secret")
	}
	for _, a := range []model.Action{earlier, last} {
		equal(t, "a masked diff", must(resourcedb.GetAction(ctx, f.DB, f.env, string(a.ID))).Diff, []model.AttributeDiff{
			{Path: "mode", Before: "null", After: `"0644"`}, {Path: "environment.KEY", Before: "null", After: "(sensitive)"},
		})
	}
	equal(t, "another resource's diff", must(resourcedb.GetAction(ctx, f.DB, f.env, string(untouched.ID))).Diff, untouched.Diff)
}
