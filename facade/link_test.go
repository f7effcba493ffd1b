package facade_test

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
)

var hello = model.Hello{Journal: "j1", Hostname: "host", Version: "v1"}

func (r *rig) dial(config facade.DialerConfig) (model.ControllerLink, error) {
	dialer, err := facade.NewDialer(config)
	if err != nil {
		return nil, err
	}
	return dialer.Dial(r.Context(), hello)
}

// link returns both ends of a new link, past its first message.
func (r *rig) link(config facade.DialerConfig) (model.ControllerLink, attached) {
	r.Helper()
	agent := must(r.dial(config))(r)
	r.Cleanup(agent.Close)
	if first := must(agent.Receive())(r); first.Role == nil || !first.Role.Primary {
		r.Fatalf("the first message is %+v", first)
	}
	return agent, <-r.links
}

// joins shows under which name a configuration connects.
func (r *rig) joins(config facade.DialerConfig, name string) {
	r.Helper()
	agent, controller := r.link(config)
	close(controller.done)
	agent.Close()
	if controller.agent != name || controller.hello != hello {
		r.Errorf("%s connected with %+v, want %s", controller.agent, controller.hello, name)
	}
}

func (r *rig) webOne() facade.DialerConfig {
	return facade.DialerConfig{Token: r.joinToken("", "web-1", time.Hour).String(), DataDir: r.TempDir()}
}

func TestAnAgentKeepsItsCredential(t *testing.T) {
	r := newRig(t)
	config := r.webOne()
	r.joins(config, "web-1")
	if info := must(os.Stat(filepath.Join(config.DataDir, "agent.token")))(t); info.Mode().Perm() != 0o600 {
		t.Errorf("the credential's mode is %v", info.Mode())
	}
	expired := r.joinToken("", "web-1", time.Microsecond).String()
	for _, token := range []string{"", config.Token, expired, r.joinToken("", "web-*", time.Hour).String()} {
		r.joins(facade.DialerConfig{Token: token, DataDir: config.DataDir}, "web-1")
	}
	_, err := r.dial(facade.DialerConfig{Token: expired, DataDir: t.TempDir()})
	r.refused(err, errors.Unauthorized, "expired")
}

func TestAGlobTakesTheGivenNameOrTheHosts(t *testing.T) {
	r := newRig(t)
	token := r.joinToken("", "*", time.Hour).String()
	r.joins(facade.DialerConfig{Token: token, Name: "db-1", DataDir: t.TempDir()}, "db-1")
	r.joins(facade.DialerConfig{Token: token, DataDir: t.TempDir()}, must(os.Hostname())(t))
	for _, name := range []string{"db-1", "default"} {
		_, err := r.dial(facade.DialerConfig{Token: token, Name: name, DataDir: t.TempDir()})
		r.refused(err, errors.Unauthorized, name)
	}
}

func TestWhatDoesNotGoWithTheCredentialIsRefused(t *testing.T) {
	r := newRig(t)
	config := r.webOne()
	r.joins(config, "web-1")
	must(r.client.CreateEnvironment(t.Context(), &adminv1.CreateEnvironmentRequest{Environment: "prod"}))(t)
	foreign := r.joinToken("", "web-1", time.Hour)
	foreign.Fingerprint = must(auth.NewCA())(t).Fingerprint()
	for why, token := range map[string]auth.Token{
		"another controller":  foreign,
		"another environment": r.joinToken("prod", "web-1", time.Hour),
		`to be "web-2"`:       r.joinToken("", "web-2", time.Hour),
		`is for "db-*"`:       r.joinToken("", "db-*", time.Hour),
	} {
		_, err := r.dial(facade.DialerConfig{Token: token.String(), DataDir: config.DataDir})
		r.refused(err, errors.Unauthorized, why)
	}
	r.joins(facade.DialerConfig{DataDir: config.DataDir}, "web-1")

	_, err := r.dial(facade.DialerConfig{Token: foreign.String(), DataDir: t.TempDir()})
	r.refused(err, errors.Unauthorized, "not the controller that made this token")
	_, err = r.dial(facade.DialerConfig{Token: r.admin.String(), DataDir: t.TempDir()})
	r.refused(err, errors.NotValid, "needs a join token")
	_, err = r.dial(facade.DialerConfig{DataDir: t.TempDir()})
	r.refused(err, errors.NotValid, "no credential yet")
}

func TestACredentialEndsWithItsEnvironment(t *testing.T) {
	r := newRig(t)
	must(r.client.CreateEnvironment(t.Context(), &adminv1.CreateEnvironmentRequest{Environment: "prod"}))(t)
	config := facade.DialerConfig{Token: r.joinToken("prod", "web-1", time.Hour).String(), DataDir: t.TempDir()}
	r.joins(config, "web-1")
	must(r.client.DeleteEnvironment(t.Context(), &adminv1.DeleteEnvironmentRequest{Environment: "prod"}))(t)
	_, err := r.dial(facade.DialerConfig{DataDir: config.DataDir})
	r.refused(err, errors.Unauthorized, "does not know the token")
}

