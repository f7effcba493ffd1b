package workers_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"go.uber.org/goleak"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/internal/testkit/testprovider"
	"github.com/reeve/reeve/workers"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// agentRig is a real agent, whose controller is played by the test.
type agentRig struct {
	*testing.T
	*workers.Agent
	dataDir, hostDir string
	dials            chan *scriptedLink // an agent's Dial waits until the test takes the link
}

func newAgentRig(t *testing.T, dataDir string) *agentRig {
	r := &agentRig{T: t, dataDir: dataDir, hostDir: t.TempDir(), dials: make(chan *scriptedLink)}
	var err error
	r.Agent, err = workers.NewAgent(workers.AgentConfig{DataDir: dataDir, Providers: install.Config{Dirs: []string{testenv.Providers(t), testprovider.Install(t)}}, Dial: r.dial})
	r.must(err)
	t.Cleanup(func() { r.must(catacomb.Stop(r.Agent)) })
	return r
}

func (r *agentRig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *agentRig) dial(ctx context.Context, hello model.Hello) (model.ControllerLink, error) {
	link := &scriptedLink{
		t: r.T, hello: hello, closed: make(chan struct{}),
		down: make(chan model.ControllerMessage, 100), up: make(chan model.AgentMessage, 100),
	}
	select {
	case r.dials <- link:
		return link, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// accept takes the next link, and sends a primary's first message.
func (r *agentRig) accept(tasks ...model.Task) *scriptedLink {
	link := <-r.dials
	link.down <- model.ControllerMessage{Role: &model.Role{Primary: true, Parallelism: 1}, Tasks: tasks}
	return link
}

// create returns a task whose other arguments are null.
func (r *agentRig) create(id string, provider model.Provider, schema *model.ProviderSchema, typeName string, given map[string]cty.Value) model.Task {
	ty := schema.Resources.Get(typeName).Block.Type()
	for name, attribute := range ty.AttributeTypes() {
		if _, ok := given[name]; !ok {
			given[name] = cty.NullVal(attribute)
		}
	}
	encoder, err := codec.NewEncoder(ty)
	r.must(err)
	config, err := encoder.Encode(cty.ObjectVal(given))
	r.must(err)
	return model.Task{
		Action: model.ActionID(id), Resource: model.ResourceID(id), Address: model.Address(typeName + "." + id),
		Kind: model.KindDeploy, Type: typeName, Provider: provider, Config: config,
	}
}

// shell returns a task that notes its run in the ledger, and then runs a script.
func (r *agentRig) shell(id, script string) model.Task {
	provider := model.Provider{Name: model.ProviderName(model.HostProvider), Source: model.HostProvider}
	return r.create(id, provider, host.Schema(), "host_exec", map[string]cty.Value{
		"command":     cty.StringVal(`printf '%s;' ` + id + ` >>"$HOST/ledger"; ` + script),
		"environment": cty.MapVal(map[string]cty.Value{"HOST": cty.StringVal(r.hostDir)}),
	})
}

// gated returns a task that runs until its gate is closed. running waits for it to begin.
func (r *agentRig) gated(id string) (task model.Task, running func() (gate io.Closer)) {
	fifo := filepath.Join(r.hostDir, id)
	r.must(syscall.Mkfifo(fifo, 0o600))
	return r.shell(id, `cat "$HOST/`+id+`"`), func() io.Closer {
		gate, err := os.OpenFile(fifo, os.O_WRONLY, 0)
		r.must(err)
		return gate
	}
}

func (r *agentRig) wantLedger(want string) {
	r.Helper()
	if got, _ := os.ReadFile(filepath.Join(r.hostDir, "ledger")); string(got) != want {
		r.Errorf("the commands that ran are %q, want %q", got, want)
	}
}

// drain calls Drain, and closes the channel when that returns.
func (r *agentRig) drain(ctx context.Context) <-chan struct{} {
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		r.Drain(ctx)
	}()
	return drained
}

// scriptedLink is a link in memory. Its exported methods are the agent's.
type scriptedLink struct {
	t      *testing.T
	hello  model.Hello
	down   chan model.ControllerMessage
	up     chan model.AgentMessage
	closed chan struct{}
	once   sync.Once
	heard  model.AgentMessage // all that the test has read, as one message
}

func (l *scriptedLink) Close() { l.once.Do(func() { close(l.closed) }) }

func (l *scriptedLink) Send(message model.AgentMessage) error {
	select {
	case l.up <- message:
		return nil
	case <-l.closed:
		return io.ErrClosedPipe
	}
}

func (l *scriptedLink) Receive() (model.ControllerMessage, error) {
	select {
	case message := <-l.down:
		return message, nil
	case <-l.closed:
		return model.ControllerMessage{}, io.EOF
	}
}

// read answers each message, so that a slow test keeps the lease. A heartbeat would be answered in turn.
func (l *scriptedLink) read() {
	l.t.Helper()
	select {
	case message := <-l.up:
		l.heard.Results = append(l.heard.Results, message.Results...)
		l.heard.Replies = append(l.heard.Replies, message.Replies...)
		l.heard.DryRunResults = append(l.heard.DryRunResults, message.DryRunResults...)
		l.heard.Drifts = append(l.heard.Drifts, message.Drifts...)
		l.heard.Draining = l.heard.Draining || message.Draining
		l.down <- model.ControllerMessage{Watches: &model.Watches{}}
	case <-l.closed:
		l.t.Fatal("the agent closed the link")
	}
}

func (l *scriptedLink) want(id model.ActionID, outcome model.Outcome) model.Result {
	l.t.Helper()
	for len(l.heard.Results) == 0 {
		l.read()
	}
	result := l.heard.Results[0]
	l.heard.Results = l.heard.Results[1:]
	if result.Action != id || result.Outcome != outcome {
		l.t.Fatalf("got %s %s (%s), want %s %s", result.Action, result.Outcome, result.Message, id, outcome)
	}
	return result
}

// ask returns the reply to a request that is answered in one part.
func (l *scriptedLink) ask(request model.AgentRequest) model.AgentReply {
	l.t.Helper()
	request.ID = 7
	l.down <- model.ControllerMessage{Requests: []model.AgentRequest{request}}
	for l.heard.Replies = nil; len(l.heard.Replies) == 0; {
		l.read()
	}
	if id := l.heard.Replies[0].ID; id != request.ID {
		l.t.Errorf("the reply is to request %d", id)
	}
	return l.heard.Replies[0]
}

func (l *scriptedLink) describe(source model.ProviderSource) model.AgentReply {
	l.t.Helper()
	return l.ask(model.AgentRequest{Describe: &model.DescribeRequest{Requirement: model.Requirement{Source: source}}})
}

func (l *scriptedLink) send(tasks ...model.Task) { l.down <- model.ControllerMessage{Tasks: tasks} }

func (l *scriptedLink) acknowledge(id model.ActionID) {
	l.down <- model.ControllerMessage{Acks: []model.Ack{{Action: id}}}
}
