package state_test

import (
	"context"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/freeze"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/pulldb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/sourcedb"
)

func listen(t *testing.T, db *state.DB) *state.Listener {
	t.Helper()
	listener, err := db.NewListener(t.Context())
	ok(t, err)
	t.Cleanup(func() { _ = catacomb.Stop(listener) }) // a test that cuts it off checks its error
	return listener
}

// fired takes the watcher's event, if it has one.
func fired(w *state.Watcher) bool {
	select {
	case <-w.Changes():
		return true
	default:
		return false
	}
}

// flush returns once the listener has passed on all that was committed before.
func flush(t *testing.T, db *state.DB) {
	t.Helper()
	marker := db.Watch("marker")
	defer marker.Kill()
	<-marker.Changes()
	must(pg.Pool(db).Exec(t.Context(), `NOTIFY reeve, 'marker'`))
	<-marker.Changes()
}

func TestEachChangeWakesOnlyItsWatchers(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	listen(t, f.DB)
	watchers := map[string]*state.Watcher{
		"environments": f.WatchEnvironments(), "releases": f.WatchReleases(f.env),
		"controls": f.WatchControls(f.env), "progress": f.WatchProgress(f.env), "another's": f.WatchProgress(f.env + 100),
	}
	for name, w := range watchers {
		equal(t, "the baseline of "+name, fired(w), true)
	}
	wakes := func(what, want string, err error) {
		t.Helper()
		ok(t, err)
		flush(t, f.DB)
		for name, w := range watchers {
			equal(t, what+" wakes "+name, fired(w), name == want)
			equal(t, "a second event", fired(w), false)
		}
	}
	other, err := f.CreateEnvironment(ctx, "other")
	wakes("a new environment", "environments", err)
	wakes("a claim", "environments", errOf(f.ClaimEnvironments(ctx, "one")))
	wakes("an idle claim", "", errOf(f.ClaimEnvironments(ctx, "one")))
	wakes("a renewal", "", f.Renew(ctx, "one", nil, time.Hour))
	wakes("a removal", "environments", f.RemoveEnvironment(ctx, other.ID))
	addRelease(t, f, nil, nil)
	addRelease(t, f, nil, nil)
	wakes("two releases", "releases", nil)
	wakes("a commit", "progress", f.Commit(ctx, fullCommit("value")))
	wakes("a halt", "controls", errOf(f.UpdateEnvironment(ctx, f.env, state.EnvironmentChange{Halted: new(true)})))
	wakes("a setting", "controls", errOf(f.UpdateEnvironment(ctx, f.env, state.EnvironmentChange{Settings: map[string]string{"parallelism": "3"}})))
	wakes("a pause", "controls", agentdb.PauseAgent(ctx, f.DB, f.env, "default", true, "ann"))
	_, _, err = releasedb.AddRequest(ctx, f.DB, f.env, model.Request{})
	wakes("a request", "controls", err)
	build := model.ProviderBuild{Source: "a/b", Build: "c", Schema: &model.ProviderSchema{}}
	wakes("a new build", "controls", releasedb.AddBuild(ctx, f.DB, f.env, build))
	wakes("a known build", "", releasedb.AddBuild(ctx, f.DB, f.env, build))
	wakes("a resignation", "environments", f.Resign(ctx, "one"))

	settings := must(model.ParseSettings(map[string]string{"parallelism": "3"}))
	equal(t, "controls", must(f.Controls(ctx, f.env)), model.Controls{Settings: settings, Halted: true, PausedAgents: []string{"default"}})
	for _, w := range watchers {
		w.Kill()
		ok(t, catacomb.Stop(w))
	}
	equal(t, "topics left", f.WatchedTopics(), 0)
}

