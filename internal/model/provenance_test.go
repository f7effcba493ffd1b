package model

import (
	"fmt"
	"testing"
)

func TestALoopIsFoundWhateverItsLength(t *testing.T) {
	for _, length := range []int{1, 2, 3, 20, MaxHops - 1} {
		var trail Provenance
		hops := 0
		for ; trail.Loop("0") == "" && hops < 10*MaxHops; hops++ {
			name := fmt.Sprint(hops % length)
			trail = trail.Through(Hop{ID: name, Name: name})
		}
		if hops > max(MaxHops, length+1) || len(trail) > MaxHops {
			t.Errorf("a loop of %d was found after %d hops, with a trail of %d", length, hops, len(trail))
		}
		if trail.Loop("other") != "" || trail.Since(Hop{ID: "0", Intervention: 1}) != nil || len(trail.Since(Hop{ID: "0"})) != len(trail) {
			t.Errorf("a loop of %d holds a stranger, or outlasts an operator's turn", length)
		}
	}
}
