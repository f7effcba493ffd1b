package daemon

import (
	"context"
	"crypto/tls"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/workers"
)

// addRootNodes adds the nodes that the later ones depend on. Being first, they stop last.
func (c *controller) addRootNodes() {
	root := c.tree.Root()
	if c.Database == "" {
		root.Add(actors.Spec{Name: "database", Start: c.startDatabase})
	}
	root.Add(actors.Spec{Name: "watchers", Start: c.startWatchers})
	root.Add(actors.Spec{Name: "facades", Start: c.startFacades})
	root.Add(actors.Spec{Name: "admin", Start: c.startAdmin})
}

func (c *controller) startDatabase(ctx context.Context, _ *actors.Node) (actors.Worker, error) {
	server, err := postgres.Start(ctx, postgres.Config{Dir: c.folder.path(databaseDir), Logger: c.Logger.Named("postgres")})
	if postgres.Permanent(err) {
		return nil, actors.Fatal(err)
	} else if err != nil {
		return nil, err
	}
	c.markDatabaseUp.Do(func() { close(c.databaseUp) })
	return server, nil
}

func (c *controller) openDatabase(ctx context.Context) (db *state.DB, err error) {
	url := c.Database
	if url == "" {
		url = postgres.IsolatedURL(c.folder.path(databaseDir))
		if !wakeup.Await(ctx, c.databaseUp) {
			return nil, ctx.Err()
		}
	}
	err = c.retry(ctx, func(err error) bool { return !errors.Is(err, state.ErrRefused) }, func() (err error) {
		config := state.Config{URL: url, KeyFile: c.keyFile(), Logger: c.Logger}
		if c.Restore != "" {
			if err := state.Restore(ctx, config, c.Restore); err != nil {
				return err
			}
		}
		db, err = state.Open(ctx, config)
		return err
	})
	return db, err
}

func (c *controller) retryOutages(ctx context.Context, attempt func() error) error {
	return c.retry(ctx, func(err error) bool { return errors.Is(err, state.ErrUnavailable) }, attempt)
}

// retry repeats an attempt on the database for as long as its error is temporary.
func (c *controller) retry(ctx context.Context, isTemporary func(error) bool, attempt func() error) error {
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, maxBackoff) {
		err := attempt()
		if ctx.Err() != nil && err != nil {
			return ctx.Err()
		}
		if err == nil || !isTemporary(err) {
			return err
		}
		c.Logger.Warn("waiting for PostgreSQL", zap.String("cause", err.Error()), zap.Duration("retry_in", pause))
		if !wakeup.Await(ctx, time.After(pause)) {
			return ctx.Err()
		}
	}
}

func (c *controller) startWatchers(ctx context.Context, _ *actors.Node) (actors.Worker, error) {
	core, err := c.awaitCore(ctx)
	if err != nil {
		return nil, err
	}
	return core.db.NewListener(ctx)
}

func (c *controller) startFacades(ctx context.Context, _ *actors.Node) (actors.Worker, error) {
	core, err := c.awaitCore(ctx)
	if err != nil {
		return nil, err
	}
	listener, err := c.facades.listener()
	if err != nil {
		return nil, err
	}
	return facade.NewServer(facade.Config{
		Listener: facade.Admit(listener, core.workers.Admission), TLS: core.tls, Service: core.service, Router: core.router, Logger: c.Logger,
	})
}

func (c *controller) startAdmin(context.Context, *actors.Node) (actors.Worker, error) {
	// The real authority is in the database. Until that is open there are only health
	// probes to answer, and those check no certificate.
	interim, err := auth.NewCA()
	if err != nil {
		return nil, err
	}
	config := interim.ServerTLS()
	config.GetConfigForClient = func(*tls.ClientHelloInfo) (*tls.Config, error) {
		if core := c.core(); core != nil {
			return core.tls, nil
		}
		return nil, nil
	}
	listener, err := c.admin.listener()
	if err != nil {
		return nil, err
	}
	return facade.NewAdminServer(facade.AdminConfig{
		Listener: listener,
		TLS:      config,
		URL:      c.adminURL,
		Hosts:    adminHosts(c.AdminListen, c.addresses),
		Ready:    c.readiness,
		Logger:   c.Logger,
		Service: func() *service.Service {
			if core := c.core(); core != nil {
				return core.service
			}
			return nil
		},
	})
}

// localController implements service.Controller with this process's own workers and their tree.
type localController struct {
	*workers.Controller
	daemon *controller
}

func (s localController) Report() []actors.Status {
	return append(s.daemon.tree.Report(), s.daemon.agents.report()...)
}

func (s localController) Restart(path string, cause error) error {
	err := s.daemon.tree.Restart(path, cause)
	if errors.Is(err, errors.NotFound) {
		err = s.daemon.agents.restart(path, cause)
	}
	if errors.Is(err, errors.NotFound) {
		return errors.NewNotFound(nil, "there is no worker "+path+"; `reeve workers` shows them all")
	}
	return err
}
