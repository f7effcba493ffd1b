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
	return writeList(w, messages, func(message Message) (json.RawMessage, error) { return jsonOptions.Marshal(message) })
}

// jsonObject is an object whose fields can be added and removed before it is written.
type jsonObject = map[string]json.RawMessage

// convertEach returns the JSON form of each item. The list is never nil, so it is never written as null.
func convertEach[Item, JSON any](items []Item, toJSON func(Item) (JSON, error)) (list []JSON, err error) {
	list = make([]JSON, len(items))
	for i, item := range items {
		if list[i], err = toJSON(item); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func writeList[Item, JSON any](w io.Writer, items []Item, toJSON func(Item) (JSON, error)) error {
	list, err := convertEach(items, toJSON)
	if err != nil {
		return err
	}
	return writeJSON(w, list)
}

// embedJSON replaces the field NAME_json, which holds JSON as a string, by a field NAME with that value.
func embedJSON(fields jsonObject, name, text string) {
	delete(fields, name+"_json")
	fields[name] = rawJSON(text)
}

// change is a message about an object before and after.
type change interface {
	proto.Message
	GetBeforeJson() string
	GetAfterJson() string
}

// changeFields returns a change's fields, with the objects before and after in place of their comparison.
func changeFields[Change change](c Change) (jsonObject, error) {
	fields, err := fieldsOf(c)
	if err != nil {
		return nil, err
	}
	delete(fields, "attributes")
	embedJSON(fields, "before", c.GetBeforeJson())
	embedJSON(fields, "after", c.GetAfterJson())
	return fields, nil
}

// JSONLine writes a message as an object on one line, for a list that has no end.
func JSONLine(w io.Writer, message proto.Message) error {
	data, err := jsonOptions.Marshal(message)
	if err != nil {
		return errors.Trace(err)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(json.RawMessage(data))
}

// CountsJSON writes counts by status as an object.
func CountsJSON(w io.Writer, counts map[string]int32) error {
	if counts == nil {
		counts = map[string]int32{}
	}
	return writeJSON(w, counts)
}

// ResourceJSON writes a resource with the fields that it has in a list, and its details beside them.
func ResourceJSON(w io.Writer, detail *adminv1.GetResourceResponse) error {
	fields, err := fieldsOf(detail.GetResource(), detail)
	if err != nil {
		return err
	}
	delete(fields, "resource")
	embedJSON(fields, "attributes", detail.GetAttributesJson())
	if create := detail.GetUncertainCreate(); create != nil {
		inner, err := fieldsOf(create)
		if err != nil {
			return err
		}
		embedJSON(inner, "arguments", create.GetArgumentsJson())
		if fields["uncertain_create"], err = json.Marshal(inner); err != nil {
			return errors.Trace(err)
		}
	}
	return writeJSON(w, fields)
}

// PlanJSON writes a plan with its counts, and with each object as a value and not as a comparison.
func PlanJSON(w io.Writer, plan *adminv1.Plan) error {
	changes, err := convertEach(plan.GetChanges(), changeFields)
	if err != nil {
		return err
	}
	outputs, err := convertEach(plan.GetOutputs(), func(output *adminv1.Difference) (jsonObject, error) { return fieldsOf(output) })
	if err != nil {
		return err
	}
	var oldestRead *time.Time
	if read := plan.GetOldestRead(); read != nil {
		oldestRead = new(read.AsTime())
	}
	list := func(items []string) []string { return append([]string{}, items...) } // never null
	return writeJSON(w, struct {
		HasChanges   bool         `json:"has_changes"`
		Counts       planCount    `json:"counts"`
		Changes      []jsonObject `json:"changes"`
		Outputs      []jsonObject `json:"outputs"`
		Notes        []string     `json:"notes"`
		Warnings     []string     `json:"warnings"`
		Errors       []string     `json:"errors"`
		AbsentAgents []string     `json:"absent_agents"`
		OldestRead   *time.Time   `json:"oldest_read"`
		Unread       int32        `json:"unread"`
	}{
		HasChanges(plan), countPlan(plan), changes, outputs,
		list(plan.GetFindings().GetNotes()), list(plan.GetWarnings()), list(plan.GetErrors()), list(plan.GetAbsentAgents()),
		oldestRead, plan.GetUnread(),
	})
}

// fieldsOf returns the fields of messages as those of one object.
func fieldsOf(messages ...proto.Message) (jsonObject, error) {
	fields := jsonObject{}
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
