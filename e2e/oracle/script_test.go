package oracle

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// TestAgainstOpenTofu runs each archive in testdata with both programs. After every step
// they must have made the same changes, and have the same objects, files in var.out,
// outputs, and records in their state. Each case ends with a destroy, which is a step too.
//
// An archive's files are a configuration, and its comment is a script. These make a step:
//
//	apply [FLAG...]    both succeed; a flag is one that both have, as --var=K=V
//	confirm [FLAG...]  the same, but Reeve applies a saved plan, which approves what is held too
//	refuse [FLAG...]   both fail, and change nothing
//	hold [FLAG...]     tofu fails and Reeve waits, and they change nothing
//	fail [FLAG...]     both fail; Reeve retries by itself, so the next step is compared for both
//	warn [FLAG...]     both succeed, and the next step is compared for both
//	stage ADDRESS      tofu fails unless it applies this target first; Reeve needs no such help
//	repair             tofu applies again, and Reeve repairs
//	refresh            the same, but Reeve applies a saved plan that reads everything
//	replace ADDRESS    both replace a resource; Reeve needs an approval for its dependents
//	valid, invalid     both validate the configuration, with that verdict
//	plan               both plan, and succeed
//	destroy [FLAG...]
//
// These judge the last step, on both sides:
//
//	order A > B, C > D   A began before B and C, and both of those before D
//	quiet                nothing changed
//	says PATTERN         it was printed
//	hides TEXT           it was not
//	once TEXT            it was printed, and by Reeve only once
//	exist NAME...        these are all the objects
//	exchange             each program plans no change on the other's state
//
// These prepare the next:
//
//	use N                   lay the archive's files in the folder N over the configuration
//	rm FILE
//	move FROM TO            both move objects in their state
//	cd DIR                  the root module is there
//	env NAME=VALUE
//	takeover                Reeve drops its own world, and goes on with a copy of tofu's and that state
//	put NAME VALUE          behind the provider's back, change an object or make one with the id id-NAME
//	lose NAME               and remove one
//	inject NAME FAULT, clear NAME FAULT
//
// A module with no setup.tf is given one that declares the test provider, and in the root
// configures it and declares var.out, var.ledger and var.other.
func TestAgainstOpenTofu(t *testing.T) {
	token := dev(t).Token()
	names, err := filepath.Glob("testdata/*.txtar")
	check(t, err)
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		check(t, err)
		environment := strings.TrimSuffix(filepath.Base(name), ".txtar")
		t.Run(environment, func(t *testing.T) {
			t.Parallel()
			newScript(t, token, environment, archive).run(name)
		})
	}
}

type script struct {
	t       *testing.T
	archive *txtar.Archive
	name    string // of the environment

	reeve        *rig.Rig
	tofu         *rig.Tofu
	ours, theirs *side

	files   map[string]string // the configuration
	root    string
	written bool // the folders hold it
	// initialised is how `tofu init` ended on it. That finds some of the errors.
	initialised rig.Result
	faulty      []string // names of the objects that have had a fault since the last comparison

	// Of the last step:
	flags   []string
	printed map[*side]string
	changes map[*side][]string
}

func newScript(t *testing.T, token, name string, archive *txtar.Archive) *script {
	s := &script{t: t, archive: archive, name: name, reeve: rig.New(t), files: map[string]string{}, root: "."}
	s.ours, s.theirs = newSide(t, "Reeve", s.reeve.Path("reeve")), newSide(t, "tofu", s.reeve.Path("tofu"))
	s.tofu = newTofu(t, "").With(s.theirs.variables()...)
	setenv(s.reeve, append(s.ours.variables(), "REEVE_TOKEN="+token, "REEVE_ENV="+name)...)
	s.reeve.Setenv("REEVE_PROVIDER_DIR", strings.Join(mirrors(t), string(os.PathListSeparator))) // for validate
	s.createEnvironment(name)
	s.use("")
	return s
}

func (s *script) sides() []*side { return []*side{s.theirs, s.ours} }

func (s *script) run(file string) {
	var at string
	defer func() {
		if s.t.Failed() {
			s.t.Logf("at %s\nReeve printed:\n%s\ntofu printed:\n%s", at, s.printed[s.ours], s.printed[s.theirs])
		}
	}()
	lines := strings.Split(string(s.archive.Comment), "\n")
	if !slices.Contains(lines, "destroy") {
		lines = append(lines, "destroy")
	}
	for i, line := range lines {
		if command, rest, _ := strings.Cut(line, " "); command != "" && command != "#" {
			at = fmt.Sprintf("%s:%d: %s", file, i+1, line)
			s.do(command, rest)
		}
	}
}

