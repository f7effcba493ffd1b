package schedule

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
)

// TestMain makes an ordinary run short and repeatable. To explore, run with
// -rapid.seed=0 -rapid.checks=1000.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var agents = []string{"default", "one"}

// block is a block that a drawn configuration has, so that later ones can refer to it.
type block struct {
	ref      string // such as x_t.a or module.a
	repeated string // "", "count" or "for_each"
}

// drawConfiguration draws up to six blocks. Their order, and so the direction of their
// edges, differs from one release to the next.
func drawConfiguration(t *rapid.T) map[string]string {
	var source strings.Builder
	var blocks []block
	for _, ref := range rapid.Permutation([]string{"x_t.a", "x_t.b", "x_t.c", "random_t.d", "host_t.e", "data.x_t.f", "module.g"}).Draw(t, "order") {
		if rapid.IntRange(0, 5).Draw(t, "absent") == 5 {
			continue
		}
		b := block{ref, rapid.SampledFrom([]string{"", "", "count", "for_each"}).Draw(t, "repeated")}
		source.WriteString(drawBlock(t, b, blocks))
		if ref == "random_t.d" && len(blocks) > 0 && rapid.Bool().Draw(t, "fed") {
			if input := rapid.SampledFrom(blocks).Draw(t, "input"); input.repeated == "" {
				fmt.Fprintf(&source, "provider \"random\" { token = %s.value }\n", input.ref)
			}
		}
		blocks = append(blocks, b)
		fmt.Fprintf(&source, "output %q { value = %s }\n", ref[len(ref)-1:], ref)
		if b.repeated == "for_each" {
			fmt.Fprintf(&source, "locals { %s = { for k, v in %s : k => v } }\n", ref[len(ref)-1:], ref)
		}
	}
	return map[string]string{"main.tf": source.String() + "# end\n", "child/main.tf": `
		variable "name" {}
		variable "value" {}
		resource "x_t" "first" { name = "${var.name}/first" }
		resource "x_t" "inner" {
			name  = "${var.name}${x_t.first.id}"
			value = var.value
		}
		output "id" { value = x_t.inner.id }
		output "value" { value = x_t.inner.value }
	`}
}

func drawBlock(t *rapid.T, b block, earlier []block) string {
	sometimes := func(label string, oneIn int) bool { return rapid.IntRange(1, oneIn).Draw(t, label) == oneIn }
	part := func(label string) string {
		if len(earlier) == 0 || sometimes(label+" constant", 3) {
			return rapid.SampledFrom([]string{"1", "2"}).Draw(t, label)
		}
		other := rapid.SampledFrom(earlier).Draw(t, label+" from")
		attribute := rapid.SampledFrom([]string{"id", "value"}).Draw(t, label+" attribute")
		switch {
		case other.repeated == "":
			return fmt.Sprintf("${%s.%s}", other.ref, attribute)
		case other.repeated == "count" && b.repeated == "count":
			return fmt.Sprintf(`${try(%s[count.index].%s, "-")}`, other.ref, attribute)
		case other.repeated == "for_each" && b.repeated == "for_each":
			return fmt.Sprintf(`${try(local.%s[each.key].%s, "-")}`, other.ref[len(other.ref)-1:], attribute)
		}
		return fmt.Sprintf(`${join("", [for v in %s : v.%s])}`, other.ref, attribute)
	}
	var lines []string
	key := ""
	switch b.repeated {
	case "count":
		lines, key = append(lines, fmt.Sprintf("count = %d", rapid.IntRange(0, 2).Draw(t, "count"))), "${count.index}"
	case "for_each":
		keys := rapid.SampledFrom([]string{`toset(["p"])`, `toset(["p", "q"])`, ""}).Draw(t, "keys")
		if keys == "" {
			keys = fmt.Sprintf(`toset(["p", substr(sha1("%s"), 0, 1) == "a" ? "q" : substr(sha1("%[1]s"), 0, 1)])`,
				strings.NewReplacer("count.index", "0", "each.key", `"p"`).Replace(part("key")))
		}
		lines, key = append(lines, "for_each = "+keys), "${each.key}"
	}
	name := b.ref + key + "/1"
	if sometimes("renamed", 2) {
		name = b.ref + key + "/" + part("name")
	}
	lines = append(lines, `name = "`+name+`"`)
	if !strings.HasPrefix(b.ref, "data.") {
		lines = append(lines, `value = "`+part("value")+`"`)
	}
	options := []string{fmt.Sprintf("agent = %q", agents[rapid.IntRange(0, 3).Draw(t, "agent")/3])}
	if len(earlier) > 0 && sometimes("depends_on", 3) {
		lines = append(lines, "depends_on = ["+rapid.SampledFrom(earlier).Draw(t, "on").ref+"]")
	}
	if len(earlier) > 0 && sometimes("subscribes", 5) {
		options = append(options, "subscribe = ["+rapid.SampledFrom(earlier).Draw(t, "to").ref+"]")
	}
	words := strings.Split(b.ref, ".")
	header := fmt.Sprintf("resource %q %q", words[0], words[1])
	switch words[0] {
	case "module":
		header, lines = fmt.Sprintf("module %q", words[1]), append(lines, `source = "./child"`)
	case "data":
		header = fmt.Sprintf("data %q %q", words[1], words[2])
	default:
		if sometimes("create_before_destroy", 5) {
			lines = append(lines, "lifecycle { create_before_destroy = true }")
		}
	}
	if sometimes("max_parallel", 4) {
		options = append(options, "max_parallel = 1")
	}
	return fmt.Sprintf("%s {\n%s\nreeve {\n%s\n}\n}\n", header, strings.Join(lines, "\n"), strings.Join(options, "\n"))
}

