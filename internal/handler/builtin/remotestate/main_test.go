package remotestate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"go.uber.org/goleak"

	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

func TestMain(m *testing.M) {
	code := postgrestest.Main(m)
	if err := goleak.Find(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// stateOf returns a state whose one output, "id", has a given value.
func stateOf(id string) string {
	return fmt.Sprintf(`{"version": 4, "outputs": {"id": {"value": %q, "type": "string"}}}`, id)
}

// reading is the result of one read of the data source.
type reading struct {
	handlertest.Result
	t *testing.T
}

// readIn reads a block, whose arguments are written as for fmt.Sprintf, on an agent with a work folder.
func readIn(t *testing.T, workDir, format string, args ...any) reading {
	t.Helper()
	h, err := builtin.Handler(model.TerraformProvider, workDir, nil, nil)
	check(t, err)
	return reading{handlertest.New(t, h, model.RemoteStateType).Run(t.Context(), model.KindRead, fmt.Sprintf(format, args...)), t}
}

func read(t *testing.T, format string, args ...any) reading {
	t.Helper()
	return readIn(t, t.TempDir(), format, args...)
}

// gives checks that the state of stateOf was read.
func (r reading) gives(id string) reading {
	r.t.Helper()
	if got := r.Did(model.Unchanged).Attr("outputs").GetAttr("id").AsString(); got != id {
		r.t.Fatalf("read the state %q, want %q", got, id)
	}
	return r
}

// masks checks which parts of the value are masked, and that the language calls none of them sensitive.
func (r reading) masks(paths ...string) {
	r.t.Helper()
	value := r.Did(model.Unchanged).State.Value
	if fmt.Sprint(value.Sensitive) != fmt.Sprint(paths) || len(value.SensitiveToLanguage()) > 0 {
		r.t.Fatalf("%v are masked and %v are sensitive, want %v and none", value.Sensitive, value.SensitiveToLanguage(), paths)
	}
}

func (r reading) fails(texts ...string) handlertest.Result {
	r.t.Helper()
	return r.Is(model.Errored, model.Unchanged).Leaves(nil).Shows(texts...)
}

func write(t *testing.T, name, content string) string {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(name), 0o755))
	check(t, os.WriteFile(name, []byte(content), 0o600))
	return name
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
