package wire

import (
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit/limittest"
)

func TestAFloodOfLogsIsCutAndItsResultKept(t *testing.T) {
	limittest.Set(t, "action-log-size=1KiB")
	long := strings.Repeat("é", 200)
	got := decodeResult(encodeResult(model.Result{
		Action: "a", State: &model.State{Private: []byte(strings.Repeat(long, 10))}, Message: "x" + strings.Repeat(long, 10),
		Logs: slices.Repeat([]model.LogLine{{Message: long}}, 100), Diff: slices.Repeat([]model.AttributeDiff{{After: long}}, 100),
	}))
	if len(got.State.Private) != 4000 || len(got.Diff) != 2 || len(got.Logs) != 3 || !strings.HasSuffix(got.Message, "é…") || len(got.Message) > 1030 {
		t.Fatalf("got %+v", got)
	}
	if last := got.Logs[2].Message; !strings.Contains(last, "98 lines left out: the limit is action-log-size=1KiB") {
		t.Errorf("the last line is %q", last)
	}
}
