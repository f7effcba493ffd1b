package main

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
	"time"
)

// The measures of a plot, in pixels.
const (
	panelWidth, panelHeight  = 420, 290
	left, right, top, bottom = 65, 300, 45, 245 // of the axes, within a panel
	labelHeight              = 14
)

// panel is one kind of row, at every size.
type panel struct {
	title   string
	results []result
}

// plot draws time against size as SVG, with both axes logarithmic.
func plot(results []result) string {
	var panels []panel
	for _, r := range results {
		title := fmt.Sprintf("%s, %s", r.work, r.shape)
		i := slices.IndexFunc(panels, func(p panel) bool { return p.title == title })
		if i < 0 {
			i, panels = len(panels), append(panels, panel{title: title})
		}
		panels[i].results = append(panels[i].results, r)
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="12" role="img">
<title>Time against the number of resources</title>
<rect width="100%%" height="100%%" fill="white"/>
`, 2*panelWidth, (len(panels)+1)/2*panelHeight)
	for i, p := range panels {
		fmt.Fprintf(&svg, "<g transform=\"translate(%d %d)\">\n", i%2*panelWidth, i/2*panelHeight)
		p.draw(&svg)
		svg.WriteString("</g>\n")
	}
	return svg.String() + "</svg>\n"
}

// scale maps the values from least to most, logarithmically, onto pixels.
func scale(least, most, from, to float64) func(float64) float64 {
	if least == most {
		return func(float64) float64 { return to }
	}
	return func(v float64) float64 { return from + (to-from)*math.Log(v/least)/math.Log(most/least) }
}

func (p panel) draw(svg *strings.Builder) {
	text := func(x, y float64, attributes, content string) {
		fmt.Fprintf(svg, "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, html.EscapeString(content))
	}
	slices.SortFunc(p.results, func(a, b result) int { return a.size - b.size })
	var all []time.Duration
	for _, r := range p.results {
		all = slices.Concat(all, slices.Concat(r.times[:]...))
	}
	low, high := int(math.Floor(math.Log10(float64(slices.Min(all))))), int(math.Ceil(math.Log10(float64(slices.Max(all)))))
	last := p.results[len(p.results)-1]
	x, y := scale(float64(p.results[0].size), float64(last.size), left+10, right-10), scale(math.Pow10(low), math.Pow10(high), bottom, top)

	text(left, top-18, `font-weight="bold" font-size="13"`, p.title)
	text((left+right)/2, bottom+34, `text-anchor="middle" fill="#555"`, "resources")
	for power := low; power <= high; power++ {
		at := math.Pow10(power)
		fmt.Fprintf(svg, "<path d=\"M%d %.1fH%d\" stroke=\"#ddd\"/>\n", left, y(at), right)
		text(left-6, y(at)+4, `text-anchor="end" fill="#555"`, strings.Replace(show(time.Duration(at)), ".00", "", 1))
	}
	for _, r := range p.results {
		text(x(float64(r.size)), bottom+17, `text-anchor="middle" fill="#555"`, fmt.Sprint(r.size))
	}

	names, colours := [...]string{reeve.name, last.peer.name, "Provider"}, [...]string{"#0b62c4", "#c4500b", "#666"}
	drawn := slices.DeleteFunc([]int{ofReeve, ofPeer, ofProvider}, func(who int) bool { return len(last.times[who]) == 0 })
	slices.SortFunc(drawn, func(a, b int) int { return int(median(last.times[b]) - median(last.times[a])) })
	label := 0.0
	for _, who := range drawn {
		var points []string
		for _, r := range p.results {
			px, py := x(float64(r.size)), y(float64(median(r.times[who])))
			points = append(points, fmt.Sprintf("%.1f,%.1f", px, py))
			fmt.Fprintf(svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"/>\n", px, py, colours[who])
		}
		fmt.Fprintf(svg, "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n", strings.Join(points, " "), colours[who])
		took := median(last.times[who])
		label = max(label+labelHeight, y(float64(took))+4)
		text(right+2, label, fmt.Sprintf("fill=%q", colours[who]), names[who]+" "+show(took))
	}
}
