package facade_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/state/resourcedb"
)

func (r *rig) request(transport *http.Transport, method, url, token string, body io.Reader) (int, string) {
	r.Helper()
	request := must(http.NewRequestWithContext(r.Context(), method, url, body))(r)
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		r.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body))(r))
}

func TestEveryMethodWantsItsTokenBeforeItsBody(t *testing.T) {
	r := newRig(t)
	transport := &http.Transport{TLSClientConfig: auth.ClientTLS(r.admin.Fingerprint), ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	unknown := r.admin
	unknown.Secret = auth.NewSecret()
	for file, wrongKind := range map[protoreflect.FileDescriptor]auth.Token{
		adminv1.File_reeve_admin_v1_admin_proto: r.joinToken("", "web-1", time.Hour),
		agentv1.File_reeve_agent_v1_agent_proto: r.admin,
	} {
		api := file.Services().Get(0)
		for i := range api.Methods().Len() {
			url := fmt.Sprintf("https://%s/%s/%s", r.address, api.FullName(), api.Methods().Get(i).Name())
			for _, token := range []string{"", "nonsense", unknown.String(), wrongKind.String()} {
				endless, _ := io.Pipe()
				if code, body := r.request(transport, http.MethodPost, url, token, endless); code != http.StatusUnauthorized {
					t.Errorf("%s answered %d: %s", url, code, body)
				}
			}
		}
	}
}

func TestTheAdminListener(t *testing.T) {
	r := newRig(t)
	var started atomic.Pointer[service.Service]
	listener := r.listen()
	r.own(facade.NewAdminServer(facade.AdminConfig{
		Listener: listener,
		Service:  started.Load,
		Ready: func(context.Context) error {
			if started.Load() == nil {
				return errors.New("waiting for the database")
			}
			return nil
		},
	}))
	transport := &http.Transport{}
	defer transport.CloseIdleConnections()
	check := func(path, token, body string, wantCode int, want string) {
		t.Helper()
		method := http.MethodGet
		if body != "" {
			method, path = http.MethodPost, "/reeve.admin.v1.AdminService/"+path
		}
		code, got := r.request(transport, method, "http://"+listener.Addr().String()+path, token, strings.NewReader(body))
		if compact, err := json.Marshal(json.RawMessage(got)); err == nil {
			got = string(compact)
		}
		if code != wantCode || !strings.Contains(got, want) {
			t.Errorf("%s answered %d %s, want %d with %s", path, code, got, wantCode, want)
		}
	}
	token := r.admin.String()
	check("/healthz", "", "", 200, "ok")
	check("/readyz", "", "", 503, "waiting for the database")
	check("/status", token, "", 503, "starting")
	started.Store(r.service)
	check("/readyz", "", "", 200, "ok")
	check("/status", "", "", 401, "Bearer")
	check("/status", token, "", 200, `"name":"default","halted":false,"release":0`)
	check("/status", token, "", 200, `"restarts":0,"last_error":""`)
	check("ListResources", "", "{}", 401, "unauthenticated")
	check("ListResources", token, `{"page_size": 5}`, 200, `{"resources":[],"next_cursor":"","counts":{}}`)
	check("ListResources", token, `{"environment": "prod"}`, 404, "no environment")
	check("CreateRelease", token, `{"env": "prod", "destroy": true}`, 400, "unknown field")
	check("CreateRelease", token, "{}", 400, "invalid_argument")
	check("RestartWorker", token, `{"path": "facades"}`, 500, "met a bug")
}

// public passes a loopback listener off as one that other hosts can reach.
type public struct{ net.Listener }

func (public) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero} }

func TestTheAdminListenerIsPlainOnlyOnLoopback(t *testing.T) {
	r := newRig(t)
	config := facade.AdminConfig{
		Listener: public{r.listen()},
		Service:  func() *service.Service { return r.service },
		Ready:    func(context.Context) error { return nil },
	}
	_, err := facade.NewAdminServer(config)
	r.refused(err, errors.NotValid, "needs TLS")

	listener := r.listen()
	config.Listener, config.TLS = public{listener}, r.db.CA().ServerTLS()
	r.own(facade.NewAdminServer(config))
	transport := &http.Transport{TLSClientConfig: auth.ClientTLS(r.admin.Fingerprint)}
	defer transport.CloseIdleConnections()
	if code, body := r.request(transport, http.MethodGet, "https://"+listener.Addr().String()+"/status", r.admin.String(), nil); code != 200 {
		t.Errorf("got %d %s", code, body)
	}
}

func (r *rig) upload(source string) *adminv1.Configuration {
	must(r.client.UploadFiles(r.Context(), &adminv1.UploadFilesRequest{Contents: [][]byte{[]byte(source)}}))(r)
	return &adminv1.Configuration{Root: ".", Files: []*adminv1.File{{Path: "main.tf", Sha256: bundle.Sum([]byte(source))}}}
}

