package console

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/reeve/reeve/facade/internal/console/graph"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/resourcedb"
)

const (
	// readableBoxes is the most that are shown before a coarser grain is chosen.
	readableBoxes = 60
	maxBoxes      = 200
	// fittingWidth is the widest diagram that is shrunk to fit a desktop screen. A wider one scrolls.
	fittingWidth = 1440
)

var grains = []graph.Grain{graph.ByBlock, graph.ByModule, graph.ByType}

// diagram is the page that draws the dependency graph.
type diagram struct {
	Grain         graph.Grain
	Module        string
	Counts        map[model.Status]int
	LeftOut       int // boxes
	Width, Height int
	Fits          bool
	Boxes         []diagramBox
	Lines         []diagramLine
}

type diagramBox struct {
	graph.Box
	graph.Point
	Context, Label string // the two lines of its name
	Summary        string
	Description    string // all of it in words, with what it needs
	Link           string
}

type diagramLine struct {
	Path string
	Tone string // set if the box at its start holds up the one at its end
}

func (v *visit) graph() (diagram, error) {
	v.Title = "Graph"
	p := diagram{Grain: graph.Grain(v.get("by")), Module: v.get("in"), Counts: map[model.Status]int{}}
	if p.Grain != "" && !slices.Contains(grains, p.Grain) {
		return p, invalid("the graph is folded by block, module or type, not by %q", p.Grain)
	}
	vertices, err := v.service.Inspect.GetGraph(v.ctx, v.caller, v.Env.Name)
	if err != nil {
		return p, err
	}
	var all graph.Folded
	p.Grain, all = fold(vertices, p.Grain, p.Module)
	for _, box := range all.Boxes {
		for status, n := range box.Counts {
			p.Counts[status] += n
		}
	}
	folded := all.Limit(maxBoxes)
	drawing := draw(folded)
	p.LeftOut, p.Width, p.Height, p.Fits = len(all.Boxes)-len(folded.Boxes), drawing.Width, drawing.Height, drawing.Width <= fittingWidth

	needs := make([][]string, len(folded.Boxes))
	for _, e := range folded.Edges {
		needs[e.To] = append(needs[e.To], folded.Boxes[e.From].Name)
	}
	for i, box := range folded.Boxes {
		p.Boxes = append(p.Boxes, newDiagramBox(box, drawing.Corners[i], needs[i]))
	}
	// The keyboard goes through them in the order of deployment.
	slices.SortFunc(p.Boxes, func(a, b diagramBox) int {
		ahead := drawing.Direction.Place(a.X-b.X, a.Y-b.Y)
		return cmp.Or(ahead.X, ahead.Y)
	})
	for _, line := range drawing.Lines {
		p.Lines = append(p.Lines, diagramLine{curve(line.Points, drawing.Direction), edgeTone(folded.Boxes[line.From], folded.Boxes[line.To])})
	}
	// Lines overlap in places, so the coloured ones are drawn last.
	slices.SortStableFunc(p.Lines, func(a, b diagramLine) int { return len(a.Tone) - len(b.Tone) })
	return p, nil
}

// fold chooses the finest grain that is readable, unless one is given.
func fold(vertices []resourcedb.Vertex, grain graph.Grain, module string) (graph.Grain, graph.Folded) {
	if grain != "" {
		return grain, graph.Fold(vertices, grain, module)
	}
	var folded graph.Folded
	for _, grain = range grains {
		folded = graph.Fold(vertices, grain, module)
		if len(folded.Boxes) <= readableBoxes {
			break
		}
	}
	return grain, folded
}

func newDiagramBox(box graph.Box, corner graph.Point, needs []string) diagramBox {
	b := diagramBox{Box: box, Point: corner, Context: "type", Label: box.Name}
	if dot := strings.LastIndexByte(box.Name, '.'); dot >= 0 {
		b.Context, b.Label = box.Name[:dot], box.Name[dot+1:]
		if box.Grain == graph.ByBlock {
			b.Context = strings.ReplaceAll(b.Context, "module.", "")
		}
	}
	b.Context, b.Label = shorten(b.Context, 27), shorten(b.Label, 21)

	switch worst := box.Worst(); box.Counts[worst] {
	case box.Total:
		b.Summary = either(box.Total == 1, "", number(box.Total)+" ") + string(worst)
	default:
		b.Summary = fmt.Sprintf("%s of %s %s", number(box.Counts[worst]), number(box.Total), worst)
	}
	var counts []string
	for _, s := range shares(box.Counts) {
		counts = append(counts, number(s.Count)+" "+string(s.Status))
	}
	b.Description = box.Name + ": " + strings.Join(counts, ", ")
	if len(needs) > 0 {
		b.Description += ". Needs " + strings.Join(needs, ", ")
	}

	switch {
	case box.Grain == graph.ByModule:
		b.Link = "graph?in=" + url.QueryEscape(box.Name)
	case box.Grain == graph.ByType:
		b.Link = "resources?type=" + url.QueryEscape(box.Name)
	case box.Total == 1:
		b.Link = linkTo(box.First)
	default:
		b.Link = "resources?address=" + url.QueryEscape(box.Pattern)
	}
	return b
}

// linkTo leads to a resource, or to the list of a group's instances.
func linkTo(address model.Address) string {
	if !address.IsGroup() {
		return "resource?address=" + url.QueryEscape(string(address))
	}
	// A group has [*] also where a step has no key at all.
	pattern := strings.TrimSuffix(string(address), string(model.AnyKey))
	if strings.Contains(pattern, string(model.AnyKey)) {
		pattern = strings.ReplaceAll(string(address), string(model.AnyKey), "*")
	}
	return "resources?address=" + url.QueryEscape(pattern)
}

// edgeTone returns the colour of an edge along which a failure or a hold keeps resources waiting, or "".
func edgeTone(from, to graph.Box) string {
	tone := styleOf(string(from.Worst())).Tone
	stuck := to.Counts[model.Skipped]+to.Counts[model.Blocked] > 0
	return either(stuck && (tone == "bad" || tone == "warn" || tone == "stuck"), tone, "")
}

// draw goes from left to right, as people read, unless that is too wide and downward is less so.
func draw(folded graph.Folded) graph.Drawing {
	drawing := graph.Draw(folded, graph.Rightward)
	if drawing.Width > fittingWidth {
		if downward := graph.Draw(folded, graph.Downward); downward.Width < drawing.Width {
			return downward
		}
	}
	return drawing
}

// curve writes a line as an SVG path, with a head at its end.
func curve(points []graph.Point, direction graph.Direction) string {
	at := func(along, across int) string {
		p := direction.Place(along, across)
		return fmt.Sprintf("%d %d ", p.X, p.Y)
	}
	var path strings.Builder
	for i := 0; i < len(points); i += 2 {
		from, to := direction.Place(points[i].X, points[i].Y), direction.Place(points[i+1].X, points[i+1].Y)
		if i == len(points)-2 {
			to.X -= 8 // the head needs a straight approach
		}
		middle := (from.X + to.X) / 2
		path.WriteString(either(i == 0, "M", "L") + at(from.X, from.Y) + "C" + at(middle, from.Y) + at(middle, to.Y) + at(to.X, to.Y))
	}
	return path.String() + "l" + at(7, 0) + "m" + at(-5, -4) + "l" + at(5, 4) + at(-5, 4)
}