func (s *script) do(command, rest string) {
	args := strings.Fields(rest)
	switch command {
	case "apply":
		s.apply(success, args)
		s.compare()
	case "confirm":
		s.prepare()
		s.flags = args
		s.confirm()
	case "refresh":
		s.confirm("--refresh")
	case "refuse", "hold":
		s.apply(map[string]exits{"refuse": failure, "hold": held}[command], args)
		s.takeChanges()
		s.quiet()
	case "warn":
		s.apply(success, args)
	case "fail":
		s.apply(failure, args)
	case "stage":
		s.prepare()
		contains(s.t, s.tofuApply().Stderr, "cannot be determined until apply")
		same(s.t, "the exit code with a target", s.tofuApply("-target="+rest).Code, 0)
		s.do("apply", "")
	case "repair":
		s.step(success, s.tofuApply(), s.reeve.Try("repair"))
		s.compare()
	case "replace":
		s.reeve.Exits(held.reeve, "resource", "replace", rest, "--yes")
		s.step(success, s.tofuApply("-replace="+rest), s.reeve.Try("deploy", "--yes"))
		s.compare()
	case "valid", "invalid":
		s.validate(map[string]exits{"valid": success, "invalid": failure}[command])
	case "plan":
		s.prepare()
		s.step(success, s.tofu.Try("plan", "-state="+s.tofuState()), s.reeve.Try(s.release("plan")...))
	case "destroy":
		s.destroy(args)
	case "order":
		s.order(rest)
	case "quiet":
		s.quiet()
	case "exchange":
		s.exchange()
	case "takeover":
		s.takeover()
	case "move":
		s.tofu.Run("state", "mv", "-state="+s.tofuState(), args[0], args[1])
		s.reeve.Run("resource", "move", args[0], args[1])
	case "use":
		s.use(rest)
	case "rm":
		delete(s.files, rest)
		s.written = false
	case "cd":
		s.root = rest
	case "env":
		setenv(s.reeve, rest)
		s.tofu = s.tofu.With(rest)
	default:
		for _, side := range s.sides() {
			s.doOn(side, command, rest, args)
		}
	}
}

func (s *script) doOn(side *side, command, rest string, args []string) {
	// Both programs wrap their lines.
	printed := strings.Join(strings.Fields(s.printed[side]), " ")
	switch command {
	case "says":
		if !regexp.MustCompile(rest).MatchString(printed) {
			s.t.Fatalf("%s did not say it", side.name)
		}
	case "hides":
		if strings.Contains(printed, rest) {
			s.t.Fatalf("%s printed it", side.name)
		}
	case "once":
		if count := strings.Count(printed, rest); count == 0 || count > 1 && side == s.ours {
			s.t.Fatalf("%s printed it %d times", side.name, count)
		}
	case "exist":
		var names []string
		for _, object := range side.ledger.Objects() {
			names = append(names, object.Name)
		}
		same(s.t, "the objects of "+side.name, names, args)
	case "put":
		object := append(side.ledger.Named(args[0]), testprovider.Object{ID: "id-" + args[0], Name: args[0], Revision: 1})[0]
		object.Value = args[1]
		side.ledger.Put(object)
	case "lose":
		side.ledger.Remove(side.ledger.Named(rest)[0])
	case "inject":
		side.ledger.Inject(args[0], testprovider.Fault(args[1]))
		s.faulty = append(s.faulty, args[0])
	case "clear":
		side.ledger.Clear(args[0], testprovider.Fault(args[1]))
	default:
		s.t.Fatal("there is no such command")
	}
}

var layered = regexp.MustCompile(`^(?:(\d+)/)?(.*)$`)

func (s *script) use(layer string) {
	s.written = true
	for _, file := range s.archive.Files {
		if parts := layered.FindStringSubmatch(file.Name); parts[1] == layer {
			s.files[parts[2]], s.written = string(file.Data), false
		}
	}
	if s.written {
		s.t.Fatalf("the archive has no files in %q", layer)
	}
}

const (
	moduleSetup = `
terraform {
  required_providers { test = { source = "reeve/test" } }
}
`
	rootSetup = moduleSetup + `
provider "test" { ledger = var.ledger }
variable "ledger" { type = string }
variable "other" { type = string }
variable "out" { type = string }
`
)

// prepare writes the configuration for both sides.
func (s *script) prepare() {
	if s.written {
		return
	}
	s.written = true
	for _, side := range s.sides() {
		check(s.t, os.RemoveAll(side.path("config")))
		for name := range s.files {
			if strings.Contains(path.Base(name), ".tf") && !strings.Contains(name, ".tftpl") && !strings.Contains(name, ".tfvars") {
				s.reeve.Write(side.path("config", path.Dir(name), "setup.tf"), moduleSetup)
			}
		}
		s.reeve.Write(side.path("config", s.root, "setup.tf"), rootSetup)
		for name, content := range s.files {
			s.reeve.Write(side.path("config", name), content)
		}
	}
	s.tofu.Dir = s.theirs.path("config", s.root)
	s.initialised = s.tofu.Try("init")
}
