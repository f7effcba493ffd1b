//go:build cloud

package cloud

import (
	"fmt"
	"math"
	"strings"
)

// plot draws a pair of bars for each comparison, on a logarithmic scale.
func plot(all []comparison) string {
	const left, decade, rowHeight, top = 290, 110, 46, 14
	bottom := top + len(all)*rowHeight
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 840 %d" font-family="sans-serif" font-size="13" role="img">
<title>Seconds for Reeve and for OpenTofu</title>
<rect width="100%%" height="100%%" fill="white"/>
`, bottom+26)
	for i, label := range []string{"0.1 s", "1 s", "10 s", "100 s", "1,000 s"} {
		fmt.Fprintf(&svg, "<path d=\"M%d %dV%d\" stroke=\"#ddd\"/><text x=\"%[1]d\" y=\"%[4]d\" text-anchor=\"middle\" fill=\"#555\">%s</text>\n",
			left+i*decade, top, bottom, bottom+16, label)
	}
	for i, c := range all {
		y := top + i*rowHeight
		fmt.Fprintf(&svg, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>\n", left-10, y+24, c.name)
		bar := func(y int, who, colour string, t timing) {
			width := max(1, decade*math.Log10(t.seconds()/0.1))
			fmt.Fprintf(&svg, "<g fill=%q><rect x=\"%d\" y=\"%d\" width=\"%.0f\" height=\"15\"/><text x=\"%.0f\" y=\"%d\">%s %.3g s</text></g>\n",
				colour, left, y, width, left+width+6, y+12, who, t.seconds())
		}
		bar(y+3, "Reeve", "#0b62c4", c.reeve)
		bar(y+20, "OpenTofu", "#c4500b", c.tofu)
	}
	return svg.String() + "</svg>\n"
}
