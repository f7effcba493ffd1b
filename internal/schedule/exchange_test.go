package schedule

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// put replaces the element that is alike, or adds one.
func put[T any](list []T, element T, alike func(T) bool) []T {
	return append(slices.DeleteFunc(slices.Clone(list), alike), element)
}

func (w *world) savePublished(p model.Published) {
	saved, has := &w.saved.Published, &w.exchange
	for _, name := range p.RemovedOffers {
		saved.Offers = slices.DeleteFunc(saved.Offers, func(o model.Offer) bool { return o.Name == name })
		saved.Replies = slices.DeleteFunc(saved.Replies, func(r model.Reply) bool { return r.Offer == name })
		has.Requests = slices.DeleteFunc(has.Requests, func(r model.OfferRequest) bool { return r.Offer == name })
	}
	for _, name := range p.RemovedRelations {
		saved.Relations = slices.DeleteFunc(saved.Relations, func(r model.Relation) bool { return r.Name == name })
		has.Received = slices.DeleteFunc(has.Received, func(r model.Received) bool { return r.Relation == name })
	}
	for _, offer := range p.Offers {
		saved.Offers = put(saved.Offers, offer, func(o model.Offer) bool { return o.Name == offer.Name })
	}
	for _, reply := range p.Replies {
		saved.Replies = put(saved.Replies, reply, func(r model.Reply) bool { return r.Offer == reply.Offer && r.Key == reply.Key })
	}
	for _, relation := range p.Relations {
		saved.Relations = put(saved.Relations, relation, func(r model.Relation) bool { return r.Name == relation.Name })
	}
}

// store saves what comes from other environments, without telling the scheduler.
func (w *world) store(exchange model.Exchange) {
	has := &w.exchange
	for _, request := range exchange.Requests {
		has.Requests = put(has.Requests, request, func(r model.OfferRequest) bool { return r.Offer == request.Offer && r.Key == request.Key })
	}
	for _, received := range exchange.Received {
		has.Received = put(has.Received, received, func(r model.Received) bool { return r.Relation == received.Relation })
	}
}

func (w *world) receive(exchange model.Exchange) {
	w.store(exchange)
	w.s.Receive(exchange)
	w.step()
}

// word encodes a script's word: "-" is no value, and a=b is an object.
func word(text string) model.Value {
	value := cty.StringVal(text)
	if name, attribute, ok := strings.Cut(text, "="); ok {
		value = cty.ObjectVal(map[string]cty.Value{name: cty.StringVal(attribute)})
	} else if text == "-" {
		return model.Value{}
	}
	encoded, _ := codec.Encode(value)
	return encoded
}

func requestsOf(args []string) (exchange model.Exchange) {
	for _, arg := range args {
		key, value, _ := strings.Cut(arg, ":")
		exchange.Requests = append(exchange.Requests, model.OfferRequest{Offer: "db", Key: key, Value: word(value)})
	}
	return exchange
}

