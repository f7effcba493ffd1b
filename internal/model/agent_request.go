package model

import "time"

// AgentRequest is a call from a controller to an agent, which gets one AgentReply. Exactly one of
// its pointers is set. Unlike a task, it is sent once and is not journaled.
//
// To add a call, give it a pointer here, a capability, a case in Needs, and its results in AgentReply.
type AgentRequest struct {
	ID uint64 // unique on its link, and set by the worker that sends it

	Describe      *DescribeRequest
	Discover      *DiscoverRequest
	ListWorkers   *ListWorkersRequest
	RestartWorker *RestartWorkerRequest
	Cancel        *CancelRequest
}

// DescribeRequest asks for the newest build of a provider that meets a requirement.
type DescribeRequest struct {
	Requirement Requirement
	Known       []string // builds whose schema need not be sent
}

// DiscoverRequest asks what an agent finds on its host.
type DiscoverRequest struct{}

// ListWorkersRequest asks how an agent's own workers are doing.
type ListWorkersRequest struct{}

// RestartWorkerRequest asks an agent to restart one of its own workers.
type RestartWorkerRequest struct {
	Path  string // within the agent's tree
	Cause string // to be shown as the worker's last error
}

// CancelRequest asks an agent to end one action early. The reply does not wait for that end.
type CancelRequest struct {
	Action ActionID
	Actor  string // who wants it
}

// Capabilities is a set of things that an agent can do, and that an older one cannot. The bits are sent as
// they are, so a new one goes last, and into AllCapabilities.
type Capabilities uint32

const (
	// CanWithhold says that the agent obeys Task.NoCreate and Task.NoUpdate.
	CanWithhold Capabilities = 1 << iota
	// CanDiscover says that it answers AgentRequest.Discover.
	CanDiscover
	// CanShowWorkers says that it answers AgentRequest.ListWorkers and RestartWorker.
	CanShowWorkers
	// CanCancel says that it answers AgentRequest.Cancel.
	CanCancel
	// CanShortenLease says that it obeys Role.Lease.
	CanShortenLease
	// CanOpen says that it opens ephemeral resources, and obeys Task.Ephemerals.
	CanOpen
	// CanSSH says that it runs a Command that has a Remote.
	CanSSH
	// CanEditAndDownload says that it has host_line, host_block, host_archive and host_download.
	CanEditAndDownload
	// CanFetch says that it obeys Task.Source, Task.Neighbours and WorkFiles.Large.
	CanFetch

	// AllCapabilities is what an agent of this version has.
	AllCapabilities = CanWithhold | CanDiscover | CanShowWorkers | CanCancel | CanShortenLease | CanOpen | CanSSH | CanEditAndDownload | CanFetch
)

// Has reports whether the set holds all of the given capabilities.
func (c Capabilities) Has(these Capabilities) bool { return c&these == these }

// Needs returns the capability without which an agent is not sent the request. The caller then
// gets a reply which says that the agent is too old.
func (r AgentRequest) Needs() Capabilities {
	switch {
	case r.Discover != nil:
		return CanDiscover
	case r.ListWorkers != nil, r.RestartWorker != nil:
		return CanShowWorkers
	case r.Cancel != nil:
		return CanCancel
	}
	return 0
}

// NotConnected is the Error of a reply from an agent that is away.
const NotConnected = "it is not connected"

// AgentReply answers the request with the same ID. A long one comes in parts.
type AgentReply struct {
	ID uint64
	// More says that another part follows, whose Found and Workers continue these. Any other
	// result belongs in the last part.
	More bool
	// Error says why the request failed. What the reply holds is then only a part, if anything.
	Error string

	Build   *ProviderBuild // for Describe
	Found   []Discovery    // for Discover
	Workers []WorkerStatus // for ListWorkers
}

// WorkerStatus describes one of an agent's workers, as actors.Status does.
type WorkerStatus struct {
	Path      string
	State     string
	Restarts  int
	LastError string
	Since     time.Time
}
