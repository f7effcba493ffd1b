package model

import (
	"strings"
	"time"

	"github.com/reeve/reeve/internal/system/liveness"
)

// Hello opens a link.
type Hello struct {
	// Journal is the random id of the agent's journal. Only the journal that an
	// action was sent to can say what became of it.
	Journal  string
	Hostname string
	Version  string
	Mark     Mark // the last that the journal has seen
	// Capabilities says what the agent understands. It is asked for nothing else.
	Capabilities Capabilities
	// Session is a random id that stays the same while a process tries to dial, and changes after each
	// link. LastSession is the id of the process's previous link. They tell a process that dials again
	// from one that runs on a copy of its journal.
	Session, LastSession string
	// IsCopy says that a controller has told this process that it runs on a copy of a data folder.
	IsCopy bool
	// Processes lists the resources that have a process on this agent. Its records of them may be out of date.
	Processes ResourceList
	// MemoryCap is the process's, in bytes, or 0 if it does not say.
	MemoryCap int64
}

// CanHold reports whether the process could run a task if it had nothing else to do.
func (h Hello) CanHold(task *Task) bool {
	return h.MemoryCap == 0 || task.WorkingMemory() <= h.MemoryCap
}

// Lease returns the lease of the process that sent the hello, given the controller's
// setting, which is 0 for the default.
func (h Hello) Lease(setting time.Duration) time.Duration {
	if setting == 0 || !h.Capabilities.Has(CanShortenLease) {
		return liveness.AgentLease
	}
	return setting
}

// ResourceList holds resource ids with spaces between them. Unlike a slice, it lets a Hello be compared
// with ==.
type ResourceList string

// ListResources is the reverse of IDs.
func ListResources(ids []ResourceID) ResourceList {
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = string(id)
	}
	return ResourceList(strings.Join(words, " "))
}

// IDs returns what the list holds.
func (l ResourceList) IDs() (ids []ResourceID) {
	for id := range strings.FieldsSeq(string(l)) {
		ids = append(ids, ResourceID(id))
	}
	return ids
}

// Follows reports whether this hello comes from the same process as an earlier one. Older agents name no
// sessions, so two of their hellos with the same journal are taken to come from the same process.
func (h Hello) Follows(earlier Hello) bool {
	return h.Journal == earlier.Journal && (h.Session == earlier.Session || h.LastSession != "" && h.LastSession == earlier.Session)
}

// AgentMessage goes from an agent to its controller. An empty one is a heartbeat.
type AgentMessage struct {
	Results []Result // resent on every new link until acknowledged
	Claims  []Claim  // sent again whenever their task comes with no Claim
	Replies []AgentReply
	// DryRunResults answers the tasks of dry runs. These are sent once, and not acknowledged.
	DryRunResults []Result
	Drifts        []Drift
	// Live is sent once if at all, and not acknowledged. A result has its own lines.
	Live []LiveLog
	// ContentRequests are answered with Chunks, on the same link.
	ContentRequests []ContentRequest
	// Draining says that the agent is stopping: it takes no new task, and will close
	// the link once its running actions are reported. It holds for the rest of the link.
	Draining bool
}

// IsHeartbeat reports whether the message is empty.
func (m *AgentMessage) IsHeartbeat() bool {
	return len(m.Results)+len(m.Claims)+len(m.Replies)+len(m.DryRunResults)+len(m.Drifts)+len(m.Live)+len(m.ContentRequests) == 0 && !m.Draining
}

// Claim asks for the sole right to carry out a task that has MustClaim. The controller commits
// the first claim, and answers each by sending the task again with that one's token.
type Claim struct {
	Action ActionID
	Token  string // random
}

// LiveLog is what an action that still runs has logged since its last LiveLog. A line's
// time is later than that of the one before, and is the same in the action's result.
type LiveLog struct {
	Action ActionID
	Lines  []LogLine
}

// ControllerMessage goes from a controller to an agent, which handles its fields
// in the order in which they stand here. An empty one is a heartbeat.
type ControllerMessage struct {
	// Rewound says that the database has gone back in time, and has lost the mark in the Hello. It is the
	// link's only message. The agent takes a new journal id, forgets that mark, and dials again.
	Rewound bool
	// Destroyed lists those of the Hello's Processes whose objects were destroyed. It comes before the first Role.
	Destroyed []ResourceID
	// Mark comes with tasks and acknowledgements, and is no earlier than their commits.
	Mark Mark
	Role *Role // before any task, and whenever it changes
	// Files is the release's files, for the default agent's work folder.
	Files *WorkFiles
	// Tasks may repeat ones that were sent before: all open ones are sent on each new
	// link, and again when a worker of the controller restarts.
	Tasks    []Task
	Acks     []Ack
	DryRuns  []DryRun
	Watches  *Watches
	Requests []AgentRequest
	Chunks   []ContentChunk
}

// IsHeartbeat reports whether the message is empty.
func (m *ControllerMessage) IsHeartbeat() bool {
	return len(m.Destroyed)+len(m.Tasks)+len(m.Acks)+len(m.DryRuns)+len(m.Requests)+len(m.Chunks) == 0 &&
		!m.Rewound && m.Mark == Mark{} && m.Role == nil && m.Files == nil && m.Watches == nil
}

// DryRun is part of a series of tasks that change nothing: the plan of a release that is not made yet, or the
// opening of the ephemeral resources that real actions need. The tasks are not journaled, wait for no
// running action, and disturb neither the work folder nor the providers of the real release. A dry run
// ends with Done, or with the link. A plan's tasks have the number that its release would get.
type DryRun struct {
	ID uint64
	// Files is the draft's files, in the first message to the default agent. Contents
	// leaves out those of the WorkFiles that came last on this link.
	Files *WorkFiles
	Tasks []Task
	Done  bool
}

// Role tells an agent process where it stands.
type Role struct {
	Primary     bool // otherwise it stands by, and only reports what its journal holds
	Parallelism int  // actions at a time on each provider configuration
	SlowCreates int  // how many more the scheduler may start: see Settings
	Addresses   []string
	// Superseded says that another process is primary. Neither this nor Primary holds
	// while the controller starts, or waits for a primary to come back.
	Superseded bool
	// Copy says that another process was running with the same journal, so the data folder
	// was copied. This process stays superseded for as long as it lives.
	Copy bool
	// Lease takes the place of liveness.AgentLease from now on. An older controller leaves it 0.
	Lease time.Duration
}

// Ack lets an agent drop a result from its journal.
type Ack struct {
	Action ActionID
	// Refusal is empty if the result is committed. Otherwise it says why it never will be.
	Refusal string
}

// WorkFiles brings a work folder in line with a release. Files that an earlier
// release put there and Files lacks are removed, unless they were changed since.
type WorkFiles struct {
	Root  string // the root module's folder, where providers and commands run
	Files []File
	// Contents holds the files by SHA-256, except those sent before on this link
	// in the WorkFiles that came last.
	Contents map[string][]byte
	// Large has the sizes of the files that are not sent but fetched, by SHA-256. It is empty for an agent
	// that lacks CanFetch.
	Large map[string]int64
}

// AgentLink is a controller's end of the stream to one agent process. One
// goroutine may send while another receives. Close ends both, from any goroutine;
// a cause that is not nil is passed on to the agent.
type AgentLink interface {
	Send(ControllerMessage) error
	Receive() (AgentMessage, error)
	Close(cause error)
}

// ControllerLink is an agent's end of the same stream. Several goroutines may Send at once.
type ControllerLink interface {
	Send(AgentMessage) error
	Receive() (ControllerMessage, error)
	Close()
}