// exchangeCommands are about the offer and the relation named db.
//
//	ask KEY:VALUE...             consumers' requests; "ask-unseen" while no scheduler runs
//	give OFFER DATA REPLY [WHY]  what the relation has; the reason "soon" means that more is expected
//	judge REQUEST [REFUSAL]      the verdict of an offer that listens; "-" is none
//	shows [ENTRY...]             all that is published
func exchangeCommands() map[string]func(*story, []string) {
	return map[string]func(*story, []string){
		"ask": func(s *story, args []string) { s.receive(requestsOf(args)) },
		"ask-unseen": func(s *story, args []string) {
			s.store(requestsOf(args))
			s.restart()
		},
		"give": func(s *story, args []string) {
			reason := strings.Join(args[3:], " ")
			s.receive(model.Exchange{Received: []model.Received{{
				Relation: "db", Offer: args[0], Data: word(args[1]), Reply: word(args[2]), Reason: reason, Expected: reason == "soon",
			}}})
		},
		"judge": func(s *story, args []string) {
			received := s.exchange.Received[0]
			received.Listening, received.Verdict = true, model.NewVerdict(word(args[0]), strings.Join(args[1:], " "))
			s.receive(model.Exchange{Received: []model.Received{received}})
		},
		"shows": func(s *story, args []string) {
			var got []string
			add := func(name string, value model.Value) {
				shown := "-"
				if plain, err := codec.Decode(value); err == nil && !value.IsZero() && !plain.IsNull() {
					shown = text(plain)
				}
				got = append(got, name+":"+shown)
			}
			for _, offer := range s.saved.Published.Offers {
				add("data", offer.Data)
			}
			for _, reply := range s.saved.Published.Replies {
				if !reply.Value.IsZero() {
					add(reply.Key, reply.Value)
				}
			}
			for _, relation := range s.saved.Published.Relations {
				add(relation.Offer, relation.Request)
			}
			slices.Sort(got)
			s.expect("shows", got, args)
		},
	}
}

// neighbours is an environment with the offer db, and others that each have a relation to it.
type neighbours struct {
	platform  *world
	consumers map[string]*world
}

func newNeighbours(t *testing.T, offer string, relations map[string]string) neighbours {
	start := func(name, source string) *world {
		w := newWorld(t, "default")
		w.self = model.Hop{ID: "id-" + name, Name: name}
		w.restart()
		w.release(w.draft(map[string]string{"main.tf": source}, nil))
		return w
	}
	n := neighbours{start("platform", offer), map[string]*world{}}
	for name, source := range relations {
		n.consumers[name] = start(name, source)
	}
	return n
}

// trade carries values across until none changes.
func (n neighbours) trade() {
	for range 100 {
		moved := false
		for name, w := range n.consumers {
			w.settle()
			relation := w.saved.Published.Relations[0]
			if !slices.ContainsFunc(n.platform.exchange.Requests, func(r model.OfferRequest) bool { return r.Key == name && r.Value.Equal(relation.Request) }) {
				n.platform.receive(model.Exchange{Requests: []model.OfferRequest{{Offer: "db", Key: name, Value: relation.Request, Provenance: relation.Provenance}}})
				moved = true
			}
			n.platform.settle()
			for _, reply := range n.platform.saved.Published.Replies {
				if has := w.exchange.Received; reply.Key == name && (len(has) == 0 || !has[0].Reply.Equal(reply.Value)) {
					w.receive(model.Exchange{Received: []model.Received{{
						Relation: "db", Offer: relation.Offer, Reply: reply.Value, Provenance: reply.Provenance,
						Verdict: model.NewVerdict(relation.Request, ""),
					}}})
					moved = true
				}
			}
		}
		if !moved {
			return
		}
	}
	n.platform.t.Fatalf("the environments do not come to rest")
}

const countingOffer = `
	offer "db" { replies = { for k, r in x_t.each : k => r.value } }
	resource "x_t" "each" {
		for_each = offer.db.requests
		name     = each.key
		value    = each.value + 1
	}`

// countingRelation asks for one more than it was given, up to a limit.
func countingRelation(limit int) string {
	return fmt.Sprintf(`
		relation "db" {
			offer   = "platform.db"
			request = x_t.mine.value
		}
		resource "x_t" "mine" {
			name  = "mine"
			value = min(%d, relation.db.reply)
		}`, limit)
}

const plainRelation = "relation \"db\" {\noffer = \"platform.db\"\nrequest = %d\n}"

