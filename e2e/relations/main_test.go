// Package relations tests relations between two whole controllers, each with a database
// and agents of its own. They run in the test's process, which makes restarts cheap.
package relations

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/daemon"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
)

func TestMain(m *testing.M) {
	code := postgrestest.Main(m)
	if err := goleak.Find(); code == 0 && err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// timeout only turns a hang into a failure.
const timeout = 90 * time.Second

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func errOf[T any](_ T, err error) error { return err }

// eventually waits until a function has nothing to complain of.
func eventually(t *testing.T, complaint func() string) {
	t.Helper()
	deadline := time.Now().Add(timeout)
	for pause := 2 * time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		what := complaint()
		if what == "" {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("gave up waiting: %s", what)
		}
		time.Sleep(pause)
	}
}

// controller can be stopped, and started again on the same port and data.
type controller struct {
	*client.Client
	t             *testing.T
	dir, database string
	keyFile       string
	signals       chan os.Signal
	ended         chan error // nil while it is stopped
}

func newController(t *testing.T) *controller {
	return newControllerOn(t, postgrestest.URL(t), filepath.Join(t.TempDir(), "master.key"))
}

func newControllerOn(t *testing.T, database, keyFile string) *controller {
	c := &controller{t: t, dir: t.TempDir(), database: database, keyFile: keyFile}
	t.Cleanup(c.stop)
	c.start()
	return c
}

func (c *controller) start() {
	c.t.Helper()
	c.signals, c.ended = make(chan os.Signal, 1), make(chan error, 1)
	ready := make(chan daemon.Ready, 1)
	config := daemon.ControllerConfig{
		Process: daemon.Process{
			DataDir: filepath.Join(c.dir, "data"), Signals: c.signals, Grace: timeout,
			Logger: zaptest.NewLogger(c.t, zaptest.Level(zap.WarnLevel)),
		},
		Database: c.database, KeyFile: c.keyFile, Listen: "127.0.0.1:0", AdminListen: "127.0.0.1:0", DefaultAgents: true,
		WhileReady: func(_ context.Context, r daemon.Ready) { ready <- r },
	}
	go func(ended chan<- error) { ended <- daemon.RunController(config) }(c.ended)
	select {
	case err := <-c.ended:
		c.ended = nil
		c.t.Fatalf("the controller did not start: %v", err)
	case r := <-ready:
		var err error
		c.Client, err = client.New(r.Token)
		check(c.t, err)
	}
}

func (c *controller) stop() {
	if c.ended == nil {
		return
	}
	c.Close()
	c.signals <- os.Interrupt
	if err := <-c.ended; err != nil {
		c.t.Error(err)
	}
	c.ended = nil
}

func (c *controller) restart() {
	c.stop()
	c.start()
}

// restore starts a stopped controller on a new database, from a backup of its last one.
func (c *controller) restore() {
	c.database = c.copyDatabase()
	c.start()
}

// copyDatabase returns a new database that is restored from a backup of the controller's.
func (c *controller) copyDatabase() (url string) {
	c.t.Helper()
	ctx, file := c.t.Context(), filepath.Join(c.t.TempDir(), "backup")
	db, err := state.Open(ctx, state.Config{URL: c.database, KeyFile: c.keyFile})
	check(c.t, err)
	defer db.Close()
	var backup bytes.Buffer
	check(c.t, db.Backup(ctx, &backup))
	check(c.t, os.WriteFile(file, backup.Bytes(), 0o600))
	url = postgrestest.URL(c.t)
	check(c.t, state.Restore(ctx, state.Config{URL: url, KeyFile: c.keyFile}, file))
	return url
}

// parties returns the paths of the offers' and relations' workers.
func (c *controller) parties() (paths []string) {
	for worker, err := range c.Workers(c.t.Context(), &adminv1.ListWorkersRequest{}) {
		check(c.t, err)
		if path := worker.GetPath(); strings.Contains(path, "/offer/") || strings.Contains(path, "/relation/") {
			paths = append(paths, path)
		}
	}
	return paths
}

// environment writes its files to a folder of its own, which its configuration calls OUT.
type environment struct {
	*controller
	name, out string
}

func (c *controller) environment(name string) *environment {
	c.t.Helper()
	check(c.t, errOf(c.CreateEnvironment(c.t.Context(), &adminv1.CreateEnvironmentRequest{Environment: name})))
	return &environment{c, name, c.t.TempDir()}
}

func (e *environment) set(key, value string) {
	e.t.Helper()
	check(e.t, errOf(e.UpdateEnvironment(e.t.Context(), &adminv1.UpdateEnvironmentRequest{Environment: e.name, Settings: map[string]string{key: value}})))
}

func (e *environment) halt(halted bool) {
	e.t.Helper()
	check(e.t, errOf(e.UpdateEnvironment(e.t.Context(), &adminv1.UpdateEnvironmentRequest{Environment: e.name, Halted: &halted})))
}

// release returns once a configuration is taken up. An empty one destroys everything.
func (e *environment) release(text string) {
	e.t.Helper()
	request := &adminv1.CreateReleaseRequest{Environment: e.name, Destroy: text == "", Message: "by " + e.name}
	if text != "" {
		content := []byte(strings.ReplaceAll(text, "OUT", e.out))
		check(e.t, errOf(e.UploadFiles(e.t.Context(), &adminv1.UploadFilesRequest{Environment: e.name, Contents: [][]byte{content}})))
		sum := sha256.Sum256(content)
		request.Configuration = &adminv1.Configuration{Root: ".", Files: []*adminv1.File{{Path: "main.tf", Sha256: hex.EncodeToString(sum[:])}}}
	}
	created, err := e.CreateRelease(e.t.Context(), request)
	check(e.t, err)
	eventually(e.t, func() string {
		if status := e.status(); status.GetRelease() < created.GetRelease() {
			return fmt.Sprintf("%s is at release %d", e.name, status.GetRelease())
		}
		return ""
	})
}

