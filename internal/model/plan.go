package model

import (
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model/packed"
)

// Plan is what a release would change, as a dry run on the agents found it.
type Plan struct {
	Changes []PlannedChange `json:"changes,omitempty"` // by address; resources that stay as they are have none
	Outputs []OutputChange  `json:"outputs,omitempty"` // by name; only those that change
	// Offered holds the values that its offers would send, where they differ from the last.
	Offered  []Offered `json:"offered,omitempty"`
	Warnings []string  `json:"warnings,omitempty"`
	// Faults holds the errors that belong to no resource, such as an output's.
	Faults []string `json:"faults,omitempty"`
	// OldestRead is the earliest time at which one of the objects that the plan rests on
	// was last read, by the plan or before it. It is zero if there is no object.
	OldestRead time.Time `json:"oldest_read,omitzero"`
	// Unread counts the objects for which no time of a read is known. OldestRead leaves them out.
	Unread int `json:"unread,omitempty"`
	// Approval is what confirming the plan approves. It holds sensitive values, and is stored only with the release.
	Approval Approval `json:"-"`
}

// SameChanges reports whether two plans would do the same, to the last value. Their reasons
// and warnings may differ.
func (p Plan) SameChanges(other Plan) bool {
	return slices.EqualFunc(p.Changes, other.Changes, PlannedChange.doesTheSame) &&
		slices.EqualFunc(p.Outputs, other.Outputs, OutputChange.doesTheSame) && slices.EqualFunc(p.Offered, other.Offered, Offered.equal)
}

// Beyond returns what a plan does and finds wrong that another does not.
func (p Plan) Beyond(other Plan) Plan {
	return Plan{
		Changes:  without(p.Changes, other.Changes, PlannedChange.doesTheSame),
		Outputs:  without(p.Outputs, other.Outputs, OutputChange.doesTheSame),
		Offered:  without(p.Offered, other.Offered, Offered.equal),
		Warnings: without(p.Warnings, other.Warnings, func(a, b string) bool { return a == b }),
		Faults:   without(p.Faults, other.Faults, func(a, b string) bool { return a == b }),
	}
}

func without[T any](all, others []T, same func(T, T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(a T) bool { return slices.ContainsFunc(others, func(b T) bool { return same(a, b) }) })
}

// OwnData is like Resource.OwnData, for the values of its changes.
func (p *Plan) OwnData() (data []*packed.Data) {
	p.Changes = slices.Clone(p.Changes)
	for i := range p.Changes {
		data = append(data, &p.Changes[i].Before.Data, &p.Changes[i].After.Data)
	}
	return data
}

// Intent says what a release would do to a resource.
type Intent string

// The intents.
const (
	IntentKeep    Intent = "keep" // it is only moved or imported
	IntentCreate  Intent = "create"
	IntentUpdate  Intent = "update"
	IntentReplace Intent = "replace"
	IntentDestroy Intent = "destroy"
	IntentRead    Intent = "read"   // a data source that can only be read during the deploy
	IntentForget  Intent = "forget" // a removed block keeps its object
	// IntentUnknown is for a resource that depends on values which only the deploy will bring. If it has
	// an object, that may be replaced or destroyed.
	IntentUnknown Intent = "unknown"
	// IntentUnplanned is for a resource whose agent, provider or dependency could not be asked.
	IntentUnplanned Intent = "unplanned"
	IntentFail      Intent = "fail" // planning it failed
)

// PlannedChange is one resource's part of a plan.
type PlannedChange struct {
	Address Address `json:"address,omitempty"` // a group, if a block's instances are not known yet
	Type    string  `json:"type,omitempty"`
	Agent   string  `json:"agent,omitempty"`
	Intent  Intent  `json:"intent,omitempty"`
	Reason  string  `json:"reason,omitempty"` // why, where the intent alone does not say; holds no sensitive value

	MovedFrom Address `json:"moved_from,omitempty"`
	ImportID  string  `json:"import_id,omitempty"`
	// Drifted says that the release asks nothing new of it: the change only undoes drift.
	Drifted     bool `json:"drifted,omitempty"`
	CreateFirst bool `json:"create_first,omitempty"` // a replacement under create_before_destroy
	// Overwrites says that the change overwrites or removes something that Reeve did not put on the
	// host. For a create, Before is then that thing, without whatever may be secret.
	Overwrites bool `json:"overwrites,omitempty"`
	// Destroys says that an object would or might be destroyed, a deposed one included.
	// Confirming the plan approves that, unless Prevented.
	Destroys  bool `json:"destroys,omitempty"`
	Prevented bool `json:"prevented,omitempty"` // by prevent_destroy

	// Before is the object as just read, and After as planned. Either may be zero.
	// They hold sensitive values, which their paths name.
	Before Value           `json:"before,omitzero"`
	After  Value           `json:"after,omitzero"`
	Diff   []AttributeDiff `json:"diff,omitempty"` // as the agent reported it
	// SecretSpans says, in order, where the secrets are in those of After's attributes that a template has made.
	SecretSpans []SecretSpan `json:"secret_spans,omitempty"`
}

func (c PlannedChange) doesTheSame(d PlannedChange) bool {
	return c.Address == d.Address && c.Agent == d.Agent && c.Intent == d.Intent && c.MovedFrom == d.MovedFrom && c.ImportID == d.ImportID &&
		c.CreateFirst == d.CreateFirst && c.Overwrites == d.Overwrites && c.Destroys == d.Destroys &&
		c.Before.Equal(d.Before) && c.After.Equal(d.After) && slices.Equal(c.Diff, d.Diff)
}

// OutputChange is one output's part of a plan. Before is zero for a new output.
// After is zero for one that is removed, or whose value is not Known yet.
type OutputChange struct {
	Name      string `json:"name,omitempty"`
	Before    Value  `json:"before,omitzero"`
	After     Value  `json:"after,omitzero"`
	Known     bool   `json:"known,omitempty"`
	Sensitive bool   `json:"sensitive,omitempty"`
}

func (c OutputChange) doesTheSame(d OutputChange) bool {
	return c.Name == d.Name && c.Known == d.Known && c.Sensitive == d.Sensitive && c.Before.Equal(d.Before) && c.After.Equal(d.After)
}

// PlanOptions says how a plan is made.
type PlanOptions struct {
	// Refresh asks for every resource to be read, even if the release does not change it.
	Refresh bool
	// Log, if set, is the id of a live log. The planner keeps one line there, which says what the plan is
	// waiting for.
	Log ActionID
	// Assumed takes the place of what some relations have received.
	Assumed []Assumed
}
