package daemon

import (
	"cmp"
	"context"
	"crypto/tls"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/workers"
)

// ControllerConfig says how a controller runs. Its fields are the flags of the same names.
type ControllerConfig struct {
	Process
	Database    string // empty for a private server in the data folder
	KeyFile     string // empty for the one in the data folder
	Restore     string // a backup, or empty
	Listen      string
	Advertise   []string
	AdminListen string
	AdminURL    string // empty for one made from AdminListen

	Lease, AgentLease time.Duration // 0 for the default

	// DefaultAgents runs an agent named "default" for each environment, with Providers.
	DefaultAgents bool
	Providers     install.Config

	// WhileReady, if set, is called once the controller is ready. Its context ends when
	// the controller begins to stop, and it is waited for.
	WhileReady func(context.Context, Ready)
}

// Ready says how a controller that is ready is reached.
type Ready struct {
	Endpoints
	Token     string // an admin's
	TokenFile string // holds Token
}

// maxBackoff keeps the pause after an outage of the database short.
const maxBackoff = 5 * time.Second

// RunController runs a controller until it is signalled, or meets an error that no
// restart of a worker can cure.
func RunController(config ControllerConfig) (err error) {
	c := &controller{ControllerConfig: config, opened: make(chan struct{}), databaseUp: make(chan struct{})}
	c.agents = newDefaultAgents(c)
	if c.Providers, err = resolveProviders(c.Providers, c.DataDir); err != nil {
		return err
	}
	if c.folder, err = lockFolder(c.DataDir); err != nil {
		return err
	}
	defer c.folder.unlock()

	last := c.folder.lastEndpoints()
	if c.facades, err = bind("--listen", c.Listen, last.Listen); err != nil {
		return err
	}
	defer c.facades.close()
	if c.admin, err = bind("--admin-listen", c.AdminListen, last.AdminListen); err != nil {
		return err
	}
	defer c.admin.close()
	if c.addresses, err = c.facades.advertised(c.Advertise); err != nil {
		return err
	}
	if c.adminURL, err = adminURL(c.AdminURL, c.AdminListen, c.admin, c.addresses); err != nil {
		return err
	}
	if c.id, err = c.folder.controllerID(); err != nil {
		return err
	}
	if err := c.folder.writeEndpoints(c.endpoints()); err != nil {
		return err
	}

	if c.tree, err = actors.NewTree(actors.Config{Logger: c.Logger, Backoff: actors.Backoff{Max: maxBackoff}}); err != nil {
		return err
	}
	c.addRootNodes()
	c.starter = catacomb.Go(c.start)
	if err := catacomb.Invoke(catacomb.Plan{Site: &c.catacomb, Init: []catacomb.Worker{c.starter, c.tree}, Work: c.tree.Wait}); err != nil {
		return err
	}
	err = c.supervise(c, c.drain)
	if core := c.core(); core != nil && !errors.Is(err, errAbandoned) && !errors.Is(err, errors.Timeout) {
		core.router.Close()
		core.db.Close() // skipped if a worker has not stopped, because it would wait for that one
	}
	return err
}

// controller is a worker that owns two others: the supervisor tree, and the starter, which opens the
// database and then adds the nodes that need it.
type controller struct {
	ControllerConfig
	catacomb catacomb.Catacomb

	folder         *folder
	id             string
	facades, admin *socket
	addresses      []string
	adminURL       *url.URL
	tree           *actors.Tree
	starter        catacomb.Worker
	agents         *defaultAgents

	databaseUp     chan struct{} // closed when the private server first answers
	markDatabaseUp sync.Once
	opened         chan struct{} // closed once open is set
	open           *core
	ready          atomic.Bool
}

// core is the part of a controller that needs an open database.
type core struct {
	db      *state.DB
	workers *workers.Controller
	router  *facade.Router
	service *service.Service
	tls     *tls.Config
}

func (c *controller) Kill()       { c.catacomb.Kill(nil) }
func (c *controller) Wait() error { return c.catacomb.Wait() }

func (c *controller) endpoints() Endpoints {
	return Endpoints{Listen: c.facades.address.String(), AdminListen: c.admin.address.String()}
}

// core returns nil until the database has been opened.
func (c *controller) core() *core {
	select {
	case <-c.opened:
		return c.open
	default:
		return nil
	}
}

func (c *controller) awaitCore(ctx context.Context) (*core, error) {
	if !wakeup.Await(ctx, c.opened) {
		return nil, ctx.Err()
	}
	return c.open, nil
}

