package host_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestRules(t *testing.T) {
	for _, c := range []struct {
		typeName, config, problem, owns string
		repeatable                      bool
	}{
		{"host_file", `path = "/a//b", content = ""`, "", "path /a/b", true},
		{"host_file", `path = unknown, content = unknown, content_base64 = unknown, mode = unknown, validate = [unknown]`, "", "", true},
		{"host_file", `path = "/a", present = unknown`, "", "path /a", true},
		{"host_file", `path = "a", content = ""`, "path must be an absolute", "path a", true},
		{"host_file", `path = "/a/", content = ""`, "path must name a file", "path /a", true},
		{"host_file", `path = "/a"`, "set content", "path /a", true},
		{"host_file", `path = "/a", content = "", content_base64 = ""`, "content_base64 cannot", "path /a", true},
		{"host_file", `path = "/a", content_base64 = "?"`, "content_base64 must be base64", "path /a", true},
		{"host_file", `path = "/a", content = "", mode = "u+x"`, "mode must be", "path /a", true},
		{"host_exec", `command = unknown, environment = {a = unknown}`, "", "", false},
		{"host_exec", `command = ["sleep", 1], creates = "x", timeout = 5`, "", "", true},
		{"host_exec", `command = " ", unless = "true"`, "command must not be empty", "", true},
		{"host_exec", `command = []`, "command must not be empty", "", false},
		{"host_exec", `command = {a = 1}`, "command must be a string", "", false},
		{"host_exec", `command = ["a", null]`, "command must be a string", "", false},
		{"host_exec", `command = "x", timeout = "soon"`, "timeout must be a duration", "", false},
		{"host_exec", `command = "x", environment = {"a=b" = ""}`, "environment a name", "", false},
	} {
		ty, err := host.New("", nil, nil).Schema().Resource(c.typeName)
		hosttest.Must(t, err)
		config, err := ty.Decode(handlertest.Value(t, c.config))
		hosttest.Must(t, err)
		rules := host.Schema().Resources.Get(c.typeName).Rules
		problems := rules.Check(config)
		if (len(problems) == 0) != (c.problem == "") || !strings.Contains(fmt.Sprint(problems), c.problem) ||
			rules.Owns(config) != c.owns || rules.Repeatable(config) != c.repeatable {
			t.Errorf("%s: %v, owns %q, repeatable %v", c.config, problems, rules.Owns(config), rules.Repeatable(config))
		}
	}
}

func TestFacts(t *testing.T) {
	facts := handlertest.New(t, hosttest.NewHandler(t, ""), "host_facts").Run(t.Context(), model.KindRead, "").Did(model.Unchanged)
	hostname, err := os.Hostname()
	hosttest.Must(t, err)
	if facts.Text("hostname") != hostname || facts.Text("os") != runtime.GOOS || facts.Attr("memory").AsBigFloat().Sign() <= 0 {
		t.Fatalf("%#v", facts.State.Value)
	}
}
