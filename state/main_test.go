package state_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"go.uber.org/goleak"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestMain(m *testing.M) {
	code := postgrestest.Main(m)
	if err := goleak.Find(); code == 0 && err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// must unwraps the result of a step that is not under test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func fails(t testing.TB, what string, err, kind error) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Errorf("%s: got %v, want %v", what, err, kind)
	}
}

func errOf[T any](_ T, err error) error { return err }

func newConfig(t testing.TB) state.Config {
	return state.Config{URL: postgrestest.URL(t), KeyFile: filepath.Join(t.TempDir(), "master.key")}
}

func open(t testing.TB, config state.Config) *state.DB {
	t.Helper()
	db, err := state.Open(t.Context(), config)
	ok(t, err)
	t.Cleanup(db.Close)
	return db
}

// fixture is a database whose default environment the controller "one" owns.
type fixture struct {
	*state.DB
	*owned
	config state.Config
}

func newFixture(t testing.TB) fixture { return newFixtureOn(t, newConfig(t)) }

func newFixtureOn(t testing.TB, config state.Config) fixture {
	t.Helper()
	db := open(t, config)
	return fixture{db, own(t, db, model.DefaultEnvironment), config}
}

func own(t testing.TB, db *state.DB, name string) *owned {
	t.Helper()
	db.ForgetRenewal() // like a new process, it takes the id from any other
	ok(t, db.Renew(t.Context(), "one", nil, time.Hour))
	must(db.ClaimEnvironments(t.Context(), "one"))
	env := must(db.EnvironmentNamed(t.Context(), name)).ID
	return &owned{must(resourcedb.Own(t.Context(), db, env, "one")), db, env}
}

// owned is an Ownership with the database and the environment that it is of.
type owned struct {
	*resourcedb.Ownership
	db  *state.DB
	env state.EnvironmentID
}

// copyConn returns a Conn with db's connections and its present keys, but with empty caches and no key file.
func copyConn(db *state.DB, timeout time.Duration) *pg.Conn {
	conn := pg.NewConn(pg.Pool(db), timeout, pg.Process(db), "")
	pg.Keys(conn).Held.Store(pg.Keys(db).Held.Load())
	return conn
}

// dump returns every row of every table, with bytea in hex.
func dump(t testing.TB, db *state.DB) string {
	t.Helper()
	var all string
	ok(t, pg.Pool(db).QueryRow(t.Context(), `
		SELECT string_agg(query_to_xml(format('SELECT t::text FROM %I t ORDER BY 1', tablename), true, false, '')::text, '' ORDER BY tablename)
		FROM pg_tables WHERE schemaname = current_schema()`).Scan(&all))
	return all
}

var noon = time.Date(2030, time.March, 4, 12, 0, 0, 0, time.UTC)

func text(s string) model.Value { return must(codec.Encode(cty.StringVal(s))) }

func newResource(address model.Address) model.Resource {
	return model.Resource{
		ID: model.ResourceID(uuid.NewString()), Address: address, Type: "host_file", Agent: "default",
		Status: model.Deployed, Declared: true, Release: 1,
		Current: &model.Object{State: model.State{Value: text("content")}},
	}
}

func started(r model.Resource) model.Action {
	return model.Action{
		ID: model.ActionID(uuid.NewString()), Resource: r.ID, Address: r.Address, Type: r.Type, Agent: r.Agent,
		Kind: model.KindDeploy, Cause: model.CauseRelease, Actor: "admin", Release: 1, Started: noon, Status: model.Deploying,
	}
}

func ended(a model.Action, fingerprint string) model.Action {
	a.Status = model.Deployed
	a.Ending = model.Ending{
		Ended: noon.Add(time.Second), Change: model.Created, Fingerprint: fingerprint,
		Diff: []model.AttributeDiff{{Path: "mode", Before: "null", After: `"0644"`}},
		Logs: []model.LogLine{{Time: noon, Level: model.LevelInfo, Message: "written"}},
	}
	return a
}

func addresses(resources []resourcedb.Summary) []model.Address {
	return pg.Column(resources, func(s resourcedb.Summary) model.Address { return s.Address })
}
