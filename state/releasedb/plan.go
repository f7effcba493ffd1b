package releasedb

import (
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Plan is a planned release. The client keeps it in sealed form, which the API calls
// a ticket, so a plan that is never applied leaves no row behind.
type Plan struct {
	Environment string        `json:"environment"` // its UUID
	Name        string        `json:"name"`        // the environment's
	Base        Base          `json:"base"`
	Release     model.Release `json:"release"`
	// These two are as in Change. A plan that the first version of Reeve saved lacks them.
	Draft   Draft    `json:"draft,omitzero"`
	Effects *Effects `json:"effects,omitempty"`
}

// Change returns what applying the plan commits.
func (p Plan) Change() Change {
	return Change{Release: &p.Release, Base: &p.Base, Draft: p.Draft, Effects: p.Effects}
}

var planPlace = seal.Place{"ticket"}

// SealPlan returns a plan in a form that only this database's controllers can read or make.
func SealPlan(db *state.DB, plan Plan) ([]byte, error) { return pg.SealJSON(db, plan, planPlace) }

// OpenPlan undoes SealPlan. Any other data is errors.NotValid.
func OpenPlan(db *state.DB, sealed []byte) (Plan, error) {
	plan, err := pg.UnsealValue[Plan](db, sealed, planPlace)
	if err != nil {
		return Plan{}, errkind.Invalidf("the plan was made by another controller or a newer Reeve, or was altered since; make a new plan")
	}
	return plan, nil
}