// start takes the controller from bound sockets to ready. An error ends the process.
func (c *controller) start(ctx context.Context) error {
	db, err := c.openDatabase(ctx)
	if err != nil {
		return err
	}
	if c.open, err = c.newCore(db); err != nil {
		db.Close()
		return err
	}
	close(c.opened)
	for _, spec := range c.open.workers.Specs() {
		c.tree.Root().Add(spec)
	}

	if err := c.folder.writeCA(c.open.db.CA().CertificatePEM()); err != nil {
		return err
	}
	var token auth.Token
	if err := c.retryOutages(ctx, func() (err error) { token, err = c.writeAdminToken(ctx); return err }); err != nil {
		return err
	}
	keeper := c.keepTokenCurrent(token)
	defer func() { _ = catacomb.Stop(keeper) }() // it has no error
	if c.DefaultAgents {
		c.tree.Root().Add(actors.Spec{Name: agentsNode, Start: c.agents.start})
		if err := c.retryOutages(ctx, func() error { return c.agents.awaitDefault(ctx) }); err != nil {
			return err
		}
	}
	c.ready.Store(true)
	c.notifyReady()
	if c.WhileReady != nil {
		c.WhileReady(ctx, Ready{Endpoints: c.endpoints(), Token: token.String(), TokenFile: c.folder.path(TokenFile)})
	}
	<-ctx.Done()
	return nil
}

func (c *controller) newCore(db *state.DB) (*core, error) {
	loader := config.NewLoader()
	running := workers.NewController(workers.ControllerConfig{
		DB: db, ID: c.id, Addresses: c.addresses, Version: c.Version, Loader: loader, LogDir: c.folder.path(logsDir),
		Local: c.localAddresses(), Lease: c.Lease, AgentLease: c.AgentLease, ExpectDefaultAgent: c.DefaultAgents, Logger: c.Logger,
		ConsoleURL: c.adminURL,
	})
	router, err := facade.NewRouter(facade.RouterConfig{DB: db, ID: c.id, Local: localController{running, c}, Loader: loader})
	if err != nil {
		return nil, err
	}
	useCases, err := service.New(service.Config{
		ID: c.id, DB: db, Controller: router, Loader: loader, Addresses: c.addresses, ConsoleURL: c.adminURL,
	})
	hosts := []string{auth.PeerName(c.id), c.facades.address.Addr().String(), c.admin.address.Addr().String(), c.adminURL.Hostname()}
	for _, address := range c.addresses {
		hosts = append(hosts, hostOf(address))
	}
	return &core{db: db, workers: running, router: router, service: useCases, tls: db.CA().ServerTLS(hosts...)}, err
}

// writeAdminToken keeps the secret that the file has, and brings its addresses up to date.
func (c *controller) writeAdminToken(ctx context.Context) (auth.Token, error) {
	text, err := c.folder.read(TokenFile)
	if err != nil {
		return auth.Token{}, err
	}
	old, _ := auth.ParseToken(text) // one that is missing or damaged is replaced
	token, err := c.open.service.Accounts.EnsureAdmin(ctx, old.Secret)
	if err != nil {
		return auth.Token{}, err
	}
	token.Addresses = c.localAddresses()
	return token, c.folder.write(TokenFile, token.String())
}

// localAddresses returns the addresses for callers on this host, who may be unable to reach the advertised
// ones.
func (c *controller) localAddresses() []string {
	addresses := []string{c.facades.local()}
	for _, address := range c.addresses {
		if address != addresses[0] {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// readiness says why the controller is not ready. Anyone may read that, so it quotes no error of the
// database. The log has those.
func (c *controller) readiness(ctx context.Context) error {
	const timeout = 2 * time.Second
	core := c.core()
	switch {
	case core == nil:
		return errors.New("waiting for the database")
	case !c.ready.Load():
		return errors.New("starting or stopping")
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if core.db.Ping(ctx) != nil {
		return state.ErrUnavailable
	}
	return core.db.WriteRefusal(ctx)
}

// drain lets running actions end, and their results be saved.
func (c *controller) drain(ctx context.Context) {
	_ = catacomb.Stop(c.starter) // the catacomb keeps its error
	c.ready.Store(false)
	core := c.core()
	if core == nil {
		return
	}
	var draining sync.WaitGroup
	draining.Go(func() { core.workers.Drain(ctx) })
	draining.Go(func() { c.agents.drain(ctx) })
	draining.Wait()
}

func (c *controller) keyFile() string { return cmp.Or(c.KeyFile, c.folder.path(keyFile)) }
