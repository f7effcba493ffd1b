package actionlog

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestMain(m *testing.M) { os.Exit(postgrestest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var noon = time.Date(2030, time.March, 4, 12, 0, 0, 0, time.UTC)

type rig struct {
	*testing.T
	Config
	owner *resourcedb.Ownership
}

func newRig(t *testing.T) rig {
	t.Parallel()
	ctx := t.Context()
	db := must(state.Open(ctx, state.Config{URL: postgrestest.URL(t), KeyFile: filepath.Join(t.TempDir(), "key")}))
	t.Cleanup(db.Close)
	must(0, db.Renew(ctx, "c", nil, time.Hour))
	env := must(db.ClaimEnvironments(ctx, "c"))[0].ID
	return rig{t, Config{DB: db, Environment: env, File: filepath.Join(t.TempDir(), "logs", "default.log")}, must(resourcedb.Own(ctx, db, env, "c"))}
}

// end commits n actions on an address.
func (r rig) end(address model.Address, n int) {
	ended := make([]model.Action, n)
	for i := range ended {
		ended[i] = model.Action{ID: model.ActionID(uuid.NewString()), Resource: model.ResourceID(uuid.NewString()), Address: address}
	}
	must(0, r.owner.Commit(r.Context(), &model.Commit{Ended: ended}))
}

// holds checks that a file has n lines, all of them for an address.
func (r rig) holds(file, address string, n int) {
	r.Helper()
	text := string(must(os.ReadFile(file)))
	if strings.Count(text, "\n") != n || strings.Count(text, " "+address+" ") != n || strings.Contains(text, "\x00") {
		r.Errorf("%s should have %d lines of %s:\n%q", filepath.Base(file), n, address, text)
	}
}

func TestItSurvivesBothKindsOfRotation(t *testing.T) {
	r := newRig(t)
	r.end("x.first", batchSize+1)
	must(0, r.catchUp(t.Context()))

	must(0, os.Rename(r.File, r.File+".1"))
	r.end("x.renamed", 1)
	must(0, r.catchUp(t.Context()))
	r.holds(r.File+".1", "x.first", batchSize+1)
	r.holds(r.File, "x.renamed", 1)

	must(0, os.Truncate(r.File, 0))
	r.end("x.truncated", 2)
	must(0, r.catchUp(t.Context()))
	must(0, r.catchUp(t.Context()))
	r.holds(r.File, "x.truncated", 2)
}

func TestAFileThatCannotBeWrittenLosesNothing(t *testing.T) {
	r := newRig(t)
	must(0, os.MkdirAll(r.File, 0o700))
	r.end("x.a", 1)
	if err := New(r.Config).Wait(); err == nil || !strings.Contains(err.Error(), r.File) {
		t.Errorf("the worker ended with %v", err)
	}
	r.end("x.a", 1)
	must(0, os.Remove(r.File))
	must(0, r.catchUp(t.Context()))
	r.holds(r.File, "x.a", 2)
}

func TestLinesKeepTheirTimeAndLevelAndCannotBeForged(t *testing.T) {
	got := string(appendAction(nil, &model.Action{
		ID: "3f2a9c1e-0000", Address: `x.a["é"]`, Agent: "web-1", Kind: model.KindRepair, Cause: model.CauseDrift, Release: 7, Status: model.Failed,
		Ending: model.Ending{Ended: noon, Message: "it\rbroke", Logs: []model.LogLine{
			{Time: noon.Add(-time.Hour), Level: model.LevelWarn, Message: "one\ntwo \x1b[2J \u202e \\n"},
		}},
	}))
	want := `2030-03-04T11:00:00.000Z warn  web-1 x.a["é"] 3f2a9c1e one\ntwo \x1b[2J \u202e \\n
2030-03-04T12:00:00.000Z error web-1 x.a["é"] 3f2a9c1e repair ended: status=failed change=none cause=drift release=7: it\rbroke
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
