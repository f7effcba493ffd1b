package render_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

func TestManyInstancesCrowdOutNoOtherBlock(t *testing.T) {
	var resources []*adminv1.Resource
	add := func(n int, address, status string, reason func(int) string) {
		for i := range n {
			resources = append(resources, &adminv1.Resource{Address: fmt.Sprintf(address, i), Status: status, Reason: reason(i)})
		}
	}
	add(500, "a.b[%d]", "failed", func(i int) string { return map[bool]string{false: "disk full", true: "denied"}[i == 300] })
	add(1, "c.d%d", "failed", func(int) string { return "timeout" })
	add(499, "e.f[%d]", "skipped", func(i int) string { return fmt.Sprint("it needs ", i) })
	want := `failed      a.b[0]
    disk full
failed      a.b[300]
    denied
failed      … and 498 more of a.b[*]
failed      c.d0
    timeout
skipped     e.f[0]: it needs 0
skipped     … and at least 498 more of e.f[*]
`
	if got := render.Unsettled(resources); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}

	resources[500].Status = "deploying" // which a watcher sees among what runs
	frame := render.Palette(false).Watched(&adminv1.WatchStatusResponse{Resources: resources}, time.Time{}, false)
	if got := fmt.Sprint(frame(80, 24, time.Time{})); !strings.Contains(got, "at least 498 more of e.f[*]") {
		t.Errorf("got %s", got)
	}

	resources = nil
	add(render.MaxUnsettled+7, "a.b%d", "pending", func(int) string { return "" })
	if got := render.Unsettled(resources); !strings.Contains(got, "a.b19\n… and 7 more;") {
		t.Errorf("got\n%s", got)
	}
}

func TestPaintedTextHoldsNoForeignControl(t *testing.T) {
	const foreign = "x\x1b[2J\x1b[31m\a\r\u009b\u202e\xff"
	action := &adminv1.Action{
		Address: foreign, Agent: foreign, Status: foreign, Change: foreign, Message: "m" + foreign,
		Logs: []*adminv1.LogLine{{Level: foreign, Message: foreign + "."}},
	}
	resources := []*adminv1.Resource{{Address: foreign, Agent: foreign, Status: "failed", Reason: foreign}, {Address: foreign, Status: "skipped", Reason: foreign}}
	status := &adminv1.EnvironmentStatus{
		Name: foreign, Release: 1, Status: foreign, Reason: foreign, Warnings: []string{foreign}, Agents: []*adminv1.Agent{{Name: foreign}},
	}
	running := &adminv1.Running{Actions: []*adminv1.Action{action}}
	last := &adminv1.FollowResponse{TakenUp: true, Running: running, Outcome: &adminv1.Outcome{Status: foreign, Resources: resources}}

	all := func(p render.Palette) string {
		return fmt.Sprint(p.Error(foreign), p.ActionLine(action), p.Status(status, resources),
			p.Summary("Release 1", "deployed", last, render.ActionsByAddress{foreign: action}, nil, 0),
			p.Progress(render.Progress{Last: last})(200, 50, time.Time{}),
			p.Watched(&adminv1.WatchStatusResponse{Status: status, Resources: resources, Running: running}, time.Time{}, false)(200, 50, time.Time{}))
	}
	plain, painted := all(false), all(true)
	if strings.ContainsAny(plain, "\x1b\a\r\u009b\u202e") || !strings.Contains(plain, `│ x\u001b[2J`) {
		t.Errorf("got %q", plain)
	}
	if painted == plain || styles.ReplaceAllString(painted, "") != plain {
		t.Errorf("colour changes the words:\n%q\n%q", painted, plain)
	}
}

func TestFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", " ", "日", "e\u0301", "👩‍💻", "\x1b[31mred\x1b[0m"})).Draw(t, "pieces")
		line, width := strings.Join(pieces, ""), rapid.IntRange(1, 20).Draw(t, "width")
		got := string(render.Fit(render.Painted(line), width))
		text, whole := styles.ReplaceAllString(got, ""), styles.ReplaceAllString(line, "")
		kept, cut := strings.CutSuffix(text, "…")
		switch used := uniseg.StringWidth(text); {
		case cut != (uniseg.StringWidth(whole) > width), !cut && got != line, cut && (used > width || used < width-1):
			t.Fatalf("got %q", got)
		case !strings.HasPrefix(whole, kept), strings.Count(got, "\x1b[31m") != strings.Count(got, "\x1b[0m"):
			t.Fatalf("%q is damaged", got)
		}
	})
}
