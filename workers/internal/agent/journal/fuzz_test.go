package journal

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

func fuzzedResult(i int, data []byte) model.Result {
	return model.Result{
		Action: model.ActionID(fmt.Sprint("action-", i)), Outcome: model.Succeeded, Memo: data,
		State: &model.State{Value: model.Value{Type: `"string"`, Data: packed.New(data)}, Private: data},
	}
}

// FuzzIntent holds that an intent outlasts its process byte for byte.
func FuzzIntent(f *testing.F) {
	f.Add([]byte("\x00\xff"), "é\u2028<\"")
	f.Fuzz(func(t *testing.T, data []byte, message string) {
		want := fuzzedResult(0, data)
		want.Message = strings.ToValidUTF8(message, "")
		dir := t.TempDir()
		j := open(t, dir)
		check(t, j.Intend(want))
		check(t, j.Close())
		got, _ := open(t, dir).Results(0, math.MaxInt)
		if len(got) != 1 || got[0].Message != want.Message || string(got[0].Memo) != string(data) ||
			string(got[0].State.Private) != string(data) || !got[0].State.Value.Equal(want.State.Value) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

// FuzzDamage holds that a file which was overwritten in part or cut short is refused by
// its name, or else gives only results that were written.
func FuzzDamage(f *testing.F) {
	dir := f.TempDir()
	j, err := Open(dir, testKey, zap.NewNop())
	if err != nil {
		f.Fatal(err)
	}
	written := map[string]bool{}
	for i := range 6 {
		result := fuzzedResult(i, make([]byte, 300))
		text, _ := json.Marshal(result)
		written[string(text)] = true
		if err := j.Intend(result); err != nil {
			f.Fatal(err)
		}
	}
	if err := j.Close(); err != nil {
		f.Fatal(err)
	}
	sound, err := os.ReadFile(filepath.Join(dir, fileName))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(uint8(0), uint16(0), []byte(nil), false)
	f.Add(uint8(3), uint16(0), []byte(nil), true)
	for page := range uint8(10) {
		f.Add(page, uint16(8), []byte{0xff}, false)
		f.Add(page, uint16(400), []byte("B"), false)
	}
	f.Fuzz(func(t *testing.T, page uint8, offset uint16, damage []byte, cut bool) {
		content, dir := []byte(string(sound)), t.TempDir()
		at := (int(page)*os.Getpagesize() + int(offset)%os.Getpagesize()) % len(content)
		if copy(content[at:], damage); cut {
			content = content[:at]
		}
		check(t, os.WriteFile(filepath.Join(dir, fileName), content, 0o600))
		j, err := Open(dir, testKey, zap.NewNop())
		if err != nil {
			if !strings.Contains(err.Error(), fileName) {
				t.Errorf("the refusal does not name the file: %v", err)
			}
			return
		}
		defer j.Close()
		results, _ := j.Results(0, math.MaxInt)
		for _, result := range results {
			if text, _ := json.Marshal(result); !written[string(text)] {
				t.Errorf("this was never written: %s", text)
			}
		}
	})
}
