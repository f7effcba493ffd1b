package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// idleRow counts the queries of a controller with one environment, and then with many.
// Each has a deployed resource and a connected agent.
func (b *bench) idleRow(ctx context.Context) error {
	var counter queryCounter
	defer counter.close()
	return b.onSite(ctx, func(ctx context.Context, s *site) (err error) {
		if s.url, err = counter.open(s.url); err != nil {
			return err
		}
		m := blocks(1, 1, 1)
		if _, err := s.firstDeploy(ctx, "idle-deploy", m, 1); err != nil {
			return err
		}
		one, _, err := s.countQueries(ctx, &counter)
		if err != nil {
			return err
		}
		want := m.files(firstValues)
		for i := 1; i < b.environments; i++ {
			name := fmt.Sprint("env-", i)
			if _, err := s.api.CreateEnvironment(ctx, &adminv1.CreateEnvironmentRequest{Environment: name}); err != nil {
				return err
			}
			if err := s.fleet.add(s.api, name, 1, s.dir); err != nil {
				return err
			}
		}
		if err := s.awaitAgents(ctx); err != nil {
			return err
		}
		for i := 1; i < b.environments; i++ {
			name := fmt.Sprint("env-", i)
			if err := s.release(ctx, name, m, name, true); err != nil {
				return err
			}
			for at, content := range m.files(values{value: name}) {
				want[file{name, at.agent, at.path}] = content
			}
		}
		many, core, err := s.countQueries(ctx, &counter)
		if err != nil {
			return err
		}
		memory, err := s.peakMemory()
		if err != nil {
			return err
		}
		if err := s.verify(ctx, want, b.environments); err != nil {
			return err
		}
		name := fmt.Sprintf("%d idle environments", b.environments)
		b.print(name, "queries a second",
			"%.2f, and %.2f for one", float64(many)/b.idle.Seconds(), float64(one)/b.idle.Seconds())
		b.print(name, "the controller", "%.1f%% of a core, and %.0f MiB", 100*core, mib(memory))
		return nil
	})
}

func (s *site) countQueries(ctx context.Context, counter *queryCounter) (queries int64, core float64, err error) {
	if err := s.awaitActionLog(ctx); err != nil {
		return 0, 0, err
	}
	// The last commit still has readers to wake.
	if err := sleep(ctx, min(s.idle, time.Second)); err != nil {
		return 0, 0, err
	}
	before := counter.queries.Load()
	used, err := s.measure(ctx, "idle", func() error {
		defer func() { queries = counter.queries.Load() - before }()
		return sleep(ctx, s.idle)
	})
	if err == nil && before == 0 {
		err = errors.New("no query has passed the counter")
	}
	return queries, used.controller.Seconds() / s.idle.Seconds(), err
}

// queryCounter stands between a controller and PostgreSQL, and counts every statement, pings included.
type queryCounter struct {
	listener net.Listener
	running  sync.WaitGroup
	queries  atomic.Int64
}

// open returns the URL that leads through the counter to a private server.
func (c *queryCounter) open(url string) (string, error) {
	config, err := pgconn.ParseConfig(url)
	if err != nil {
		return "", errors.Trace(err)
	}
	if c.listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		return "", errors.Trace(err)
	}
	c.running.Go(func() {
		for {
			client, err := c.listener.Accept()
			if err != nil {
				return
			}
			c.running.Go(func() { c.pass(client, config) })
		}
	})
	return fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable", config.User, c.listener.Addr(), config.Database), nil
}

// close must follow the controller's end.
func (c *queryCounter) close() {
	if c.listener != nil {
		c.listener.Close()
	}
	c.running.Wait()
}

func (c *queryCounter) pass(client net.Conn, config *pgconn.Config) {
	defer client.Close()
	network, address := pgconn.NetworkAddress(config.Host, config.Port) // go vet panics on this as an argument of Dial
	server, err := net.Dial(network, address)
	if err != nil {
		return
	}
	defer server.Close()
	c.running.Go(func() {
		_, _ = io.Copy(client, server) // either end may hang up
		client.Close()
	})
	// A message is its kind, and a length that counts itself. The first has no kind.
	messages := bufio.NewReader(io.TeeReader(client, server))
	for kind := byte(0); err == nil; kind, err = messages.ReadByte() {
		if kind == 'Q' || kind == 'E' {
			c.queries.Add(1)
		}
		var length int32
		if binary.Read(messages, binary.BigEndian, &length) != nil {
			return
		}
		if _, err := messages.Discard(int(length) - 4); err != nil {
			return
		}
	}
}
