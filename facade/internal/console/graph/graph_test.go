package graph

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/resourcedb"
)

// parse reads lines of the form ADDRESS STATUS NEED...
func parse(text string) (vertices []resourcedb.Vertex) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		words := strings.Fields(line)
		v := resourcedb.Vertex{Summary: resourcedb.Summary{Address: model.Address(words[0]), Status: model.Status(words[1]), Declared: true}}
		steps := v.Address.Steps()
		v.Type, _, _ = strings.Cut(steps[len(steps)-1].Name, ".")
		for _, need := range words[2:] {
			v.Needs = append(v.Needs, model.Address(need))
		}
		vertices = append(vertices, v)
	}
	return vertices
}

func describe(f Folded) (lines []string) {
	for _, box := range f.Boxes {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %d %s %s", box.Name, box.Total, box.Worst(), box.Pattern)))
	}
	for _, e := range f.Edges {
		lines = append(lines, f.Boxes[e.From].Name+" > "+f.Boxes[e.To].Name)
	}
	return lines
}

func TestFold(t *testing.T) {
	site := parse(`
		net.a                           deployed
		module.web["x.y"].vm.b[0]       deployed net.a
		module.web["x.y"].vm.b[1]       failed   net.a
		module.web["z"].vm.b[0]         deployed net.a gone.x
		module.web["z"].module.m.net.c  pending  module.web["z"].vm.b[*]
		module.web2.vm.d                skipped  module.web[*].vm.b[*]`)
	for name, c := range map[string]struct {
		got  Folded
		want []string
	}{
		"by block": {Fold(site, ByBlock, ""), []string{
			"net.a 1 deployed net.a", "module.web.vm.b 3 failed module.web[*].vm.b[*]",
			"module.web.module.m.net.c 1 pending module.web[*].module.m.net.c", "module.web2.vm.d 1 skipped module.web2.vm.d",
			"net.a > module.web.vm.b", "module.web.vm.b > module.web.module.m.net.c", "module.web.vm.b > module.web2.vm.d",
		}},
		"by module": {Fold(site, ByModule, ""), []string{
			"net.a 1 deployed net.a", "module.web 4 failed", "module.web2 1 skipped", "net.a > module.web", "module.web > module.web2",
		}},
		"inside a module": {Fold(site, ByModule, "module.web"), []string{
			"module.web.vm.b 3 failed module.web[*].vm.b[*]", "module.web.module.m 1 pending", "module.web.vm.b > module.web.module.m",
		}},
		"by type":               {Fold(site, ByType, ""), []string{"net 2 pending", "vm 4 failed", "net > vm", "vm > net"}},
		"the worst are kept":    {Fold(site, ByModule, "").Limit(2), []string{"module.web 4 failed", "module.web2 1 skipped", "module.web > module.web2"}},
		"inside no such module": {Fold(site, ByBlock, "module.we"), nil},
	} {
		if difference := cmp.Diff(c.want, describe(c.got)); difference != "" {
			t.Errorf("%s:\n%s", name, difference)
		}
	}
}

func TestChain(t *testing.T) {
	site := parse(`
		x.fails[0]  deployed
		x.fails[1]  failed
		x.between   deployed x.fails[*]
		x.held      held
		x.own[0]    pending  x.fails[0]
		x.own[1]    skipped  x.fails[1]
		x.far       skipped  x.between
		x.both      blocked  x.fails[1] x.held
		x.next      pending  x.own[0]
		x.last      pending  x.next
		x.kept[0]   blocked
		x.kept[*]   failed
		x.loop[0]   pending  x.loop[1]
		x.loop[1]   deployed x.loop[0]`)
	for address, want := range map[model.Address]string{
		"x.own[1]":   "x.own[1] x.fails[1]",
		"x.far":      "x.far x.between x.fails[1]",
		"x.both":     "x.both x.held",
		"x.last":     "x.last x.next x.own[0]",
		"x.own[0]":   "", // its sibling's trouble is not its own
		"x.fails[1]": "",
		"x.loop[0]":  "",
		"x.kept[0]":  "x.kept[0] x.kept[*]",
		"x.absent":   "",
	} {
		var got []string
		for _, link := range Chain(site, address) {
			got = append(got, string(link.Address))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("the chain of %s is %q, not %q", address, got, want)
		}
	}
}

func TestNothingInADrawingIsHidden(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := Folded{Boxes: make([]Box, rapid.IntRange(1, 16).Draw(t, "boxes"))}
		cyclic, box := rapid.Bool().Draw(t, "cyclic"), rapid.IntRange(0, len(f.Boxes)-1)
		for range rapid.IntRange(0, 40).Draw(t, "edges") {
			if e := (Edge{box.Draw(t, "from"), box.Draw(t, "to")}); e.From < e.To || cyclic && e.From != e.To {
				f.Edges = append(f.Edges, e)
			}
		}
		d := Draw(f, Direction(rapid.IntRange(0, 1).Draw(t, "direction")))

		var boxes []image.Rectangle
		for _, corner := range d.Corners {
			r := image.Rect(corner.X, corner.Y, corner.X+BoxWidth, corner.Y+BoxHeight)
			for _, other := range boxes {
				if r.Overlaps(other) {
					t.Fatalf("%v overlaps %v", r, other)
				}
			}
			if boxes = append(boxes, r); !r.In(image.Rect(0, 0, d.Width, d.Height)) {
				t.Fatalf("%v is outside the drawing", r)
			}
		}
		next := map[int][]int{}
		for _, line := range d.Lines {
			next[line.From] = append(next[line.From], line.To)
			for i, to := range line.Points[1:] {
				stretch := image.Rect(line.Points[i].X, line.Points[i].Y, to.X, to.Y)
				stretch.Max = image.Pt(max(stretch.Max.X, stretch.Min.X+1), max(stretch.Max.Y, stretch.Min.Y+1))
				for _, r := range boxes {
					if stretch.Overlaps(r) {
						t.Fatalf("the line %v passes behind %v", line, r)
					}
				}
			}
		}
		var leads func(from, to int) bool
		leads = func(from, to int) (found bool) {
			for _, step := range next[from] {
				found = found || step == to || leads(step, to)
			}
			return found
		}
		for _, e := range f.Edges {
			if !leads(e.From, e.To) && (!cyclic || !leads(e.To, e.From)) {
				t.Fatalf("no lines stand for %v", e)
			}
		}
	})
}
