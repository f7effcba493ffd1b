package provider

import (
	"cmp"
	"context"
	"io"
	"math"
	"os"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/juju/errors"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/system/memory"
)

const (
	startTimeout = time.Minute
	// exitDelay is how long a process that should be ending has before it is killed.
	exitDelay = 2 * time.Second
	// windowBytes is a fixed size for gRPC's window, which avoids the pings that adjust a variable one.
	windowBytes = 4 << 20
)

var handshake = plugin.HandshakeConfig{
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// process is one running provider, and the calls that are in it.
type process struct {
	link
	binary Binary
	file   Stamp // as it was before the start
	child  *child
	client *plugin.Client
	// secrets knows the secrets in the provider's configuration.
	secrets handler.Log
	// crash says why the process ended. It may be called only once it has.
	crash func() error

	idle chan struct{} // closed once it is retired and no call is left

	mu      sync.Mutex
	callers map[*handler.Log]int
	retired bool // it takes no new call
	served  int
}

// launch starts a provider and connects to it. The caller must call end.
func launch(ctx context.Context, binary Binary, workDir string, logger *zap.Logger) (*process, error) {
	p := &process{binary: binary, file: StampOf(binary.Path), idle: make(chan struct{}), callers: map[*handler.Log]int{}}
	p.crash = sync.OnceValue(p.describeExit)
	stderr, redirected := &stderrTail{}, io.Discard
	if logger != nil && wantsLogs() {
		stderr.forward = func(line string) { logger.Info("provider log", zap.String("line", p.redact(line))) }
		redirected = &stderrTail{forward: stderr.forward}
	}
	p.child = newChild(binary, workDir, stderr)
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  handshake,
		VersionedPlugins: map[int]plugin.PluginSet{5: {}, 6: {}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		RunnerFunc:       p.child.asRunner,
		SkipHostEnv:      true,
		AutoMTLS:         true,
		StartTimeout:     startTimeout,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketRoot()},
		Logger:           hclog.NewNullLogger(),
		SyncStderr:       redirected,
		GRPCDialOptions: []grpc.DialOption{
			grpc.WithIdleTimeout(0), // the socket is unlinked, so there is no second dial
			grpc.WithInitialWindowSize(windowBytes), grpc.WithInitialConnWindowSize(windowBytes),
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(largestAnswer()), grpc.MaxCallSendMsgSize(math.MaxInt32)),
		},
	})
	if err := p.connect(ctx); err != nil {
		return nil, errors.Annotatef(err, "starting provider %s from %s", binary, binary.Path)
	}
	return p, nil
}

// largestAnswer returns the size of the largest message that this process could decode and pass on within its memory
// cap. Any process takes the schema of a large provider.
func largestAnswer() int { return int(min(max(memory.Process().Cap()/8, 64<<20), math.MaxInt32)) }

func (p *process) connect(ctx context.Context) error {
	// go-plugin cannot be cancelled while it waits for the handshake, but it notices a death.
	keep := context.AfterFunc(ctx, p.child.kill)
	address, err := p.client.Start()
	if p.child.ID() == "" {
		keep()
		_ = os.RemoveAll(p.child.socketDir)
		return cmp.Or(ctx.Err(), err)
	}
	var client plugin.ClientProtocol
	if err == nil {
		client, err = p.client.Client()
	}
	if err == nil {
		err = client.Ping()
	}
	aborted := !keep()
	if err != nil || aborted {
		p.child.kill()
		p.end()
		if aborted {
			return ctx.Err()
		}
		return errors.Errorf("it does not answer as a provider of protocol 5 or 6 (%v); %v", err, p.crash())
	}
	p.link = link{client.(*plugin.GRPCClient).Conn, p.client.NegotiatedVersion()}
	// The connection is made, so the socket can be removed now. A kill then leaves nothing on disk.
	if address.Network() == "unix" {
		_ = os.Remove(address.String())
	}
	_ = os.Remove(p.child.socketDir)
	return nil
}

// end asks the process to exit, kills it if it does not, and waits for it.
func (p *process) end() {
	timer := time.AfterFunc(exitDelay, p.child.kill)
	defer timer.Stop()
	p.client.Kill()
	<-p.child.exited
}

// enter admits a call, unless the process is retired. It returns the call's number.
func (p *process) enter(caller *handler.Log) (int, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.retired {
		return 0, false
	}
	p.callers[caller]++
	p.served++
	return p.served, true
}

func (p *process) leave(caller *handler.Log) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.callers[caller]--; p.callers[caller] == 0 {
		delete(p.callers, caller)
	}
	if p.retired && len(p.callers) == 0 {
		close(p.idle)
	}
}

// noteCutOff is called after a call. It records if the call was told to stop, since the provider may then
// have left programs running for it.
func (p *process) noteCutOff(ctx context.Context) {
	if ctx.Err() != nil {
		p.child.cutOff.Store(true)
	}
}

// retire closes the process to new calls. It may be called only once.
func (p *process) retire() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.retired = true
	if len(p.callers) == 0 {
		close(p.idle)
	} else {
		p.child.cutOff.Store(true) // its calls are about to be told to stop
	}
}

// redact masks the secrets of every running call, since what the process prints about one resource is
// reported for them all.
func (p *process) redact(text string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	for caller := range p.callers {
		text = caller.Redact(text)
	}
	return p.secrets.Redact(text)
}

func (p *process) describeExit() error {
	status := p.child.cmd.ProcessState.String()
	if tail := p.redact(p.child.stderr.text()); tail != "" {
		return errors.Errorf("provider %s ended with %s:\n%s", p.binary, status, tail)
	}
	return errors.Errorf("provider %s ended with %s", p.binary, status)
}

// explain turns a gRPC error into its cause, such as the provider's crash. It must be called before leave,
// so that the call's secrets are still masked.
func (p *process) explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if status.Code(err) == codes.ResourceExhausted {
		return errors.Errorf("provider %s: %s; its agent takes answers of up to %d MiB, and more with a higher GOMEMLIMIT",
			p.binary, status.Convert(err).Message(), largestAnswer()>>20)
	}
	if code := status.Code(err); code != codes.Unavailable && code != codes.Canceled {
		return errors.Errorf("provider %s: %s", p.binary, status.Convert(err).Message())
	}
	select {
	case <-p.child.exited:
		return p.crash()
	case <-time.After(exitDelay):
	}
	// A process that cannot be reached is of no more use.
	p.child.kill()
	<-p.child.exited
	return errors.Annotatef(p.crash(), "lost the connection (%s)", status.Convert(err).Message())
}
