package problem

import "fmt"

// Notes collects what the user should know and that refuses nothing. The zero Notes is empty.
type Notes struct {
	firsts []note // one for each text, in the order in which they came
	places map[string]map[string]bool
}

type note struct{ place, text string }

// Add adds a note about a place, which is a Position or an address.
func (n *Notes) Add(place, text string) {
	if n.places == nil {
		n.places = map[string]map[string]bool{}
	}
	if n.places[text] == nil {
		n.firsts, n.places[text] = append(n.firsts, note{place, text}), map[string]bool{}
	}
	n.places[text][place] = true
}

// Lines returns the notes. One that holds for many places comes once, with the first of them.
func (n *Notes) Lines() (lines []string) {
	for _, first := range n.firsts {
		line := first.place + ": " + first.text
		if count := len(n.places[first.text]); count > 1 {
			line += fmt.Sprintf(" (%d places in all)", count)
		}
		lines = append(lines, line)
	}
	return lines
}
