package files

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler/host/resource"
)

// lineKind is host_line. It stands for each line of a file that equals its line or fits its match.
type lineKind struct{}

func (lineKind) describe() resource.Description {
	return describePart("one line of a file", "removes the line",
		resource.Optional("line", cty.String, "The whole line. Required, unless `present = false` and `match` is set."),
		resource.Optional("match", cty.String, "A regular expression, as for `regex`. `line` takes the place of the line that it finds."))
}

func (lineKind) argument() string { return "line" }

func (lineKind) check(c *resource.Checker) {
	c.Text("line", checkOneLine)
	c.Text("match", func(pattern string) error {
		_, err := regexp.Compile(pattern)
		if wrong, ok := errors.AsType[*syntax.Error](err); ok {
			return errors.Errorf("must be a regular expression: %s", wrong.Code) // the error itself quotes the pattern
		}
		return resource.CheckWord(pattern)
	})
	mayDoWithout := !c.Config.GetAttr("match").IsNull() && mayBeAbsent(c.Config)
	if c.Config.GetAttr("line").IsNull() && !mayDoWithout {
		c.Refuse("", "set line, or match and present = false")
	}
}

// checkOneLine allows a line end after the line, as a heredoc and most files have one.
func checkOneLine(line string) error {
	lines := parseText(line).texts()
	if len(lines) > 1 {
		return errors.New("must be one line; host_block manages several")
	}
	return resource.CheckWord(strings.Join(lines, ""))
}

func (k lineKind) name(declared cty.Value) (kind, name string) {
	if !declared.GetAttr("match").IsNull() {
		return "match", resource.Text(declared, "match")
	}
	return "line", k.content(declared)
}

func (lineKind) content(declared cty.Value) string {
	return strings.Join(parseText(resource.Text(declared, "line")).texts(), "")
}

// selects returns the test for the lines that a declaration stands for.
func (k lineKind) selects(declared cty.Value) func(line string) bool {
	want, pattern := k.content(declared), resource.Text(declared, "match")
	match, err := regexp.Compile(pattern)
	return func(line string) bool {
		return want != "" && line == want || pattern != "" && err == nil && match.MatchString(line)
	}
}

// find refuses to choose among lines that differ. Programs disagree on which of them counts, and all may matter.
func (k lineKind) find(t text, declared cty.Value) (content string, found bool, err error) {
	selects, lines := k.selects(declared), t.texts()
	first := slices.IndexFunc(lines, selects)
	if first < 0 {
		return "", false, nil
	}
	other := slices.IndexFunc(lines, func(line string) bool { return line != lines[first] && selects(line) })
	if other >= 0 && !resource.IsAbsent(declared) {
		return "", true, refusal("lines %d and %d differ, and this resource stands for both; remove one of them, or narrow match", first+1, other+1)
	}
	return lines[first], true, nil
}

func (k lineKind) put(t text, declared, earlier cty.Value) (next text, lost []string, err error) {
	_, found, err := k.find(t, declared)
	if err != nil {
		return t, nil, err
	}
	want, selects := k.content(declared), k.selects(declared)
	if !earlier.IsNull() && k.content(earlier) != "" && !selects(k.content(earlier)) {
		// The line that was declared before goes. The new one takes its place, unless it has one already.
		if found {
			t, _, _ = k.withdraw(t, earlier)
		} else {
			selects = func(line string) bool { return line == k.content(earlier) }
		}
	}
	t.lines, found = slices.Clone(t.lines), false
	for i, line := range t.lines {
		if selects(line.text) {
			t.lines[i].text, found = want, true
			lost = append(lost, line.text)
		}
	}
	if !found {
		t = t.add(want)
	}
	return t, lost, nil
}

func (k lineKind) remove(t text, declared cty.Value) (next text, lost []string, err error) {
	selects := k.selects(declared)
	t.lines = slices.DeleteFunc(slices.Clone(t.lines), func(line textLine) bool {
		if !selects(line.text) {
			return false
		}
		lost = append(lost, line.text)
		return true
	})
	return t, lost, nil
}

// withdraw removes one line, and only if it is as Reeve wrote it.
func (k lineKind) withdraw(t text, state cty.Value) (next text, lost []string, err error) {
	own := k.content(state)
	for i, line := range slices.Backward(t.lines) {
		if own != "" && line.text == own {
			return t.replace(i, i+1), nil, nil
		}
	}
	return t, nil, nil
}