// TestRandomHistories throws releases, results, failures, outages and restarts at a
// scheduler. The world compares it with one rebuilt from scratch after every step;
// this adds that order holds, and that everything converges once the faults stop.
// A failure prints its seed.
func TestRandomHistories(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, agents...)
		w.onStart = func(a Assignment) { checkStart(w, a) }
		files := drawConfiguration(t)
		w.release(w.draft(files, nil))
		finish := func(t *rapid.T) {
			for range rapid.IntRange(1, 4).Draw(t, "results") {
				if open := w.answerable(); len(open) > 0 {
					a := open[rapid.IntRange(0, len(open)-1).Draw(t, "which")]
					fault := rapid.SampledFrom([]fault{"", "", "", "", "", refuses, botches, diesLate}).Draw(t, "fault")
					if fault == diesLate && (a.Task.Prior == nil || a.Task.MayReplace || w.things[text(decode(a.Task.Prior.Value)["id"])] == nil) {
						fault = noFault // it would leave a thing that only an operator can find
					}
					t.Logf("%s %s %s", a.Task.Kind, a.Task.Address, fault)
					w.report(a, w.do(*a.Task, fault))
					delete(w.open, a.Task.Action)
				}
			}
			w.step()
		}
		t.Repeat(map[string]func(*rapid.T){
			"finish": finish, "finish again": finish, "finish more": finish,
			"settle":  func(*rapid.T) { w.settle() },
			"restart": func(*rapid.T) { w.restart() },
			"wait":    func(*rapid.T) { w.wait(7 * time.Second) },
			"release": func(t *rapid.T) {
				files = drawConfiguration(t)
				t.Log(files["main.tf"])
				w.release(w.draft(files, nil))
			},
			"agent": func(*rapid.T) {
				presence := w.presence["one"]
				presence.Connected = !presence.Connected
				w.setPresence(presence)
			},
			"request": func(t *rapid.T) {
				w.request(model.Request{Kind: rapid.SampledFrom([]model.RequestKind{model.RequestDeploy, model.RequestRepair, model.RequestRead}).Draw(t, "kind")})
			},
		})

		w.setPresence(model.Presence{Agent: "one", Connected: true, Hello: hello("one")})
		for range 20 {
			if w.settle(); w.saved.Progress.Counts[model.Deployed] < len(w.rows) {
				w.request(model.Request{Kind: model.RequestDeploy, Approve: true})
			}
		}
		checkConverged(w)
		w.log = nil
		w.release(w.draft(files, nil))
		w.settle()
		w.request(model.Request{Kind: model.RequestRepair})
		if w.settle(); len(w.log) > 0 {
			t.Fatalf("the same release and a repair did %v", w.log)
		}
	})
}

