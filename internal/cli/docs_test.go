package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reeve/reeve/internal/daemon"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

var fence = regexp.MustCompile("(?ms)^```(sh|json|console|hcl) ?(\\S*)\n(.*?)^```$")

// block is a page's fenced block. Its option is the word after its language, which
// readers of the rendered page do not see.
type block struct{ language, option, text string }

// runDocs runs the examples of a page: a terminal session if it has console blocks, and
// otherwise calls to the API.
func runDocs(ts *testscript.TestScript, s *script, args []string) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", args[0]))
	ts.Check(err)
	var blocks []block
	for _, found := range fence.FindAllStringSubmatch(string(page), -1) {
		blocks = append(blocks, block{language: found[1], option: found[2], text: found[3]})
	}
	if slices.ContainsFunc(blocks, func(b block) bool { return b.language == "console" }) {
		runSession(ts, s, blocks)
	} else {
		runCalls(ts, blocks)
	}
}

// runSession does what a reader would. In a console block, each line that starts with
// "$ " is a command, and the lines after it are what it must print. The options are:
//
//	hcl file=PATH       save the block in this file
//	console server      start the command in the background, and wait for its output
//	console eventually  repeat each command until it prints that, since Reeve works in the background
//	console fails       the command must exit with 1
func runSession(ts *testscript.TestScript, s *script, blocks []block) {
	// Each command has a shell of its own, in which the earlier cd and export lines run again.
	var setup string
	for _, b := range blocks {
		if file, ok := strings.CutPrefix(b.option, "file="); ok {
			ts.Check(ts.Exec("sh", "-ec", setup+`printf %s "$1" >"$0"`, file, b.text))
			continue
		}
		if b.language != "console" || !strings.HasPrefix(b.text, "$ ") {
			ts.Fatalf("this is neither a file nor a command:\n%s", b.text)
		}
		for _, step := range strings.Split("\n"+strings.TrimSuffix(b.text, "\n"), "\n$ ")[1:] {
			line, shown, _ := strings.Cut(step+"\n", "\n")
			ts.Logf("$ %s", step)
			runStep(ts, s, b.option, setup+"exec 2>&1\n", line, outputPattern(shown, ts.Getenv("HOME")))
			if strings.HasPrefix(line, "cd ") || strings.HasPrefix(line, "export ") {
				setup += line + "\n"
			}
		}
	}
}

func runStep(ts *testscript.TestScript, s *script, option, setup, line string, want *regexp.Regexp) {
	run := func() error { return ts.Exec("sh", "-ec", setup+line) }
	switch option {
	case "server":
		// With exec, the signal that ends the script reaches the server and not a shell.
		startLogged(ts, s, "server", exec.Command("sh", "-ec", setup+"exec "+line))
		eventually(ts, func() bool { return want.MatchString(ts.ReadFile("server.log")) })
		return
	case "eventually":
		eventually(ts, func() bool { return run() == nil && want.MatchString(ts.ReadFile("stdout")) })
	case "fails":
		checkExit(ts, run(), "1")
	case "":
		ts.Check(run())
	default:
		ts.Fatalf("a console block has no option %q", option)
	}
	if !want.MatchString(ts.ReadFile("stdout")) {
		ts.Fatalf("the page shows other output")
	}
}

// varying has the patterns of what differs from run to run: times, durations and ports.
var varying = []string{`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d`, `\b\d[\d.m]*s\b`, `127\.0\.0\.1:\d+`}

// outputPattern matches the output that a page shows. There "…" stands for any text within
// a line or, on a line of its own, for any lines.
func outputPattern(shown, home string) *regexp.Regexp {
	special := regexp.MustCompile(`(?m)^…\n|…|/home/you|` + strings.Join(varying, "|"))
	literals, pattern := special.Split(shown, -1), "^"
	for i, found := range special.FindAllString(shown, -1) {
		pattern += regexp.QuoteMeta(literals[i])
		switch found {
		case "…\n":
			pattern += `(.*\n)*`
		case "…":
			pattern += `.*`
		case "/home/you":
			pattern += regexp.QuoteMeta(home)
		default:
			pattern += "(" + strings.Join(varying, "|") + ")"
		}
	}
	return regexp.MustCompile(pattern + regexp.QuoteMeta(literals[len(literals)-1]) + "$")
}

// runCalls runs a page's sh blocks as one script. Each must print what the json block
// after it holds, of which fields and elements may be left out.
func runCalls(ts *testscript.TestScript, blocks []block) {
	var endpoints daemon.Endpoints
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(filepath.Join(ts.Getenv("REEVE_DATA"), "endpoints.json"))), &endpoints))
	here := strings.NewReplacer("127.0.0.1:7421", endpoints.AdminListen, "~/.local/share/reeve", `"$REEVE_DATA"`)

	var program string
	var answers []string
	for i := 0; i < len(blocks); i += 2 {
		if i+1 == len(blocks) || blocks[i].language != "sh" || blocks[i+1].language != "json" {
			ts.Fatalf("this is not a call with its answer after it:\n%s", blocks[i].text)
		}
		program += fmt.Sprintf("{\n%s} > answer%d\n", here.Replace(blocks[i].text), len(answers))
		answers = append(answers, blocks[i+1].text)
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
