package render

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"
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
	var c converter
	return c.write(w, c.convert(message), "  ")
}

// JSONLine writes a message as an object on one line, for a list that has no end.
func JSONLine(w io.Writer, message proto.Message) error {
	var c converter
	return c.write(w, c.convert(message), "")
}

// JSONList writes messages as one array.
func JSONList[Message proto.Message](w io.Writer, messages []Message) error {
	var c converter
	return c.write(w, convertEach(&c, messages), "  ")
}

// RawJSON writes a document that the controller made, indented as any other.
func RawJSON(w io.Writer, document json.RawMessage) error {
	return new(converter).write(w, document, "  ")
}

// CountsJSON writes counts by status as an object.
func CountsJSON(w io.Writer, counts map[string]int32) error {
	return new(converter).write(w, neverNull(counts), "  ")
}

// converter turns messages into values for encoding/json. It keeps its errors for write to report.
type converter struct{ err error }

// jsonObject is an object whose fields can be added and removed before it is written.
type jsonObject map[string]any

// convert returns the form that a message has under --json. Most have protobuf's own.
func (c *converter) convert(message proto.Message) any {
	switch m := message.(type) {
	case *adminv1.Checkpoint: // with the sizes as numbers, which protobuf writes as strings
		fields := c.fields(m)
		fields["size"], fields["files"] = m.GetSize(), neverNull(m.GetFiles())
		return fields
	case *adminv1.Discovery, *adminv1.Difference:
		return c.fields(m)
	case *adminv1.PlannedChange, *adminv1.ResourceChange: // with the objects before and after, and not their comparison
		return c.fields(m).without("attributes")
	case *adminv1.Version: // with the fields of its change beside its own
		fields := c.fields(m, m.GetChange()).without("attributes")
		fields["until_release"] = m.UntilRelease
		return fields
	case *adminv1.GetReleaseResponse: // as in a list, with the details beside that
		return c.fields(m.GetRelease(), m).without("release")
	case *adminv1.GetResourceResponse: // as in a list, with the details beside that
		fields := c.fields(m.GetResource(), m).without("resource")
		if create := m.GetUncertainCreate(); create != nil {
			fields["uncertain_create"] = c.fields(create)
		}
		return fields
	case *adminv1.GetOutputsResponse: // as `tofu output -json` writes them
		outputs := jsonObject{}
		for name, o := range m.GetOutputs() {
			outputs[name] = jsonObject{"sensitive": o.GetSensitive(), "type": rawJSON(o.GetValue().GetType()), "value": rawJSON(o.GetValue().GetJson())}
		}
		return outputs
	case *adminv1.CompareReleasesResponse:
		return struct {
			Files     []any `json:"files"`
			Variables []any `json:"variables"`
			Providers []any `json:"providers"`
			Resources []any `json:"resources"`
		}{convertEach(c, m.GetFiles()), convertEach(c, m.GetVariables()), convertEach(c, m.GetProviders()), convertEach(c, m.GetResources())}
	case *adminv1.GetProposalResponse: // as in a list, with the details beside that
		fields := c.fields(m.GetProposal(), m).without("proposal")
		if plan := m.GetPlan(); plan != nil {
			fields["plan"] = c.plan(plan)
		}
		return fields
	case *adminv1.Plan:
		return c.plan(m)
	}
	return c.marshal(message)
}

// convertEach never returns nil, which would be written as null.
func convertEach[Message proto.Message](c *converter, messages []Message) []any {
	list := make([]any, len(messages))
	for i, message := range messages {
		list[i] = c.convert(message)
	}
	return list
}

func (c *converter) plan(plan *adminv1.Plan) any {
	var oldestRead *time.Time
	if read := plan.GetOldestRead(); read != nil {
		oldestRead = new(read.AsTime())
	}
	list := func(items []string) []string { return append([]string{}, items...) } // never null
	return struct {
		HasChanges   bool       `json:"has_changes"`
		Counts       planCount  `json:"counts"`
		Changes      []any      `json:"changes"`
		Outputs      []any      `json:"outputs"`
		Notes        []string   `json:"notes"`
		Warnings     []string   `json:"warnings"`
		Errors       []string   `json:"errors"`
		Denials      []string   `json:"denials"`
		AbsentAgents []string   `json:"absent_agents"`
		OldestRead   *time.Time `json:"oldest_read"`
		Unread       int32      `json:"unread"`
	}{
		HasChanges(plan), countPlan(plan), convertEach(c, plan.GetChanges()), convertEach(c, plan.GetOutputs()),
		list(plan.GetFindings().GetNotes()), list(plan.GetWarnings()), list(plan.GetErrors()), list(plan.GetDenials()), list(plan.GetAbsentAgents()),
		oldestRead, plan.GetUnread(),
	}
}

func (c *converter) marshal(message proto.Message) json.RawMessage {
	data, err := jsonOptions.Marshal(message)
	c.err = cmp.Or(c.err, err)
	return data
}

// fields returns the fields of messages as those of one object. A field NAME_json, which holds JSON as a
// string, becomes a field NAME with that value.
func (c *converter) fields(messages ...proto.Message) jsonObject {
	var encoded map[string]json.RawMessage
	for _, message := range messages {
		err := json.Unmarshal(c.marshal(message), &encoded)
		c.err = cmp.Or(c.err, err)
	}
	fields := jsonObject{}
	for key, value := range encoded {
		name, holdsJSON := strings.CutSuffix(key, "_json")
		if holdsJSON {
			var text string
			c.err = cmp.Or(c.err, json.Unmarshal(value, &text))
			value = rawJSON(text)
		}
		fields[name] = value
	}
	return fields
}

func (o jsonObject) without(name string) jsonObject {
	delete(o, name)
	return o
}

// write writes a converted value, unless a conversion has failed.
func (c *converter) write(w io.Writer, value any, indent string) error {
	if c.err != nil {
		return errors.Trace(c.err)
	}
	encoder := json.NewEncoder(w) // it calls Write once, as Safe needs
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

// rawJSON makes empty text null.
func rawJSON(text string) json.RawMessage {
	if text == "" {
		return nil
	}
	return json.RawMessage(text)
}

// neverNull returns a map that is written as {} if it is empty.
func neverNull[Value any](m map[string]Value) map[string]Value {
	if m == nil {
		return map[string]Value{}
	}
	return m
}
