package journal

import (
	"bytes"
	"flag"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/testkit/storedtest"
)

var recordIn = flag.String("record-in", "", "complete the journal in this new `folder` of baseline/stored; e2e's -record does so")

// storedContent is all that a journal holds.
type storedContent struct {
	ID       string
	Mark     model.Mark
	Results  []model.Result
	Refusals []refusal
}

func TestStoredJournalsOpenWhole(t *testing.T) {
	if *recordIn != "" {
		folder := storedtest.Folder(*recordIn)
		addRefusal(t, folder)
		storedtest.Record(t, folder, "journal", readStored(t, folder))
		return
	}
	storedtest.Each(t, func(t *testing.T, folder storedtest.Folder) {
		storedtest.Check(t, folder, "journal", readStored(t, folder))
	})
}

func readStored(t *testing.T, folder storedtest.Folder) storedContent {
	copied := storedtest.Folder(t.TempDir())
	check(t, os.CopyFS(string(copied), os.DirFS(folder.Path("agent"))))
	j := openWith(t, string(copied), folder.AgentKey(t))
	content := storedContent{ID: j.ID(), Mark: j.Mark()}
	content.Results, _ = j.Results(0, math.MaxInt)
	content.Refusals = refusals(t, j)
	for _, result := range append(content.Results, content.Refusals[0].Result) {
		if bytes.Contains(copied.Read(t, fileName), []byte(`"action":"`+result.Action)) {
			t.Errorf("the result of %s is still readable", result.Action)
		}
	}

	for _, outcome := range []model.Outcome{model.Interrupted, model.Succeeded} {
		if !slices.ContainsFunc(content.Results, func(r model.Result) bool { return r.Outcome == outcome }) {
			t.Errorf("it has no result that is %s", outcome)
		}
	}
	if len(content.Refusals) == 0 || !j.Repeat(content.Refusals[0].Result.Action) {
		t.Error("it knows of no refused action")
	}
	if content.Mark.Revision == 0 {
		t.Error("it has no mark")
	}
	return content
}

// addRefusal adds to a real agent's journal the one thing that a sound controller does not cause.
func addRefusal(t *testing.T, folder storedtest.Folder) {
	value, err := codec.Encode(cty.ObjectVal(map[string]cty.Value{
		"id": cty.StringVal("stray-1"), "key": cty.StringVal("stray key").Mark(model.Sensitive),
	}))
	check(t, err)
	ended := time.Date(2020, time.March, 4, 12, 0, 0, 0, time.UTC)
	stray := model.Result{
		Action: "00000000-0000-4000-8000-000000000001", Outcome: model.Errored, Change: model.Created, Ended: ended,
		State:   &model.State{Value: value, SchemaVersion: 2, Private: []byte("private"), Identity: value, IdentityVersion: 3, Tainted: true},
		Planned: value, Memo: []byte("memo"), StillDiffers: []string{"id"}, Message: "it failed half way",
		Diff: []model.AttributeDiff{{Path: "id", Before: "null", After: `"stray-1"`, Replaces: true}},
		Logs: []model.LogLine{{Time: ended, Level: model.LevelWarn, Message: "giving up"}},
	}
	j := openWith(t, folder.Path("agent"), folder.AgentKey(t))
	changed := j.Changed()
	j.Finish(stray)
	<-changed
	j.Acknowledge([]model.Ack{{Action: stray.Action, Refusal: "there is no such action"}})
	check(t, j.Close())
	check(t, os.Remove(folder.Path("agent/"+lockName)))
}
