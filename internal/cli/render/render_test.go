package render_test

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

const hostile = "a\x1b[2J\r\a\u009b\u202e\x7fb"

func TestSafeLetsNoControlThrough(t *testing.T) {
	var b strings.Builder
	if _, err := io.WriteString(render.Safe(&b), hostile+"\x9b é\t\n"); err != nil {
		t.Fatal(err)
	}
	if want := `a\u001b[2J\u000d\u0007\u009b\u202e\u007fb` + "\uFFFD é\t\n"; b.String() != want {
		t.Errorf("got %q, want %q", b.String(), want)
	}
}

func TestSafeJSONMeansTheSame(t *testing.T) {
	var b strings.Builder
	if err := render.JSONList(render.Safe(&b), []*adminv1.Resource{{Reason: hostile}}); err != nil {
		t.Fatal(err)
	}
	var got []struct{ Reason, Agent *string }
	if err := json.Unmarshal([]byte(b.String()), &got); err != nil {
		t.Fatal(err)
	}
	if *got[0].Reason != hostile || got[0].Agent == nil {
		t.Errorf("got %s", b.String())
	}
}

func TestForeignTextStartsNoRow(t *testing.T) {
	got := render.Resources([]*adminv1.Resource{{Address: "a.b", Status: "failed", Reason: "x\na.c\tdefault\tdeployed"}})
	want := "ADDRESS  AGENT  STATUS  LAST_READ  REASON\na.b      -      failed  -          x a.c default deployed\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestRootCausesComeFirstAndWhole(t *testing.T) {
	var resources []*adminv1.Resource
	for i := range 2 * render.MaxUnsettled {
		resources = append(resources, &adminv1.Resource{Address: fmt.Sprintf("a.b[%d]", i), Status: "skipped", Reason: "z.z failed"})
	}
	got := render.Unsettled(append(resources, &adminv1.Resource{Address: "z.z", Agent: "db", Status: "failed", Reason: "one\ntwo"}))
	want := "failed      z.z on db\n    one\n    two\nskipped     a.b[0]: z.z failed\n"
	if !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "\nskipped     … and 39 more of a.b[*]\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestValue(t *testing.T) {
	for jsonText, want := range map[string]string{
		``:                         "<sensitive>",
		`null`:                     "null",
		`"a\"b"`:                   `"a\"b"`,
		`"a\nb\n"`:                 "<<EOT\na\nb\nEOT",
		`123456789012345678901234`: "123456789012345678901234",
		`{"a b":[1,true],"c":{}}`:  "{\n  \"a b\" = [1, true]\n  c     = {}\n}",
	} {
		if got := render.Value(jsonText); got != want {
			t.Errorf("%s is shown as %q, want %q", jsonText, got, want)
		}
	}
}
