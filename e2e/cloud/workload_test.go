//go:build cloud

package cloud

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/e2e/internal/rig"
)

// This file writes the benchmarks' configuration: a root module that calls some copies of one module.

var (
	otherModule     = flag.String("module", "", "benchmark the module in this `folder`, in place of testdata/stack")
	moduleArguments = flag.String("arguments", `name = "NAME"`, "what each copy is given, with ; between the lines; NAME is a name of its own")
	moduleEdit      = flag.String("edit", `image = "image:REVISION"`, "the argument that a change gives the first copy; REVISION is a new number")
	slowActions     = flag.String("slow", "^(CreateTable|CreateNatGateway)$", "a `regexp` of the calls that take 20 s")
)

const (
	callDelay       = 50 * time.Millisecond
	slowCreateDelay = 20 * time.Second
	// stackSize is the number of resources in one copy of testdata/stack, of which a tenth are slow to create.
	stackSize = 50
)

// workload is such a configuration in a folder.
type workload struct {
	stack          *stack
	folder, prefix string
	copies         int
	revision       int
}

// newWorkload writes one. The names of its objects begin with the prefix.
func (s *stack) newWorkload(folder, prefix string, copies int) *workload {
	s.t.Helper()
	if *otherModule != "" {
		check(s.t, os.CopyFS(s.Path(folder+"/stack"), os.DirFS(*otherModule)))
	} else {
		check(s.t, os.CopyFS(s.Path(folder+"/stack"), os.DirFS("testdata/stack")))
		for _, nested := range []string{"network", "service"} {
			dir := folder + "/stack/" + nested
			main, variables := expandOptions(s.Read(dir + "/main.tf"))
			s.Write(dir+"/main.tf", main)
			s.Write(dir+"/variables.tf", variables)
		}
	}
	w := &workload{stack: s, folder: folder, prefix: prefix, copies: copies}
	w.write()
	return w
}

// edit changes one value of the first copy. It also adds a line, and so moves all that is below.
func (w *workload) edit() {
	w.revision++
	w.write()
}

func (w *workload) write() {
	var root strings.Builder
	root.WriteString(strings.Repeat("# edited\n", w.revision) + "provider \"aws\" { s3_use_path_style = true }\n")
	for i := range w.copies {
		arguments := strings.ReplaceAll(strings.ReplaceAll(*moduleArguments, ";", "\n"), "NAME", fmt.Sprintf("%s-%d", w.prefix, i))
		if i == 0 {
			arguments += "\n" + strings.ReplaceAll(*moduleEdit, "REVISION", fmt.Sprint(w.revision))
		}
		fmt.Fprintf(&root, "\nmodule \"stack_%d\" {\nsource = \"./stack\"\n%s\n}\n", i, arguments)
	}
	w.stack.Write(w.folder+"/main.tf", root.String())
}

// wantEdited checks that the last edit has arrived, and was the only write. Of another module it knows only
// that something must have been written.
func (w *workload) wantEdited(aws *account, writes []string) {
	if *otherModule != "" {
		same(w.stack.t, "whether anything was written", len(writes) > 0, true)
		return
	}
	same(w.stack.t, "the writes", writes, []string{"PutParameter"})
	contains(w.stack.t, aws.parameter("/"+w.prefix+"-0-web/image"), fmt.Sprintf(`"image:%d"`, w.revision))
}

var (
	optionsLine   = regexp.MustCompile(`(?m)^  # options (\w+) (.*)$`)
	usedVariable  = regexp.MustCompile(`\bvar\.(\w+)`)
	variableTypes = map[string]string{"": "string", "list": "list(string)", "bool": "bool", "number": "number"}
)

// expandOptions makes arguments of a module's lines of options, and declares every variable that it lacks.
func expandOptions(source string) (main, variables string) {
	types := map[string]string{}
	main = optionsLine.ReplaceAllStringFunc(source, func(line string) string {
		found := optionsLine.FindStringSubmatch(line)
		var arguments []string
		for option := range strings.FieldsSeq(found[2]) {
			name, kind, _ := strings.Cut(option, ":")
			types[found[1]+"_"+name] = variableTypes[kind]
			arguments = append(arguments, fmt.Sprintf("  %s = var.%s_%[1]s", name, found[1]))
		}
		return strings.Join(arguments, "\n")
	})
	for _, used := range usedVariable.FindAllStringSubmatch(source, -1) {
		if name := used[1]; !strings.Contains(source, `variable "`+name+`"`) {
			types[name] = "string"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		ty, fallback := types[name], "null"
		if strings.HasSuffix(name, "_tags") {
			ty, fallback = "map(string)", "{}"
		}
		variables += fmt.Sprintf("variable %q {\n  description = \"The %s, as the provider documents it.\"\n  type        = %s\n  default     = %s\n}\n\n",
			name, strings.ReplaceAll(name, "_", " "), ty, fallback)
	}
	return main, variables
}

// slowDown makes an account answer as slowly as a real one, until end is called.
func (a *account) slowDown() (end func()) {
	slow := regexp.MustCompile(*slowActions)
	endSlow := a.delay(func(c call) bool { return slow.MatchString(c.Action) }, slowCreateDelay)
	endRest := a.delay(func(call) bool { return true }, callDelay)
	return func() {
		endSlow()
		endRest()
	}
}

// deploy releases the workload, and waits for as long as that takes. The flags go to each command.
func (w *workload) deploy(flags ...string) {
	s := w.stack
	s.t.Helper()
	s.Run(append([]string{"apply", w.folder, "--yes", "--no-wait"}, flags...)...)
	for s.Try(append([]string{"wait", "--timeout", "1m"}, flags...)...).Code != 0 {
		newest := rig.JSON[[]struct{ Status string }](s.Rig, append([]string{"release", "list"}, flags...)...)[0]
		if newest.Status != "deploying" && newest.Status != "deployed" {
			s.t.Fatalf("the release is %s:\n%s", newest.Status, s.Try(append([]string{"status"}, flags...)...).Stdout)
		}
	}
}

// managed counts the resources of an environment, without its data sources.
func (s *stack) managed() (n int) {
	for address := range s.Resources() {
		if !strings.HasPrefix(address, "data.") && !strings.Contains(address, ".data.") {
			n++
		}
	}
	return n
}

// TestTheBenchmarksWorkload also shows that a plan which starts from the scheduler's evaluation finds one change
// in modules like the public ones.
func TestTheBenchmarksWorkload(t *testing.T) {
	takeTurn(t)
	aws := newAccount(t)
	s := newStack(t, aws.env())
	w := s.newWorkload("site", "test", 1)
	w.deploy()
	same(t, "the resources", s.managed(), stackSize)
	slow := regexp.MustCompile(*slowActions)
	same(t, "the slow creates", aws.count(func(c call) bool { return slow.MatchString(c.Action) }), stackSize/10)

	w.edit()
	writes := aws.watchWrites()
	contains(t, s.Run("plan", "site", "--out", "saved.plan"), "0 to add, 1 to change, 0 to destroy")
	s.Run("apply", "saved.plan")
	w.wantEdited(aws, writes())
}
