package handler_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
)

// scripted holds any value in "v", and answers an apply as no real handler would.
// Package provider tests Run against real ones.
type scripted struct {
	apply func(handler.Call, handler.Plan) (handler.Object, error)
}

func (*scripted) Check(cty.Value) []model.Problem { return nil }
func (*scripted) Owns(cty.Value) string           { return "" }
func (*scripted) Repeatable(cty.Value) bool       { return true }

func (*scripted) Read(_ context.Context, _ handler.Call, prior handler.Object) (handler.Object, error) {
	return prior, nil
}

func (*scripted) Plan(_ context.Context, _ handler.Call, goal handler.Goal) (handler.Plan, error) {
	return handler.Plan{Planned: handler.Object{Value: goal.Config}, Memo: []byte("memo")}, nil
}

func (s *scripted) Apply(_ context.Context, call handler.Call, _ handler.Goal, plan handler.Plan) (handler.Object, error) {
	if s.apply == nil {
		return plan.Planned, nil
	}
	return s.apply(call, plan)
}

func newScripted(t *testing.T) (*scripted, *handlertest.Resource) {
	s := &scripted{}
	block := &model.Block{Attributes: map[string]*model.Attribute{
		"v":    {Type: cty.DynamicPseudoType, Optional: true},
		"tags": {Type: cty.Map(cty.String), Optional: true},
		"set":  {Type: cty.Set(cty.String), Optional: true},
	}}
	return s, handlertest.New(t, handler.Native{
		Catalog:   handler.NewCatalog(&model.ProviderSchema{Resources: model.Types{"thing": &model.Schema{Block: block, Rules: s}}}),
		Resources: map[string]handler.Resource{"thing": s},
	}, "thing")
}

func TestBadAnswers(t *testing.T) {
	s, r := newScripted(t)
	s.apply = func(handler.Call, handler.Plan) (handler.Object, error) { panic("boom") }
	if memo := r.Deploy(`v = 1`).Is(model.Interrupted, model.Unchanged).Shows("boom").Leaves(nil).Memo; string(memo) != "memo" {
		t.Fatalf("memo %q", memo)
	}
	s.apply = func(handler.Call, handler.Plan) (handler.Object, error) { return handler.Object{}, nil }
	r.Deploy(`v = 1`).Is(model.Interrupted, model.Unchanged).Shows("neither an object nor an error")

	s.apply = func(_ handler.Call, plan handler.Plan) (handler.Object, error) {
		return handler.Object{Value: handler.With(plan.Planned.Value, map[string]cty.Value{"v": cty.DynamicVal})}, nil
	}
	half := r.Deploy(`v = 1`).Is(model.Errored, model.Created).Shows("left values unknown")
	if !half.State.Tainted || !half.Attr("v").IsNull() || half.Memo != nil {
		t.Fatalf("state: %+v", half.State)
	}
	s.apply = func(handler.Call, handler.Plan) (handler.Object, error) { return handler.Object{}, errors.New("no") }
	r.Destroy().Is(model.Errored, model.Unchanged).Leaves(half.State)
	r.Run(t.Context(), "unheard of", ``).Is(model.NoHandler, model.Unchanged).Leaves(half.State)
}

func TestDiff(t *testing.T) {
	long := strings.Repeat("é", 2000)
	for _, c := range [][3]string{
		{`v = {a = 1, b = [1, 2]}`, `v = {a = 1, b = [1], "c d" = true}`, "v.b[1]: 2 -> null\n" + `v["c d"]: null -> true`},
		{`v = "a\n"`, `v = {k = ["$${x}"], "k 2" = 1}`, `v: "a\n" -> {k = ["$${x}"], "k 2" = 1}`},
		{`set = ["a"]`, `set = ["a", "b"], tags = {}`, `set: ["a"] -> ["a", "b"]`},
		{`tags = {a = "1"}`, `tags = sensitive({hidden = "1"})`, `tags: (sensitive) -> (sensitive)`},
		{`v = 1`, `v = {a = sensitive(true)}`, `v: (sensitive) -> (sensitive)`},
		{`v = [sensitive("hush"), ""]`, `v = [sensitive("hush"), "a hush copied"]`, `v[1]: "" -> "a (sensitive) copied"`},
		{`v = "` + long + `x"`, `v = "` + long + `y"`, `v: "…` + long[:64] + `x" -> "…` + long[:64] + `y"`},
	} {
		_, r := newScripted(t)
		r.Deploy(c[0])
		if got, want := r.Deploy(c[1]).Shown(), "\n"+c[2]+"\ninfo updated"; got != want {
			t.Errorf("got%s\nwant%s", got, want)
		}
	}
	_, r := newScripted(t)
	if diff := r.Deploy(`v = [` + strings.Repeat("1,", 150) + `]`).Shows("(50 more)").Diff; len(diff) != 101 {
		t.Fatalf("%d diffs", len(diff))
	}
}

