package render

import (
	"encoding/json"
	"io"

	"github.com/juju/errors"
	"google.golang.org/protobuf/proto"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// shortID is enough of an action's id for `action show`.
func shortID(id string) string { return id[:min(len(id), 8)] }

// Action shows one action in full.
func Action(a *adminv1.Action) string {
	cause := a.GetCause()
	if a.GetActor() != "" {
		cause += ", by " + a.GetActor()
	}
	return columns([][]string{
		{"Action:", a.GetId()},
		{"Address:", a.GetAddress()},
		{"Agent:", a.GetAgent()},
		{"Kind:", a.GetKind()},
		{"Cause:", cause},
		{"Release:", number(a.GetRelease())},
		{"Status:", a.GetStatus()},
		{"Change:", a.GetChange()},
		{"Started:", clock(a.GetStarted())},
		{"Took:", took(a)},
	}) + section("Message", a.GetMessage()) + section("Diff", diffLines("~ ", a.GetDiff())) + section("Log", logLines("", a))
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
