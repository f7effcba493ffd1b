package graph

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/resourcedb"
)

// Blockers returns, for each of some resources that is no longer declared, the others that must be destroyed
// before it and have one of the given statuses. The nearest come first.
func Blockers(vertices []resourcedb.Vertex, addresses []model.Address, statuses []model.Status) map[model.Address][]resourcedb.Summary {
	leaving, users := map[model.Address]bool{}, map[model.Address][]resourcedb.Summary{}
	for _, v := range vertices {
		if v.Declared || v.Status == model.Orphaned {
			continue
		}
		leaving[v.Address] = true
		for _, need := range v.Needs {
			users[need] = append(users[need], v.Summary)
		}
	}
	blockers := map[model.Address][]resourcedb.Summary{}
	for _, address := range addresses {
		if !leaving[address] {
			continue
		}
		reached, seen, entered := []model.Address{address}, map[model.Address]bool{address: true}, map[model.Address]bool{}
		for i := 0; i < len(reached); i++ {
			for _, name := range reached[i].Names() {
				if entered[name] {
					continue
				}
				entered[name] = true
				for _, user := range users[name] {
					if seen[user.Address] {
						continue
					}
					seen[user.Address], reached = true, append(reached, user.Address)
					if slices.Contains(statuses, user.Status) {
						blockers[address] = append(blockers[address], user)
					}
				}
			}
		}
	}
	return blockers
}
