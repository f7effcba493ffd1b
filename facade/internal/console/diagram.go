package console

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/reeve/reeve/facade/internal/console/graph"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

const (
	// readableBoxes is the most that are shown before a coarser grain is chosen.
	readableBoxes = 80
	maxBoxes      = 200
)

// screen is about the size of the canvas on a desktop.
var screen = graph.Point{X: 1340, Y: 640}

var grains = []graph.Grain{graph.ByBlock, graph.ByModule, graph.ByType}

// diagram is the page that draws the dependency graph.
type diagram struct {
	Grain         graph.Grain
	Module        string
	Counts        map[model.Status]int
	LeftOut       int // boxes
	Width, Height int
	modulePattern string // selects the resources in Module
	Matches       int    // boxes, of a search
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

// StatusLink leads to the resources in the diagram's module that have a status.
func (d diagram) StatusLink(status model.Status) string { return d.listLink("status", string(status)) }

func (d diagram) listLink(filter, value string) string {
	query := url.Values{filter: {value}}
	if d.modulePattern != "" {
		query.Set("address", d.modulePattern)
	}
	return "resources?" + query.Encode()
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
	vertices, err := v.vertices()
	if err != nil {
		return p, err
	}
	search := v.get("q")
	if search != "" {
		p.Grain = cmp.Or(p.Grain, graph.ByBlock)
	}
	var all graph.Folded
	p.Grain, all = fold(vertices, p.Grain, p.Module)
	for _, box := range all.Boxes {
		for status, n := range box.Counts {
			p.Counts[status] += n
		}
	}
	if p.Module != "" && len(all.Boxes) > 0 {
		p.modulePattern = graph.ModulePattern(all.Boxes[0].First, p.Module)
	}
	if search != "" {
		all, p.Matches = all.Around(func(address model.Address) bool { return listing.Mentions(string(address), search) })
	}
	folded := all.Limit(maxBoxes)
	drawing := draw(folded)
	p.LeftOut, p.Width, p.Height = len(all.Boxes)-len(folded.Boxes), drawing.Width, drawing.Height

	needs := make([][]string, len(folded.Boxes))
	for _, e := range folded.Edges {
		needs[e.To] = append(needs[e.To], folded.Boxes[e.From].Name)
	}
	for i, box := range folded.Boxes {
		p.Boxes = append(p.Boxes, p.newBox(box, drawing.Corners[i], needs[i]))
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

// fold chooses the finest grain that is readable, unless one is given. A coarser one that leaves no arrow
// says nothing that the list of resources does not, and is passed over.
func fold(vertices []resourcedb.Vertex, grain graph.Grain, module string) (graph.Grain, graph.Folded) {
	finest := graph.Fold(vertices, cmp.Or(grain, graph.ByBlock), module)
	if grain != "" || len(finest.Boxes) <= readableBoxes {
		return cmp.Or(grain, graph.ByBlock), finest
	}
	for _, grain := range grains[1:] {
		folded := graph.Fold(vertices, grain, module)
		tellsSomething := len(folded.Edges) > 0 || len(folded.Boxes) > 1 && (grain == graph.ByModule || len(finest.Edges) == 0)
		if len(folded.Boxes) <= readableBoxes && tellsSomething {
			return grain, folded
		}
	}
	return graph.ByBlock, finest
}

func (d diagram) newBox(box graph.Box, corner graph.Point, needs []string) diagramBox {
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
		b.Link = d.listLink("type", box.Name)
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

// draw goes from left to right, as people read, unless downward fits a screen much better.
func draw(folded graph.Folded) graph.Drawing {
	scale := func(d graph.Drawing) float64 {
		return min(1, float64(screen.X)/float64(d.Width), float64(screen.Y)/float64(d.Height))
	}
	drawing := graph.Draw(folded, graph.Rightward)
	if scale(drawing) < 1 {
		if downward := graph.Draw(folded, graph.Downward); scale(downward) > 1.2*scale(drawing) {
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
