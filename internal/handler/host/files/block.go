package files

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler/host/resource"
)

// blockKind is host_block: the lines of a file between two marker lines.
type blockKind struct{}

func (blockKind) describe() resource.Description {
	return describePart("some lines of a file, between two markers", "removes them and the markers",
		resource.Required("marker", cty.String, "A name: `web` gives the lines `# BEGIN web` and `# END web`. For other comments, give the "+
			"whole line, with `{mark}` for those two words, as in `<!-- {mark} web -->`. A change is a replacement."),
		resource.Optional("content", cty.String, "The lines between the markers. Required unless `present = false`."))
}

func (blockKind) argument() string { return "content" }

func (blockKind) check(c *resource.Checker) {
	c.Text("marker", func(marker string) error { return checkOneLine(strings.TrimSpace(marker)) })
	c.Text("content", resource.CheckNoNUL)
	if c.Config.GetAttr("content").IsNull() && !mayBeAbsent(c.Config) {
		c.Refuse("", "set content, or present = false")
	}
	if begin, end := markersOf(c.Config); resource.Text(c.Config, "marker") != "" {
		if content := parseText(resource.Text(c.Config, "content")); len(linesWith(content, begin))+len(linesWith(content, end)) > 0 {
			c.Refuse("content", "must not hold the block's own markers")
		}
	}
}

func markersOf(declared cty.Value) (begin, end string) {
	marker := strings.TrimRight(resource.Text(declared, "marker"), "\r\n")
	if !strings.Contains(marker, "{mark}") {
		marker = "# {mark} " + marker
	}
	return strings.ReplaceAll(marker, "{mark}", "BEGIN"), strings.ReplaceAll(marker, "{mark}", "END")
}

// linesWith returns the indexes of the lines that are a marker. An editor may have indented or padded them.
func linesWith(t text, marker string) (indexes []int) {
	for i, line := range t.lines {
		if strings.TrimSpace(line.text) == strings.TrimSpace(marker) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (blockKind) name(declared cty.Value) (kind, name string) {
	if begin, _ := markersOf(declared); resource.Text(declared, "marker") != "" {
		name = strings.TrimSpace(begin)
	}
	return "block", name
}

func (blockKind) content(declared cty.Value) string {
	return joinLines(parseText(resource.Text(declared, "content")).texts())
}

func joinLines(lines []string) string { return strings.Join(slices.Concat(lines, []string{""}), "\n") }

// locateBlock returns the indexes of a block's two markers. With anything but one of each, in their order,
// nobody can tell which lines belong to the block.
func locateBlock(t text, declared cty.Value) (first, last int, found bool, err error) {
	begin, end := markersOf(declared)
	begins, ends := linesWith(t, begin), linesWith(t, end)
	const advice = "; leave one pair of markers around the block, or none"
	switch {
	case len(begins)+len(ends) == 0:
		return 0, 0, false, nil
	case len(begins) > 1:
		err = refusal("lines %d and %d are both %q"+advice, begins[0]+1, begins[1]+1, begin)
	case len(ends) > 1:
		err = refusal("lines %d and %d are both %q"+advice, ends[0]+1, ends[1]+1, end)
	case len(begins) == 0 || len(ends) == 1 && ends[0] < begins[0]:
		err = refusal("line %d is %q, and no %q comes before it"+advice, ends[0]+1, end, begin)
	case len(ends) == 0:
		err = refusal("line %d is %q, and no %q comes after it"+advice, begins[0]+1, begin, end)
	default:
		return begins[0], ends[0], true, nil
	}
	return 0, 0, true, err
}

func (blockKind) find(t text, declared cty.Value) (content string, found bool, err error) {
	first, last, found, err := locateBlock(t, declared)
	if !found || err != nil {
		return "", found, err
	}
	return joinLines(t.texts()[first+1 : last]), true, nil
}

func (k blockKind) put(t text, declared, _ cty.Value) (next text, lost []string, err error) {
	lines := parseText(resource.Text(declared, "content")).texts()
	first, last, found, err := locateBlock(t, declared)
	switch {
	case err != nil:
		return t, nil, err
	case !found:
		begin, end := markersOf(declared)
		return t.add(slices.Concat([]string{begin}, lines, []string{end})...), nil, nil
	}
	return t.replace(first+1, last, lines...), t.texts()[first+1 : last], nil
}

func (blockKind) remove(t text, declared cty.Value) (next text, lost []string, err error) {
	first, last, found, err := locateBlock(t, declared)
	if !found || err != nil {
		return t, nil, err
	}
	return t.replace(first, last+1), t.texts()[first+1 : last], nil
}

func (k blockKind) withdraw(t text, state cty.Value) (next text, lost []string, err error) {
	return k.remove(t, state)
}
