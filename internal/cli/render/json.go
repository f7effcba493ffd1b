package render

import (
	"bytes"
	"encoding/json"
	"io"
	"time"

	"github.com/juju/errors"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Every field is always present, so that a script never has to ask whether it is.
var jsonOptions = protojson.MarshalOptions{UseProtoNames: true, EmitUnpopulated: true}

// JSON writes a message as an object.
func JSON(w io.Writer, message proto.Message) error {
	data, err := jsonOptions.Marshal(message)
	if err != nil {
		return errors.Trace(err)
	}
	return writeJSON(w, json.RawMessage(data))
}

// JSONList writes messages as one array.
func JSONList[Message proto.Message](w io.Writer, messages []Message) error {
	list := make([]json.RawMessage, len(messages))
	for i, message := range messages {
		var err error
		if list[i], err = jsonOptions.Marshal(message); err != nil {
			return errors.Trace(err)
		}
	}
	return writeJSON(w, list)
}

// ResourceJSON writes a resource with the fields that it has in a list, and its details beside them.
func ResourceJSON(w io.Writer, detail *adminv1.GetResourceResponse) error {
	fields, err := fieldsOf(detail.GetResource(), detail)
	if err != nil {
		return err
	}
	delete(fields, "resource")
	delete(fields, "attributes_json")
	fields["attributes"] = rawJSON(detail.GetAttributesJson())
	if create := detail.GetUncertainCreate(); create != nil {
		inner, err := fieldsOf(create)
		if err != nil {
			return err
		}
		delete(inner, "arguments_json")
		inner["arguments"] = rawJSON(create.GetArgumentsJson())
		if fields["uncertain_create"], err = json.Marshal(inner); err != nil {
			return errors.Trace(err)
		}
	}
	return writeJSON(w, fields)
}

// PlanJSON writes a plan with its counts, and with each object as a value and not as a comparison.
func PlanJSON(w io.Writer, plan *adminv1.Plan) (err error) {
	changes := make([]map[string]json.RawMessage, len(plan.GetChanges()))
	for i, change := range plan.GetChanges() {
		if changes[i], err = fieldsOf(change); err != nil {
			return err
		}
		for _, name := range []string{"attributes", "before_json", "after_json"} {
			delete(changes[i], name)
		}
		changes[i]["before"], changes[i]["after"] = rawJSON(change.GetBeforeJson()), rawJSON(change.GetAfterJson())
	}
	outputs := make([]map[string]json.RawMessage, len(plan.GetOutputs()))
	for i, output := range plan.GetOutputs() {
		if outputs[i], err = fieldsOf(output); err != nil {
			return err
		}
	}
	var oldestRead *time.Time
	if read := plan.GetOldestRead(); read != nil {
		oldestRead = new(read.AsTime())
	}
	list := func(items []string) []string { return append([]string{}, items...) } // never null
	return writeJSON(w, struct {
		HasChanges   bool                         `json:"has_changes"`
		Counts       planCount                    `json:"counts"`
		Changes      []map[string]json.RawMessage `json:"changes"`
		Outputs      []map[string]json.RawMessage `json:"outputs"`
		Notes        []string                     `json:"notes"`
		Warnings     []string                     `json:"warnings"`
		Errors       []string                     `json:"errors"`
		AbsentAgents []string                     `json:"absent_agents"`
		OldestRead   *time.Time                   `json:"oldest_read"`
		Unread       int32                        `json:"unread"`
	}{
		HasChanges(plan), countPlan(plan), changes, outputs,
		list(plan.GetFindings().GetNotes()), list(plan.GetWarnings()), list(plan.GetErrors()), list(plan.GetAbsentAgents()),
		oldestRead, plan.GetUnread(),
	})
}

// fieldsOf returns the fields of messages as those of one object.
func fieldsOf(messages ...proto.Message) (map[string]json.RawMessage, error) {
	fields := map[string]json.RawMessage{}
	for _, message := range messages {
		data, err := jsonOptions.Marshal(message)
		if err != nil {
			return nil, errors.Trace(err)
		}
		if err := json.Unmarshal(data, &fields); err != nil {
			return nil, errors.Trace(err)
		}
	}
	return fields, nil
}

// OutputsJSON writes outputs as `tofu output -json` does.
func OutputsJSON(w io.Writer, outputs map[string]*adminv1.Output) error {
	type entry struct {
		Sensitive bool            `json:"sensitive"`
		Type      json.RawMessage `json:"type"`
		Value     json.RawMessage `json:"value"`
	}
	entries := make(map[string]entry, len(outputs))
	for name, output := range outputs {
		value := output.GetValue()
		entries[name] = entry{output.GetSensitive(), rawJSON(value.GetType()), rawJSON(value.GetJson())}
	}
	return writeJSON(w, entries)
}

// rawJSON makes empty text null.
func rawJSON(text string) json.RawMessage {
	if text == "" {
		return nil
	}
	return json.RawMessage(text)
}

func writeJSON[T any](w io.Writer, value T) error {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return errors.Trace(err)
	}
	_, err := w.Write(b.Bytes())
	return err
}
