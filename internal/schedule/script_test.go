package schedule

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// TestScripts runs the stories in testdata. Agents default, one and two are connected
// at the start. An address may leave out "x_t.", and quotes in keys.
//
//	release FILE [VAR=VALUE...]    release FILE.tf, approving all; the value ? is unknown
//	suspect FILE [VAR=VALUE...]    the same, but it looks like a mistake
//	pass FILE                      the same, but the next release comes before it is read
//	plan FILE [VAR=VALUE...]       plan it; "planned A=INTENT..." checks, and "confirm" releases it
//	ok|fail|botch|cut-off|lack A   end A's action; "settle [A:KIND...]" lets all others succeed
//	cancel A                       the same as cut-off, but because an operator wants it
//	hold A, answer A               do A's action, and report it only later
//	running [A:KIND...]            these actions are open, and no others
//	did [ENTRY...]                 the cloud's log since the last "did" or "forget-log"
//	origin A SOURCE [ADDRESS]      the provider of A's object, and where it is yet to be converted from
//	status A=STATUS..., reason A TEXT, outcome STATUS, output NAME VALUE
//	undo A                         undo the drift of A, as a page that showed only that does
//	credit A RELEASE               the release to which history puts A's last action down
//	was A [STATUS]                 what A was before its running action, if that only tries or reads it again
//	deploy|approve|repair|read|pause|resume|retry|replace|untaint|forget [A], import A ID
//	previews A INTENT, cause A CAUSE, checkpoints N, swept [AGENT:PROVIDER=TOKEN...], token A TOKEN
//	agent NAME up|down|wiped|old|paused|resumed, set KEY=VALUE, halt BOOL, after DURATION, restart, destroy
//	tamper NAME ATTRIBUTE VALUE, vanish NAME, fact NAME VALUE, check
//	deny gone|error|off            reads find nothing, or fail, or work again
//	restore NAME ID                a copy with another id takes a thing's place
//	upgrade                        restart from rows that have only what version 1 of the format has
//	clock-back DURATION            restart with a clock that is so much earlier
//	expire NAME                    the provider plans to update a thing that nobody touched
func TestScripts(t *testing.T) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, command := range scriptCommands() {
		commands[name] = func(ts *testscript.TestScript, _ bool, args []string) {
			story := ts.Value("story").(*story)
			if story.ts = ts; story.world == nil {
				story.world = newWorld(ts, "default", "one", "two")
			}
			command(story, args)
		}
	}
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: commands, Setup: func(env *testscript.Env) error {
		env.Values["story"] = &story{held: map[string]heldResult{}, settings: map[string]string{}}
		return nil
	}})
}

type story struct {
	*world
	ts       *testscript.TestScript
	held     map[string]heldResult
	settings map[string]string

	planned       model.Plan
	plannedConfig *config.Config
	plannedInputs eval.Inputs
}

type heldResult struct {
	Assignment
	model.Result
}

func short(address model.Address) string {
	return strings.NewReplacer("x_t.", "", `"`, "").Replace(string(address))
}

func describe(a Assignment) string { return short(a.Task.Address) + ":" + string(a.Task.Kind) }

func (s *story) row(name string) model.Resource {
	for _, row := range s.snapshot().Resources {
		if short(row.Address) == name {
			return row
		}
	}
	return model.Resource{Status: "gone"}
}

func (s *story) action(name string) Assignment {
	run := s.row(name).Running
	if run == nil {
		s.ts.Fatalf("%s is not running: it is %s (%s)", name, s.row(name).Status, s.row(name).Reason)
	}
	return s.open[run.Task.Action]
}

func (s *story) thing(name string) map[string]cty.Value {
	for _, thing := range s.things {
		if text(thing["name"]) == name {
			return thing
		}
	}
	s.ts.Fatalf("there is no thing %s", name)
	return nil
}

func (s *story) expect(what string, got, want []string) {
	if !slices.Equal(got, want) {
		s.ts.Fatalf("%s: got %q", what, got)
	}
}

func (s *story) load(args []string) (*config.Config, eval.Inputs) {
	files := map[string]string{"main.tf": s.ts.ReadFile(args[0] + ".tf")}
	for _, name := range []string{"child/main.tf", "chart/values.yaml"} {
		if source, err := os.ReadFile(s.ts.MkAbs(name)); err == nil {
			files[name] = string(source)
		}
	}
	variables := map[string]cty.Value{}
	for _, arg := range args[1:] {
		name, value, _ := strings.Cut(arg, "=")
		if variables[name] = cty.StringVal(value); value == "?" {
			variables[name] = cty.DynamicVal
		}
	}
	return s.draft(files, variables)
}

