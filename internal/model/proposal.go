package model

// ProposalStatus says where a proposal stands. A proposal is a change of an environment that is stored,
// and waits for people to approve it.
type ProposalStatus string

// The statuses of a proposal. Only an open one ever changes.
const (
	ProposalOpen     ProposalStatus = "open"
	ProposalApplied  ProposalStatus = "applied" // its change was committed, which says nothing of how that deployed
	ProposalRejected ProposalStatus = "rejected"
)
