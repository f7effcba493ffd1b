package remoteagent

import (
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/system/memory"
)

// These estimate the memory that a result, and a smaller item, take beside their contents.
const (
	resultSize = 1 << 10
	itemSize   = 128
)

func sizeOfValue(v model.Value) int {
	size := len(v.Type) + v.Data.Len()
	for _, path := range slices.Concat(v.Sensitive, v.Copies, v.Inner) {
		size += itemSize
		for _, step := range path {
			size += len(step)
		}
	}
	return size
}

func sizeOfResult(r model.Result) int64 {
	size := resultSize + len(r.Action) + len(r.Outcome) + len(r.Change) + len(r.Message) + len(r.Memo) + len(r.Claim) +
		sizeOfValue(r.Planned) + sizeOfValue(r.Overwritten)
	if s := r.State; s != nil {
		size += sizeOfValue(s.Value) + sizeOfValue(s.Identity) + len(s.Raw) + len(s.Private)
	}
	for _, line := range r.Logs {
		size += itemSize + len(line.Message)
	}
	for _, d := range r.Diff {
		size += itemSize + len(d.Path) + len(d.Before) + len(d.After)
	}
	return int64(size)
}

// backlog is the size of what one agent reported and the scheduler has not dealt with.
type backlog struct {
	results, unreported int64
	account             *memory.Account
}

const (
	// backlogCopies is how many times over a result is in memory until its scheduler has counted it.
	backlogCopies = 3
	// freeBacklog is the size up to which a backlog needs no account.
	freeBacklog = 64 << 10
)

// charge brings the account up to date, as if the backlog had some more bytes.
func (b backlog) charge(more int64) error {
	return errors.Annotate(b.account.Set(backlogCopies*max(0, b.results+b.unreported+more-freeBacklog)), "the controller has no room for its results")
}

// admit charges the account for a message's results, or says why they cannot be taken now. The agent keeps
// them until they are acknowledged, and so sends them again.
func (b backlog) admit(message model.AgentMessage) error {
	if len(message.Results)+len(message.Claims)+len(message.Drifts) > 0 && b.results+b.unreported > limit.AgentBacklog.Get() {
		return limit.AgentBacklog.Exceeded("too many results wait for their commit")
	}
	var more int64
	for _, result := range message.Results {
		more += sizeOfResult(result)
	}
	if more == 0 {
		return nil
	}
	return b.charge(more)
}

// add counts a message's claims and drifts, which the worker keeps only until the scheduler has taken
// them.
func (b *backlog) add(message model.AgentMessage) {
	for _, claim := range message.Claims {
		b.unreported += int64(itemSize + len(claim.Action) + len(claim.Token))
	}
	for _, drift := range message.Drifts {
		b.unreported += int64(itemSize*(1+len(drift.Diff)) + drift.Size())
	}
}