// TestPlansForeseeDeploys checks that a confirmed plan is enough: nothing is held
// after it, and nothing changes that it did not list.
func TestPlansForeseeDeploys(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, agents...)
		// Subscribers are left to the scripts: a destroy that comes late is a second event,
		// and the second replacement that this may cause is held.
		without := regexp.MustCompile("subscribe = .*")
		for range 3 {
			files := drawConfiguration(t)
			files["main.tf"] = without.ReplaceAllString(files["main.tf"], "")
			t.Log(files["main.tf"])
			cfg, inputs := w.draft(files, nil)
			plan := w.plan(cfg, inputs, false)
			inputs.Release.Approval = plan.Approval
			w.release(cfg, inputs)
			for open := w.answerable(); len(open) > 0; open = w.answerable() {
				a, logged := open[rapid.IntRange(0, len(open)-1).Draw(t, "which")], len(w.log)
				w.finish(a, noFault)
				listed := slices.ContainsFunc(plan.Changes, func(c model.PlannedChange) bool {
					return c.Intent != model.IntentKeep && (slices.Contains(a.Task.Address.Names(), c.Address) || c.Address == "module.g[*]")
				})
				if len(w.log) > logged && !listed {
					t.Fatalf("%s did %v, which the plan did not list", a.Task.Address, w.log[logged:])
				}
			}
			checkConverged(w)
			if again := w.plan(cfg, inputs, true); len(again.Changes)+len(again.Outputs) > 0 {
				t.Fatalf("a second plan finds %+v", again)
			}
		}
	})
}

// checkStart demands, from the saved rows alone, that a deploy starts only when
// nothing that it needs at any depth has work left on its current object.
func checkStart(w *world, a Assignment) {
	if a.Task.Kind != model.KindDeploy && a.Task.Kind != model.KindRepair {
		return
	}
	rows := w.snapshot().Resources
	seen := map[model.Address]bool{}
	var visit func([]model.Address)
	visit = func(needs []model.Address) {
		for _, row := range rows {
			covered := slices.ContainsFunc(row.Address.Names(), func(name model.Address) bool { return slices.Contains(needs, name) })
			if !covered || seen[row.Address] || w.s.nodes[row.Address].want == nil {
				continue
			}
			seen[row.Address] = true
			// A provider's input may be read again for another resource's sake, later in the same step.
			working := row.Running != nil && row.Running.Deposed == "" && !row.Running.Renews
			if row.Current == nil || row.Current.Inputs != row.Wanted || working || row.Events > row.Handled {
				w.t.Fatalf("%s started while %s is %s (%s)", a.Task.Address, row.Address, row.Status, row.Reason)
			}
			visit(row.Needs)
		}
	}
	visit(w.s.nodes[a.Task.Address].row.Needs)
}

// checkConverged demands that the cloud holds exactly what a fresh evaluation declares.
func checkConverged(w *world) {
	state := map[model.Address]eval.ResourceState{}
	for _, row := range w.snapshot().Resources {
		if row.Status != model.Deployed {
			var all []string
			for _, n := range slices.SortedFunc(maps.Values(w.s.nodes), graph.ByAddress) {
				all = append(all, fmt.Sprintf("%s %s: %s (%b)", n.row.Address, n.status, n.reason, n.Told()))
			}
			w.t.Fatalf("it has not converged:\n%s", strings.Join(all, "\n"))
		}
		state[row.Address] = eval.ResourceState{Value: row.Current.State.Value, Revision: row.Revision}
	}
	if w.saved.Progress.Status != model.ReleaseDeployed {
		w.t.Fatalf("the release is %+v", w.saved.Progress)
	}
	evaluator := eval.NewEvaluator(func(address model.Address) eval.ResourceState { return state[address] })
	evaluator.SetRelease(w.config, w.inputs)
	things := 0
	for _, instance := range evaluator.Changes().Instances {
		if instance.Data {
			continue
		}
		things++
		want, thing := decode(instance.Config), w.things[text(decode(state[instance.Address].Value)["id"])]
		if thing == nil || !thing["name"].RawEquals(want["name"]) || !thing["value"].RawEquals(want["value"]) {
			w.t.Fatalf("%s is %#v, not %#v", instance.Address, thing, want)
		}
	}
	if things != len(w.things) {
		w.t.Fatalf("%d things exist, and %d are declared", len(w.things), things)
	}
}
