package facade_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/juju/errors"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

func TestTheAuditTrailSaysWhoDidWhatAndKeepsNoSecret(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	env, operator := w.things.environment, w.connect(w.tokens["operator"])
	must(operator.CreateRelease(ctx, &adminv1.CreateReleaseRequest{Environment: env, Rollback: 1, Message: "hunter2"}))(t)
	_, err := operator.SubmitRequest(ctx, &adminv1.SubmitRequestRequest{Environment: env, Kind: "import", Address: "a.b", ImportId: "hunter2"})
	w.refused(err, errors.NotFound, "a.b")
	_, err = operator.RevokeAgent(ctx, &adminv1.RevokeAgentRequest{Environment: env, Name: w.admin.String()})
	w.refused(err, errors.Forbidden, "admin")
	// These two name no environment in a message.
	download := must(operator.DownloadCheckpoint(ctx, &adminv1.DownloadCheckpointRequest{Checkpoint: w.things.checkpoint}))(t)
	for download.Receive() {
	}
	w.check(download.Err())
	w.request(w.transport, http.MethodGet, w.adminListener()+"/state/"+env, w.tokens["operator"].String(), nil)

	var got []string
	tokenID := must(operator.GetCaller(ctx, &adminv1.GetCallerRequest{}))(t).GetTokenId()
	for entry, err := range w.connect(w.tokens["owner"]).AuditEntries(ctx, &adminv1.ListAuditEntriesRequest{Actor: "operator", PageSize: 2}) {
		w.check(err)
		got = append(got, w.things.blank(fmt.Sprintln(entry.GetEnvironment(), entry.GetCall(), entry.GetOutcome(), entry.GetDetails())))
		if entry.GetTokenId() != tokenID || !strings.HasPrefix(entry.GetPeer(), "127.0.0.1:") {
			t.Errorf("the entry is not the caller's: %v", entry)
		}
	}
	want := []string{
		"$ENV ExportState ok map[route:/state]\n",
		"$ENV DownloadCheckpoint ok map[checkpoint:$CHECKPOINT]\n",
		"$ENV RevokeAgent permission_denied map[name:(a token)]\n",
		"$ENV SubmitRequest not_found map[address:a.b kind:import]\n",
		"$ENV CreateRelease ok map[release:2 rollback:1]\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the trail (-want +got):\n%s", diff)
	}

	must(w.conn.Exec(ctx, `ALTER TABLE audit ADD CHECK (false) NOT VALID`))(t)
	before := w.contents()
	if _, err := operator.CreateRelease(ctx, &adminv1.CreateReleaseRequest{Environment: env, Rollback: 1}); err == nil || w.contents() != before {
		t.Errorf("a call that could not be recorded ran: %v", err)
	}
}
