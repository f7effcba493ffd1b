package releasedb

import (
	"context"
	"encoding/json"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/state"
)

// Change is one thing that an operator can commit to an environment, and so one thing that can be proposed.
// It has exactly one of Release, Request and Settings. Its tags are a storage format.
type Change struct {
	Release  *model.Release    `json:"release,omitempty"`
	Request  *model.Request    `json:"request,omitempty"`
	Settings map[string]string `json:"settings,omitempty"`

	// Base, if set, makes the change state.ErrStale once the environment has moved on from it.
	Base *Base `json:"base,omitempty"`
	// Draft is what Release was planned from.
	Draft Draft `json:"draft,omitzero"`
	// Commit is what Release was made from, if that is a commit of the environment's source.
	Commit Commit `json:"commit,omitzero"`
	// SourceTurn, if set, makes committing or proposing the change the source's answer to Commit. See QueueAnswer.
	SourceTurn string `json:"-"`
	// Effects is nil for a change that was not planned. A proposal stores it apart, and keeps it for longer.
	Effects *Effects `json:"-"`
}

// Draft is what a release was asked for with, apart from the selection and the checkpoint, which the
// release itself holds. With it the release can be planned again.
type Draft struct {
	Manifest  model.Manifest         `json:"manifest,omitzero"`
	Variables map[string]model.Value `json:"variables,omitempty"`
	Destroy   bool                   `json:"destroy,omitempty"`
	Rollback  int                    `json:"rollback,omitempty"`
	Refresh   bool                   `json:"refresh,omitempty"`
}

// Effects is what a change was found to do, with all that is needed to show that. It holds sensitive values.
type Effects struct {
	model.Plan           // without its Approval, which goes into the release
	Made       time.Time `json:"made"`
	Notes      []string  `json:"notes,omitempty"`
	// Providers holds the builds that the plan was made with, and Unchecked the providers that had none.
	Providers map[model.ProviderSource]string `json:"providers,omitempty"`
	Unchecked []model.ProviderSource          `json:"unchecked,omitempty"`
}

// storedEffects is the JSON of Effects, which has each long string once.
type storedEffects struct {
	plainEffects
	Texts packed.Table `json:"texts,omitzero"`
}

// plainEffects lacks the methods of Effects.
type plainEffects Effects

func (e Effects) MarshalJSON() ([]byte, error) {
	stored := storedEffects{plainEffects: plainEffects(e)}
	stored.Texts.Detach(stored.OwnData()...)
	return json.Marshal(stored)
}

func (e *Effects) UnmarshalJSON(encoded []byte) error {
	var stored storedEffects
	if err := json.Unmarshal(encoded, &stored); err != nil {
		return err
	}
	*e = Effects(stored.plainEffects)
	return stored.Texts.Attach(e.OwnData()...)
}

// Act returns the kind of write that commits the change.
func (c Change) Act() state.Act {
	switch {
	case c.Release != nil:
		return state.ActRelease
	case c.Request != nil:
		return state.ActRequest
	}
	return state.ActSettings
}

// Author returns in whose name a release or a request is made.
func (c Change) Author() string {
	switch {
	case c.Release != nil:
		return c.Release.Author
	case c.Request != nil:
		return c.Request.Actor
	}
	return ""
}

// Added identifies what a change became. All of it is zero for settings.
type Added struct {
	Release int
	Request int64
	From    state.Position // after which its actions will stand
}

// AddChange commits a change, if the clearance meets the environment's rules.
func AddChange(ctx context.Context, db *state.DB, env state.EnvironmentID, c Change, clearance state.Clearance) (added Added, err error) {
	switch c.Act() {
	case state.ActRelease:
		added.Release, added.From, err = addRelease(ctx, db, env, c, clearance)
	case state.ActRequest:
		added.Request, added.From, err = addRequest(ctx, db, env, *c.Request, c.Base, clearance)
	default:
		_, err = db.UpdateEnvironment(ctx, env, state.EnvironmentChange{Settings: c.Settings, Clearance: clearance})
	}
	return added, err
}