func TestAnAgentRemembersAddresses(t *testing.T) {
	r := newRig(t)
	relay := r.relay()
	env := must(r.db.EnvironmentNamed(t.Context(), model.DefaultEnvironment))(t)
	credential := via(must(r.service.Accounts.EnrolLocalAgent(t.Context(), env.ID, "web-1"))(t), relay.address)
	config := facade.DialerConfig{DataDir: t.TempDir()}
	file := filepath.Join(config.DataDir, "agent.token")
	if err := os.WriteFile(file, []byte(credential.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	r.joins(config, "web-1")
	saved := must(auth.ParseToken(string(must(os.ReadFile(file))(t))))(t)
	if want := []string{r.address, relay.address}; !slices.Equal(saved.Addresses, want) {
		t.Errorf("saved %v, want %v", saved.Addresses, want)
	}
	relay.setDown(true)
	r.joins(config, "web-1")
}

func TestLastWordsArriveBothWays(t *testing.T) {
	r := newRig(t)
	config := r.webOne()
	agent, controller := r.link(config)
	if err := controller.Send(model.ControllerMessage{Acks: []model.Ack{{Action: "a"}}}); err != nil {
		t.Fatal(err)
	}
	controller.Close(errors.New("another process took over"))
	close(controller.done)
	if got := must(agent.Receive())(t); len(got.Acks) != 1 {
		t.Errorf("got %+v, want the acknowledgement", got)
	}
	if _, err := agent.Receive(); err == nil || err.Error() != "another process took over" {
		t.Errorf("got %v, want the cause", err)
	}

	agent, controller = r.link(config)
	if err := agent.Send(model.AgentMessage{Draining: true}); err != nil {
		t.Fatal(err)
	}
	var closing sync.WaitGroup
	defer closing.Wait()
	closing.Go(agent.Close)
	if got := must(controller.Receive())(t); !got.Draining {
		t.Errorf("got %+v, want the drain", got)
	}
	if _, err := controller.Receive(); err == nil {
		t.Error("the link is still open")
	}
	close(controller.done)
}

func TestCloseFreesBothEndsFromAFrozenPeer(t *testing.T) {
	r := newRig(t)
	relay := r.relay()
	env := must(r.db.EnvironmentNamed(t.Context(), model.DefaultEnvironment))(t)
	credential := via(must(r.service.Accounts.EnrolLocalAgent(t.Context(), env.ID, "web-1"))(t), relay.address)
	agent, controller := r.link(facade.DialerConfig{Token: credential.String(), DataDir: t.TempDir()})
	close(relay.frozen)

	// More than every buffer and window on the way holds, so no Send can succeed.
	bulk := make([]byte, 32<<20)
	calls := []func() error{
		func() error { return agent.Send(model.AgentMessage{Results: []model.Result{{Memo: bulk}}}) },
		func() error { return controller.Send(model.ControllerMessage{Tasks: []model.Task{{Memo: bulk}}}) },
		func() error { _, err := agent.Receive(); return err },
		func() error { _, err := controller.Receive(); return err },
	}
	var begun, ended sync.WaitGroup
	begun.Add(len(calls))
	for i, call := range calls {
		ended.Go(func() {
			begun.Done()
			if call() == nil {
				t.Errorf("call %d succeeded", i)
			}
		})
	}
	begun.Wait()
	agent.Close() // which lingers, so the controller's Send is surely blocked afterwards
	controller.Close(errors.New("silent for too long"))
	ended.Wait()
}

func TestAKilledServerEndsStreamsAndWaitsForHandlers(t *testing.T) {
	r := newRig(t)
	agent, controller := r.link(r.webOne())
	stopped := make(chan error)
	go func() { stopped <- r.server.Wait() }()
	r.server.Kill()
	if _, err := controller.Receive(); err == nil {
		t.Error("the controller's end is still open")
	}
	if _, err := agent.Receive(); err == nil || errors.Is(err, errors.Unauthorized) {
		t.Errorf("the agent's end got %v", err)
	}
	select {
	case <-stopped:
		t.Fatal("the server stopped while a handler ran")
	default:
	}
	close(controller.done)
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}

func TestADatabaseOutageRefusesNobody(t *testing.T) {
	r := newRig(t)
	config := r.webOne()
	r.joins(config, "web-1")

	server := must(pgx.ParseConfig(r.url))(t)
	name := server.Database
	server.Database = "postgres"
	conn := must(pgx.ConnectConfig(t.Context(), server))(t)
	defer conn.Close(t.Context())
	must(conn.Exec(t.Context(), "ALTER DATABASE "+name+" ALLOW_CONNECTIONS false"))(t)
	must(conn.Exec(t.Context(), "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = $1", name))(t)

	_, dialErr := r.dial(facade.DialerConfig{DataDir: config.DataDir})
	_, callErr := r.client.GetStatus(t.Context(), &adminv1.GetStatusRequest{})
	for _, err := range []error{dialErr, callErr} {
		if !client.Temporary(err) || errors.Is(err, errors.Unauthorized) {
			t.Errorf("got %v, want an error that passes", err)
		}
	}
	must(conn.Exec(t.Context(), "ALTER DATABASE "+name+" ALLOW_CONNECTIONS true"))(t)
	r.joins(config, "web-1")
}
