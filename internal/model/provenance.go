package model

import (
	"slices"
	"strings"
)

// Provenance lists the environments through which a change travelled, with no operator involved, before it
// led to a value. The oldest comes first, and the last is the one that published the value. It exists to
// detect environments that would keep changing each other's inputs for ever.
type Provenance []Hop

// Hop is one environment of a Provenance.
type Hop struct {
	ID   string `json:"id"` // its UUID, since names repeat across controllers
	Name string `json:"name"`
	// Intervention is a number that changes whenever an operator acts on the environment.
	Intervention int64 `json:"turn"`
}

const (
	// MaxHops is the most hops that a Provenance keeps.
	MaxHops = 64
	// maxRounds is how often a change may come back to an environment and still be
	// taken for a negotiation that will end.
	maxRounds = 8
)

// Through returns the provenance of a value that the environment at hop publishes because of a value with
// provenance t.
func (t Provenance) Through(hop Hop) Provenance {
	return append(slices.Clone(t[max(0, len(t)+1-MaxHops):]), hop)
}

// Since returns t, or nil if an operator has acted on the given environment since t passed through it. The
// count of rounds then starts again.
func (t Provenance) Since(now Hop) Provenance {
	if slices.ContainsFunc(t, func(hop Hop) bool { return hop.ID == now.ID && hop.Intervention != now.Intervention }) {
		return nil
	}
	return t
}

// Loop describes the loop that the environment with this id is caught in, as "a -> b -> a". It returns ""
// if there is none.
func (t Provenance) Loop(id string) string {
	var visits []int
	for i, hop := range t {
		if hop.ID == id {
			visits = append(visits, i)
		}
	}
	// A long loop fills the list before it has made all its rounds.
	if len(visits) < maxRounds && (len(t) < MaxHops || len(visits) < 2) {
		return ""
	}
	var names []string
	for _, hop := range t[visits[len(visits)-2] : visits[len(visits)-1]+1] {
		names = append(names, hop.Name)
	}
	return strings.Join(names, " -> ")
}
