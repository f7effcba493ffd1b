package facade_test

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/facade/client"
	"github.com/reeve/reeve/facade/internal/transport"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/state"
)

// tree is a controller with one worker.
type tree struct {
	service.Controller
	path string
}

func (t tree) Report() []actors.Status { return []actors.Status{{Path: t.path}} }

// Plan names the controller that made the plan, and approves what the release does.
func (t tree) Plan(_ context.Context, _ state.EnvironmentID, _ *bundle.Bundle, _ *config.Config, inputs eval.Inputs, _ model.PlanOptions) (model.Plan, error) {
	return model.Plan{Warnings: []string{t.path}, Approval: inputs.Release.Approval}, nil
}

// member serves a controller with this id on the rig's database, and returns its router and address.
func (r *rig) member(id string, admission func() context.Context) (*facade.Router, string) {
	router := must(facade.NewRouter(facade.RouterConfig{DB: r.db, ID: id, Local: tree{path: "env/of-" + id}, Loader: config.NewLoader()}))(r)
	r.Cleanup(router.Close)
	listener := r.listen()
	r.own(facade.NewServer(facade.Config{
		Listener: facade.Admit(listener, admission), TLS: r.db.CA().ServerTLS(auth.PeerName(id)), Service: r.service, Router: router,
	}))
	return router, listener.Addr().String()
}

func (r *rig) lease(id string, addresses ...string) {
	must(0, r.db.Renew(r.Context(), id, addresses, time.Hour))(r)
}

func TestOnlyControllersCallEachOtherAndEachReachesTheOneItMeans(t *testing.T) {
	r := newRig(t)
	one, atOne := r.member("one", context.Background)
	_, atTwo := r.member("two", context.Background)
	r.lease("one", atOne)
	// As 127.0.0.1 would on another host, the first address leads back to the caller.
	r.lease("two", atOne, atTwo)
	r.lease("three", atOne)
	var paths []string
	for _, status := range one.Report() {
		paths = append(paths, strings.TrimSpace(status.Path+" "+string(status.State)))
	}
	if got, want := strings.Join(paths, ", "), "controller/three unreachable, env/of-one, env/of-two"; got != want {
		t.Errorf("the workers are %s, want %s", got, want)
	}

	for name, secret := range map[string]string{"an admin": r.admin.Secret, "nobody": ""} {
		via := transport.New(auth.Token{Addresses: []string{atTwo}, Fingerprint: r.admin.Fingerprint, Secret: secret})
		request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, transport.BaseURL+"/reeve.peer.v1.PeerService/ListWorkers", strings.NewReader("{}")))(t)
		request.Header.Set("Content-Type", "application/json")
		response, err := via.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		via.Close()
		if response.StatusCode != http.StatusUnauthorized {
			t.Errorf("%s got %s", name, response.Status)
		}
	}
}

func TestAPlanIsMadeByTheOwner(t *testing.T) {
	r := newRig(t)
	one, _ := r.member("one", context.Background)
	_, atTwo := r.member("two", context.Background)
	r.lease("two", atTwo)
	must(r.db.ClaimEnvironments(t.Context(), "two"))(t)
	env := must(r.db.EnvironmentNamed(t.Context(), model.DefaultEnvironment))(t)
	inputs := eval.Inputs{Release: model.Release{Approval: model.Approval{Addresses: []model.Address{"host_file.a"}}}}
	got := must(one.Plan(t.Context(), env.ID, bundle.FromFiles(".", map[string]string{"main.tf": "\n"}), nil, inputs, model.PlanOptions{}))(t)
	if want := (model.Plan{Warnings: []string{"env/of-two"}, Approval: inputs.Release.Approval}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAControllerThatDoesNotKnowACallIsToBeUpgraded(t *testing.T) {
	r := newRig(t)
	one, atOne := r.member("one", context.Background)
	listener := r.listen()
	r.own(facade.NewServer(facade.Config{Listener: listener, TLS: r.db.CA().ServerTLS(auth.PeerName("old")), Service: r.service}))
	r.lease("one", atOne)
	r.lease("old", listener.Addr().String())
	if got := one.Report()[0]; got.Path != "controller/old" || !strings.Contains(got.LastError, "upgrade every controller") {
		t.Errorf("got %+v", got)
	}
}

func TestAClientRemembersTheOtherControllersAndMovesToOne(t *testing.T) {
	r := newRig(t)
	must(0, catacomb.Stop(r.server))(t)
	serving, cutOff := context.WithCancel(t.Context())
	defer cutOff()
	var served atomic.Int32
	_, first := r.member("one", func() context.Context { return serving })
	_, second := r.member("two", func() context.Context { served.Add(1); return context.Background() })
	r.lease("two", second)
	token, memory := r.admin, t.TempDir()
	token.Addresses = []string{first}
	call := func(c *client.Client) error {
		_, err := c.ListControllers(t.Context(), &adminv1.ListControllersRequest{})
		return err
	}
	remembering := func(token auth.Token) *client.Client {
		c := r.connect(token)
		c.RememberIn(memory)
		return c
	}

	connected := remembering(token)
	must(0, call(connected))(t)
	cutOff()
	must(0, call(connected))(t)
	must(0, call(remembering(token)))(t)
	if served.Load() < 2 {
		t.Errorf("the second controller had %d callers, want both", served.Load())
	}

	// What was learned with one token is not used for another, which may be for a restored copy.
	token.Addresses = []string{first, first}
	if err := call(remembering(token)); !errors.Is(err, client.ErrUnreachable) || !strings.Contains(err.Error(), "lost its database") {
		t.Errorf("got %v, want to be turned away", err)
	}
}

func TestAStreamMovesToAControllerThatJoinedAfterItBegan(t *testing.T) {
	r := newRig(t)
	responses := 0
	for _, err := range r.client.ActionUpdates(t.Context(), &adminv1.FollowActionsRequest{}) {
		if errors.Is(err, client.ErrUnreachable) {
			t.Fatal(err)
		} else if err != nil {
			continue
		}
		if responses++; responses == 2 {
			return
		}
		_, successor := r.member("two", context.Background)
		r.lease("two", successor)
		must(0, catacomb.Stop(r.server))(t)
	}
	t.Error("the stream ended")
}