func TestALoopIsHeldAndHarmsNoOneElse(t *testing.T) {
	n := newNeighbours(t, countingOffer, map[string]string{"shop": fmt.Sprintf(plainRelation, 0), "blog": fmt.Sprintf(plainRelation, 0)})
	n.trade()
	shop, blog := n.consumers["shop"], n.consumers["blog"]
	reply := func(w *world) string {
		value, _ := codec.Decode(w.exchange.Received[0].Reply)
		return text(value)
	}

	shop.release(shop.draft(map[string]string{"main.tf": countingRelation(5)}, nil))
	n.trade()
	if mine := shop.s.nodes["x_t.mine"]; mine.status != model.Deployed || reply(shop) != "6" {
		t.Fatalf("a negotiation that ends is %s (%s), at %s", mine.status, mine.reason, reply(shop))
	}

	shop.release(shop.draft(map[string]string{"main.tf": countingRelation(1000)}, nil))
	for _, next := range []func(){
		func() {},
		func() { shop.restart(); n.platform.restart() },
	} {
		next()
		n.trade()
		if mine := shop.s.nodes["x_t.mine"]; mine.status != model.Held || !strings.Contains(mine.reason, "shop -> platform -> shop") || reply(shop) != "14" {
			t.Fatalf("the loop is %s (%s), at %s", mine.status, mine.reason, reply(shop))
		}
		if warnings := n.platform.saved.Progress.Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "platform -> shop -> platform") {
			t.Fatalf("the other end says %q", warnings)
		}
	}

	for i := range 20 {
		blog.release(blog.draft(map[string]string{"main.tf": fmt.Sprintf(plainRelation, i)}, nil))
		if n.trade(); reply(blog) != fmt.Sprint(i+1) {
			t.Fatalf("a bystander asked %d and has %s", i, reply(blog))
		}
	}

	shop.request(model.Request{Kind: model.RequestDeploy})
	if n.trade(); reply(shop) != "22" {
		t.Fatalf("after a deploy the loop stands at %s", reply(shop))
	}
	shop.release(shop.draft(map[string]string{"main.tf": countingRelation(3)}, nil))
	if n.trade(); reply(shop) != "4" || len(n.platform.saved.Progress.Warnings) > 0 || shop.saved.Progress.Status != model.ReleaseDeployed {
		t.Fatalf("once mended, it stands at %s with %+v and %q", reply(shop), shop.saved.Progress, n.platform.saved.Progress.Warnings)
	}
}

func TestALoopWithoutResourcesIsHeld(t *testing.T) {
	n := newNeighbours(t, `offer "db" { replies = { for k, r in offer.db.requests : k => r + 1 } }`,
		map[string]string{"shop": fmt.Sprintf(plainRelation, 0)})
	n.trade()
	shop := n.consumers["shop"]
	shop.release(shop.draft(map[string]string{"main.tf": "relation \"db\" {\noffer = \"platform.db\"\nrequest = relation.db.reply\n}"}, nil))
	n.trade()
	if warnings := shop.saved.Progress.Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "relation.db is held") {
		t.Fatalf("the warnings are %q", warnings)
	}
}

// BenchmarkOneRequest reports the scheduler's own time for one consumer's change, which
// should not grow with their number.
func BenchmarkOneRequest(b *testing.B) {
	for _, consumers := range []int{10, 1000} {
		b.Run(fmt.Sprint(consumers), func(b *testing.B) {
			w := newWorld(b, "default")
			w.release(w.draft(map[string]string{"main.tf": countingOffer}, nil))
			ask := func(args ...string) (replies int) {
				for w.s.Receive(requestsOf(args)); ; {
					w.s.Step(w.now)
					out := w.s.Take()
					if replies += len(out.Commit.Published.Replies); len(out.Opened) == 0 {
						return replies
					}
					for _, task := range out.Opened {
						w.report(task, w.do(*task.Task, noFault))
					}
				}
			}
			var all []string
			for i := range consumers {
				all = append(all, fmt.Sprintf("c%d:0", i))
			}
			ask(all...)
			for i := 1; b.Loop(); i++ {
				if replies := ask(fmt.Sprint("c5:", i)); replies != 1 {
					b.Fatalf("%d replies changed", replies)
				}
			}
		})
	}
}
