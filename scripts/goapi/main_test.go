package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"
)

func linesOf(t *testing.T, source string) []string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", "package p\n"+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	p, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return describe(p)
}

func TestOnlyABreakLosesALine(t *testing.T) {
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F(a int) {}", "func F(b int) {}; func G() {}", false},
		{"type T struct{ A int }", "type T struct{ A, B, c int }", false},
		{"type T int; func (*T) M() {}", "type T int; func (T) M() {}", false},
		{"func F() {}", "func f() {}", true},
		{"func F(a int) {}", "func F(a int64) {}", true},
		{"func F(a ...int) {}", "func F(a []int) {}", true},
		{"func F[T any](T) {}", "func F[T comparable](T) {}", true},
		{"const C = 1", "const C = 2", true},
		{"type T struct{ A int }", "type T struct{ B int }", true},
		{"type T struct{ A int }", "type T struct{ A int; b []int }", true},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", true},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
	} {
		after := linesOf(t, c.after)
		if lost := slices.ContainsFunc(linesOf(t, c.before), func(line string) bool { return !slices.Contains(after, line) }); lost != c.breaks {
			t.Errorf("from %q to %q: a line is lost: %v", c.before, c.after, lost)
		}
	}
}
