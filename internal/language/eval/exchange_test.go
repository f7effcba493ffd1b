package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

func given(value cty.Value) eval.Incoming {
	encoded, _ := codec.Encode(value)
	return eval.Incoming{Value: encoded}
}

func TestFaultsInOffersAndRelationsAreRefused(t *testing.T) {
	const (
		relation = "relation \"db\" { offer = \"a.b\" }\n"
		a        = "resource \"x_t\" \"a\" {\nname = \"a\"\n"
	)
	for source, want := range map[string]string{
		`offer "` + strings.Repeat("x", 129) + `" {}`:          "main.tf:1:7: Invalid name: It may be at most 128 bytes long",
		`relation "db" {}`:                                     `The argument "offer" is required`,
		`relation "db" { offer = "a b" }`:                      "main.tf:1:25: Invalid offer: It must be ENV.NAME",
		`relation "db" { offer = "a.\u0000" }`:                 "main.tf:1:25: Invalid offer: It must be ENV.NAME",
		`relation "db" { offer = format("%0201d", 0) }`:        "main.tf:1:25: Invalid offer: It must be ENV.NAME",
		`relation "db" { offer = null }`:                       "main.tf:1:25: Invalid offer: It must be ENV.NAME",
		`relation "db" { offer = relation.db.data }`:           "Cycle",
		"relation \"db\" { offer = x_t.a.id }\n" + a + "}":     "main.tf:1:25: Invalid offer: It must be known at release time",
		relation + `relation "x" { offer = relation.db.data }`: "main.tf:2:24: Invalid offer: It must be known at release time",
		relation + relation:                                    "main.tf:2:1: Duplicate declaration",
		relation + a + "value = relation.db.request\n}":        "main.tf:4:9: Unsupported attribute: relation.db has only data and reply",
		relation + a + "value = relation.dc.data\n}":           `undeclared relation: This module declares no relation.dc. Did you mean "relation.db"?`,
		relation + a + "depends_on = [relation.db]\n}":         "main.tf:4:15: Invalid reference to relation.db: It is no resource",
		`offer "db" { replies = ["a"] }`:                       "main.tf:1:24: Invalid replies: It must be a map",
		`offer "db" { request_type = text }`:                   "main.tf:1:29: Invalid type specification",
		`offer "db" { data = var.nope }`:                       "main.tf:1:21: Reference to undeclared input variable",
		`offer "db" { data = 1 + "a" }`:                        "main.tf:1:25: Invalid operand",
		`offer "db" { count = 1 }`:                             "main.tf:1:14: Unsupported argument",
		`module "m" { source = "./m" }`:                        "m/main.tf:1:1: Invalid offer block: It belongs to the whole environment",
	} {
		err := refusal(map[string]string{"main.tf": source, "m/main.tf": `offer "db" {}`}, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v\nwant %s", source, err, want)
		}
	}
}

func TestOneRequestWakesOneInstanceAndOneReply(t *testing.T) {
	e := evaluateFiles(t, map[string]string{
		"main.tf.json": `{"offer": {"db": {"request_type": "object({n = optional(number, 7)})", "replies": "${module.m.ids}"}}}`,
		"call.tf":      "module \"m\" {\nsource = \"./m\"\nrequests = offer.db.requests\n}",
		"m/main.tf": `
			variable "requests" {}
			resource "x_t" "role" {
				for_each = var.requests
				name     = each.value.n
			}
			output "ids" { value = { for k, r in x_t.role : k => r.id } }`,
	}, nil)
	for i := range 100 {
		e.SetRequest("db", fmt.Sprint("c", i), given(cty.NullVal(cty.DynamicPseudoType)))
	}
	const role = `module.m.x_t.role["c5"]`
	if evaluated := e.flush(); evaluated != 100 || e.argument(role, "name") != "7" {
		t.Fatalf("%d instances were evaluated, and one has the name %s", evaluated, e.argument(role, "name"))
	}
	e.SetRequest("db", "c5", given(cty.ObjectVal(map[string]cty.Value{"n": cty.StringVal("8").Mark(model.Sensitive)})))
	if evaluated := e.flush(); evaluated != 1 || e.argument(role, "name") != "8" || fmt.Sprint(e.instance(role).Config.Sensitive) != "[key name]" {
		t.Fatalf("%d instances were evaluated, and the one is %+v", evaluated, e.instance(role))
	}
	e.SetRequest("db", "new", given(cty.EmptyObjectVal))
	if evaluated := e.flush(); evaluated != 1 {
		t.Fatalf("a new consumer had %d instances evaluated", evaluated)
	}

	e.state[role] = eval.ResourceState{Value: given(cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal("i").Mark(model.Sensitive)})).Value}
	e.Touch(role)
	published := e.Changes().Publications
	if p := published[eval.Topic{Name: "db", Key: "c5"}]; len(published) != 1 || !p.Known || len(p.Value.Sensitive) != 1 || fmt.Sprint(p.Needs) != "["+role+"]" {
		t.Fatalf("%d publications changed, and the one is %+v", len(published), p)
	}
}

func TestARelationCanBeReadWholeAndByPart(t *testing.T) {
	e := evaluateFiles(t, evaltest.MainFile(`
		relation "db" { offer = "${terraform.workspace}.db" }
		locals { db = relation.db }
		resource "x_t" "whole" { name = "${join(",", keys(relation.db))} ${relation.db.data.host} ${local.db.reply}" }
		resource "x_t" "part" { name = relation.db.data["host"] }`), nil)
	answer := eval.Answer{
		Offer: "default.db", Data: given(cty.ObjectVal(map[string]cty.Value{"host": cty.StringVal("h")})), Reply: eval.Incoming{Lack: eval.Lack{Reason: "no", Kind: eval.Missing}},
	}
	e.SetAnswer("db", answer)
	e.flush()
	if whole := e.instance("x_t.whole"); e.argument("x_t.part", "name") != "h" || whole.Lack != (eval.Lack{Reason: "relation.db.reply is not known: no", Kind: eval.Missing}) {
		t.Fatalf("with data alone, the part is %s and the whole %+v", e.argument("x_t.part", "name"), whole)
	}
	answer.Reply = given(cty.StringVal("r"))
	e.SetAnswer("db", answer)
	if evaluated := e.flush(); evaluated != 1 || e.argument("x_t.whole", "name") != "data,reply h r" {
		t.Fatalf("%d instances were evaluated, and the whole is %s", evaluated, e.argument("x_t.whole", "name"))
	}
}
