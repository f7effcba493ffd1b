package checkpoint

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// record is a line of ActionsFile.
type record struct {
	ID       model.ActionID        `json:"id"`
	Resource model.ResourceID      `json:"resource"`
	Address  model.Address         `json:"address"`
	Type     string                `json:"type"`
	Agent    string                `json:"agent"`
	Kind     model.Kind            `json:"kind"`
	Cause    model.Cause           `json:"cause"`
	Actor    string                `json:"actor,omitempty"`
	Release  int                   `json:"release"`
	Started  time.Time             `json:"started"`
	Ended    time.Time             `json:"ended"`
	Status   model.Status          `json:"status"`
	Change   model.Change          `json:"change"`
	Message  string                `json:"message,omitempty"`
	Diff     []model.AttributeDiff `json:"diff,omitempty"`
	Logs     []model.LogLine       `json:"logs,omitempty"`
}

func encodeActions(actions []model.Action) ([]byte, error) {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	for _, a := range actions {
		err := encoder.Encode(record{
			ID: a.ID, Resource: a.Resource, Address: a.Address, Type: a.Type, Agent: a.Agent, Kind: a.Kind, Cause: a.Cause,
			Actor: a.Actor, Release: a.Release, Started: a.Started, Ended: a.Ended, Status: a.Status, Change: a.Change,
			Message: a.Message, Diff: a.Diff, Logs: a.Logs,
		})
		if err != nil {
			return nil, err
		}
	}
	return content.Bytes(), nil
}

func decodeActions(c *Checkpoint, env *Environment) error {
	for line := range bytes.Lines(c.Contents[ActionsFile]) {
		var r record
		if json.Unmarshal(line, &r) != nil || !isUUID(r.ID) || !isUUID(r.Resource) {
			return errors.Errorf("line %d is not an action", len(env.Actions)+1)
		}
		env.Actions = append(env.Actions, model.Action{
			ID: r.ID, Resource: r.Resource, Address: r.Address, Type: r.Type, Agent: r.Agent, Kind: r.Kind, Cause: r.Cause,
			Actor: r.Actor, Release: r.Release, Started: r.Started, Status: r.Status,
			Ending: model.Ending{Ended: r.Ended, Change: r.Change, Message: r.Message, Diff: r.Diff, Logs: r.Logs},
		})
	}
	return nil
}