func TestIgnore(t *testing.T) {
	for _, c := range []struct {
		prior, config string
		ignore        model.Path
		change        model.Change
	}{
		{`tags = {a = "1"}`, ``, model.Path{"tags", "a"}, model.Unchanged},
		{``, `tags = {a = "1"}`, model.Path{"tags", "a"}, model.Unchanged},
		{`tags = {a = "1"}`, `tags = {b = "1"}`, model.Path{"tags", "a"}, model.Updated},
		{`v = [{a = 1}]`, `v = [{a = "two"}]`, model.Path{"v", "0", "a"}, model.Unchanged},
		{`v = [{a = 1}]`, `v = []`, model.Path{"v", "0", "a"}, model.Updated},
		{`set = ["a"]`, `set = ["b"]`, model.Path{"set", "0"}, model.Updated},
		{`v = 1`, `v = 2`, model.Path{"v", "no", "such"}, model.Updated},
	} {
		_, r := newScripted(t)
		r.Task.Ignore = []model.Path{c.ignore}
		r.Deploy(c.prior).Did(model.Created)
		r.Deploy(c.config).Did(c.change)
	}
}

func TestRedaction(t *testing.T) {
	for _, c := range []struct {
		secrets    []string
		text, want string
	}{
		{[]string{"abcde", "cdefg"}, "1 abcdefg 2", "1 (sensitive) 2"},
		{[]string{"first line\r\n  second line\n}"}, "at 2: second line }", "at 2: (sensitive) }"},
		{[]string{`a"b<c d`}, `a\"b<c d, a\"b\u003cc d, a%22b%3Cc+d, YSJiPGMgZA==`, "(sensitive), (sensitive), (sensitive), (sensitive)=="},
		{[]string{"postgres://app:hunter2@db/x"}, "app: bad password hunter2", "app: bad password (sensitive)"},
		{[]string{"a", "", " "}, "a banana", "(sensitive) banana"},
		{nil, "\x00\xff\x1b[0m\r\n", "\uFFFD\uFFFD\n"},
	} {
		var log handler.Log
		log.Infof("%s", c.text)
		for _, secret := range c.secrets {
			log.Conceal(secret)
		}
		if got := log.Lines()[0].Message; got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestReportsAreBounded(t *testing.T) {
	s, r := newScripted(t)
	noise := strings.Repeat("é topsecret\n", 1000)
	s.apply = func(call handler.Call, _ handler.Plan) (handler.Object, error) {
		for range 400 {
			call.Log.Warnf("%s", noise)
		}
		return handler.Object{}, fmt.Errorf("%sthe cause", noise)
	}
	result := r.Deploy(`v = sensitive("topsecret")`).Is(model.Errored, model.Unchanged).Hides("tops", "cret")
	if shown := result.Shown(); len(shown) > 150<<10 || !utf8.ValidString(shown) ||
		strings.Contains(result.Message, "\n") || !strings.HasSuffix(result.Message, "the cause") {
		t.Fatalf("%d bytes; message %q", len(shown), result.Message)
	}
}

func TestAPlanShowsTheSlightestChange(t *testing.T) {
	_, r := newScripted(t)
	r.Plan(``).Shows("(the object): null -> (made anew)")
	r.Deploy(``)
	r.Plan(`tags = {}`).Shows("tags: null -> {}")
}

func TestInspectChangesNothing(t *testing.T) {
	_, r := newScripted(t)
	r.Task.Kind, r.Task.Config = model.KindDeploy, handlertest.Value(t, `v = 1`)
	if result := handler.Inspect(t.Context(), r.Handler, r.Task); result.Outcome != model.Errored || result.State != nil {
		t.Fatalf("%+v", result)
	}
}

func TestABuiltInTypeObeysWhatItsTaskForbids(t *testing.T) {
	_, thing := newScripted(t)
	thing.Task.NoCreate = true
	thing.Deploy(`v = 1`).Is(model.NeedsApproval, model.Unchanged).Leaves(nil).Shows("v: null -> 1")
	thing.Task.NoCreate, thing.Task.NoUpdate = false, true
	created := thing.Deploy(`v = 1`).Did(model.Created)
	thing.Run(t.Context(), model.KindRepair, `v = 2`).Is(model.NeedsApproval, model.Unchanged).Leaves(created.State).Shows("v: 1 -> 2")
}
