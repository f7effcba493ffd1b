package console

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		t.Errorf("%s:\n%s", what, difference)
	}
}

func TestEachStatusHasAShapeOfItsOwn(t *testing.T) {
	shapes := map[string]model.Status{}
	for _, status := range model.Statuses() {
		l, known := statusStyles[string(status)]
		if other, taken := shapes[l.Icon]; !known || taken {
			t.Errorf("%s has no shape, or that of %s", status, other)
		}
		shapes[l.Icon] = status
	}
	icons, err := files.ReadFile("templates/_icons.html")
	for status, l := range statusStyles {
		if !strings.Contains(string(icons), `id="i-`+l.Icon+`"`) {
			t.Errorf("the shape of %s is not drawn (%v)", status, err)
		}
	}
}

func TestVerdict(t *testing.T) {
	type counts = map[model.Status]int
	after := func(status model.ReleaseStatus, c counts) state.Environment {
		return state.Environment{LastRelease: 2, Progress: model.Progress{Release: 2, Status: status, Counts: c}}
	}
	untaken := after(model.ReleaseDeployed, counts{model.Deployed: 1})
	untaken.LastRelease++
	for want, env := range map[verdict]state.Environment{
		{"empty", "Nothing has been released yet"}:                {},
		{"empty", "Nothing is declared"}:                          after(model.ReleaseDeployed, nil),
		{"halted", "Halted: nothing starts until it is resumed"}:  {Halted: true},
		{"deployed", "Everything is as declared"}:                 after(model.ReleaseDeployed, counts{model.Deployed: 2, model.Orphaned: 1}),
		{"deploying", "Deploying: 1 of 1 resource done"}:          untaken,
		{"deploying", "Deploying: 1,000 of 1,001 resources done"}: after(model.ReleaseDeploying, counts{model.Deployed: 1000, model.Pending: 1}),
		// A release is judged only by what it touched.
		{"failed", "1 resource has failed"}:       after(model.ReleaseDeployed, counts{model.Deployed: 9, model.Failed: 1, model.Held: 4}),
		{"waiting", "2 resources are waiting"}:    after(model.ReleaseDeployed, counts{model.Pending: 2}),
		{"drifted", "2 resources have drifted"}:   after(model.ReleaseDeployed, counts{model.Drifted: 2}),
		{"failed", "The last release has failed"}: after(model.ReleaseFailed, counts{model.Deployed: 2}),
	} {
		equal(t, want.Headline, summarize(env, resourcedb.MarkCounts{}, ""), want)
	}
}

func TestOneFailureInTenThousandCanBeSeen(t *testing.T) {
	bar := shares(map[model.Status]int{model.Deployed: 9999, model.Failed: 1, model.Held: 0})
	if len(bar) != 2 || bar[0].Status != model.Failed || bar[0].Width < 1 || int(bar[1].X+bar[1].Width+0.5) != 100 {
		t.Errorf("the bar is %v", bar)
	}
}

func TestALargeGraphIsFoldedFurtherIfThatLeavesSomethingToSee(t *testing.T) {
	// Each needs the one before it. The verbs are its number, and that modulo 2.
	many := func(format string) (vertices []resourcedb.Vertex) {
		for i := range 2 * readableBoxes {
			address := model.Address(fmt.Sprintf(format, i, i%2))
			v := resourcedb.Vertex{Summary: resourcedb.Summary{Address: address, Type: address.Type(), Status: model.Deployed}}
			if i > 0 {
				v.Needs = []model.Address{vertices[i-1].Address}
			}
			vertices = append(vertices, v)
		}
		return vertices
	}
	for format, want := range map[string]string{
		"a.b[%[1]d]": "block 1", "module.m%[2]d.a.b%[1]d": "module 2", "a%[2]d.b%[1]d": "type 2", "a.b%[1]d": "block 160", "module.m.a.b%[1]d": "block 160",
	} {
		grain, folded := fold(many(format), "", "")
		equal(t, format, fmt.Sprint(grain, " ", len(folded.Boxes)), want)
	}
}

func TestAPlanShowsWhatCanLoseSomethingFirst(t *testing.T) {
	var plan deploy.Plan
	for i, intent := range []model.Intent{model.IntentCreate, model.IntentUpdate, model.IntentUnknown, model.IntentReplace, model.IntentDestroy, model.IntentCreate} {
		destroys := intent != model.IntentCreate && intent != model.IntentUpdate
		plan.Changes = append(plan.Changes, deploy.Change{PlannedChange: model.PlannedChange{Address: model.Address(fmt.Sprint(i)), Intent: intent, Destroys: destroys}})
	}
	view := newPlanView(plan, 0)
	var got []string
	for _, total := range view.Totals {
		got = append(got, fmt.Sprint(total.Count, " ", total.Word))
	}
	for _, entry := range view.Entries {
		got = append(got, string(entry.Address))
	}
	equal(t, "the totals and the order", got, []string{"1 to destroy", "1 to replace", "1 may be destroyed", "1 to change", "2 to add", "4", "3", "2", "1", "0", "5"})
	equal(t, "the destroys", view.Destroys, 3)
}

