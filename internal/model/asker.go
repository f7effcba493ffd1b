package model

// Asker says who or what asked for a change. That decides whether the change needs an approval. The zero
// Asker is found only on work that an earlier version of Reeve left unfinished.
type Asker struct {
	Kind AskerKind `json:"kind" cbor:"1,keyasint"`
	// Detail is the address of the data source for ByData, and the reason for BySuspectRelease.
	Detail string `json:"detail,omitempty" cbor:"2,keyasint,omitempty"`
}

// AskerKind classifies askers by what they may do without a further approval.
type AskerKind string

// The kinds of asker.
const (
	ByRelease        AskerKind = "release"         // a release that was made with --yes
	BySuspectRelease AskerKind = "suspect_release" // the same, but it looks like a mistake; see Approval.Withheld
	ByPlan           AskerKind = "plan"            // a release whose confirmed plan showed this resource
	ByUnshown        AskerKind = "unshown"         // a release whose confirmed plan did not show this resource
	ByOperator       AskerKind = "operator"        // an operator's request, for this resource or for one that it needs
	ByRelation       AskerKind = "relation"        // a value from another environment
	ByAgents         AskerKind = "agents"          // an agent joined, was removed or got other labels
	ByRepair         AskerKind = "repair"          // the drift of this resource, or of one that it needs
	ByData           AskerKind = "data"            // a data source's new value
	ByTime           AskerKind = "time"            // nothing changed but the time, as when a certificate is due
	// ByEarlierHold is for a replacement that was already held when something else took over the
	// resource's pending work: a later release that changed it too, or a newer version of Reeve. The
	// replacement still needs its own approval.
	ByEarlierHold AskerKind = "earlier_hold"
)

// WithoutApproval takes away the blanket approval that --yes gives: a ByRelease asker becomes ByPlan,
// which may destroy only what was approved by name. Any other asker is returned unchanged.
func (a Asker) WithoutApproval() Asker {
	if a.Kind == ByRelease {
		return Asker{Kind: ByPlan}
	}
	return a
}
