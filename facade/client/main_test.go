package client_test

import (
	"context"
	"log"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/state"
)

// TestMain gives the example a server. The client's tests are with the server's, in package facade.
func TestMain(m *testing.M) {
	ctx := context.Background()
	dir := must(os.MkdirTemp("", "client"))
	defer os.RemoveAll(dir)
	database := must(postgres.Start(ctx, postgres.Config{Dir: dir, BinDir: filepath.Join(testenv.Root(), ".tools", "bin")}))
	defer stop(database)
	db := must(state.Open(ctx, state.Config{URL: postgres.URL(dir), KeyFile: filepath.Join(dir, "key")}))
	defer db.Close()

	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	var noWorkers struct{ service.Controller } // the example needs none
	useCases := must(service.New(service.Config{
		DB: db, Controller: noWorkers, Loader: config.NewLoader(), Addresses: []string{listener.Addr().String()},
	}))
	defer stop(must(facade.NewServer(facade.Config{Listener: listener, TLS: db.CA().ServerTLS(), Service: useCases})))
	if err := os.Setenv("REEVE_TOKEN", must(useCases.Accounts.EnsureAdmin(ctx, "")).String()); err != nil {
		log.Panic(err)
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func stop(worker catacomb.Worker) {
	if err := catacomb.Stop(worker); err != nil {
		log.Panic(err)
	}
}