func scriptCommands() map[string]func(*story, []string) {
	commands := map[string]func(*story, []string){
		"release":    func(s *story, args []string) { s.release(s.load(args)) },
		"destroy":    func(s *story, _ []string) { s.release(s.draft(nil, nil)) },
		"forget-log": func(s *story, _ []string) { s.log = nil },
		"pass": func(s *story, args []string) {
			s.config, s.inputs = s.load(args)
			s.s.PassRelease(s.config, s.inputs)
		},
		"settle":  func(s *story, args []string) { s.settle(args...) },
		"restart": func(s *story, _ []string) { s.restart() },
		"check":   func(s *story, _ []string) { s.check() },
		"fact":    func(s *story, args []string) { s.facts[args[0]] = args[1] },
		"tamper":  func(s *story, args []string) { s.thing(args[0])[args[1]] = cty.StringVal(args[2]) },
		"vanish":  func(s *story, args []string) { delete(s.things, text(s.thing(args[0])["id"])) },
		"restore": func(s *story, args []string) {
			thing := s.thing(args[0])
			delete(s.things, text(thing["id"]))
			thing["id"], s.things[args[1]] = cty.StringVal(args[1]), thing
		},
		"upgrade": func(s *story, _ []string) { s.upgrade() },
		"deny":    func(s *story, args []string) { s.denial = args[0] },
		"expire":  func(s *story, args []string) { s.expired = text(s.thing(args[0])["id"]) },
		"suspect": func(s *story, args []string) {
			cfg, inputs := s.load(args)
			inputs.Release.Approval.Withheld = "it leaves out a variable"
			s.release(cfg, inputs)
		},
		"hold": func(s *story, args []string) {
			s.held[args[0]] = heldResult{s.action(args[0]), s.do(*s.action(args[0]).Task, noFault)}
		},
		"cancel": func(s *story, args []string) {
			assignment := s.action(args[0])
			result := s.do(*assignment.Task, diesLate)
			result.Cancelled = true
			s.report(assignment, result)
			s.step()
		},
		"answer": func(s *story, args []string) {
			s.report(s.held[args[0]].Assignment, s.held[args[0]].Result)
			s.step()
		},
		"after": func(s *story, args []string) {
			d, err := time.ParseDuration(args[0])
			s.ts.Check(err)
			s.wait(d)
		},
		"clock-back": func(s *story, args []string) {
			d, err := time.ParseDuration(args[0])
			s.ts.Check(err)
			s.now = s.now.Add(-d)
			s.restart()
		},
		"plan": func(s *story, args []string) {
			s.plannedConfig, s.plannedInputs = s.load(args)
			s.planned = s.plan(s.plannedConfig, s.plannedInputs, false)
		},
		"confirm": func(s *story, _ []string) {
			s.plannedInputs.Release.Approval = s.planned.Approval
			s.release(s.plannedConfig, s.plannedInputs)
		},
		"agent": (*story).agent,
		"set": func(s *story, args []string) {
			name, value, _ := strings.Cut(args[0], "=")
			var err error
			s.settings[name] = value
			s.controls.Settings, err = model.ParseSettings(s.settings)
			s.ts.Check(err)
			s.s.SetControls(s.controls)
			s.step()
		},
		"halt": func(s *story, args []string) {
			s.controls.Halted, _ = strconv.ParseBool(args[0])
			s.s.SetControls(s.controls)
			s.step()
		},
	}
	maps.Copy(commands, scriptChecks())
	maps.Copy(commands, exchangeCommands())
	maps.Copy(commands, agentListCommands())
	for name, fault := range map[string]fault{"ok": noFault, "fail": refuses, "botch": botches, "cut-off": diesLate, "lack": lacks} {
		commands[name] = func(s *story, args []string) {
			for _, name := range args {
				s.finish(s.action(name), fault)
			}
		}
	}
	for _, name := range []string{"deploy", "approve", "undo", "repair", "read", "pause", "resume", "retry", "replace", "untaint", "forget", "import"} {
		commands[name] = func(s *story, args []string) {
			request := model.Request{Kind: model.RequestKind(name)}
			if name == "approve" {
				request = model.Request{Kind: model.RequestDeploy, Approve: true}
			}
			if len(args) > 0 {
				request.Address, request.ImportID = s.row(args[0]).Address, strings.Join(args[1:], "")
			}
			if name == "undo" {
				request = model.Request{Kind: model.RequestDeploy, Shown: []model.Address{request.Address}, OnlyShown: true}
			}
			s.request(request)
		}
	}
	return commands
}

