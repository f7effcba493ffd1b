//go:build linux

package faults

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/system/postgres"
)

// database is the cluster's PostgreSQL server.
type database struct {
	dir, bin string
	inUse    sync.Mutex // held by the fault that has ended it; guards server
	server   *postgres.Server
}

func (d *database) url() string { return postgres.URL(d.dir) }

func (d *database) socket() string {
	config, _ := pgconn.ParseConfig(d.url()) // create has used it
	_, address := pgconn.NetworkAddress(config.Host, config.Port)
	return address
}

func (d *database) start() (err error) {
	d.server, err = postgres.Start(context.Background(), postgres.Config{Dir: d.dir, BinDir: d.bin})
	return err
}

// create turns fsync off, which only a loss of power could tell.
func (d *database) create() error {
	if err := d.start(); err != nil {
		return err
	}
	ctx := context.Background()
	conn, err := pgconn.Connect(ctx, d.url())
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range []string{"ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()"} {
		if _, err := conn.Exec(ctx, statement).ReadAll(); err != nil {
			return err
		}
	}
	return nil
}

// end signals the postmaster: SIGINT is a clean shutdown, and SIGKILL calls for recovery.
func (d *database) end(signal syscall.Signal) heal {
	if !d.inUse.TryLock() {
		return nil
	}
	err := d.signal(signal)
	return func() error {
		defer d.inUse.Unlock()
		if err != nil {
			return err
		}
		_ = d.server.Wait() // it did not expect that
		return d.start()
	}
}

func (d *database) signal(signal syscall.Signal) error {
	text, err := os.ReadFile(filepath.Join(d.dir, "data", "postmaster.pid"))
	if err != nil {
		return err
	}
	line, _, _ := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(line)
	if err != nil || pid <= 1 {
		return fmt.Errorf("postmaster.pid starts with %q", line)
	}
	return syscall.Kill(pid, signal)
}

func (d *database) close() {
	if d.server != nil {
		_ = catacomb.Stop(d.server) // the run's verdict is in
	}
}
