package state

import (
	"cmp"
	"slices"
)

// toClaim returns the environments that a controller should take now. Every controller
// works out the same spread, in which no two available ones differ by more than one
// environment, and which moves as few as that allows; each then takes its own part.
func toClaim(roster ControllerList, placements []Placement, id string) (wanted []Placement) {
	self := roster.find(id)
	if !self.Available() {
		return nil
	}
	type load struct {
		controller string
		held       []Placement
	}
	var loads []*load
	byID := map[string]*load{}
	for _, c := range roster {
		if c.Available() {
			byID[c.ID] = &load{controller: c.ID}
			loads = append(loads, byID[c.ID])
		}
	}
	var homeless []Placement
	// A load gives up its last first, so an idle environment moves before a busy one.
	for _, busy := range []bool{true, false} {
		for _, p := range placements {
			if l := byID[p.Owner]; p.Busy == busy && l != nil {
				l.held = append(l.held, p)
			} else if p.Busy == busy {
				homeless = append(homeless, p)
			}
		}
	}

	bySize := func(a, b *load) int { return cmp.Compare(len(a.held), len(b.held)) }
	for _, p := range homeless {
		least := slices.MinFunc(loads, bySize)
		least.held = append(least.held, p)
	}
	for {
		least, most := slices.MinFunc(loads, bySize), slices.MaxFunc(loads, bySize)
		last := len(most.held) - 1
		if len(least.held) >= last {
			break
		}
		least.held, most.held = append(least.held, most.held[last]), most.held[:last]
	}

	for _, p := range byID[id].held {
		switch owner := roster.find(p.Owner); {
		case p.Owner == id:
		case owner.Available() && !self.Settled:
		case owner.ID != "" && !owner.Live && !self.mayTakeOver():
		default:
			wanted = append(wanted, p)
		}
	}
	return wanted
}
