package model

// NewSecrets says that parts of a resource have become sensitive. Its earlier versions and actions may
// show those parts, and must be masked too.
type NewSecrets struct {
	Resource ResourceID
	Address  Address
	Value    Value // its object or its arguments, with those parts among the sensitive ones
}

// Progress says how far an environment's scheduler has come.
type Progress struct {
	Release int // the newest release that the scheduler has loaded; 0 before the first
	Status  ReleaseStatus
	Reason  string
	Request int64 // the ID of the newest Request that it has handled
	Counts  map[Status]int
	// Warnings holds the messages of the check blocks that fail.
	Warnings []string
	// Destroyed counts the objects that were destroyed with no approval since the last approval. The
	// setting destroy_limit bounds it.
	Destroyed int
}

// Presence says whether an agent's primary process is connected.
type Presence struct {
	Agent     string
	Connected bool
	// Draining says that the agent has announced that it is stopping. It gets no more tasks, and is not
	// expected back.
	Draining bool
	Hello    Hello // what the primary process, or else the last one, said when it connected
	// CopyHost is set while a process is being refused because its data folder is a copy of another's. It
	// is that process's host name.
	CopyHost string
}

// Commit is everything that one step of a scheduler saves, in one transaction.
// Whatever is empty or nil stays as it was.
type Commit struct {
	Resources []Resource   // new or changed; two may have traded addresses
	Removed   []ResourceID // a resource in Resources may take the address of one of these
	// Started holds the new actions in the order of their starts, and Ended those that ended, in the order
	// of their ends. One action can be in both. One that was given up as lost ends a second time if its
	// result arrives after all.
	Started []Action
	Ended   []Action
	// Versions holds the resources whose object, address or agent changed, once each.
	Versions  []Version
	Providers []StoredProvider // the last known configuration of each, kept by name
	// NewSecrets lists the resources whose history must be masked. Each is also in Resources.
	NewSecrets []NewSecrets
	// Outputs replaces all outputs, unless it is nil.
	Outputs  map[string]Output
	Presence []Presence
	// Published holds the offers, replies and relations that changed.
	Published Published
	// Progress, if set, replaces the environment's. Saving it marks earlier releases that are still
	// deploying or waiting as superseded, and finishes the requests up to Progress.Request.
	Progress *Progress
	// Checked holds the resources that were checked, once each. None of them is in Removed.
	Checked []Checked
	// Unanswered changes Snapshot.Unanswered: a run is added to it, and nil removes one.
	Unanswered map[ActionID]*Run
	// Checkpoint says that Started destroys a durable object, for the first time under its
	// approval. A checkpoint must be taken before this commit is saved.
	Checkpoint bool
}

// IsEmpty reports whether there is nothing to save.
func (c *Commit) IsEmpty() bool {
	return len(c.Resources)+len(c.Removed)+len(c.Started)+len(c.Ended)+len(c.Versions)+len(c.Providers)+len(c.Presence)+len(c.Checked) == 0 &&
		len(c.Unanswered) == 0 && c.Outputs == nil && c.Published.IsEmpty() && c.Progress == nil
}

// Snapshot is what a scheduler saved, from which the next one rebuilds.
type Snapshot struct {
	Resources []Resource
	Providers []StoredProvider
	Outputs   map[string]Output
	Presence  []Presence
	Published Published
	Progress  Progress
	Checked   []Checked
	// Unanswered holds creates that were given up, and that no resource's row lists any more.
	// The process that they were sent to may yet report an object.
	Unanswered []Run
}
