package memo

import (
	"testing"

	"pgregory.net/rapid"
)

// sheet is a spreadsheet. Cells below zero are inputs; any other adds up earlier
// cells, and which ones depends on an input.
type sheet struct {
	inputs   map[int]int
	computed map[int]int
	graph    *Graph[int, int]
}

func newSheet(inputs map[int]int) *sheet {
	s := &sheet{inputs: inputs, computed: map[int]int{}}
	s.graph = New(func(key int) int {
		if s.computed[key]++; key < 0 {
			return s.inputs[key]
		}
		sum := s.graph.Get(-1 - key%4)
		for other := key - 1 - sum%2; other >= 0 && other >= key-3; other-- {
			sum += s.graph.Get(other)
		}
		return sum % 5
	}, func(a, b int) bool { return a == b })
	return s
}

func TestChangesEqualComputingAfresh(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, seen := newSheet(map[int]int{}), map[int]int{}
		cell := rapid.IntRange(0, 11)
		t.Repeat(map[string]func(*rapid.T){
			"set": func(t *rapid.T) {
				key := rapid.IntRange(-4, -1).Draw(t, "input")
				s.inputs[key] = rapid.IntRange(0, 3).Draw(t, "value")
				s.graph.Invalidate(key)
			},
			"watch": func(t *rapid.T) { s.graph.Watch(cell.Draw(t, "cell")) },
			"hold":  func(t *rapid.T) { s.graph.Hold([]int{cell.Draw(t, "cell")}) },
			"unwatch": func(t *rapid.T) {
				key := cell.Draw(t, "cell")
				s.graph.Unwatch(key)
				delete(seen, key)
			},
			"look": func(t *rapid.T) {
				clear(s.computed)
				s.graph.Changes(func(key, value int) { seen[key] = value })
				for key, value := range seen {
					if want := newSheet(s.inputs).graph.Get(key); value != want {
						t.Fatalf("cell %d was reported as %d, but is %d", key, value, want)
					}
				}
				for key, times := range s.computed {
					if times > 1 {
						t.Fatalf("cell %d was computed %d times", key, times)
					}
				}
			},
		})
		for key := range 12 {
			s.graph.Unwatch(key)
		}
		s.graph.Hold(nil)
		if s.graph.Changes(func(int, int) {}); len(s.graph.cells) > 0 {
			t.Fatalf("%d cells are kept for no one", len(s.graph.cells))
		}
	})
}

func TestAnUnchangedValueWakesNoReader(t *testing.T) {
	s := newSheet(map[int]int{-1: 2})
	s.graph.Watch(0)
	s.graph.Changes(func(int, int) {})
	s.graph.Invalidate(-1)
	s.graph.Changes(func(key, _ int) { t.Errorf("cell %d was reported", key) })
	if s.computed[-1] != 2 || s.computed[0] != 1 {
		t.Errorf("computed %v", s.computed)
	}
}