func TestTimelineCutsOutIdleTime(t *testing.T) {
	start := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	ran := func(from, to time.Duration) resourcedb.Action {
		return resourcedb.Action{Action: model.Action{Started: start.Add(from), Ending: model.Ending{Ended: start.Add(to)}}}
	}
	open := resourcedb.Action{Action: model.Action{Started: start.Add(5 * time.Hour)}}
	behind := ran(5*time.Second, -time.Minute) // by its agent's clock
	line := newTimeline([]resourcedb.Action{ran(0, 10*time.Second), behind, ran(10*time.Second, 20*time.Second), open},
		start, open.Started.Add(20*time.Second))
	var got []string
	for _, b := range line.Bars {
		got = append(got, fmt.Sprintf("%.0f+%.0f %s", b.X, b.Width, b.After))
	}
	equal(t, "the bars", got, []string{"0+24 ", "12+1 ", "24+24 ", "51+49 4 h 59 min"})
	equal(t, "an instant", newTimeline([]resourcedb.Action{ran(0, 0)}, start, start).Bars[0].Width, 0.6)
}

func TestWorkersMakeATree(t *testing.T) {
	var workers []actors.Status
	for _, path := range []string{"admin", "env/a", "env/a/agent/x", "env/a/agent/x/y", "env/a/scheduler", "env/a/scheduler/z", "env/ab"} {
		workers = append(workers, actors.Status{Path: path})
	}
	var got []string
	for _, row := range tree(workers) {
		got = append(got, strings.Join(append(row.Branches, row.Name), " "))
	}
	equal(t, "the rows", got, []string{"admin", "env/a", "fork agent/x", "trunk end y", "end scheduler", "none end z", "env/ab"})
}

func unified(lines []differenceLine) (all []string) {
	for _, line := range lines {
		all = append(all, fmt.Sprintf("%1s%s", line.Sign(), line.Text))
	}
	return all
}

func TestDifferences(t *testing.T) {
	object := func(port int64, password string) model.Value {
		value, err := codec.Encode(cty.ObjectVal(map[string]cty.Value{
			"name": cty.StringVal("db"), "password": cty.StringVal(password),
			"ports": cty.ListVal([]cty.Value{cty.NumberIntVal(1), cty.NumberIntVal(2), cty.NumberIntVal(port)}),
		}))
		if err != nil {
			t.Fatal(err)
		}
		value.Sensitive = []model.Path{{"password"}}
		return value
	}
	pair, err := diff.NewPair(object(3, "first-secret"), object(4, "second-secret"), nil)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "two objects", unified(differenceLines(pair.Attributes(nil, nil))), []string{
		"~password = (sensitive)", " ports = [", "   … 1 unchanged", "   2", "−  3", "+  4", " ]", " … 1 unchanged",
	})
	equal(t, "a file's", unified(fileLines("--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n \n--- a\r\n+++ b\n")), []string{" @@ -1,2 +1,2 @@", " ", "−-- a", "+++ b"})
	equal(t, "an action's", unified(actionLines([]model.AttributeDiff{
		{Path: "content", Before: `"a\nb\nc\nd\n"`, After: `"a\nb\nc\nD\n"`},
		{Path: "path", Before: `"/x"`, After: `"/y"`, Replaces: true},
		{Path: "mode", Before: "null", After: `"0644"`},
	})), []string{
		" content = <<-EOT", "   … 1 unchanged", "   b", "   c", "−  d", "+  D", " EOT",
		" # path forces a replacement", `−path = "/x"`, `+path = "/y"`, `+mode = "0644"`,
	})
}

func TestText(t *testing.T) {
	equal(t, "what would not show", visible("a\x1b[2J\u202eb\n\tc\u0085é"), `a\u001b[2J\u202eb`+"\n\t"+`c\u0085é`)
	equal(t, "a message", sentence("it failed"), "It failed.")
	equal(t, "one that starts with a name", sentence("host_file.a failed."), "host_file.a failed.")
	equal(t, "a lone backtick", prose("a ` b"), []phrase{{Text: "a ` b"}})
	equal(t, "a long name", shorten("αβγδεζηθ", 5), "αβ…ηθ")
	equal(t, "a size", byteSize(3<<19), "1.5 MiB")
}

// The security policy would make any of these fail without a word.
func TestTemplatesHaveNothingInline(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(templates())) {
		for _, part := range templates()[name].Templates() {
			for _, inline := range []string{"<style", " style=", "<script>", " onclick=", "https://"} {
				if part.Tree != nil && strings.Contains(part.Tree.Root.String(), inline) {
					t.Errorf("%s of %s has %s", part.Name(), name, inline)
				}
			}
		}
	}
}