func (e *environment) status() *adminv1.EnvironmentStatus {
	e.t.Helper()
	response, err := e.GetStatus(e.t.Context(), &adminv1.GetStatusRequest{Environment: e.name})
	check(e.t, err)
	return response.GetEnvironments()[0]
}

// standings returns a line "NAME STATUS: REASON" for each of its relations and consumers.
func (e *environment) standings() (lines []string) {
	status := e.status()
	for _, r := range status.GetRelations() {
		lines = append(lines, fmt.Sprintf("%s %s: %s", r.GetName(), r.GetStatus(), r.GetReason()))
	}
	for _, offer := range status.GetOffers() {
		for _, c := range offer.GetConsumers() {
			name := c.GetKey()
			if name == "" {
				name = c.GetName()
			}
			lines = append(lines, fmt.Sprintf("%s %s: %s", name, c.GetStatus(), c.GetReason()))
		}
	}
	return lines
}

// lacks complains unless a standing begins as given, and holds some words.
func (e *environment) lacks(beginning, words string) string {
	lines := e.standings()
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, beginning) && strings.Contains(line, words) }) {
		return ""
	}
	return fmt.Sprintf("%s has %q, and no %q with %q", e.name, lines, beginning, words)
}

func (e *environment) awaitStanding(beginning, words string) {
	e.t.Helper()
	eventually(e.t, func() string { return e.lacks(beginning, words) })
}

func (e *environment) awaitNoRelation() {
	e.t.Helper()
	eventually(e.t, func() string {
		if relations := e.status().GetRelations(); len(relations) > 0 {
			return fmt.Sprintf("%s still has %v", e.name, relations)
		}
		return ""
	})
}

const absent = "(no file)"

// differs complains unless a file has some content, or is absent.
func (e *environment) differs(name, want string) string {
	got := absent
	if content, err := os.ReadFile(filepath.Join(e.out, name)); err == nil {
		got = string(content)
	}
	if got != want {
		return fmt.Sprintf("%s's file %s holds %q, not %q; it is at %v", e.name, name, got, want, e.status())
	}
	return ""
}

func (e *environment) awaitFile(name, want string) {
	e.t.Helper()
	eventually(e.t, func() string { return e.differs(name, want) })
}

func (e *environment) wantFile(name, want string) {
	e.t.Helper()
	if complaint := e.differs(name, want); complaint != "" {
		e.t.Fatal(complaint)
	}
}

// offering keeps a file for each request, and replies with what that holds.
func offering(data string) string {
	return fmt.Sprintf(`
		offer "db" {
			data         = %q
			request_type = object({ size = number })
			replies      = { for key, file in host_file.share : key => sensitive("${key}=${file.content}") }
		}
		resource "host_file" "share" {
			for_each = offer.db.requests
			path     = "OUT/${each.key}"
			content  = each.value.size
		}`, data)
}

// consuming writes what it is given to "got", and keeps a file named after the data.
func consuming(size string) string {
	return fmt.Sprintf(`
		relation "db" {
			offer   = "platform.db"
			request = { size = %s }
		}
		resource "host_file" "got" {
			path    = "OUT/got"
			content = "${relation.db.data} ${relation.db.reply}"
		}
		resource "host_file" "each" {
			for_each = toset([relation.db.data])
			path     = "OUT/${each.key}"
			content  = "kept"
		}`, size)
}

// These act on the offer "db".

func (e *environment) grant(consumer string) {
	e.t.Helper()
	check(e.t, errOf(e.GrantOffer(e.t.Context(), &adminv1.GrantOfferRequest{Environment: e.name, Offer: "db", Consumer: consumer})))
}

func (e *environment) token(consumer string) string {
	e.t.Helper()
	response, err := e.CreateOfferToken(e.t.Context(), &adminv1.CreateOfferTokenRequest{Environment: e.name, Offer: "db", Consumer: consumer})
	check(e.t, err)
	return response.GetToken()
}

func (e *environment) accept(token string) {
	e.t.Helper()
	check(e.t, errOf(e.AcceptOffer(e.t.Context(), &adminv1.AcceptOfferRequest{Environment: e.name, Token: token})))
}

func (e *environment) revoke(consumer string) {
	e.t.Helper()
	check(e.t, errOf(e.RevokeOffer(e.t.Context(), &adminv1.RevokeOfferRequest{Environment: e.name, Offer: "db", Consumer: consumer})))
}

func (e *environment) suspend(consumer string, suspended bool) {
	e.t.Helper()
	check(e.t, errOf(e.UpdateOffer(e.t.Context(), &adminv1.UpdateOfferRequest{Environment: e.name, Offer: "db", Consumer: consumer, Suspended: &suspended})))
}

func (e *environment) removeGrant(consumer string) {
	e.t.Helper()
	check(e.t, errOf(e.RemoveOffer(e.t.Context(), &adminv1.RemoveOfferRequest{Environment: e.name, Offer: "db", Consumer: consumer, Force: true})))
}
