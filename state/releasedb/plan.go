package releasedb

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Plan is a planned release. The client keeps it in sealed form, which the API calls
// a ticket, so a plan that is never applied leaves no row behind, unless it is very large.
type Plan struct {
	Environment string        `json:"environment"` // its UUID
	Name        string        `json:"name"`        // the environment's
	Base        Base          `json:"base"`
	Release     model.Release `json:"release"`
	// These two are as in Change. A plan that the first version of Reeve saved lacks them.
	Draft   Draft    `json:"draft,omitzero"`
	Effects *Effects `json:"effects,omitempty"`
}

// ticket is a Plan as it is sealed. Its planBulk is either Inline, or in the upload that Stored names. A ticket of the
// first version has neither, and its approval is in its release.
type ticket struct {
	Plan
	Inline json.RawMessage `json:"inline,omitempty"`
	Stored *storedBulk     `json:"bulk,omitempty"`
}

// planBulk holds the parts of a plan that grow with its values. They have no ephemeral one.
type planBulk struct {
	// Salt keeps anyone from guessing the upload's hash, by which a release could name it as a file.
	Salt     string         `json:"salt"`
	Approval model.Approval `json:"approval"`
	Effects  *Effects       `json:"effects"`
}

type storedBulk struct {
	SHA256 string `json:"sha256"`
	Size   int64  `json:"size"`
}

// maxInlineBulk is well below what a request may hold, since a ticket must come back in one.
const maxInlineBulk = 16 << 20

// Change returns what applying the plan commits.
func (p Plan) Change() Change {
	return Change{Release: &p.Release, Base: &p.Base, Draft: p.Draft, Effects: p.Effects}
}

var planPlace = seal.Place{"ticket"}

// SealPlan returns a plan in a form that only this database's controllers can read or make. The bulk of a
// large one stays with its environment, for as long as its uploaded files do.
func SealPlan(ctx context.Context, db *state.DB, env state.EnvironmentID, plan Plan) ([]byte, error) {
	bulk, err := json.Marshal(planBulk{rand.Text(), plan.Release.Approval, plan.Effects})
	plan.Release.Approval, plan.Effects = model.Approval{}, nil
	t := ticket{Plan: plan, Inline: bulk}
	if size := int64(len(bulk)); size > min(maxInlineBulk, limit.RequestSize.Get()/4) {
		t.Inline, t.Stored = nil, &storedBulk{bundle.Sum(bulk), size}
		err = AddFiles(ctx, db, env, [][]byte{bulk})
	}
	if err != nil {
		return nil, errors.Annotate(err, "storing the plan")
	}
	return pg.SealJSON(db, t, planPlace)
}

// OpenPlan undoes SealPlan. Any other data is errors.NotValid.
func OpenPlan(ctx context.Context, db *state.DB, sealed []byte) (Plan, error) {
	t, err := pg.UnsealValue[ticket](db, sealed, planPlace)
	var bulk planBulk
	switch {
	case err != nil:
		return Plan{}, errkind.Invalidf("the plan was made by another controller or a newer Reeve, or was altered since; make a new plan")
	case t.Inline != nil:
		err = json.Unmarshal(t.Inline, &bulk)
	case t.Stored != nil:
		bulk, err = readBulk(ctx, db, *t.Stored)
	default:
		return t.Plan, nil
	}
	if errors.Is(err, errors.NotFound) {
		return Plan{}, errkind.Invalidf("the plan is so large that the controller kept a part of it, which has expired; make a new plan")
	}
	t.Release.Approval, t.Effects = bulk.Approval, bulk.Effects
	return t.Plan, errors.Annotate(err, "reading the plan")
}

func readBulk(ctx context.Context, db *state.DB, stored storedBulk) (bulk planBulk, _ error) {
	const copies = 3
	account := memory.Process().Borrow()
	defer account.Close()
	if err := account.Await(ctx, copies*stored.Size); err != nil {
		return bulk, err
	}
	content, err := Large(db, stored.SHA256, stored.Size).Bytes()
	if err == nil {
		err = json.Unmarshal(content, &bulk)
	}
	return bulk, err
}
