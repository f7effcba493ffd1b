package facade_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/juju/errors"
	"go.uber.org/goleak"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
)

func TestMain(m *testing.M) {
	code := postgrestest.Main(m)
	if err := goleak.Find(); code == 0 && err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// rig is the facades on a real database. The test plays the controller's workers.
type rig struct {
	*testing.T
	url     string
	db      *state.DB
	service *service.Service
	server  catacomb.Worker
	address string
	admin   auth.Token
	client  *client.Client
	links   chan attached
}

// attached is a link as the controller got it. Its Attach returns when done is closed.
type attached struct {
	model.AgentLink
	agent string
	hello model.Hello
	done  chan struct{}
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{T: t, url: postgrestest.URL(t), links: make(chan attached, 1)}
	r.db = must(state.Open(t.Context(), state.Config{URL: r.url, KeyFile: filepath.Join(t.TempDir(), "key")}))(t)
	t.Cleanup(r.db.Close)
	r.own(r.db.NewListener(t.Context()))
	listener := r.listen()
	r.address = listener.Addr().String()
	r.service = must(service.New(service.Config{DB: r.db, Controller: r, Loader: config.NewLoader(), Addresses: []string{r.address}}))(t)
	r.server = r.serve(listener)
	r.admin = must(r.service.Accounts.EnsureAdmin(t.Context(), ""))(t)
	r.client = r.connect(r.admin)
	return r
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (r *rig) own(worker catacomb.Worker, err error) catacomb.Worker {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { _ = catacomb.Stop(worker) })
	return worker
}

func (r *rig) listen() net.Listener { return must(net.Listen("tcp", "127.0.0.1:0"))(r) }

func (r *rig) serve(listener net.Listener) catacomb.Worker {
	return r.own(facade.NewServer(facade.Config{Listener: listener, TLS: r.db.CA().ServerTLS(), Service: r.service}))
}

func (r *rig) connect(token auth.Token) *client.Client {
	c := must(client.New(token.String()))(r)
	r.Cleanup(c.Close)
	return c
}

func (r *rig) joinToken(environment, name string, lifetime time.Duration) auth.Token {
	response := must(r.client.CreateJoinToken(r.Context(), &adminv1.CreateJoinTokenRequest{
		Environment: environment, Name: name, Lifetime: durationpb.New(lifetime),
	}))(r)
	return must(auth.ParseToken(response.GetToken()))(r)
}

func (r *rig) refused(err, kind error, text string) {
	r.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		r.Errorf("got %v, want %q that says %q", err, kind, text)
	}
}

func (r *rig) Attach(_ context.Context, _ state.EnvironmentID, agent string, hello model.Hello, link model.AgentLink) error {
	if err := link.Send(model.ControllerMessage{Role: &model.Role{Primary: true, Addresses: []string{r.address}}}); err != nil {
		return err
	}
	a := attached{link, agent, hello, make(chan struct{})}
	r.links <- a
	select {
	case <-a.done:
	case <-r.Context().Done():
	}
	return nil
}

// Plan finds that whatever is declared would be created.
func (r *rig) Plan(_ context.Context, _ state.EnvironmentID, _ *bundle.Bundle, cfg *config.Config, inputs eval.Inputs, _ model.PlanOptions) (plan model.Plan, _ error) {
	evaluator := eval.NewEvaluator(func(model.Address) eval.ResourceState { return eval.ResourceState{} })
	evaluator.SetRelease(cfg, inputs)
	for _, declared := range evaluator.Changes().Instances {
		plan.Changes = append(plan.Changes, model.PlannedChange{Address: declared.Address, Intent: model.IntentCreate})
	}
	return plan, nil
}

func (r *rig) Build(context.Context, state.EnvironmentID, model.Requirement) (model.ProviderBuild, error) {
	return model.ProviderBuild{}, errors.NotFoundf("an agent with it")
}

func (r *rig) Report() []actors.Status {
	return []actors.Status{{Path: "facades", State: actors.Running}}
}

func (r *rig) SendRequest(context.Context, state.EnvironmentID, string, model.AgentRequest) (model.AgentReply, error) {
	return model.AgentReply{Error: model.NotConnected}, nil
}

func (r *rig) Faults(context.Context, []state.EnvironmentID) map[state.EnvironmentID]string {
	return nil
}

func (r *rig) LiveLogs(state.EnvironmentID) map[model.ActionID][]model.LogLine { return nil }

func (r *rig) Restart(string, error) error { panic("a bug") }

// relay stands between a caller and the rig, and can freeze as a stopped process
// does, or refuse as a host does on which nothing answers.
type relay struct {
	address string
	frozen  chan struct{}

	mu    sync.Mutex
	down  bool
	conns []net.Conn
}

func (r *rig) relay() *relay {
	listener := r.listen()
	p := &relay{address: listener.Addr().String(), frozen: make(chan struct{})}
	var running sync.WaitGroup
	r.Cleanup(func() {
		listener.Close()
		p.setDown(true)
		running.Wait()
	})
	running.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			p.mu.Lock()
			if far, err := net.Dial("tcp", r.address); err != nil {
				near.Close()
			} else {
				p.conns = append(p.conns, near, far)
				running.Go(func() { p.pass(near, far) })
				running.Go(func() { p.pass(far, near) })
			}
			if p.down {
				p.cut()
			}
			p.mu.Unlock()
		}
	})
	return p
}

func (p *relay) pass(from io.Reader, to io.WriteCloser) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		select {
		case <-p.frozen:
			return
		default:
		}
		if _, failure := to.Write(buffer[:n]); err != nil || failure != nil {
			to.Close()
			return
		}
	}
}

func (p *relay) setDown(down bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.down = down
	p.cut()
}

func (p *relay) cut() {
	for _, conn := range p.conns {
		conn.Close()
	}
	p.conns = nil
}

func via(token auth.Token, addresses ...string) auth.Token {
	token.Addresses = addresses
	return token
}
