package oracle

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// exits holds the exit code of each program.
type exits struct{ tofu, reeve int }

var success, failure, held = exits{0, 0}, exits{1, 1}, exits{1, 3}

// tofuState outlasts the rewriting of the configuration's folder.
func (s *script) tofuState() string { return s.theirs.path("terraform.tfstate") }

func (s *script) tofuApply(more ...string) rig.Result {
	if s.initialised.Code != 0 {
		return s.initialised
	}
	return s.tofu.Try(slices.Concat([]string{"apply", "-auto-approve", "-state=" + s.tofuState()}, s.flags, more)...)
}

// release returns the arguments of Reeve's apply or plan. It runs in another folder than tofu.
func (s *script) release(command ...string) []string {
	dir := s.ours.path("config", s.root)
	command = append(command, dir)
	for _, flag := range s.flags {
		if file, ok := strings.CutPrefix(flag, "--var-file="); ok {
			flag = "--var-file=" + filepath.Join(dir, file)
		}
		command = append(command, flag)
	}
	return command
}

func (s *script) apply(want exits, flags []string) {
	s.prepare()
	s.flags = flags
	ours := s.reeve.Start(s.release("apply", "--yes")...)
	s.step(want, s.tofuApply(), ours.Wait())
}

func (s *script) validate(want exits) {
	s.prepare()
	theirs := s.initialised
	if theirs.Code == 0 {
		theirs = s.tofu.Try("validate")
	}
	s.step(want, theirs, s.reeve.Try("validate", s.ours.path("config", s.root)))
}

func (s *script) confirm(planFlags ...string) {
	s.reeve.Run(append(s.release("plan", "--out", "saved.plan"), planFlags...)...)
	ours := s.reeve.Start("apply", "saved.plan")
	s.step(success, s.tofuApply(), ours.Wait())
	s.compare()
}

func (s *script) step(want exits, theirs, ours rig.Result) {
	s.printed = map[*side]string{s.theirs: theirs.Stdout + theirs.Stderr, s.ours: ours.Stdout + ours.Stderr}
	same(s.t, "tofu's exit code", theirs.Code, want.tofu)
	same(s.t, "Reeve's exit code", ours.Code, want.reeve)
}

func (s *script) destroy(flags []string) {
	if _, err := os.Stat(s.tofuState()); err != nil {
		same(s.t, "Reeve's resources, where tofu has never had any", s.reeve.Resources(), nil)
		return
	}
	s.flags = slices.DeleteFunc(slices.Clone(s.flags), func(flag string) bool { return !strings.HasPrefix(flag, "--var") })
	ours := s.reeve.Start(append([]string{"destroy", "--yes"}, flags...)...)
	s.step(success, s.tofuApply(append(flags, "-destroy")...), ours.Wait())
	s.compare()
}

// takeChanges notes what each side has changed since the last step. An attempt that met
// a fault counts once, however often it was made.
func (s *script) takeChanges() {
	s.changes = map[*side][]string{}
	for _, side := range s.sides() {
		for _, change := range side.newChanges() {
			_, name, _ := strings.Cut(change, " ")
			if !slices.Contains(s.faulty, name) || !slices.Contains(s.changes[side], change) {
				s.changes[side] = append(s.changes[side], change)
			}
		}
	}
	s.faulty = nil
}

func (s *script) compare() {
	s.takeChanges()
	same(s.t, "Reeve's changes, against tofu's", slices.Sorted(slices.Values(s.changes[s.ours])), slices.Sorted(slices.Values(s.changes[s.theirs])))
	// Beside the state and away from the configuration, tofu checks no provider's sum.
	theirs := s.theirs.outcome(s.tofu.Run("-chdir="+s.theirs.dir, "output", "-json"), s.reeve.Read(s.tofuState()))
	ours := s.ours.outcome(s.reeve.Run("output", "--json"), s.reeve.Run("state", "export"))
	if diff := cmp.Diff(theirs, ours, cmpopts.EquateEmpty()); diff != "" {
		s.t.Fatalf("the outcomes differ (-tofu +Reeve):\n%s", diff)
	}
}

func (s *script) quiet() {
	for _, side := range s.sides() {
		same(s.t, "the changes of "+side.name, s.changes[side], nil)
	}
}

// order checks tofu as well, so that a case cannot ask for an order of its own invention.
func (s *script) order(stages string) {
	for _, side := range s.sides() {
		changes, earlier := s.changes[side], -1
		for stage := range strings.SplitSeq(stages, " > ") {
			latest := earlier
			for change := range strings.SplitSeq(stage, ", ") {
				i := slices.Index(changes[earlier+1:], change)
				if i < 0 {
					s.t.Fatalf("%s lacks %q in its place: %q", side.name, change, changes)
				}
				latest = max(latest, earlier+1+i)
			}
			earlier = latest
		}
	}
}

// exchange points each program at the other's world, with the other's state.
func (s *script) exchange() {
	s.tofu.With(s.ours.variables()...).FindsNoChange(s.reeve.Run("state", "export"), s.flags...)

	guest := s.name + "-guest"
	setenv(s.reeve, append(s.theirs.variables(), "REEVE_ENV="+guest)...)
	defer setenv(s.reeve, append(s.ours.variables(), "REEVE_ENV="+s.name)...)
	s.createEnvironment(guest)
	s.reeve.Run("state", "import", s.tofuState())
	s.reeve.Run(s.release("plan", "--detailed-exitcode")...)
	s.reeve.Run(s.release("apply", "--yes")...)
	same(s.t, "what Reeve changed on taking over", s.theirs.newChanges(), nil)
	same(s.t, "the state after Reeve took over", records(s.t, s.reeve.Run("state", "export")), records(s.t, s.reeve.Read(s.tofuState())))
	s.reeve.Run("env", "halt") // or it would put back what tofu destroys next
}

// createEnvironment makes one that does not look for drift by itself, since tofu does not.
func (s *script) createEnvironment(name string) {
	s.reeve.Run("env", "create", name)
	s.reeve.Run("env", "set", "-e", name, "repair_interval=720h")
}

// takeover is a migration whose first release is the next step, whatever that changes.
func (s *script) takeover() {
	rehome := strings.NewReplacer(s.theirs.dir, s.ours.dir).Replace
	for ours, theirs := range map[*testprovider.Ledger]*testprovider.Ledger{s.ours.ledger: s.theirs.ledger, s.ours.other: s.theirs.other} {
		for _, object := range ours.Objects() {
			ours.Remove(object)
		}
		for _, object := range theirs.Objects() {
			object.Value = rehome(object.Value)
			ours.Put(object)
		}
	}
	maps.Copy(s.ours.aliases, s.theirs.aliases)
	s.name += "-heir"
	setenv(s.reeve, "REEVE_ENV="+s.name)
	s.createEnvironment(s.name)
	s.reeve.Write("inherited.tfstate", rehome(s.reeve.Read(s.tofuState())))
	s.reeve.Run("state", "import", "inherited.tfstate")
}
