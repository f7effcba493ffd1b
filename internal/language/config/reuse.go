package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A release mostly repeats the one before it. So a resource or data block that has the same
// text on the same line of the same file is not read again. Its positions then have the
// right line and column, but the Byte of the file that it was read from: see Config.exact.

// keptBlock is a block that a later load may take as it is.
type keptBlock struct {
	line, start int    // where it begins in this load's file
	source      string // from there to the end of its last line
	declared    *declared
}

// declared is a resource as its block alone leaves it. It never changes.
type declared struct {
	symbol   symbol // without its text, which would keep a whole file in memory
	resource resource
	// body is where the symbol's text lies in the block's source.
	body struct{ from, to int }
}

func atLine(k keptBlock, line int) int { return cmp.Compare(k.line, line) }

// recall returns the block of an earlier load with which a file goes on at a place.
func (l *loader) recall(name, source string, at hcl.Pos) (keptBlock, bool) {
	for _, earlier := range slices.Backward(l.earlier) {
		blocks := earlier.kept[name]
		i, found := slices.BinarySearchFunc(blocks, at.Line, atLine)
		if found && at.Column == 1 && strings.HasPrefix(source[at.Byte:], blocks[i].source) {
			return keptBlock{at.Line, at.Byte, source[at.Byte:][:len(blocks[i].source)], blocks[i].declared}, true
		}
	}
	return keptBlock{}, false
}

// keepable returns a block's place and source if it has its lines to itself. Otherwise
// the source is empty.
func keepable(block *hcl.Block, source string) keptBlock {
	body, native := block.Body.(*hclsyntax.Body)
	start := block.DefRange.Start
	if !native || block.Type != "resource" && block.Type != "data" || start.Column != 1 || !strings.HasPrefix(source[body.SrcRange.End.Byte:], "\n") {
		return keptBlock{}
	}
	return keptBlock{line: start.Line, start: start.Byte, source: source[start.Byte : body.SrcRange.End.Byte+1]}
}

// declareKept is declareResource for a block at the top of a file.
func (l *loader) declareKept(s *symbol, block *topBlock) {
	k, lent := block.kept, l.parser.Lent()
	l.declareResource(s, block.Block)
	// The cost of constants counts against the whole load, and random functions are seeded by Byte.
	fit := k.source != "" && l.parser.Lent() == lent
	s.eachReading(func(r *reads, _ site) { fit = fit && !r.perRelease })
	if !fit {
		return
	}
	k.declared = &declared{symbol: *s, resource: *s.resource}
	k.declared.symbol.text, k.declared.symbol.resource = nil, nil
	k.declared.body.from, k.declared.body.to = len(k.source)-1-len(block.text[0]), len(k.source)-1
	l.keep(s.at.Filename, k)
}

// redeclare is declare for a block that was recalled.
func (l *loader) redeclare(m *module, k keptBlock) {
	fresh := new(*k.declared)
	s := &fresh.symbol
	s.resource = &fresh.resource
	s.text = append(make([]string, 0, resolvedText), k.source[fresh.body.from:fresh.body.to], m.dir)
	if l.isNew(m, s) {
		m.add(s)
		l.keep(s.at.Filename, k)
	}
}

// resolvedText is the usual length of a resource's text in the end.
const resolvedText = 4

// keep passes over the blocks of a module's second call, which are the same again.
func (l *loader) keep(name string, k keptBlock) {
	if blocks := l.config.kept[name]; len(blocks) == 0 || blocks[len(blocks)-1].line < k.line {
		l.config.kept[name] = append(blocks, k)
	}
}

// exact returns a range with the Bytes that it has in c.sources.
func (c *Config) exact(at hcl.Range) hcl.Range {
	blocks := c.kept[at.Filename]
	i, _ := slices.BinarySearchFunc(blocks, at.Start.Line+1, atLine)
	if i > 0 && at.Start.Line < blocks[i-1].line+strings.Count(blocks[i-1].source, "\n") {
		moved := blocks[i-1].start - blocks[i-1].declared.symbol.at.Start.Byte
		at.Start.Byte += moved
		at.End.Byte += moved
	}
	return at
}
