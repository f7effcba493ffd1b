package config

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/system/memory"
)

// This file keeps loading within the memory cap. A load asks for room as it goes. What it has made then counts for as
// long as it is in memory, and only once however many environments share it.

const (
	// textCopies is how many times over a file is in memory before it is parsed.
	textCopies = 3
	// Each call of a module declares its blocks anew. That takes symbolSize for a block, and up to
	// declaredByteSize for each byte of its text, most of it for references.
	symbolSize       = 512
	declaredByteSize = 8
	// declaredText bounds how much of a block's text counts for that. A longer one is mostly data.
	declaredText = 16 << 10
)

// Memory returns about how many bytes the configuration keeps in memory, with what it shares.
func (c *Config) Memory() int64 { return c.memory }

// charge is the memory that one load has taken.
type charge struct {
	account        *memory.Account // nil while a bundle is being packed, which asks for no room
	shortage       error           // why the load was given up
	parsed         []*sourceFile   // by this load
	files, symbols int64
}

// admits reports whether there is room for some more bytes, for a while.
func (c *charge) admits(bytes int64) bool {
	if c.account != nil && c.shortage == nil {
		c.shortage = c.account.Need(c.files + c.symbols + bytes)
	}
	return c.shortage == nil
}

func (c *charge) addFile(file *sourceFile) {
	c.parsed, c.files = append(c.parsed, file), c.files+file.memory
}

// settle moves the charge to the configuration that was loaded from a bundle.
func (c *charge) settle(cfg *Config, b *bundle.Bundle) {
	for _, file := range c.parsed {
		memory.Tie(memory.Process(), file, file.memory)
	}
	memory.Tie(memory.Process(), cfg, c.symbols)
	cfg.memory = c.symbols
	for _, file := range cfg.sources {
		cfg.memory += file.memory
	}
	for _, content := range b.Contents {
		cfg.memory += int64(len(content))
	}
}

// admitsSymbols reports whether there is room to declare a module's blocks, and adds a problem if not.
func (l *loader) admitsSymbols(blocks []*topBlock) bool {
	for _, block := range blocks {
		l.charge.symbols += symbolSize + declaredByteSize*int64(min(len(block.text[0]), declaredText))
	}
	if !l.charge.admits(0) {
		l.problems.Add(hcl.Range{}, l.charge.shortage.Error(), "")
	}
	return l.charge.shortage == nil
}

// isExhausted reports whether the load has met a bound on the configuration as a whole.
func (l *loader) isExhausted() bool { return l.parser.Exhausted() || l.charge.shortage != nil }