func TestAConfirmedReleaseIsRefusedIfAnotherCameFirst(t *testing.T) {
	r := newRig(t)
	configuration := r.upload(`
		variable "names" { type = set(string) }
		resource "terraform_data" "a" { for_each = var.names }`)
	configuration.Variables = map[string]*adminv1.Value{"names": {Json: `["x"]`}}
	planned := must(r.client.PlanRelease(t.Context(), &adminv1.PlanReleaseRequest{Configuration: configuration}))(t)
	if changes := planned.GetPlan().GetChanges(); len(changes) != 1 || changes[0].GetAddress() != `terraform_data.a["x"]` {
		t.Errorf("the changes are %v", changes)
	}
	_, err := r.client.CreateRelease(t.Context(), &adminv1.CreateReleaseRequest{Ticket: planned.GetTicket(), Destroy: true})
	r.refused(err, errors.NotValid, "a ticket holds its release")
	confirmed := &adminv1.CreateReleaseRequest{Ticket: planned.GetTicket()}
	must(r.client.CreateRelease(t.Context(), confirmed))(t)
	if _, err := r.client.CreateRelease(t.Context(), confirmed); connect.CodeOf(err) != connect.CodeAborted {
		t.Errorf("got %v, want it aborted", err)
	}

	configuration.Variables["names"] = &adminv1.Value{Json: `"hunter2"`, Type: `"number"`}
	_, err = r.client.CheckRelease(t.Context(), &adminv1.CheckReleaseRequest{Configuration: configuration})
	r.refused(err, errors.NotValid, `the variable "names": its value is not JSON of the type number`)
}

func TestListsArePagedUnderneath(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"b", "a", "e", "c"} {
		must(r.client.CreateEnvironment(t.Context(), &adminv1.CreateEnvironmentRequest{Environment: name}))(t)
	}
	list := r.client.Environments(t.Context(), &adminv1.ListEnvironmentsRequest{PageSize: 2})
	for range 2 {
		var names []string
		for environment, err := range list {
			names = append(names, must(environment, err)(t).GetName())
		}
		if want := []string{"a", "b", "c", "default", "e"}; !slices.Equal(names, want) {
			t.Errorf("got %v, want %v", names, want)
		}
	}
}

func TestTheClientTriesEveryAddress(t *testing.T) {
	r := newRig(t)
	down, silent := r.relay(), r.relay()
	down.setDown(true)
	close(silent.frozen)
	must(r.connect(via(r.admin, down.address, silent.address, r.address)).GetStatus(t.Context(), &adminv1.GetStatusRequest{}))(t)

	_, err := r.connect(via(r.admin, down.address)).GetStatus(t.Context(), &adminv1.GetStatusRequest{})
	r.refused(err, client.ErrUnreachable, "no controller answers at "+down.address)
	if !client.Temporary(err) {
		t.Errorf("%v is not temporary", err)
	}
}

func TestUpdatesResumeWhereTheyBrokeOff(t *testing.T) {
	r := newRig(t)
	ctx := t.Context()
	created := must(r.client.CreateRelease(ctx, &adminv1.CreateReleaseRequest{Destroy: true}))(t)
	if err := r.db.Renew(ctx, "test", []string{r.address}, time.Hour); err != nil {
		t.Fatal(err)
	}
	owner := must(resourcedb.Own(ctx, r.db, must(r.db.ClaimEnvironments(ctx, "test"))(t)[0].ID, "test"))(t)
	end := func(n int, status model.ReleaseStatus) {
		action := model.Action{
			ID: model.ActionID(fmt.Sprintf("00000000-0000-4000-8000-%012d", n)), Resource: "00000000-0000-4000-8000-000000000000",
			Address: model.Address(fmt.Sprintf("a.b[%d]", n)), Kind: model.KindDestroy, Release: 1, Status: model.Deployed,
			Started: time.Now(), Ending: model.Ending{Ended: time.Now(), Change: model.Destroyed},
		}
		actions := []model.Action{action}
		if err := owner.Commit(ctx, &model.Commit{Started: actions, Ended: actions, Progress: &model.Progress{Release: 1, Status: status}}); err != nil {
			t.Fatal(err)
		}
	}
	end(1, model.ReleaseDeploying)

	relay := r.relay()
	var story []string
	for update, err := range r.connect(via(r.admin, relay.address)).Updates(ctx, &adminv1.FollowRequest{
		Subject: &adminv1.FollowRequest_Release{Release: created.GetRelease()}, Cursor: created.GetCursor(),
	}) {
		switch {
		case errors.Is(err, client.ErrUnreachable):
			end(2, model.ReleaseDeployed)
			relay.setDown(false)
		case err != nil && !client.Temporary(err):
			t.Fatal(err)
		case err == nil && len(story) == 0:
			relay.setDown(true)
		}
		for _, action := range update.GetActions() {
			story = append(story, action.GetAddress())
		}
		if update.GetOutcome() != nil {
			story = append(story, update.GetOutcome().GetStatus())
		}
	}
	if want := []string{"a.b[1]", "a.b[2]", "deployed"}; !slices.Equal(story, want) {
		t.Errorf("got %v, want %v", story, want)
	}
}