func (s *story) agent(args []string) {
	presence := s.presence[args[0]]
	presence.Agent, presence.Connected = args[0], args[1] != "down"
	switch args[1] {
	case "paused", "resumed":
		if s.controls.PausedAgents = nil; args[1] == "paused" {
			s.controls.PausedAgents = args[:1]
		}
		s.s.SetControls(s.controls)
	case "old":
		presence.Hello.Capabilities = 0
	case "wiped":
		presence.Hello.Journal = s.newID()
	}
	s.setPresence(presence)
}

func scriptChecks() map[string]func(*story, []string) {
	return map[string]func(*story, []string){
		"running": func(s *story, args []string) {
			var got []string
			for _, assignment := range s.s.Open() {
				got = append(got, describe(assignment))
			}
			s.expect("running", got, args)
		},
		"did": func(s *story, args []string) {
			s.expect("did", s.log, args)
			s.log = nil
		},
		"status": func(s *story, args []string) {
			for _, arg := range args {
				name, want, _ := strings.Cut(arg, "=")
				if row := s.row(name); string(row.Status) != want {
					s.ts.Fatalf("%s is %s: %s", name, row.Status, row.Reason)
				}
			}
		},
		"previews": func(s *story, args []string) {
			preview := s.row(args[0]).Preview
			if preview == nil || string(preview.Intent) != args[1] || (len(preview.Diff) == 0) != (preview.Intent == model.IntentDestroy) {
				s.ts.Fatalf("the preview is %+v", preview)
			}
		},
		"cause": func(s *story, args []string) {
			s.expect("cause", []string{string(s.row(args[0]).Running.Cause)}, args[1:])
		},
		"credit": func(s *story, args []string) {
			release := 0
			for _, action := range s.actions {
				if short(action.Address) == args[0] {
					release = action.Release
				}
			}
			s.expect("credit", []string{strconv.Itoa(release)}, args[1:])
		},
		"was": func(s *story, args []string) {
			s.expect("was", strings.Fields(string(s.row(args[0]).Running.Was)), args[1:])
		},
		"token": func(s *story, args []string) {
			s.expect("token", []string{text(decode(s.action(args[0]).Task.Provider.Config)["token"])}, args[1:])
		},
		"checkpoints": func(s *story, args []string) { s.expect("checkpoints", []string{strconv.Itoa(s.checkpoints)}, args) },
		"swept": func(s *story, args []string) {
			var got []string
			for _, sweep := range s.sweeps {
				got = append(got, sweep.Agent+":"+sweep.Provider.Source.Type()+"="+text(decode(sweep.Provider.Config)["token"]))
			}
			s.expect("swept", got, args)
			s.sweeps = nil
		},
		"origin": func(s *story, args []string) {
			object := s.row(args[0]).Current
			got := []string{string(object.Source)}
			if origin := object.State.Origin; origin != nil {
				got = append(got, string(origin.Address))
			}
			s.expect("origin", got, args[1:])
		},
		"reason": func(s *story, args []string) {
			if reason := s.row(args[0]).Reason; !strings.Contains(reason, args[1]) {
				s.ts.Fatalf("the reason is %q", reason)
			}
		},
		"outcome": func(s *story, args []string) { s.expect("outcome", []string{string(s.saved.Progress.Status)}, args) },
		"warns": func(s *story, args []string) {
			if got := strings.Join(s.saved.Progress.Warnings, "\n"); (got == "") != (len(args) == 0) || !strings.Contains(got, strings.Join(args, " ")) {
				s.ts.Fatalf("the warnings are %q", got)
			}
		},
		"output": func(s *story, args []string) {
			value, err := codec.Decode(s.saved.Outputs[args[0]].Value)
			s.ts.Check(err)
			s.expect("output", []string{text(value)}, args[1:])
		},
		"planned": func(s *story, args []string) {
			var got []string
			for _, change := range s.planned.Changes {
				got = append(got, fmt.Sprintf("%s=%s", short(change.Address), change.Intent))
			}
			s.expect("planned", got, args)
		},
	}
}
