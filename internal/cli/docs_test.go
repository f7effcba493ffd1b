package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reeve/reeve/internal/daemon"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

var fence = regexp.MustCompile("(?ms)^```(sh|json)\n(.*?)^```$")

// runDocs runs a page's sh blocks as one script. Each must print what the json block
// after it holds, of which fields and elements may be left out.
func runDocs(ts *testscript.TestScript, _ *script, args []string) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", args[0]))
	ts.Check(err)
	var endpoints daemon.Endpoints
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(filepath.Join(ts.Getenv("REEVE_DATA"), "endpoints.json"))), &endpoints))
	here := strings.NewReplacer("127.0.0.1:7421", endpoints.AdminListen, "~/.local/share/reeve", `"$REEVE_DATA"`)

	var program string
	var answers []string
	blocks := fence.FindAllStringSubmatch(string(page), -1)
	for i := 0; i < len(blocks); i += 2 {
		if i+1 == len(blocks) || blocks[i][1] != "sh" || blocks[i+1][1] != "json" {
			ts.Fatalf("this is not a call with its answer after it:\n%s", blocks[i][0])
		}
		program += fmt.Sprintf("{\n%s} > answer%d\n", here.Replace(blocks[i][2]), len(answers))
		answers = append(answers, blocks[i+1][2])
	}
	if len(answers) == 0 {
		ts.Fatalf("the page has no calls")
	}
	ts.Check(ts.Exec("sh", "-euc", program))
	for i, want := range answers {
		got := ts.ReadFile(fmt.Sprint("answer", i))
		if !slices.EqualFunc(values(ts, got), values(ts, want), holds) {
			ts.Fatalf("the page says\n%sand the answer is\n%s", want, got)
		}
	}
}

func values(ts *testscript.TestScript, text string) (all []any) {
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var value any
		ts.Check(decoder.Decode(&value))
		all = append(all, value)
	}
	return all
}

// holds reports whether a JSON value has all that part has. An empty list is no excerpt.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, ok := whole.(map[string]any)
		for key, value := range part {
			ok = ok && holds(object[key], value)
		}
		return ok
	case []any:
		list, ok := whole.([]any)
		for _, value := range part {
			ok = ok && slices.ContainsFunc(list, func(element any) bool { return holds(element, value) })
		}
		return ok && (len(part) > 0 || len(list) == 0)
	}
	return whole == part
}
