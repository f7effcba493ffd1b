package limit_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/model/limit/limittest"
)

func TestSet(t *testing.T) {
	limittest.Set(t, " value-size = 3 GiB, instances=7,, stall=90s ")
	if limit.ValueSize.Get() != 3<<30 || limit.Instances.Int() != 7 || limit.Stall.Duration().Seconds() != 90 {
		t.Errorf("got %s", limit.Settings())
	}
	for settings, want := range map[string]string{
		"instances=8,valuesize=1":      `there is no limit "valuesize"; there are release-size, `,
		"instances":                    "as in instances=7",
		"instances=0":                  "above zero",
		"instances=-1":                 "above zero",
		"instances=1MiB":               "as in instances=7",
		"value-size=1MB":               "as in value-size=3GiB",
		"value-size=99999999999999GiB": "can be at most",
		"stall=60":                     "as in stall=1m30s",
		"nesting=5001":                 "nesting can be at most 5000",
	} {
		if err := limit.Set(settings); err == nil || !strings.Contains(err.Error(), want) || limit.Instances.Int() != 7 {
			t.Errorf("%s: got %v and %s, want %q and no change", settings, err, limit.Instances, want)
		}
	}
}

func TestTheManualHasEveryDefault(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/reference/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	for setting := range strings.SplitSeq(limit.Settings(), ",") {
		name, value, _ := strings.Cut(setting, "=")
		if row := "| `" + name + "` | `" + value + "` |"; !bytes.Contains(manual, []byte(row)) {
			t.Errorf("docs/reference/limits.md lacks %s", row)
		}
	}
}

func TestABusyKeyLetsOthersPass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var turns limit.Turns[byte]
		working := make(chan string, 8)
		ends := map[string]func(){}
		arrive := func(name string) {
			ctx, cancel := context.WithCancel(t.Context())
			ends[name] = cancel
			go func() {
				if done, err := turns.Take(ctx, name[0], 1, 2); err == nil {
					working <- name
					<-ctx.Done()
					done()
				}
			}()
			synctest.Wait()
		}
		want := func(want ...string) {
			t.Helper()
			var got []string
			for synctest.Wait(); len(working) > 0; {
				got = append(got, <-working)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%q began, want %q", got, want)
			}
		}
		for _, name := range []string{"a1", "a2", "a3", "b1", "c1", "d1"} {
			arrive(name)
		}
		want("a1", "b1")
		ends["b1"]()
		want("c1")
		ends["a2"]() // which gives up waiting
		want()
		ends["a1"]()
		want("d1")
		ends["c1"]()
		want("a3")
	})
}

// FuzzCheckJSON holds that valid JSON is refused for its nesting exactly if a decoder finds it too deep.
func FuzzCheckJSON(f *testing.F) {
	limittest.Set(f, "nesting=3")
	for _, seed := range []string{`[[[]]]`, `[[[[]]]]`, `{"a\"[[[[": "\\", "b": [[1e5]]}`, `["]",["]",["]",["]"]]]]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		offset, refusal := limit.CheckJSON(text)
		if offset < 0 || offset > len(text) {
			t.Fatalf("the offset is %d", offset)
		}
		if !json.Valid([]byte(text)) || refusal != nil && refusal.Limit != limit.Nesting {
			return
		}
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		depth, deepest := 0, 0
		for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
			switch token {
			case json.Delim('['), json.Delim('{'):
				depth++
			case json.Delim(']'), json.Delim('}'):
				depth--
			}
			deepest = max(deepest, depth)
		}
		if deepest > 3 != (refusal != nil) {
			t.Errorf("it nests %d deep, and the refusal is %v", deepest, refusal)
		}
	})
}
