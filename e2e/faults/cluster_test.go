//go:build linux

package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/e2e/internal/proxy"
	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
)

const (
	controllers = 3
	// startTimeout only turns a hang into a failure.
	startTimeout = 2 * time.Minute
)

// cluster is all that runs. Every connection between its parts goes through a proxy.
type cluster struct {
	plan
	database     *database
	db           *state.DB // the suite's own view, which no proxy cuts
	controllers  []*controller
	environments []*environment

	ctx       context.Context
	stop      context.CancelFunc
	workers   sync.WaitGroup
	processes []*process
}

type controller struct {
	*process
	id string
	// front carries its agents, its clients and its peers, and back its queries.
	front, back *proxy.Proxy
	client      *client.Client // which tries this controller first
}

type agent struct {
	*process
	disk     disk
	clonedAt atomic.Pointer[time.Time] // when a copy of it was last started
}

func (c *cluster) path(parts ...string) string { return filepath.Join(c.Dir, filepath.Join(parts...)) }

func (c *cluster) start() (err error) {
	c.ctx, c.stop = context.WithCancel(context.Background())
	if err := os.Mkdir(c.path("tmp"), 0o700); err != nil {
		return err
	}
	c.database = &database{dir: c.path("postgres"), bin: c.PostgresBin}
	if c.FullDatabase {
		if err := mountDisk(c.database.dir, "128m"); err != nil {
			return err
		}
	}
	if err := c.database.create(); err != nil {
		return err
	}
	if c.db, err = state.Open(c.ctx, state.Config{URL: c.database.url(), KeyFile: c.path("master.key")}); err != nil {
		return err
	}
	for i := range controllers {
		if err := c.startController(i); err != nil {
			return err
		}
	}
	for i := range controllers {
		if err := persist(startTimeout, func(ctx context.Context) error { return c.signIn(ctx, i) }); err != nil {
			return err
		}
	}
	for i := range c.Environments {
		e, err := newEnvironment(c, i)
		if err != nil {
			return err
		}
		c.environments = append(c.environments, e)
	}
	for _, e := range c.environments {
		if err := e.begin(); err != nil {
			return errors.Annotate(err, e.name)
		}
	}
	for _, e := range c.environments {
		if err := persist(startTimeout, e.grant); err != nil {
			return errors.Annotate(err, e.name)
		}
	}
	return nil
}

// usualSkew is the most by which a process's clock is wrong between faults.
const usualSkew = 5 * time.Minute

func (c *cluster) newProcess(name string, args ...string) *process {
	p := &process{name: name, logPath: c.path(name + ".log"), clock: clock{file: c.path(name + ".clock"), usual: rand.N(2*usualSkew) - usualSkew}}
	if err := p.clock.set(p.clock.usual); err != nil {
		panic(err) // no fault touches that file
	}
	p.command = func() *exec.Cmd {
		cmd := exec.Command(c.Binary, append(args, "--grace", "2s", "--log-level", "debug")...)
		cmd.Env = []string{
			"PATH=" + os.Getenv("PATH"), "HOME=" + c.path("home"), "TMPDIR=" + c.path("tmp"), "GORACE=atexit_sleep_ms=0", clockVariable + "=" + p.clock.file,
		}
		return cmd
	}
	return p
}

func (c *cluster) launch(p *process) {
	c.processes = append(c.processes, p)
	c.workers.Go(func() { p.keep(c.ctx) })
}

func (c *cluster) startController(i int) (err error) {
	// The network is this run's own, so no port is taken.
	name, listen := fmt.Sprint("controller-", i+1), fmt.Sprint("127.0.0.1:", 7001+i)
	node := &controller{}
	if node.front, err = proxy.New("tcp", listen); err != nil {
		return err
	}
	if node.back, err = proxy.New("unix", c.database.socket()); err != nil {
		return err
	}
	node.process = c.newProcess(name, "controller", "--data", c.path(name), "--key-file", c.path("master.key"),
		"--database", "postgres://reeve@"+node.back.Address()+"/postgres?sslmode=disable",
		"--listen", listen, "--advertise", node.front.Address(), "--admin-listen", adminAddress(i))
	c.controllers = append(c.controllers, node)
	c.launch(node.process)
	return nil
}

func adminAddress(controller int) string { return fmt.Sprint("127.0.0.1:", 7101+controller) }

// signIn makes a controller's client, and fails if the controller is not ready.
func (c *cluster) signIn(ctx context.Context, i int) error {
	node := c.controllers[i]
	text, err := os.ReadFile(c.path(node.name, "admin.token"))
	if err != nil {
		return err
	}
	id, err := os.ReadFile(c.path(node.name, "controller.id"))
	if err != nil {
		return err
	}
	token, err := auth.ParseToken(string(text))
	if err != nil {
		return err
	}
	node.id, token.Addresses = strings.TrimSpace(string(id)), nil
	for j := range controllers {
		token.Addresses = append(token.Addresses, c.controllers[(i+j)%controllers].front.Address())
	}
	if node.client, err = client.New(token.String()); err != nil {
		return err
	}
	if _, err = node.client.ListEnvironments(ctx, &adminv1.ListEnvironmentsRequest{}); err != nil {
		node.client.Close()
	}
	return err
}

// startAgent starts one process of an agent. A second of the same name stands by.
func (c *cluster) startAgent(environment, name, label string) (*agent, error) {
	joining, err := c.controllers[0].client.CreateJoinToken(c.ctx, &adminv1.CreateJoinTokenRequest{Environment: environment, Name: name})
	if err != nil {
		return nil, err
	}
	label = environment + "-" + label
	a := &agent{disk: disk{dir: c.path(label)}}
	if err := mountDisk(a.disk.dir, "4m"); err != nil {
		return nil, err
	}
	a.process = c.newProcess(label, "agent", "run", "--token", joining.GetToken(), "--data", a.disk.data(), "--provider-dir", c.Providers)
	a.disk.syncs.dir, a.prepare, a.overhear = a.disk.data(), a.disk.syncs.watch, a.restartIfRefused
	c.launch(a.process)
	return a, nil
}

// close ends everything, and returns what went wrong that no fault accounts for.
func (c *cluster) close() (mishaps []string) {
	c.stop()
	c.workers.Wait()
	for _, node := range c.controllers {
		node.front.Close()
		node.back.Close()
	}
	if c.db != nil {
		c.db.Close()
	}
	if c.database != nil {
		c.database.close()
	}
	for _, p := range c.processes {
		mishaps = append(mishaps, p.mishaps()...)
	}
	return mishaps
}