func TestWhatAConsolePageShowsWakesItsWatcher(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, sourcedb.Set(ctx, f.DB, f.env, "ann", sourcedb.Settings{}, sourcedb.Secrets{}))
	listen(t, f.DB)
	page := f.WatchAnything([]state.EnvironmentID{f.env})
	defer page.Kill()
	flush(t, f.DB)
	equal(t, "the baseline", fired(page), true)
	wakes := func(what string, err error) {
		t.Helper()
		ok(t, err)
		flush(t, f.DB)
		equal(t, what+" wakes it", fired(page), true)
	}
	wakes("a new proposal", errOf(proposaldb.Add(ctx, f.DB, f.env, proposaldb.Heading{Author: "ci"}, releasedb.Change{})))
	wakes("a pull request", pulldb.Save(ctx, f.DB, f.env, pulldb.Pull{Number: 1}))
	wakes("its end", pulldb.Forget(ctx, f.DB, f.env, 1))
	wakes("a failing forge", pulldb.SetForgeError(ctx, f.DB, f.env, "down"))
	id, err := f.AddFreeze(ctx, f.env, freeze.Freeze{Starts: time.Now(), Schedule: "0 0 * * *", Zone: "UTC", Length: time.Hour})
	wakes("a freeze", err)
	wakes("a skipped window", f.SkipFreezeWindow(ctx, f.env, id))
	wakes("a lifted freeze", f.RemoveFreeze(ctx, f.env, id))
}

func TestNothingIsLostOverARestartOfTheServer(t *testing.T) {
	t.Parallel()
	dir := must(os.MkdirTemp("", "state")) // short enough for a socket's path
	t.Cleanup(func() { os.RemoveAll(dir) })
	start := func() *postgres.Server {
		server := must(postgres.Start(t.Context(), postgres.Config{Dir: dir, BinDir: filepath.Dir(testenv.Program(t, "postgres"))}))
		t.Cleanup(func() { ok(t, catacomb.Stop(server)) })
		return server
	}
	server := start()
	f, ctx := newFixtureOn(t, state.Config{URL: postgres.URL(dir), KeyFile: filepath.Join(t.TempDir(), "key")}), t.Context()
	listener, watcher := listen(t, f.DB), f.WatchReleases(f.env)
	<-watcher.Changes()

	ok(t, catacomb.Stop(server))
	if err := listener.Wait(); !errors.Is(err, state.ErrUnavailable) || !strings.Contains(err.Error(), "lost the connection to PostgreSQL") {
		t.Errorf("the listener: %v", err)
	}
	fails(t, "a commit", f.Commit(ctx, &model.Commit{}), state.ErrUnavailable)
	fails(t, "a new listener", errOf(f.NewListener(ctx)), state.ErrUnavailable)

	start()
	addRelease(t, f, nil, nil)
	equal(t, "an event with no listener", fired(watcher), false)
	listen(t, f.DB)
	equal(t, "an event once one is up", fired(watcher), true)
	addRelease(t, f, nil, nil)
	<-watcher.Changes()
	ok(t, f.Commit(ctx, &model.Commit{}))
}

// relay passes connections on to the tests' server until silence is closed. From
// then on it keeps them open and drops what is sent, like a host that lost power.
func relay(t *testing.T, to string, silence <-chan struct{}) (address string) {
	server := must(pgconn.ParseConfig(to))
	network, socket := pgconn.NetworkAddress(server.Host, server.Port)
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	var group sync.WaitGroup
	t.Cleanup(func() {
		listener.Close()
		group.Wait()
	})
	pass := func(from, to net.Conn) {
		defer to.Close()
		defer context.AfterFunc(t.Context(), func() { from.Close() })()
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			select {
			case <-silence:
			default:
				_, _ = to.Write(buffer[:n]) // the other direction sees a broken connection
			}
		}
	}
	group.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			upstream := must(net.Dial(network, socket))
			group.Go(func() { pass(client, upstream) })
			group.Go(func() { pass(upstream, client) })
		}
	})
	return (&url.URL{Scheme: "postgres", User: url.User(server.User), Host: listener.Addr().String(), Path: server.Database, RawQuery: "sslmode=disable"}).String()
}

func TestCallsGiveUpOnASilentServer(t *testing.T) {
	t.Parallel()
	config, silence := newConfig(t), make(chan struct{})
	config.URL = relay(t, config.URL, silence)
	f := newFixtureOn(t, config)
	config.Timeout = 2 * time.Second
	listener := listen(t, open(t, config))

	close(silence)
	f.Conn = copyConn(f.DB, 50*time.Millisecond)
	fails(t, "a commit", f.Commit(t.Context(), &model.Commit{}), state.ErrUnavailable)
	fails(t, "a read", errOf(f.Controls(t.Context(), f.env)), state.ErrUnavailable)
	fails(t, "the listener", listener.Wait(), state.ErrUnavailable)
}
