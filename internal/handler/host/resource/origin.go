package resource

import (
	"encoding/json"

	"github.com/reeve/reeve/internal/handler"
)

// Origin records what Reeve found on the host before its first change, so that a destroy undoes only what
// Reeve did. It is stored as the object's private data. It is also the memo of a create, so that it
// survives one that is cut off.
type Origin struct {
	Path string `json:"path,omitempty"` // or the name, of a thing that has no path
	// Created says that Reeve made the thing, and so may remove it.
	Created bool `json:"created,omitempty"`
	// Edited says that the content in a file's state was found on the disk, and not written by Reeve.
	Edited bool `json:"edited,omitempty"`
	// Shared says that a group with the user's name existed before the user, and so must stay when the
	// user is removed.
	Shared bool `json:"shared,omitempty"`
	// Stopped and Disabled say how a service was found. Started and Enabled say that
	// Reeve changed that, and so may undo it.
	Stopped  bool `json:"stopped,omitempty"`
	Disabled bool `json:"disabled,omitempty"`
	Started  bool `json:"started,omitempty"`
	Enabled  bool `json:"enabled,omitempty"`
	// Elsewhere says that Disabled describes a SysV script, or the units of an Also= line. Without it,
	// nothing is known of how those were found, and a destroy leaves them enabled.
	Elsewhere bool `json:"elsewhere,omitempty"`
	// GuardPassed says that a command's guard has passed at least once. Only then does a failing guard
	// mean drift. Otherwise a guard that can never pass would make the command run for ever.
	GuardPassed bool `json:"guard_passed,omitempty"`
	// Secret says that the results were made from sensitive arguments.
	Secret bool `json:"secret,omitempty"`
}

// DecodeOrigin reads private data or a memo. If there is none, as for an object from a state file, Reeve
// is taken to have created nothing.
func DecodeOrigin(data []byte) Origin {
	var o Origin
	if json.Unmarshal(data, &o) != nil {
		return Origin{}
	}
	return o
}

// ChooseOrigin returns the earliest Origin that is on record for a thing, or else fresh. The earliest
// counts because a later look may find Reeve's own work, as after a create that was cut off.
func ChooseOrigin(goal handler.Goal, fresh Origin) Origin {
	if IsAbsent(goal.Config) {
		return Origin{}
	}
	for _, earlier := range [][]byte{goal.Prior.Private, goal.Memo, goal.Vanished} {
		if from := DecodeOrigin(earlier); from.Path == fresh.Path {
			return from
		}
	}
	return fresh
}

// Encode returns the Origin as private data.
func (o Origin) Encode() []byte {
	data, _ := json.Marshal(o) // strings and booleans always encode
	return data
}
